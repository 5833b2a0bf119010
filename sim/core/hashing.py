"""The hash of a state. It has a module of its own, so that a save can be checked without the compiler."""

import hashlib
import json
from typing import Any


def state_hash(plain: dict[str, Any]) -> str:
    """Of a state's plain values. The number of the next event is no part of the state."""
    state = {name: value for name, value in plain.items() if name != "next_seq"}
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:16]
