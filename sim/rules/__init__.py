"""The rules that all turn schemes share. A command's rule takes its actor or side, and returns a deed."""
