"""A battle's events in a player's words. The game and `replay --explain` both take their wording from here."""
