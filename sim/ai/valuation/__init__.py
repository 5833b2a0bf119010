"""What positions, moves and actions are worth to a side, in points of health, under any turn scheme."""
