"""Runs a battle: joins it to its scheme's and combat model's screens, and picks the one that is due."""
