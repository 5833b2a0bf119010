"""BLITZ."""
