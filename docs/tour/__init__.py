"""A picture of every screen of the game, for someone to look over: `python -m docs.tour FOLDER [LEG...]`."""
