"""The screens of BLITZ: the command view, and moving and acting in an activation."""
