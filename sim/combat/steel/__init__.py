"""Steel: melee as exchanges of combat-pool dice (S1-S32). Plain Python that knows nothing of maps, clocks or phases."""
