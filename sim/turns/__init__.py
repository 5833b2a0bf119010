"""Whose turn it is and what they may do. `blitz` is the one turn order so far."""
