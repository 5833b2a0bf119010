"""The tutorial. Lessons are content; this shows their steps, and sees when each is done."""
