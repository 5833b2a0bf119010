"""The scripts that make every figure, weapon and animation. `python -m models` writes their files beside them.

Everything is authored in map units with z up and +y ahead; a figure is 72 tall.
"""
