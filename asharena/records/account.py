"""What happened at an exposure test, in a player's words. The game and `replay --explain` both say it this way."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

Event = Mapping[str, Any]
Namer = Callable[[str], str]

VERDICTS = {
    "fired": "Fired.",
    "unspotted": "Has not noticed {mover}.",
    "aiming": "Is still taking aim.",
    "covered": "Sees too little of {mover} to shoot.",
    "count": "Needs {needed} clear looks in a row, and has had {count}.",
    "no_reason": "Leaves {mover} to a comrade.",
    "reloading": "Is reloading, for {cooldown:.1f} s more.",
    "out_of_range": "Is out of range.",
    "holding": "Is holding fire.",
    "blocked": "Has a comrade in the line of fire.",
    "queued": "Was ready, but a comrade was ahead in the queue.",
}
DETAILS = {
    "behind": "Is facing away from {mover}.",
    "flank": "Has {mover} off to one side, and has not noticed.",
    "hidden": "Cannot see {mover}.",
    "too_far": "Is too far away.",
    "too_near": "Is too close to shoot.",
    "no_weapon": "Has nothing to shoot with.",
    "empty": "Has nothing loaded.",
    "cooling": "Has just fired, and needs {cooldown:.1f} s more.",
    "in_melee": "Is locked in melee.",
    "hold_fire": "Has been told to hold fire.",
    "not_automatic": "Fires only when ordered to watch or suppress.",
    "ignored": "Has been told to ignore {mover}.",
    "per_activation": "Has fired all it may in one activation.",
    "per_phase": "Has fired all it may in one phase.",
    "min_chance": "Finds the odds too poor.",
    "reserve": "Is saving its last ammunition.",
}
REASONS = {
    "obligation": "{mover} is its chosen target",
    "urgency": "{mover} is dangerously near",
    "opportunity": "{mover} is closing in",
    "unanswered": "nobody else was covering {mover}",
}
ROLES = {"suppressing": "suppressing", "watching": "on watch", "engaged": "engaged", "free": "free"}
MODIFIERS = {
    "accuracy": "Weapon’s accuracy",
    "exposure": "Body in view",
    "marksmanship": "Attacker’s skill",
    "evasion": "Target’s evasion",
    "reaction": "Reaction fire",
    "gait": "Moving target",
    "winded": "Winded by sprinting",
    "snap": "Snap shot",
    "head": "Aiming at the head",
}


def verdict_words(watcher: Event, mover: str) -> str:
    """One sentence, without its subject, on why a watcher of an exposure test fired or did not."""
    if watcher["verdict"] == "fired" and watcher["sustained"]:
        words = "Kept firing at {mover}."
    elif watcher["verdict"] == "fired" and watcher["reasons"]:
        words = f"Fired: {REASONS[watcher['reasons'][0]]}."
    else:
        words = DETAILS.get(watcher["detail"]) or VERDICTS[watcher["verdict"]]
    return words.format(mover=mover, count=watcher["count"], needed=watcher["needed"], cooldown=watcher["cooldown"])


def modifier_words(name: str) -> str:
    return MODIFIERS.get(name) or name.replace("_", " ").capitalize()


def burst_words(shots: Sequence[Event], name: Namer) -> str:
    """The outcome of one unit's rounds at one target."""
    hits = sum(shot["hit"] for shot in shots)
    odds = f"{shots[0]['chance']:.0%} chance" + (" each" if len(shots) > 1 else "")
    if not hits:
        return f"{name(shots[0]['unit'])} missed{f' {len(shots)} times' if len(shots) > 1 else ''} ({odds})."
    share = f" {hits} of {len(shots)}" if len(shots) > 1 else ""
    return f"{name(shots[0]['unit'])} hit{share} for {sum(shot['damage'] for shot in shots)} damage ({odds})."


def watchers_in_order(test: Event) -> list[Event]:
    """Those who fired, then the rest of the queue, then the others from the most dangerous down."""
    places = {unit: place for place, unit in enumerate(test["queue"])}

    def rank(watcher: Event) -> tuple[bool, int, bool, float]:
        verdict = watcher["verdict"]
        return verdict != "fired", places.get(watcher["unit"], len(places)), verdict == "unspotted", watcher["distance"]

    return sorted(test["watchers"], key=rank)
