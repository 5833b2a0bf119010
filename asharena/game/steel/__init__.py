"""The screens of the Steel combat model. No other part of the game reads Steel's state."""
