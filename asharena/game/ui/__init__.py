"""The interface that every screen is built on: widgets, input, cameras, menus and the stack of modes."""
