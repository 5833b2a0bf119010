"""The scores, and what renders them. `python -m models.music SOUND_FONT` writes the Ogg files beside them."""
