"""The cameras that the player steers."""
