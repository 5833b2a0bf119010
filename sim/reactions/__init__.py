"""Exposure tests and reaction fire: roles, verdicts, the queue and cooldowns (B18-B29)."""
