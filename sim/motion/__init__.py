"""The clock, and the mover's steps along a course (B3-B5, B9)."""
