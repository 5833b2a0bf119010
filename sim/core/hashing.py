"""Plain values and their hash. Without the compiler, so that a save can be checked quickly."""

import hashlib
import json
from typing import Any

Plain = dict[str, Any]  # named values that JSON can hold


def state_hash(plain: Plain) -> str:
    """Of a state's plain values. The number of the next event is no part of the state."""
    state = {name: value for name, value in plain.items() if name != "next_seq"}
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:16]


def stated(**values: Any) -> Plain:
    """Without the values that are empty or zero, so that a field added later changes no old hash."""
    return {name: value for name, value in values.items() if value}
