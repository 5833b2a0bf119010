"""The menus that several parts of the game open: saves, settings and the set-up of a battle."""
