"""Where a computer player's units can go: a graph of places, the walks between them, and what sees them."""
