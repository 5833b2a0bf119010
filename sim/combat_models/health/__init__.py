"""The model `blitz`: each blow is one roll, and a hit takes health (B31, B38)."""
