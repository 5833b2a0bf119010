"""One battle on screen, whatever its turn scheme and combat model: the session, its cards and shared screens."""
