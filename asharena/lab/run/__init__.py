"""Runs any job over many seeds, on processes or a cluster, and stores the rows. Knows no game."""
