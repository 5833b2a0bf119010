"""What the player is doing in a battle, one small class for each thing."""
