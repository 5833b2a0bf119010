"""Chances and damage as a forecast's cards print them."""

from sim.forecast import Risk
from sim.view import View

NEGLIGIBLE = 0.005  # these round to 0% and 100%
SURE = 0.995


def percent(chance: float) -> str:
    """Never rounds a risk away, nor up to a certainty."""
    if 1e-9 < chance < NEGLIGIBLE:
        return "<1%"
    return "99%" if SURE <= chance < 1 - 1e-9 else f"{chance:.0%}"


def amount(damage: float) -> str:
    return "<1" if 1e-9 < damage < 0.5 else f"{damage:.0f}"


def who_attacks(view: View, risk: Risk) -> str:
    """Everyone who may attack, with the chance of that where it is not sure."""
    mover = view.activation and view.activation.unit
    names = [
        ("your own attack" if unit == mover else view.units[unit].name) + f" ({percent(chance)})" * (chance < SURE)
        for unit, (chance, _) in risk.attackers.items()
    ]
    return f"At risk from {', '.join(names[:-1])}{' and ' * (len(names) > 1)}{names[-1]}."
