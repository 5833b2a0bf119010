"""Looking back at a battle: the review of an exposure test, and the replay viewer."""
