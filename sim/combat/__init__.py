"""Odds, damage, reach and throws, and the numbers of each unit that they work from."""
