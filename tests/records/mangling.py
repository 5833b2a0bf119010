"""Seeded damage to a JSON text, of the kinds that a full disk, a bad sector or a hand would do."""

import copy
import json

KINDS = ("cut", "flip", "delete", "retype", "swap")
_OTHERS = (None, True, -1, 0, 7, 0.5, 10**30, "", "blue", "nobody", [], {}, [1], {"a": 1})


def mangled(text, luck, within=()):
    """The bytes of `text` with one fault, and its description. A value is picked `within` these keys."""
    kind = luck.choice(KINDS)
    data = bytearray(text.encode())
    if kind == "cut":
        return bytes(data[: (at := luck.randrange(len(data)))]), f"cut at {at}"
    plain = json.loads(text)
    holder, key, path = _pick(plain, luck, within)
    if kind == "flip":
        spelt, holder[key] = bytearray(json.dumps(holder[key]).encode()), "@here@"
        spelt[luck.randrange(len(spelt))] ^= 1 << luck.randrange(8)
        return json.dumps(plain).encode().replace(b'"@here@"', spelt), f"flip {path} to {bytes(spelt[:60])}"
    if kind == "delete":
        del holder[key]
        return json.dumps(plain).encode(), f"delete {path}"
    if kind == "retype":
        holder[key] = luck.choice(_OTHERS)
    else:
        other, other_key, other_path = _pick(plain, luck, path[: luck.randint(len(within), len(path) - 1)])
        holder[key], other[other_key] = copy.deepcopy(other[other_key]), copy.deepcopy(holder[key])
        path = (path, other_path)
    return json.dumps(plain).encode(), f"{kind} {path} to {str(holder[key])[:60]}"


def _pick(plain, luck, within):
    """Walks down at random, so that a small part is hit as often as a large one."""
    holder, path = plain, tuple(within)
    for key in within:
        holder = holder[key]
    while True:
        key = luck.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        path += (key,)
        if not (isinstance(holder[key], dict | list) and holder[key]) or luck.random() < 0.1:
            return holder, key, path
        holder = holder[key]
