"""What can be measured of a batch, and the names by which reports, targets and expectations know it.

A name is a word such as `draws`, `wins.SIDE`, or `GROUP.ID.WORD` such as `classes.knight.survival`.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from asharena.lab.errors import LabError
from asharena.lab.stats import blitz_measures
from asharena.lab.stats.statistic import Statistic, per_soldier, share
from asharena.packs.problems import advice, fold, quoted
from sim.specs.content import Content
from sim.specs.measures import TICKS_PER_SECOND

GAITS = ("still", "walk", "run", "sprint")
VERDICTS = {
    "fired": "fired",
    "unspotted": "had not spotted the mover",
    "aiming": "was still aiming",
    "covered": "saw too little of the mover",
    "count": "had not seen it exposed for long enough",
    "no_reason": "had no reason to fire",
    "reloading": "was reloading",
    "out_of_range": "was out of range",
    "holding": "was holding its fire",
    "blocked": "had a friend in the line",
    "queued": "left the shot to another",
}


_ATTACKS = {
    "damage": per_soldier("damage dealt", "damage"),
    "kills": per_soldier("kills", "kills"),
    "survival": share("survival", "survived", "fielded"),
    "reaction_share": share("share of damage from reaction fire", "reaction_damage", "damage"),
    "reaction_damage": per_soldier("damage dealt in reaction", "reaction_damage"),
    "reactions": per_soldier("rounds fired in reaction", "reactions"),
    "hit_rate": share("share of rounds that hit", "hits", "rounds"),
    "range": Statistic("distance of a hit", "hit_distance", "hits"),
}
_SOLDIERS = {
    **_ATTACKS,
    **blitz_measures.OF_SOLDIERS,
    "distance": per_soldier("distance moved", "distance"),
    "melee_damage": per_soldier("damage dealt in melee", "melee_damage"),
    "thrown_damage": per_soldier("damage dealt by throwing", "thrown_damage"),
    "other_damage": per_soldier("damage dealt without a roll, as by fire", "other_damage"),
    "throws": per_soldier("throws", "throws"),
    "support_rounds": per_soldier("rounds fired in friends' attacks", "support_rounds"),
    "support_damage": per_soldier("damage dealt in friends' attacks", "support_damage"),
    "evasions": per_soldier("attacks evaded", "evasions"),
    "traps_sprung": per_soldier("traps stepped in", "traps_sprung"),
    "flank_attacks": per_soldier("attacks from the flank or behind", "flank_attacks"),
    "blow_damage": Statistic("damage of a blow that lands", "melee_damage", "melee_hits"),
    "suppression": per_soldier("bursts of suppressing fire", "suppression"),
    "zone_blows": per_soldier("reactions in its zone of control", "zone_blows"),
    "healing": per_soldier("health restored", "healing"),
    "friends_helped": per_soldier("statuses given to friends", "friends_helped"),
    "enemies_hindered": per_soldier("statuses given to enemies", "enemies_hindered"),
    "cover_broken": per_soldier("solids destroyed", "cover_broken"),
    "taken": per_soldier("damage taken", "taken"),
    "reaction_taken": per_soldier("damage taken from reaction fire", "reaction_taken"),
    "drawn": per_soldier("rounds and blows drawn", "drawn"),
    "decoyed": per_soldier("watchers paired with it while a friend moved", "decoyed"),
    "shielded": per_soldier("reactions stopped by its shield or a ward", "shielded"),
}
_WINS = {"wins": share("win rate", "wins", "battles")}

OF_BATTLE = {
    "opener_wins": share("win rate of the side that opens", "opener_wins", "battles"),
    "guest_wins": share("win rate of the side with the guest", "guest_wins", "guests"),
    "draws": share("share of draws", "draws", "battles"),
    "phases": Statistic("length in phases", "phases", "battles"),
    "damage": Statistic("damage in a battle", "taken", "battles"),
    "deaths": Statistic("number of deaths", "fell", "battles"),
    "reaction_share": share("share of damage from reaction fire", "reaction_damage", "taken"),
    "melee_share": share("share of damage from melee", "melee_damage", "taken"),
    "reactions": Statistic("number of rounds fired in reaction", "reactions", "battles"),
    **blitz_measures.OF_BATTLE,
}
GROUPS: dict[str, dict[str, Statistic]] = {
    "sides": _WINS | _SOLDIERS,
    "levels": _WINS,
    "squads": _WINS,
    "classes": _SOLDIERS,
    # A skill may throw a weapon that nobody carries, so these count by the battle.
    "weapons": {
        word: each._replace(label=f"{each.label} a battle", below="/battles")
        if each.below == "fielded" and not each.is_share
        else each
        for word, each in _ATTACKS.items()
    },
    "gaits": {
        "time_share": share("share of the clock", "ticks", "/ticks"),
        "damage_share": share("share of reaction damage", "reaction_damage", "/reaction_damage"),
        "damage_a_second": Statistic("reaction damage a second", "reaction_damage", "ticks", scale=TICKS_PER_SECOND),
        "damage_by_distance": Statistic("reaction damage per 1,000 units", "reaction_damage", "distance", scale=1000),
    },
    "manoeuvres": {
        "attack_share": share("share of attacks", "attacks", "/attacks"),
        "defence_share": share("share of defences", "defences", "/defences"),
        "success": share("share of uses that win", "won", "uses"),
    },
    "verdicts": {"share": share("share of verdicts", "count", "/verdicts")},
}
_STATISTICS = {"battle": OF_BATTLE, "crossing": blitz_measures.CROSSING, **GROUPS}


class Measure(NamedTuple):
    word: str
    group: str = "battle"
    id: str = ""

    @property
    def statistic(self) -> Statistic:
        return _STATISTICS[self.group][self.word]

    @property
    def name(self) -> str:
        if not self.id:
            return self.word
        return f"wins.{self.id}" if self[:2] == ("wins", "sides") else f"{self.group}.{self.id}.{self.word}"

    @property
    def label(self) -> str:
        owner = f"{self.id}'s squad" if self.group == "squads" else self.id
        if self.word == "wins":
            return f"win rate of {owner}"
        return f"{owner}'s {self.statistic.label}" if owner else self.statistic.label

    @property
    def phrase(self) -> str:
        """The label as a sentence has it."""
        return self.label if self.id and self.word != "wins" else f"the {self.label}"


def wins(side: str) -> Measure:
    return Measure("wins", "sides", side)


def measures_over(ids: Mapping[str, Iterable[str]]) -> list[Measure]:
    """Every measure of the battle, and of these ids of each group."""
    grouped = (Measure(word, group, name) for group in GROUPS for name in ids.get(group, ()) for word in GROUPS[group])
    return [*map(Measure, OF_BATTLE), *grouped]


def read_measure(name: str, content: Content, sides: Iterable[str]) -> Measure:
    """The measure that a designer names, in any letter case. Raises `LabError`."""
    sides = list(sides)
    ids = {"sides": sides, "squads": sides, "levels": content.ai_levels, "gaits": GAITS, "verdicts": VERDICTS}
    known = measures_over(
        {**ids, "classes": content.classes, "weapons": content.weapons, "manoeuvres": content.manoeuvres}
    )
    by_name = {each.name: each for each in known} | {f"sides.{side}.wins": wins(side) for side in sides}
    for candidate, measure in by_name.items():
        if fold(candidate) == fold(name.strip()):
            return measure
    raise LabError(f"there is no measure {quoted(name)}; {advice(name, by_name)}")
