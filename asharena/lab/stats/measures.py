"""What can be measured of a batch, and the names by which reports, targets and expectations know it.

A name is a word such as `draws`, `wins.SIDE`, or `GROUP.ID.WORD` such as `classes.knight.survival`.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from asharena.lab.errors import LabError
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


class Statistic(NamedTuple):
    """One count over another. A count that starts with `/` is the whole battle's."""

    label: str
    above: str
    below: str
    is_share: bool = False
    scale: float = 1


def _each(label: str, count: str) -> Statistic:
    return Statistic(label, count, "fielded")


def _share(label: str, above: str, below: str) -> Statistic:
    return Statistic(label, above, below, is_share=True)


_ATTACKS = {
    "damage": _each("damage dealt", "damage"),
    "kills": _each("kills", "kills"),
    "survival": _share("survival", "survived", "fielded"),
    "reaction_share": _share("share of damage from reaction fire", "reaction_damage", "damage"),
    "reaction_damage": _each("damage dealt in reaction", "reaction_damage"),
    "reactions": _each("rounds fired in reaction", "reactions"),
    "hit_rate": _share("share of rounds that hit", "hits", "rounds"),
    "range": Statistic("distance of a hit", "hit_distance", "hits"),
}
_SOLDIERS = _ATTACKS | {
    "activations": _each("activations", "activations"),
    "distance": _each("distance moved", "distance"),
    "pace": Statistic("distance moved in an activation", "distance", "activations"),
    "longest_move": _each("longest move in one activation", "longest_move"),
    "melee_damage": _each("damage dealt in melee", "melee_damage"),
    "thrown_damage": _each("damage dealt by throwing", "thrown_damage"),
    "other_damage": _each("damage dealt without a roll, as by fire", "other_damage"),
    "throws": _each("throws", "throws"),
    "flank_attacks": _each("attacks from the flank or behind", "flank_attacks"),
    "blow_damage": Statistic("damage of a blow that lands", "melee_damage", "melee_hits"),
    "suppression": _each("bursts of suppressing fire", "suppression"),
    "zone_blows": _each("reactions in its zone of control", "zone_blows"),
    "healing": _each("health restored", "healing"),
    "friends_helped": _each("statuses given to friends", "friends_helped"),
    "enemies_hindered": _each("statuses given to enemies", "enemies_hindered"),
    "cover_broken": _each("solids destroyed", "cover_broken"),
    "taken": _each("damage taken", "taken"),
    "reaction_taken": _each("damage taken from reaction fire", "reaction_taken"),
    "drawn": _each("rounds and blows drawn", "drawn"),
    "decoyed": _each("watchers paired with it while a friend moved", "decoyed"),
    "shielded": _each("reactions stopped by its shield or a ward", "shielded"),
}
_WINS = {"wins": _share("win rate", "wins", "battles")}

OF_BATTLE = {
    "opener_wins": _share("win rate of the side that opens", "opener_wins", "battles"),
    "guest_wins": _share("win rate of the side with the guest", "guest_wins", "guests"),
    "draws": _share("share of draws", "draws", "battles"),
    "phases": Statistic("length in phases", "phases", "battles"),
    "activations": Statistic("length in activations", "activations", "battles"),
    "damage": Statistic("damage in a battle", "taken", "battles"),
    "deaths": Statistic("number of deaths", "fell", "battles"),
    "reaction_share": _share("share of damage from reaction fire", "reaction_damage", "taken"),
    "melee_share": _share("share of damage from melee", "melee_damage", "taken"),
    "reactions": Statistic("number of rounds fired in reaction", "reactions", "battles"),
    "pace": _SOLDIERS["pace"],
}
CROSSING = {
    "seconds": Statistic("seconds on the way", "moving_ticks", "fielded", scale=1 / TICKS_PER_SECOND),
    "tests": _each("exposure tests", "tests"),
    "shots": _each("rounds drawn", "reactions_drawn"),
    "hits": _each("hits taken", "reaction_hits_taken"),
    "damage": _each("reaction damage", "reaction_taken"),
    "deaths": _share("share of movers that fall", "fell", "fielded"),
    "arrived": _share("share of movers that arrive", "arrived", "fielded"),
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
        "time_share": _share("share of the clock", "ticks", "/ticks"),
        "damage_share": _share("share of reaction damage", "reaction_damage", "/reaction_damage"),
        "damage_a_second": Statistic("reaction damage a second", "reaction_damage", "ticks", scale=TICKS_PER_SECOND),
        "damage_by_distance": Statistic("reaction damage per 1,000 units", "reaction_damage", "distance", scale=1000),
    },
    "manoeuvres": {
        "attack_share": _share("share of attacks", "attacks", "/attacks"),
        "defence_share": _share("share of defences", "defences", "/defences"),
        "success": _share("share of uses that win", "won", "uses"),
    },
    "verdicts": {"share": _share("share of verdicts", "count", "/verdicts")},
}
_STATISTICS = {"battle": OF_BATTLE, "crossing": CROSSING, **GROUPS}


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
