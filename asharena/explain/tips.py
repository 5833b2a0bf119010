"""What a player could have done about an exposure test. The rules work out each tip; this only words it."""

from collections.abc import Iterator
from typing import NamedTuple

from asharena.explain.cases import Case
from asharena.explain.lineup import Lineup
from asharena.explain.reaction_words import clear_looks, steps
from sim.events.seeing import ExposureReport
from sim.forecast.what_if import WhatIf
from sim.space.buildings import STOREY

COVER, SPRINT = "Use cover", "Sprint"
_LONGEST_DETOUR = 0.35  # of the distance to a shooter: the most that is worth going back to get out of its range


class Tip(NamedTuple):
    """One piece of advice."""

    title: str
    words: str


def mover_tips(case: Case, unit: str, lineup: Lineup) -> list[Tip]:
    """Ways to avoid the fire of one shooter, the surest first."""
    what_if = case.what_if(unit, lineup)
    if what_if.reading["weapon"] == "melee":
        zone = steps(what_if.profile["zone"])
        return [Tip("Keep away", f"{lineup.name(unit)} strikes at anyone within {zone}, the dashed ring.")]
    makers = [_darkness, _shield, _cover, _range, _pace, _bait, _flank]
    if case.changing_stance:
        makers = [_stance, _darkness, _cover, _range, _bait, _flank]
    if "climb" in case.test:
        makers = [_climb, _darkness, _range, _bait, _flank]
    if lineup.has_body(case.mover):
        makers = [_armour, _darkness, _range, _bait]
    return [tip for make in makers for tip in make(case, what_if, lineup)]


def watcher_tips(case: Case, unit: str, lineup: Lineup) -> list[Tip]:
    """What would have removed the first thing that stopped one's own watcher."""
    watcher, name, mover = case.watcher(unit), lineup.name(unit), lineup.name(case.mover)
    verdict, detail = watcher["verdict"], watcher["detail"]
    if verdict == "fired":
        return []
    if watcher["weapon"] is None and lineup.can_shoot(unit):
        return [Tip("Get up", f"{name} cannot shoot the {lineup.weapon_name(unit, 'ranged')} lying down.")]
    if watcher["weapon"] is None:
        return [Tip("Get close", f"{name} has no ranged weapon, and can strike only at those who come within reach.")]
    profile = case.profile(unit, lineup)
    tips = {
        "behind": Tip("Face the threat", f"Finish {name}’s activation facing the way that the enemy will come."),
        "hidden": Tip("Find a view", f"Post {name} where nothing hides this ground: height helps."),
        "too_far": Tip("Move up", f"{name} was {steps(watcher['distance'])} from {mover}."),
        "dark": Tip("Watch the light", f"Past {steps(profile.sight_range)}, {name} sees only those who are lit."),
        "too_near": Tip("Stand back", f"{name} cannot shoot at less than {steps(profile['ranged']['min'])}."),
        "hold_fire": Tip("Fire at will", f"Lift {name}’s order to hold fire."),
        "ignored": Tip("Set a priority", f"Give {mover} a priority above 0."),
        "not_automatic": Tip("Give an order", f"Have {name} watch or suppress this ground."),
        "in_melee": Tip("Free the shooter", f"Move {name} out of the enemy’s reach, or fell that enemy."),
        "min_damage": Tip("Get behind it", f"{name} needs a heavier weapon, or a thinner side of {mover}."),
        "reserve": Tip("Suppress", f"Under a suppress order {name} spends the last rounds too."),
    }
    if tip := tips.get("behind" if detail == "flank" else detail or ""):
        return [tip]
    if verdict == "blocked":
        return [Tip("Clear the line", f"Leave nobody standing between {name} and the ground to be covered.")]
    if detail == "empty" and not watcher["cooldown"]:
        return [Tip("Reload", f"Spend {name}’s action on reloading, if any rounds are left.")]
    return list(_orders(case, watcher, lineup)) if watcher["weapon"] == "ranged" else []


def _orders(case: Case, watcher: ExposureReport, lineup: Lineup) -> Iterator[Tip]:
    name, verdict, what_if = lineup.name(watcher["unit"]), watcher["verdict"], case.what_if(watcher["unit"], lineup)
    waiting = verdict in ("queued", "no_reason", "count", "covered") and watcher["role"] in ("free", "engaged")
    looks = what_if.looks_needed("watching")
    if waiting and looks <= watcher["count"] and what_if.in_role("watching").is_enough:
        yield Tip("Watch", f"On watch over this ground, {name} needs {clear_looks(looks)}, and goes before the others.")
    at_a_glimpse = not what_if.looks_needed("suppressing") and what_if.in_role("suppressing").is_enough
    if verdict in ("covered", "count") and at_a_glimpse:
        yield Tip("Suppress", f"Suppressing this ground, {name} fires at a glimpse, whatever shield is up.")


def _stance(case: Case, what_if: WhatIf, lineup: Lineup) -> Iterator[Tip]:
    caught = f"{lineup.name(case.mover)} was caught changing stance, which takes {lineup.ruleset.turn.stance_time:g} s"
    yield Tip("Change unseen", f"{caught}. Do it out of sight, or as you finish, when it is free.")


def _climb(case: Case, what_if: WhatIf, lineup: Lineup) -> Iterator[Tip]:
    turn, shooter = lineup.ruleset.turn, lineup.name(what_if.reading["unit"])
    exposed = {
        "ladder": f"A ladder takes {STOREY / turn.climb_speed:.1f} s a storey, with no shield and no way to stop",
        "vault": f"A vault takes {turn.vault_time:g} s, upright on top of the cover",
        "drop": "A drop is made upright, with no shield and no way back",
    }[case.test["climb"]]
    yield Tip("Climb unseen", f"{exposed}. Climb where {shooter} cannot see, or deal with {shooter} first.")


def _darkness(case: Case, what_if: WhatIf, lineup: Lineup) -> Iterator[Tip]:
    sight, distance = what_if.profile.sight_range, what_if.reading["distance"]
    if what_if.profile.lit_range <= sight:
        return
    blind = f"{lineup.name(what_if.reading['unit'])} cannot see beyond {steps(sight)} in the dark"
    if distance > sight:
        yield Tip("Stay dark", f"{blind}. Only lamplight, a shot or burning gave {lineup.name(case.mover)} away.")
    elif sight - distance <= _LONGEST_DETOUR * distance:
        yield Tip("Stay dark", f"{blind}: {steps(sight - distance)} farther off would do, away from the lamps.")


def _shield(case: Case, what_if: WhatIf, lineup: Lineup) -> Iterator[Tip]:
    unit, look = what_if.reading["unit"], what_if.behind_shield()
    if what_if.mover.prone or round(look.exposure, 2) >= round(what_if.reading["exposure"], 2):
        return
    shows = f"With it raised toward {lineup.name(unit)}, only {look.exposure:.0%} would show"
    if not look.is_enough:
        yield Tip("Shield up", f"{shows}: too little to fire at.")
    elif falls := _chance_falls(case.bursts[unit][0]["chance"], look.chance):
        yield Tip("Shield up", f"{shows}, and {falls}.")


def _armour(case: Case, what_if: WhatIf, lineup: Lineup) -> Iterator[Tip]:
    shot, profile = case.bursts[what_if.reading["unit"]][0], what_if.mover.profile
    armours = {"front": profile.armour, "flank": profile.flank_armour, "back": profile.back_armour}
    best = max(armours, key=armours.__getitem__)
    if "angle" in shot and armours[best] > armours[shot["angle"]]:
        words = f"Its {best} has armour {armours[best]}, and its {shot['angle']} only {armours[shot['angle']]}."
        yield Tip("Show the iron", f"{words} Keep the {best} to {lineup.name(shot['unit'])}, and back away.")


def _cover(case: Case, what_if: WhatIf, lineup: Lineup) -> Iterator[Tip]:
    name = lineup.name(what_if.reading["unit"])
    yield Tip(COVER, f"{name} holds fire on seeing {what_if.safe_share:.0%} of the body or less.")


def _range(case: Case, what_if: WhatIf, lineup: Lineup) -> Iterator[Tip]:
    if way := what_if.way_out_of_range(_LONGEST_DETOUR * what_if.reading["distance"]):
        weapon = lineup.weapon_name(what_if.reading["unit"], what_if.reading.get("slot", "ranged"))
        yield Tip("Keep away", f"{steps(way)} farther off, the {weapon} cannot reach.")


def _pace(case: Case, what_if: WhatIf, lineup: Lineup) -> Iterator[Tip]:
    gait = case.test["gait"]
    if gait is None:
        yield Tip("Keep moving", "Looks also come while a soldier waits or acts, so do that from cover.")
        return
    if gait == "sprint" or (look := what_if.at_a_sprint()) is None:
        return
    falls = _chance_falls(case.bursts[what_if.reading["unit"]][0]["chance"], look.chance)
    gains, far, near = [falls] if falls else [], what_if.way_between_looks("sprint"), what_if.way_between_looks(gait)
    if far > near and steps(far) != steps(near):
        gains.append(f"looks come every {steps(far)}, not every {steps(near)}")
    if gains:
        yield Tip(SPRINT, f"At a sprint {', and '.join(gains)}.")


def _bait(case: Case, what_if: WhatIf, lineup: Lineup) -> Iterator[Tip]:
    unit = what_if.reading["unit"]
    name = lineup.name(unit)
    if (
        case.bursts[unit][-1]["loaded"] == 0
        and (reload := what_if.profile[what_if.reading.get("slot", "ranged")].reload) > 1
    ):
        follow = "" if lineup.ruleset.reaction.reloads == "activation_end" else ", or send a sturdy comrade first"
        yield Tip(
            "Draw the shot", f"{name} is now empty for at least {reload:g} s of movement. Cross meanwhile{follow}."
        )
    if what_if.reading["role"] == "engaged" and (needed := what_if.looks_needed("free")) > what_if.looks_needed():
        looks = clear_looks(needed)
        yield Tip("Offer bait", f"If a nearer comrade takes {name}’s attention, {name} needs {looks} at anyone else.")


def _flank(case: Case, what_if: WhatIf, lineup: Lineup) -> Iterator[Tip]:
    if what_if.blind_arc > 0:
        name = lineup.name(what_if.reading["unit"])
        yield Tip("Go round", f"Come up unseen from behind, where {name} is blind over {what_if.blind_arc:.0f}°.")


def _chance_falls(chance: float, lower: float) -> str | None:
    """None if a player would see no fall."""
    return f"the chance falls from {chance:.0%} to {lower:.0%}" if round(lower, 2) < round(chance, 2) else None
