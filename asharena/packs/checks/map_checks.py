"""Builds and checks each map, unless a cache says that the very same one has passed before.

Building maps is the slowest part of loading, and an edit seldom touches one. Only passes are cached, so whatever is
reported was found afresh.
"""

import contextlib
import functools
import hashlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

import sim
from asharena.files import write_whole
from asharena.packs.checks.walkers import walkers_of
from asharena.packs.problems import Finding, fold
from asharena.paths import cache_folder
from sim.specs.bodies import radius_of
from sim.specs.content import Content

MOST_CACHED = 500


def check_maps(
    content: Content,
    maps: list[str],
    scenarios: dict[str, Any],
    whole: Content | None,
    edited: Collection[tuple[str, str]] = (),
) -> tuple[list[Finding], list[Finding]]:
    """The problems of these maps and of the scenarios on them, which come as plain values; and the warnings.

    There are warnings only about the scenarios that `whole` holds. Finding the ways over floors takes the compiler, so
    where packs have `edited` the content, it is done only for the maps whose own definitions they touch.
    """
    problems: list[Finding] = []
    warnings: list[Finding] = []
    passed: list[str] = []
    known = _read_cache()
    radii = {name: (radius_of(kind), kind.body) for name, kind in content.classes.items()}
    for name in maps:
        on_map = {each: plain for each, plain in scenarios.items() if _is_on(plain, name)}
        specs = {each: whole.scenarios[each] for each in on_map if whole and each in whole.scenarios}
        specs = {each: spec for each, spec in specs.items() if spec.ruleset in content.rulesets}  # a faulty one is not
        walkers = {each: walkers_of(content, spec) for each, spec in specs.items()}
        own = [
            ("maps", name),
            *(("scenarios", each) for each in on_map),
            *(("props", each) for each in _props_of(content, name)),
        ]
        with_floors = whole is not None and (
            not edited or any((section, fold(each)) in edited for section, each in own)
        )
        digest = _digest(content, name, on_map, walkers, radii, with_floors)
        if digest in known:
            continue
        from asharena.packs.checks.placement import check_map  # imports numpy

        errors, cautions = check_map(content, name, on_map, walkers, with_floors)
        problems += errors
        warnings += cautions
        if not errors and not cautions:
            passed += {digest, _digest(content, name, on_map, walkers, radii, False)}
    if passed:
        _write_cache([*known, *passed][-MOST_CACHED:])
    return problems, warnings


def _is_on(scenario: Any, map_id: str) -> bool:
    return isinstance(scenario, dict) and scenario.get("map") == map_id


def _props_of(content: Content, map_id: str) -> list[str]:
    spec = content.maps[map_id]
    return sorted({*(each.prop for each in spec.props), *(prop for each in spec.scatter for prop in each.props)})


def _digest(content: Content, map_id: str, *others: object) -> str:
    spec, props = content.maps[map_id], _props_of(content, map_id)
    specs = [each.model_dump_json() for each in (spec, *(content.props[prop] for prop in props))]
    return hashlib.sha256(ascii((_code_digest(), props, specs, others)).encode()).hexdigest()


@functools.cache
def _code_digest() -> str:
    """Changes with the code that builds and inspects a map."""
    rules = Path(sim.__file__).parent
    files = sorted(
        file for folder in (rules / "space", rules / "specs", Path(__file__).parent) for file in folder.glob("*.py")
    )
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _cache_file() -> Path:
    return cache_folder() / "sound-maps.txt"


def _read_cache() -> list[str]:
    try:
        return _cache_file().read_text(encoding="ascii", errors="ignore").split()
    except OSError:
        return []


def _write_cache(digests: list[str]) -> None:
    with contextlib.suppress(OSError):  # it costs only the next start's time
        write_whole(_cache_file(), "\n".join(digests).encode())
