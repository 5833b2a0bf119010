"""The widget toolkit: widgets, their layout, and how they are drawn."""
