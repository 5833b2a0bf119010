"""What the game sounds like. The sounds themselves are made by `models/sounds.py`."""
