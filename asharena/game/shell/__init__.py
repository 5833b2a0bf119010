"""The top of the game: the application, which knows every screen, and the title menu."""
