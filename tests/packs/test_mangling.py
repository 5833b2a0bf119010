"""Whatever is done to a pack, it loads or is refused with a message; it never crashes the loader."""

import contextlib
import random
import re
from pathlib import Path

import pytest

from asharena.packs import ContentError

DRILLS = (Path(__file__).parents[1] / "data" / "drills.yaml").read_text(encoding="utf-8")
ODD_VALUES = [
    "",
    "null",
    "[]",
    "{}",
    "[[1]]",
    "{a: b}",
    "-1",
    "1e99",
    "x",
    "*a",
    "!x y",
    "[null]",
    "{extends: x}",
    "''",
]


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_pack_never_crashes_the_loader(loaded, seed):
    chance = random.Random(seed)
    spans = [
        match.span() for pattern in (r"[\w.]+", r"\[[^][]*\]", r"\{[^{}]*\}") for match in re.finditer(pattern, DRILLS)
    ]
    loads = 0
    for start, stop in chance.sample(spans, 40):
        with contextlib.suppress(ContentError):
            loaded(DRILLS[:start] + chance.choice(ODD_VALUES) + DRILLS[stop:])
            loads += 1
    assert 0 < loads < 40
