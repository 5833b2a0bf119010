"""The menus around a battle."""
