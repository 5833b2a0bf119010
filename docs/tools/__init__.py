"""Scripts that make the manual's generated page and pictures, and the tour of every screen."""
