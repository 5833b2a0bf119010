"""The settings that put two classes into the duel's scenario."""

from collections.abc import Sequence

from sim.specs.content import Content

SCENARIO = "steel_duel"


def duel_settings(content: Content, classes: Sequence[str]) -> list[str]:
    """Settings that give the first two sides a class each. One with no melee weapon is lent what it defends with."""
    settings = []
    blades = [name for name, weapon in content.weapons.items() if weapon.kind == "melee"]
    for side, name in zip(content.scenarios[SCENARIO].sides, classes, strict=False):
        kind, unit = content.classes[name], f"scenarios.{SCENARIO}.sides.{side}.units.0"
        settings.append(f"{unit}.class={name}")
        if blades and not {kind.weapon, kind.sidearm} & set(blades):
            lent = next((blade for blade in blades if content.weapons[blade].steel == kind.steel.weapon), blades[0])
            settings.append(f"{unit}.sidearm={lent}")
    return settings
