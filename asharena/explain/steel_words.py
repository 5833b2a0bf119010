"""The exchanges and wounds of Steel in a player's words. They follow the events, and work nothing out again."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from asharena.explain.cases import AFTERMATH
from asharena.explain.lineup import Lineup
from sim.events import Event, of_kind
from sim.events.steel import (
    AdvantageEvent,
    BlowEvent,
    DeclareEvent,
    ExchangeCause,
    ExchangeEvent,
    FighterAtStart,
    Mishap,
    RollEvent,
    WoundEvent,
)

_PURPOSES = {
    "attack": "attacks",
    "defence": "defends",
    "order": "rolls to land first",
    "buying": "rolls Willpower to strike first",
    "holding": "rolls Wit to stay first",
    "surprise": "rolls against surprise",
    "terrain": "rolls for footing",
    "slip": "rolls to slip away",
    "grip": "rolls to keep the weapon",
    "knockdown": "rolls to stay standing",
    "knockout": "rolls to stay awake",
    "bleeding": "rolls against bleeding",
    "missile": "rolls for the hit’s margin",
    "shield": "rolls the shield against it",
}
_COSTS = {
    "manoeuvre": "the manoeuvre",
    "repetition": "trying it again",
    "reach": "reach",
    "stance": "stance",
    "initiative": "the initiative",
}
EXTRAS = {
    "damage": "for damage",
    "aside": "held back in secret",
    "footwork": "for footwork",
    "added": "added",
    "block": "to block",
    "parry": "to parry",
    "attack": "to strike back",
    "second": "for the second blow",
}
_MISHAPS: dict[Mishap, str] = {
    "surprised": "is taken by surprise",
    "clinched": "is caught in a clinch",
    "knocked_out": "is knocked out",
    "falls": "falls to the ground",
    "drops_weapon": "drops the weapon",
    "bleeds": "loses a point of Health to bleeding",
}
_EFFECTS = {"out": "That ends the fight.", "maims": "The arm is useless.", "lames": "Lamed.", "cripples": "Crippled."}
_LOSSES = {"shock": "to Shock", "drain": "to the last exchange", "fall": "in the fall", "stumble": "by stumbling"}
_CAUSES: dict[ExchangeCause, str] = {
    "attack": "First exchange",
    "second": "Second exchange",
    "skill": "A skill’s blow",
    "reaction": "Struck at in a zone of control",
    "leaving": "A parting blow",
}
_STANCES = {"charging": "charging", "failed_charge": "after a failed charge", "neutral": ""}
_ANSWERS = {
    ("buy", "yes"): "pays to try to strike first",
    ("seize", "yes"): "pays to take the initiative",
    ("seize", "no"): "leaves the initiative",
    ("again", "yes"): "presses on",
    ("again", "no"): "holds off",
    ("attack", "none"): "does not attack",
    ("defence", "none"): "makes no defence",
}


class Episode(NamedTuple):
    """An exchange, or what some missiles did: `events[start:stop]` of the log that it was found in."""

    start: int
    stop: int
    events: Sequence[Event]

    @property
    def exchange(self) -> ExchangeEvent | None:
        """The event that opens it, unless it is about missiles."""
        first = self.events[0]
        return first if first["event"] == "exchange" else None

    @property
    def is_exchange(self) -> bool:
        return self.exchange is not None

    @property
    def pair(self) -> tuple[str, str]:
        """The two fighters that it is most about."""
        if self.exchange:
            return pair_in(self.exchange)
        return of_kind(self.events, RollEvent)[0]["unit"], of_kind(self.events, WoundEvent)[0]["unit"]


def episodes_in(events: Sequence[Event]) -> Iterator[Episode]:
    """Every exchange, and every run of missiles that struck, with their aftermath."""
    stop = 0
    for start, event in enumerate(events):
        missile = event["event"] == "roll" and event["purpose"] == "missile"
        if start < stop or not (missile or event["event"] == "exchange"):
            continue
        stop, in_exchange = start + 1, not missile
        while stop < len(events) and (in_exchange or events[stop]["event"] in AFTERMATH):
            in_exchange &= events[stop]["event"] != "exchange_end"
            stop += 1
        if not missile or any(each["event"] == "wound" for each in events[start:stop]):
            yield Episode(start, stop, events[start:stop])


def pair_in(exchange: ExchangeEvent) -> tuple[str, str]:
    """The fighter with the most foes, and the first of them."""
    unit = max(exchange["fighters"], key=lambda name: len(exchange["fighters"][name]["foes"]))
    return unit, exchange["fighters"][unit]["foes"][0]


def title_of(episode: Episode, lineup: Lineup) -> str:
    first, second = map(lineup.name, episode.pair)
    if episode.exchange:
        return f"{_CAUSES[episode.exchange['cause']]}: {first} and {second}"
    return f"{first} hits {second}"


def words_of(event: Event, lineup: Lineup, in_full: bool = False) -> str:
    """One event, or nothing if it needs no words. `in_full` adds how a wound's level came about."""
    match event["event"]:
        case "exchange":
            return _exchange(event, lineup)
        case "declare":
            return _declare(event, lineup)
        case "colours":
            return ", ".join(f"{lineup.name(unit)} shows {colour}" for unit, colour in event["colours"].items()) + "."
        case "roll":
            return _roll(event, lineup)
        case "blow":
            return _blow(event, lineup)
        case "wound":
            return _wound(event, lineup) + (f" Its level is {_sum(event['terms'])}." if in_full else "")
        case "advantage":
            return _advantage(event, lineup)
        case "pool" if loss := _LOSSES.get(event["cause"]):
            return f"{lineup.name(event['unit'])} loses {dice_words(-event['change'])} {loss}."
        case "mishap":
            return f"{lineup.name(event['unit'])} {_MISHAPS[event['mishap']]}."
        case "fall":
            return f"{lineup.name(event['unit'])} is out of the battle."
        case "exchange_end":
            return _holders(event["initiative"], lineup) or "There is a pause."
    return ""


def account_of(episode: Episode, lineup: Lineup) -> Iterator[str]:
    """A line for each event that needs words, with each roll's dice written out."""
    for event in episode.events:
        if words := words_of(event, lineup, in_full=True):
            yield f"{words} [{' '.join(map(str, event['dice']))}]" if event["event"] == "roll" else words


def named(definitions: Mapping[str, Any], name: str) -> str:
    """The name that players see for an id from a section of the content."""
    return getattr(definitions.get(name), "name", "") or name.replace("_", " ").capitalize()


def manoeuvre_words(lineup: Lineup, manoeuvre: str, form: str | None) -> str:
    manoeuvres = lineup.content.manoeuvres
    several = form and form != manoeuvre and len(manoeuvres[manoeuvre].forms) > 1
    return named(manoeuvres, manoeuvre) + (f", {named(manoeuvres, form or '').lower()}" if several else "")


def aim_words(lineup: Lineup, aim: str) -> str:
    zones = lineup.content.hit_zones
    return f"({named(zones, aim).lower()})" if aim in zones else f"at the {aim}"


def blow_words(lineup: Lineup, manoeuvre: str, form: str | None, aim: str | None) -> str:
    return manoeuvre_words(lineup, manoeuvre, form) + (f" {aim_words(lineup, aim)}" if aim else "")


def dice_words(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def cost_words(costs: Mapping[str, int]) -> str:
    return ", ".join(f"{amount} for {_COSTS[reason]}" for reason, amount in costs.items())


def _sum(terms: Mapping[str, int]) -> str:
    (first, most), *rest = terms.items()
    parts = (f"{'−' if amount < 0 else '+'} {name} {abs(amount)}" for name, amount in rest if amount)
    return " ".join([f"{first} {most}", *parts, f"= {sum(terms.values())}".replace("-", "−")])


def _holders(initiative: list[list[str]], lineup: Lineup) -> str:
    names = list(dict.fromkeys(lineup.name(holder) for holder, _ in initiative))
    return f"{' and '.join(names)} {'holds' if len(names) == 1 else 'hold'} the initiative." if names else ""


def _exchange(event: ExchangeEvent, lineup: Lineup) -> str:
    def fighter(unit: str, start: FighterAtStart) -> str:
        stance = _STANCES.get(start["stance"], start["stance"])
        return f"{lineup.name(unit)} has {dice_words(start['pool'])}{f', {stance}' if stance else ''}."

    return " ".join(
        [*(fighter(*each) for each in event["fighters"].items()), _holders(event["initiative"], lineup)]
    ).rstrip()


def _declare(event: DeclareEvent, lineup: Lineup) -> str:
    name, question, choice = lineup.name(event["unit"]), event["question"], event["choice"]
    if question == "stance":
        return f"{name} stands {choice}." if choice != "neutral" else ""
    if question == "slip" and choice == "slip" and event["target"]:
        return f"{name} tries to face only {lineup.name(event['target'])}."
    if choice not in lineup.content.manoeuvres or question in ("colour", "terrain"):
        return f"{name} {words}." if (words := _ANSWERS.get((question, choice))) else ""
    parts = [blow_words(lineup, choice, event["form"], event["aim"])]
    if event["dice"]:
        parts.append(dice_words(event["dice"]) + (f" {event['bonus']:+}".replace("-", "−") if event["bonus"] else ""))
    if event["extra"] and event["extra_use"]:
        parts.append(f"{event['extra']} {EXTRAS[event['extra_use']]}")
    if event["costs"]:
        parts.append(f"paying {cost_words(event['costs'])}")
    return f"{name}: {', '.join(parts)}."


def _roll(event: RollEvent, lineup: Lineup) -> str:
    count = event["successes"]
    result = "a botch" if event["botch"] else f"{count or 'no'} success{'' if count == 1 else 'es'}"
    purpose = _PURPOSES[event["purpose"]]
    return f"{lineup.name(event['unit'])} {purpose}, needing {event['target_number']}+: {result}."


def _blow(event: BlowEvent, lineup: Lineup) -> str:
    name, target, margin = (
        lineup.name(event["unit"]),
        lineup.name(event["target"]),
        event["successes"] - event["against"],
    )
    return {
        "hit": f"{name} wins by {margin}.",
        "tie": "A tie: no harm is done.",
        "defended": f"{target} wins by {-margin}." if margin else f"{name} misses.",
        "cancelled": f"The blow of {name} is never struck.",
    }[event["result"]]


def _wound(event: WoundEvent, lineup: Lineup) -> str:
    name, region = lineup.name(event["unit"]), named(lineup.content.body_regions, event["region"]).lower()
    if not event["level"]:
        return f"{name} is struck on the {region}, but not wounded."
    felt = {"Shock": event["shock"], "Pain": event["pain"], "Blood Loss": event["blood_loss"]}
    effects = ", ".join(f"{what} {amount}" for what, amount in felt.items() if amount)
    words = f"{name} takes a level {event['level']} {event['harm']} wound to the {region}"
    return f"{words}{f': {effects}' if effects else ''}. {_EFFECTS.get(event['effect'] or '', '')}".rstrip()


def _advantage(event: AdvantageEvent, lineup: Lineup) -> str:
    name, foe, gains = lineup.name(event["unit"]), lineup.name(event["target"]), []
    forms = " or ".join(named(lineup.content.manoeuvres, form) for form in event["forms"])
    if event["dice"]:
        gains.append(f"{name} gains {dice_words(event['dice'])}")
    if forms:
        gains.append(f"with a {forms}" + (f" {aim_words(lineup, event['aim'])}" if event["aim"] else ""))
    if event["drain"]:
        gains.append(f"{foe} loses {dice_words(event['drain'])}")
    if event["barred"]:
        gains.append(f"and cannot use the {event['barred']}")
    return f"Next exchange, {' '.join(gains)}." if gains else ""
