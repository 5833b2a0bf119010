"""Tags as bits, and the modifiers that `only` and `against` hold back (B47)."""

from collections.abc import Iterable, Sequence

from sim.core.tables import Matchup, Profile, WeaponStats
from sim.jit import inline_kernel, kernel
from sim.specs.effects import Modifiers
from sim.specs.limits import MAX_MATCHUPS

_MATCHUPS = ("first_matchup", "second_matchup", "third_matchup", "fourth_matchup")
_UNCLAIMED = 1 << 62  # the bit of a tag that nothing has
assert len(_MATCHUPS) == MAX_MATCHUPS


def bits_of(tags: Iterable[str], known: Sequence[str]) -> int:
    return sum({1 << known.index(tag) if tag in known else _UNCLAIMED for tag in tags})


def has_any(tags: Iterable[str], wanted: Sequence[str]) -> bool:
    """With none wanted, anything will do."""
    return not wanted or any(tag in wanted for tag in tags)


def fold_matchups(profile: Profile, modifiers: Iterable[Modifiers], known: Sequence[str]) -> None:
    """Give the profile those of the modifiers that have `against`."""
    rows: dict[tuple[int, int], Matchup] = {}
    for each in modifiers:
        if each.against:
            against, only = bits_of(each.against, known), bits_of(each.only, known)
            blank = Matchup(against=against, only=only, accuracy=1, reaction_accuracy=1, damage=1, hit=1)
            row = rows.setdefault((against, only), blank)
            for name in ("accuracy", "reaction_accuracy", "damage", "hit"):
                row[name] *= getattr(each, name)
            row.armour += each.armour
    for name, row in zip(_MATCHUPS, rows.values(), strict=False):
        profile[name] = row


@inline_kernel
def _matchup(profile: Profile, number: int) -> Matchup:
    if number < 2:
        return profile.second_matchup if number else profile.first_matchup
    return profile.third_matchup if number == 2 else profile.fourth_matchup


@kernel
def offence_against(profile: Profile, weapon: WeaponStats, target: Profile) -> tuple[float, float, float]:
    """What a unit's matchups multiply its accuracy, its reactions' accuracy and its damage by."""
    accuracy = reaction = damage = 1.0
    for number in range(MAX_MATCHUPS):
        row = _matchup(profile, number)
        if row.against & target.tags and (row.only == 0 or row.only & weapon.tags):
            accuracy, reaction, damage = accuracy * row.accuracy, reaction * row.reaction_accuracy, damage * row.damage
    return accuracy, reaction, damage


@kernel
def defence_against(target: Profile, weapon: WeaponStats) -> tuple[float, int]:
    """What a unit's matchups multiply its chance to be hit by, and add to its armour."""
    hit, armour = 1.0, 0
    for number in range(MAX_MATCHUPS):
        row = _matchup(target, number)
        if row.against & weapon.tags:
            hit, armour = hit * row.hit, armour + row.armour
    return hit, armour
