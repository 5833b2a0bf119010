"""Faults between the definitions of Steel."""

from collections.abc import Iterator
from typing import get_args

from sim.specs.content import Content
from sim.specs.steel import BodyRegion

Problem = tuple[tuple[str | int, ...], str]


def steel_problems(content: Content) -> Iterator[Problem]:
    for name, manoeuvre in content.manoeuvres.items():
        for number, form in enumerate(content.manoeuvres[form] for form in manoeuvre.forms):
            if form.use != "attack" or form.forms or not form.wound:
                yield ("manoeuvres", name, "forms", number), "expected an attack that has a `wound` and no `forms`"
    for name, weapon in content.weapons.items():
        if weapon.steel and weapon.kind != "melee" and not content.steel_weapons[weapon.steel].missile:
            yield ("weapons", name, "steel"), f"expected a Steel weapon with a `missile`, but `{weapon.steel}` has none"
    for name, row in content.steel_weapons.items():
        if row.default_for == "missile" and not row.missile:
            yield ("steel_weapons", name, "default_for"), "expected a `missile` as well"
    for name, item in content.items.items():
        if item.steel and (item.kind == "shield") != bool(content.steel_items[item.steel].defence):
            yield ("items", name, "steel"), "expected a Steel item with a `defence` for a shield, and for nothing else"


def lacking(content: Content) -> str | None:
    """What the content would need for a battle under Steel."""
    defaults = {row.default_for for row in content.steel_weapons.values()}
    parts = {region.struck_at for region in content.body_regions.values()}
    for kind in ("bare_hands", "melee", "missile"):
        if kind not in defaults:
            return f"one of `steel_weapons` with `default_for: {kind}`"
    for part in get_args(BodyRegion.model_fields["struck_at"].annotation):
        if part not in parts:
            return f"one of `body_regions` with `struck_at: {part}`"
    return None
