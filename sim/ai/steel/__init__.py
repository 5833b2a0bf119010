"""All of the AI that knows of Steel's state."""
