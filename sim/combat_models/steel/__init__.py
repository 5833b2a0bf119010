"""The model `steel` on a battlefield (S33-S40). The exchanges themselves are in `sim.combat.steel`."""
