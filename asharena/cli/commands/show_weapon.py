"""What `asharena show weapon` adds to a weapon's keys: its rating, and its odds and damage by range. Imports numba."""

from collections.abc import Iterator

from asharena.cli.console import table
from asharena.wording import counted
from sim.core.state_rows import Gait
from sim.specs.content import Content
from sim.specs.gear import Weapon
from sim.weapon_odds import WeaponOdds

_FAR_STEPS = 4  # rows between the effective and the maximum range


def weapon_card(content: Content, weapon_id: str, ruleset_id: str) -> Iterator[str]:
    weapon, odds = content.weapons[weapon_id], WeaponOdds(content, weapon_id, ruleset_id)
    yield f"Under the ruleset {ruleset_id}, between ordinary soldiers in full view on level ground:"
    if weapon.kind != "thrown":
        yield ""
        yield from _rating(content, weapon_id, ruleset_id, odds)
    yield ""
    if content.rulesets[ruleset_id].melee.model == "steel":
        yield "Under Steel a hit wounds by dice, from the weapon's `steel` entry, so there is no table of damage."
    else:
        yield from _by_range(content, weapon, odds)


def _rating(content: Content, weapon_id: str, ruleset_id: str, odds: WeaponOdds) -> Iterator[str]:
    weapon = content.weapons[weapon_id]
    if weapon.kind == "melee":
        yield f"Anti-reaction rating {odds.rating(1):.2f}. In its zone of control it strikes ahead of those who shoot."
        return
    own, last = odds.rating(weapon.magazine), f", and {odds.rating(1):.2f} on its last round"
    yield f"Anti-reaction rating {own:.2f} when full{last if weapon.magazine > 1 else ''}. The lowest reacts first:"
    ranged = {name: each for name, each in content.weapons.items() if each.kind == "ranged"}
    ratings = sorted(
        (WeaponOdds(content, name, ruleset_id).rating(each.magazine), name) for name, each in ranged.items()
    )
    place = ratings.index((own, weapon_id))
    near = [f"{name} {rating:.2f}" for rating, name in ratings[max(place - 2, 0) : place + 3]]
    yield f"  {', '.join(near)}  (place {place + 1} of {len(ratings)})"


def _by_range(content: Content, weapon: Weapon, odds: WeaponOdds) -> Iterator[str]:
    armours = sorted({item.armour_by_side[0] for item in content.items.values() if item.kind == "armour"} - {0})
    armours = armours if len(armours) <= 4 else [armours[0], armours[len(armours) // 2], armours[-1]]
    thrown = weapon.kind == "thrown"
    rounds, gaits = (1, ()) if thrown else (odds.attack_rounds, (Gait.RUN, Gait.SPRINT))
    heads = ["range", "attack", *(f"at {gait.name.lower()}" for gait in gaits), "damage", *["head"] * (not thrown)]
    rows = [(*heads, *(f"armour {armour}" for armour in armours), "expected")]
    for span in _spans(weapon):
        hit = odds.attack(span)
        chances = [hit.chance, *(odds.reaction(span, gait).chance for gait in gaits)]
        damages = [
            hit.damage,
            *[hit.critical_damage] * (not thrown),
            *(odds.attack(span, each).damage for each in armours),
        ]
        mean = rounds * hit.chance * hit.damage
        rows.append((f"{span:g}", *(f"{chance:.0%}" for chance in chances), *map(str, damages), f"{mean:.1f}"))
    yield from table(rows)
    yield ""
    if thrown:
        yield "attack: the chance that its blast hits someone there. expected: that chance times the damage."
        return
    noun = "round" if weapon.kind == "ranged" else "blow"
    yield f"attack: the chance of a {noun} to hit. An attack is {counted(rounds, noun)}."
    yield f"at run, at sprint: the same in reaction, by the mover's gait. A reaction is {counted(odds.burst, noun)}."
    yield "damage, head, armour: of one hit. expected: of a whole attack on no armour, leaving out head hits."


def _spans(weapon: Weapon) -> list[float]:
    if weapon.kind == "melee":
        return sorted({weapon.reach.min, weapon.reach.max})
    least, effective, most = weapon.range.min, weapon.range.effective, weapon.range.max
    return sorted(
        {
            least,
            effective,
            *(round(effective + (most - effective) * step / _FAR_STEPS) for step in range(1, _FAR_STEPS)),
            most,
        }
    )
