"""Steel inside a BLITZ activation (S33-S40). Nothing here runs unless the state has a fray."""
