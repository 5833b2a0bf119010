"""Body points, spot tests and exposure tests: who sees how much of whom."""
