"""The game in its window. It draws events and sends commands; the rules are all in `sim`."""
