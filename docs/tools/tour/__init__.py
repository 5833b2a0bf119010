"""A picture of every screen of the game, for someone to look over: `python -m docs.tools.tour FOLDER [LEG...]`."""
