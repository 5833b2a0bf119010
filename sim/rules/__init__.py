"""Phases, activations and commands. `blitz` is the one turn order so far."""
