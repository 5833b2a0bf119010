"""What a player could have done about an exposure test. A tip is given only if the battle's rules bear it out."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from asharena.records.account import clear_looks, fires_at_a_glimpse, steps
from asharena.records.cases import Case, Cast, Event
from sim.watch.body import POINTS

COVER, SPRINT = "Use cover", "Sprint"
NEAR_THE_LIMIT = 0.75  # of a weapon's range, from where keeping out of it is worth a mention


class Tip(NamedTuple):
    title: str
    words: str


def safe_share(watcher: Event, cast: Cast) -> float:
    """The most of the mover's body that this watcher may see without firing."""
    profile = cast.profile(watcher["unit"])
    if fires_at_a_glimpse(watcher, cast):
        return float(profile["glimpse"])
    return float(profile["exposure_threshold"]) / max(1 - watcher["cover"], 1e-9)


def mover_tips(case: Case, unit: str, cast: Cast) -> list[Tip]:
    """Ways round the fire of one shooter, the surest first."""
    watcher = case.watcher(unit)
    if watcher["weapon"] == "melee":
        zone = steps(cast.profile(unit)["zone"])
        return [Tip("Keep away", f"{cast.name(unit)} strikes at anyone within {zone}, the dashed ring.")]
    makers = [_shield, _cover, _range, _pace, _bait, _flank]
    if case.changing_stance:
        makers = [_stance, _cover, _range, _bait, _flank]
    return [tip for make in makers for tip in make(case, watcher, cast)]


def watcher_tips(case: Case, unit: str, cast: Cast) -> list[Tip]:
    """What would have removed the first thing that stopped one's own watcher."""
    watcher, name, mover = case.watcher(unit), cast.name(unit), cast.name(case.mover)
    verdict, detail = watcher["verdict"], watcher["detail"]
    if verdict == "fired":
        return []
    if watcher["weapon"] is None:
        return [Tip("Get close", f"{name} has no ranged weapon, and can strike only at those who come within reach.")]
    profile = cast.profile(unit)
    tips = {
        "behind": Tip("Face the threat", f"Finish {name}’s activation facing the way that the enemy will come."),
        "hidden": Tip("Find a view", f"Post {name} where nothing hides this ground: height helps."),
        "too_far": Tip("Move up", f"{name} was {steps(watcher['distance'])} from {mover}."),
        "too_near": Tip("Stand back", f"{name} cannot shoot at less than {steps(profile['ranged']['min'])}."),
        "hold_fire": Tip("Fire at will", f"Lift {name}’s order to hold fire."),
        "ignored": Tip("Set a priority", f"Give {mover} a priority above 0."),
        "not_automatic": Tip("Give an order", f"Have {name} watch or suppress this ground."),
        "in_melee": Tip("Free the shooter", f"Move {name} out of the enemy’s reach, or fell that enemy."),
        "reserve": Tip("Suppress", f"Under a suppress order {name} spends the last rounds too."),
    }
    if tip := tips.get("behind" if detail == "flank" else detail):
        return [tip]
    if verdict == "blocked":
        return [Tip("Clear the line", f"Leave nobody standing between {name} and the ground to be covered.")]
    if detail == "empty" and not watcher["cooldown"]:
        return [Tip("Reload", f"Spend {name}’s action on reloading, if any rounds are left.")]
    return list(_orders(watcher, cast)) if watcher["weapon"] == "ranged" else []


def _orders(watcher: Event, cast: Cast) -> Iterator[Tip]:
    name, profile, verdict = cast.name(watcher["unit"]), cast.profile(watcher["unit"]), watcher["verdict"]
    waiting = verdict in ("queued", "no_reason") and watcher["role"] in ("free", "engaged")
    if waiting or (verdict == "count" and profile["engaged_count"] <= watcher["count"]):
        needs = clear_looks(max(profile["engaged_count"], 1))
        yield Tip("Watch", f"On watch over this ground, {name} fires after {needs}, ahead of the others.")
    glimpsed = watcher["mask"].bit_count() / POINTS > profile["glimpse"]
    if verdict in ("covered", "count") and glimpsed and profile["suppressing_count"] == 0:
        yield Tip("Suppress", f"Suppressing this ground, {name} fires at a glimpse, whatever shield is up.")


def _stance(case: Case, watcher: Event, cast: Cast) -> Iterator[Tip]:
    caught = f"{cast.name(case.mover)} was caught changing stance, which takes {cast.ruleset.turn.stance_time:g} s"
    yield Tip("Change unseen", f"{caught}. Do it out of sight, or as you finish, when it is free.")


def _shield(case: Case, watcher: Event, cast: Cast) -> Iterator[Tip]:
    shield, name = float(cast.profile(case.mover)["shield"]), cast.name(watcher["unit"])
    if not shield or watcher["cover"] >= shield - 1e-9:
        return
    left = watcher["exposure"] * (1 - shield)
    stops = not fires_at_a_glimpse(watcher, cast) and left <= cast.profile(watcher["unit"])["exposure_threshold"]
    effect = ": too little to fire at" if stops else ", and the chance to hit falls to match"
    yield Tip("Shield up", f"With it raised toward {name}, only {left:.0%} would show{effect}.")


def _cover(case: Case, watcher: Event, cast: Cast) -> Iterator[Tip]:
    name, share = cast.name(watcher["unit"]), safe_share(watcher, cast)
    yield Tip(COVER, f"{name} holds fire on seeing {share:.0%} of the body or less.")


def _range(case: Case, watcher: Event, cast: Cast) -> Iterator[Tip]:
    unit = watcher["unit"]
    reach = cast.profile(unit)["ranged"]["max"]
    if watcher["distance"] >= NEAR_THE_LIMIT * reach:
        spare = steps(reach - watcher["distance"] + 16)
        yield Tip("Keep away", f"{spare} farther off, the {cast.weapon_name(unit, 'ranged')} cannot reach.")


def _pace(case: Case, watcher: Event, cast: Cast) -> Iterator[Tip]:
    rules, gait = cast.ruleset, case.test["gait"]
    if gait is None:
        yield Tip("Keep moving", "Looks also come while a soldier waits or acts, so do that from cover.")
        return
    if gait == "sprint" or case.test["crouched"] or watcher["cover"]:
        return
    shot, sprint, present = case.bursts[watcher["unit"]][0], rules.gaits.sprint, getattr(rules.gaits, gait)
    others = math.prod(factor for name, factor in shot["modifiers"].items() if name != "gait")
    chance, gains = min(others * sprint.hit, rules.fire.max_chance), []
    if round(chance, 2) < round(shot["chance"], 2):
        gains.append(f"the chance falls from {shot['chance']:.0%} to {chance:.0%}")
    far, near = (steps(each.speed * rules.sight.exposure_interval) for each in (sprint, present))
    if sprint.speed > present.speed and far != near:
        gains.append(f"looks come every {far}, not every {near}")
    if gains:
        yield Tip(SPRINT, f"At a sprint {', and '.join(gains)}.")


def _bait(case: Case, watcher: Event, cast: Cast) -> Iterator[Tip]:
    unit = watcher["unit"]
    name, profile = cast.name(unit), cast.profile(unit)
    if case.bursts[unit][-1]["loaded"] == 0 and (reload := profile["ranged"]["reload"]) > 1:
        follow = "" if cast.ruleset.reaction.reloads == "activation_end" else ", or send a sturdy comrade first"
        yield Tip(
            "Draw the shot", f"{name} is now empty for at least {reload:g} s of movement. Cross meanwhile{follow}."
        )
    if watcher["role"] == "engaged" and profile["free_count"] > profile["engaged_count"]:
        looks = clear_looks(profile["free_count"])
        yield Tip("Offer bait", f"If a nearer comrade takes {name}’s attention, {name} needs {looks} at anyone else.")


def _flank(case: Case, watcher: Event, cast: Cast) -> Iterator[Tip]:
    profile = cast.profile(watcher["unit"])
    if (blind := 360 - max(profile["fov"], profile["flank"])) > 0:
        name = cast.name(watcher["unit"])
        yield Tip("Go round", f"Come up unseen from behind, where {name} is blind over {blind:.0f}°.")
