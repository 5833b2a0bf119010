"""Checks of built content: errors that need a map, and warnings of what loads but makes no sense."""
