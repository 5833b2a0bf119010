"""State, the rows that kernels share with Python, dice and the log. It knows no rule."""
