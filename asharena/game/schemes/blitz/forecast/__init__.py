"""Showing a move's forecast before and while it is made."""
