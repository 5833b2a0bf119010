"""What blows and hits do. Each model is a folder, which `melee.model` picks."""
