"""Live tuning: content that is saved, or edited in the panel, goes into the battle being played."""
