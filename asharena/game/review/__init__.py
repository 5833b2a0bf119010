"""Looking back: the review of an exposure test, the replay viewer, undo and rewinding."""
