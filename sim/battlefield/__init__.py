"""What every rule works on: a battle's fixed `Setup`, its `Board`, and the two seams that it plugs in."""
