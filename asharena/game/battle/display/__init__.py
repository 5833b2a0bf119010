"""Draws a battle's events: the state shown so far, its pacing, soldiers, labels and sounds."""
