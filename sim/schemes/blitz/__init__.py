"""BLITZ: the sides take phases in turn, and spend command points to run one soldier at a time (B6-B8)."""

from sim.schemes.blitz.scheme import Blitz

SCHEME = Blitz
