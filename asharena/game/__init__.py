"""The game in its window. It draws events and decides nothing."""
