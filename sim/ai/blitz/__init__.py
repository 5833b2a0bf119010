"""The computer players of BLITZ: all of the AI that knows of command points and activations."""
