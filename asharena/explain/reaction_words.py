"""What happened at an exposure test, in a player's words.

The words follow the recorded verdicts (B29). Nothing here judges a watcher again.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

from asharena.explain.cases import Case
from asharena.explain.lineup import Lineup
from asharena.explain.steel_words import words_of
from sim.core.tables import Reason
from sim.events.fighting import ShotEvent
from sim.events.progress import TuneEvent
from sim.events.seeing import ExposureReport
from sim.forecast.what_if import queue_order
from sim.reactions.fire import QueueKey
from sim.specs.changes import leaves
from sim.specs.measures import STEP

_EDGES = {
    None: "being under attack",
    QueueKey.ROLE: "being under orders",
    QueueKey.URGENCY: "being in more danger",
    QueueKey.RATING: "whose weapon is ready again sooner",
    QueueKey.DISTANCE: "being nearer",
    QueueKey.ID: "being as well placed",
}
_VERDICTS = {
    "unspotted": "Had not noticed {mover}.",
    "aiming": "Had only just spotted {mover}, and was still taking aim.",
    "no_reason": "Left {mover} to a comrade.",
    "reloading": "Was reloading.",
    "out_of_range": "Was out of range.",
    "holding": "Was holding fire.",
    "blocked": "Had no clear shot.",
}
DETAILS: dict[tuple[str, str | None], str] = {
    ("unspotted", "behind"): "Was facing away from {mover}.",
    ("unspotted", "flank"): "Was looking another way, and had not noticed {mover}.",
    ("unspotted", "hidden"): "Could not see {mover}.",
    ("unspotted", "too_far"): "Was too far away to see {mover}.",
    ("unspotted", "dark"): "Found it too dark to see beyond {sight}, and {mover} was {distance} away.",
    ("reloading", "empty"): "Was reloading, with {cooldown:.1f} s to go.",
    ("reloading", "cooling"): "Had just attacked, and needed {cooldown:.1f} s more.",
    ("out_of_range", "too_far"): "Saw {mover}, but was too far away to shoot.",
    ("out_of_range", "too_near"): "Was too close to shoot.",
    ("out_of_range", "no_weapon"): "Had nothing to shoot with.",
    ("out_of_range", "prone"): "Was lying down, and cannot shoot that weapon so.",
    ("holding", "in_melee"): "Was locked in melee.",
    ("holding", "hold_fire"): "Had been told to hold fire.",
    ("holding", "not_automatic"): "Fires only when ordered to watch or suppress.",
    ("holding", "ignored"): "Was ignoring {mover}, who has no priority as a target.",
    ("holding", "per_activation"): "Had fired all that one activation allows.",
    ("holding", "per_phase"): "Had fired all that one phase allows.",
    ("holding", "min_chance"): "Found a {chance:.0%} chance too poor.",
    ("holding", "min_damage"): "Held fire: a hit would not get through the armour of {mover}.",
    ("holding", "reserve"): "Was saving the last ammunition.",
}
_DUTIES = {
    "suppressing": "Was suppressing {mover}",
    "watching": "Was on watch for {mover}",
    "engaged": "Had singled out {mover}",
}
_REASONS = {
    "urgency": "Had {mover} dangerously near",
    "opportunity": "Had {mover} closing in",
    "unanswered": "Stepped in, as nobody assigned to {mover} could fire",
}
ROLES = {"suppressing": "suppressing", "watching": "on watch", "engaged": "engaged", "free": "free"}
_MODIFIERS = {
    "accuracy": "Weapon’s accuracy",
    "exposure": "Body in view",
    "marksmanship": "Attacker’s skill",
    "evasion": "Target’s evasion",
    "reaction": "Reaction fire",
    "gait": "Moving target",
    "matchup": "Against this kind of foe",
    "winded": "Winded by sprinting",
    "snap": "Snap shot",
    "support": "Joining in",
    "tiring": "Tired by earlier attacks",
    "opportunity": "A straight run past",
    "head": "Aiming at the head",
    "suppressing": "Suppressing fire",
    "suppressed": "Shaken by enemy fire",
}
_CLIMBING = {"ladder": " on the ladder", "vault": " in mid-vault", "drop": " in mid-drop"}


class Rating(NamedTuple):
    """The three terms of a recorded anti-reaction rating (B25), and their sum."""

    reload: float  # the part of a reload that the other loaded rounds do not cover
    gap: float  # seconds until the next round
    slowness: float  # the gap over the ruleset's pace
    total: float

    def __str__(self) -> str:
        return "{:g} + {:g} + {:g} = {:g}".format(*(round(term, 2) for term in self))


def headline(case: Case, lineup: Lineup) -> str:
    """Who fires at the mover, if anyone."""
    mover = lineup.name(case.mover) + _CLIMBING.get(case.test.get("climb", ""), "")
    if not case.shots:
        holders = [lineup.name(watcher["unit"]) for watcher in case.watchers if watcher["verdict"] == "fired"]
        return f"{holders[0]} strikes at {mover}" if holders else f"Nobody fires at {mover}"
    names = [lineup.name(unit) for unit in case.bursts]
    verbs = {"strike" if shot["weapon"] == "melee" else "fire" for shot in case.shots}
    who = " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} others"
    if len(verbs) > 1:
        return f"{who} attack {mover}"
    return f"{who} {verbs.pop()}{'s' if len(names) == 1 else ''} at {mover}"


def outcome_words(shots: Sequence[ShotEvent], lineup: Lineup) -> str:
    """What some shots at one target did, burst by burst."""
    shooters = dict.fromkeys(shot["unit"] for shot in shots)
    words = [_burst_words([shot for shot in shots if shot["unit"] == unit], lineup) for unit in shooters]
    if shots and shots[-1]["health"] <= 0:
        words.append(f"{lineup.name(shots[-1]['target'])} falls.")
    return " ".join(words)


def case_words(case: Case, lineup: Lineup) -> str:
    """What the shots of a test did. Under Steel that is wounds."""
    wounds = (words_of(event, lineup) for event in case.aftermath if event["event"] in ("wound", "fall"))
    return " ".join([outcome_words(case.shots, lineup), *wounds])


def opportunity_words(blow: ShotEvent, lineup: Lineup) -> str:
    """Why an opportunity attack came (B35). It follows no exposure test."""
    return f"{lineup.name(blow['unit'])} strikes a parting blow, as {lineup.name(blow['target'])} moves out of reach."


def verdict_words(case: Case, watcher: ExposureReport, lineup: Lineup) -> str:
    """One sentence, without its subject, on why a watcher fired or did not."""
    mover, verdict = lineup.name(case.mover), watcher["verdict"]
    if verdict == "fired":
        return _why_fired(case, watcher, lineup)
    if watcher["weapon"] is None and verdict != "unspotted":  # whatever else stopped it first is beside the point
        return DETAILS["out_of_range", "prone" if lineup.can_shoot(watcher["unit"]) else "no_weapon"]
    if verdict == "queued":
        return _why_queued(case, watcher, lineup)
    if verdict == "covered":
        return _why_covered(case, watcher, lineup)
    if verdict == "count":
        other = watcher["paired_with"]
        needs = f"Was minding {lineup.name(other)}, so needed" if other and other != case.mover else "Needed"
        return f"{needs} {clear_looks(_looks_needed(case, watcher, lineup))}, and had only {watcher['count']}."
    if verdict == "blocked" and watcher["blocker"]:
        return f"Had {lineup.name(watcher['blocker'])} in the line of fire."
    if watcher["detail"] == "hidden" and watcher["mask"]:
        return f"Could have seen some of {mover}, but had not noticed yet."
    if watcher["detail"] == "empty" and not watcher["cooldown"]:
        return "Had nothing loaded."
    words = DETAILS.get((verdict, watcher["detail"])) or _VERDICTS.get(verdict, "Did not fire.")
    wait = max(watcher["cooldown"], 0.1)  # never "0.0 s more"
    sight, distance = steps(case.profile(watcher["unit"], lineup).sight_range), steps(watcher["distance"])
    return words.format(mover=mover, cooldown=wait, chance=watcher["chance"], sight=sight, distance=distance)


def rating_of(case: Case, watcher: ExposureReport, lineup: Lineup) -> Rating:
    return Rating(*case.what_if(watcher["unit"], lineup).rating_terms(), watcher["anti_reaction"])


def modifier_words(name: str) -> str:
    return _MODIFIERS.get(name) or name.replace("_", " ").capitalize()


def clear_looks(count: int) -> str:
    """A count (B20), as players are told of it."""
    return {0: "only a glimpse", 1: "a clear look"}.get(count, f"{count} clear looks in a row")


def steps(distance: float) -> str:
    """A distance, as players are told of it."""
    count = max(round(distance / STEP), 1)
    return f"{count} step{'' if count == 1 else 's'}"


def _burst_words(shots: Sequence[ShotEvent], lineup: Lineup) -> str:
    name, hits = lineup.name(shots[0]["unit"]), sum(shot["hit"] for shot in shots)
    name += " joined in, and" * (shots[0]["kind"] == "support")
    odds = f"{shots[0]['chance']:.0%} to hit" + (", each" if len(shots) > 1 else "")
    if not hits:
        return f"{name} missed{f' {len(shots)} times' if len(shots) > 1 else ''} ({odds})."
    share = f" {hits} of {len(shots)}" if len(shots) > 1 else ""
    wounds = lineup.ruleset.melee.model == "steel" and not lineup.has_body(shots[0]["target"])
    damage = f" for {sum(shot['damage'] for shot in shots)} damage" * (not wounds)
    side = f" in the {shots[0]['angle']}, against armour {shots[0]['armour']}," if "angle" in shots[0] else ""
    return f"{name} hit{share}{side.removesuffix(',') if wounds else side}{damage} ({odds})."


def _looks_needed(case: Case, watcher: ExposureReport, lineup: Lineup) -> int:
    return case.what_if(watcher["unit"], lineup).looks_needed()


def _why_fired(case: Case, watcher: ExposureReport, lineup: Lineup) -> str:
    mover = lineup.name(case.mover)
    if watcher["weapon"] == "melee":
        return f"Had {mover} within reach, and struck at once."
    if watcher["sustained"]:
        return f"Had already opened fire on {mover}, and kept it up."
    if not _looks_needed(case, watcher, lineup):
        look = "needed only a glimpse"
    elif watcher["count"] < watcher["needed"]:
        look = "snapped off a shot one look early"
    else:
        look = f"got {clear_looks(watcher['count'])}"
    asked = case.profile(watcher["unit"], lineup)["reasons"]
    reasons = (_REASONS[name] for name in _REASONS if name in watcher["reasons"] and asked & Reason[name.upper()])
    why = _DUTIES.get(watcher["role"]) or next(reasons, "Had {mover} in view")
    return f"{why.format(mover=mover)}, and {look}."


def _why_covered(case: Case, watcher: ExposureReport, lineup: Lineup) -> str:
    mover = lineup.name(case.mover)
    if not _looks_needed(case, watcher, lineup):
        return f"Saw next to nothing of {mover}."
    needs = f"and needs more than {case.profile(watcher['unit'], lineup)['exposure_threshold']:.0%}"
    guard = " past a shield or ward" if watcher["cover"] else ""
    return f"Saw only {watcher['exposure']:.0%} of {mover}{guard}, {needs}."


def _why_queued(case: Case, watcher: ExposureReport, lineup: Lineup) -> str:
    """Names what put the last watcher who opened fire ahead of this one (B25)."""
    placed = [other for other in case.watchers if other["verdict"] == "fired" and not other["sustained"]]
    if not placed:
        return "Was ready, but these rules let nobody open fire."
    first = placed[-1]
    key = queue_order(first, watcher)
    edge = _EDGES[key]
    if key == QueueKey.ROLE and first["weapon"] == "melee":
        edge = "being within reach"
    elif key == QueueKey.ROLE and first["role"] == "engaged":
        edge = f"having singled out {lineup.name(case.mover)}"
    return f"Was ready, but {lineup.name(first['unit'])}, {edge}, went first."


def tuning_words(event: TuneEvent) -> str:
    named = [
        f"{'.'.join(path[1:])} = {json.dumps(value, ensure_ascii=False)}" for path, value in leaves(event["changes"])
    ]
    return f"Tuned here: {', '.join(named[:6])}{f', and {len(named) - 6} more' if len(named) > 6 else ''}."
