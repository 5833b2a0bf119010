"""Asharena: a 3D turn-based tactics game in which the world moves only while you do."""
