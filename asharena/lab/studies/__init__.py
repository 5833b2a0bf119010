"""The questions that a designer asks: simulations, comparisons, balance checks, searches and probes."""
