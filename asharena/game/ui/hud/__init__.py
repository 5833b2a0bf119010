"""Parchment and ink: the widget set, and the panels that a battle shows."""
