"""Measurements of speed. `python -m bench` prints them."""
