"""The most that content and callers may ask for. It imports nothing, so the command line can read it at once."""

MAX_MAP_SIDE = 32_768
MAX_SOLIDS = 20_000
MAX_UNITS = 256
MAX_TAGS = 60  # different ones, on all classes and weapons
MAX_MATCHUPS = 4  # different `against` lists that may bear on one unit
MAX_MORE_WEAPONS = 3
MAX_SEED = 2**63 - 1
