"""The tick loop, and the roles, verdicts and queue of reaction fire. Knows nothing of command points."""
