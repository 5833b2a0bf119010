"""Traps, team attacks and evasion in a player's words (B49-B51)."""

from asharena.explain.lineup import Lineup
from sim.events.fighting import EvadeEvent, TrapEvent


def trap_words(event: TrapEvent, lineup: Lineup) -> str:
    """What has happened to a trap, and why."""
    trap = "a trap" if event["name"] == "Trap" else f"a trap ({event['name']})"
    who = lineup.name(event["unit"]) if event["unit"] else None
    match event["change"]:
        case "found":
            return f"{who} finds {trap}. A runner would have missed it."
        case "sprung":
            return f"{who} springs {trap}, and is halted."
        case "cleared" if who:
            return f"{who}’s blast destroys {trap}."
        case "cleared":
            return f"A{trap[1:]} is destroyed."
        case "laid":
            return f"{who} lays {trap}." if who else f"A{trap[1:]} is laid."
        case "disarmed":
            return f"{who} disarms {trap}." if who else f"A{trap[1:]} is disarmed."


def evade_words(event: EvadeEvent, lineup: Lineup) -> str:
    share = lineup.ruleset.fire.evaded_damage
    return f"{lineup.name(event['unit'])} saw it coming and dives aside, so a hit deals {share:.0%} of its damage."
