"""From battles to numbers: each battle's counts, the named measures, and their intervals and tests."""
