"""A forecast in a player's words."""

from collections import Counter
from collections.abc import Callable

from sim.forecast import Forecast, Moment, MutualSight, Risk, Threat
from sim.view import View
from sim.view.units import UnitView

NEGLIGIBLE = 0.005  # these round to 0% and 100%
SURE = 0.995
USUALLY = 0.8

# Why an enemy will not fire: by detail, or failing that by verdict (B29).
HELD = {
    "behind": "facing away",
    "flank": "looking aside",
    "hidden": "cannot see you",
    "too_far": "too far off",
    "too_near": "too close",
    "no_weapon": "melee only",
    "in_melee": "locked in melee",
    "aiming": "no time to aim",
    "covered": "you are in cover",
    "count": "too brief a look",
    "no_reason": "leaves you to others",
    "cooling": "between shots",
    "reloading": "reloading",
    "holding": "holding fire",
    "blocked": "friend in the way",
    "queued": "others fire first",
}
STOPS = {
    "spent": "Movement ends at the red cross.",
    "zone": "A zone of control bars the way.",
    "blocked": "The way is blocked.",
}


def percent(chance: float) -> str:
    """Never rounds a risk away, nor up to a certainty."""
    if 1e-9 < chance < NEGLIGIBLE:
        return "<1%"
    return "99%" if SURE <= chance < 1 - 1e-9 else f"{chance:.0%}"


def amount(damage: float) -> str:
    return "<1" if 1e-9 < damage < 0.5 else f"{damage:.0f}"


def loss(damage: float) -> str:
    return f"−{damage:.0f}" if damage > 0.5 else amount(damage)


def harms(view: View) -> list[tuple[str, Callable[[Risk], tuple[str, bool]]]]:
    """The two figures by which a risk is told: a label, and how to get the figure and whether it is any risk at all."""
    if is_steel(view):
        return [
            ("Risk of a wound", lambda risk: (percent(risk.wound), bool(risk.wound))),
            ("Out of the fight", lambda risk: (percent(risk.death), bool(risk.death))),
        ]
    return [
        ("Likely damage", lambda risk: (amount(risk.damage), bool(risk.damage))),
        ("Risk of dying", lambda risk: (percent(risk.death), bool(risk.death))),
    ]


def harm(view: View, risk: Risk) -> str:
    """The same two figures, as a phrase."""
    if is_steel(view):
        return f"{percent(risk.wound)} to be wounded, {percent(risk.death)} to be put out of the fight"
    return f"{amount(risk.damage)} damage likely, {percent(risk.death)} to die"


def is_steel(view: View) -> bool:
    return view.ruleset.melee.model == "steel"


def who_attacks(view: View, risk: Risk) -> str:
    """Everyone who may attack, with the chance of that where it is not sure."""
    mover = view.activation and view.activation.unit
    names = [
        ("your own attack" if unit == mover else view.units[unit].name) + f" ({percent(chance)})" * (chance < SURE)
        for unit, (chance, _) in risk.attackers.items()
    ]
    return f"At risk from {', '.join(names[:-1])}{' and ' * (len(names) > 1)}{names[-1]}."


def callout(view: View, moment: Moment) -> str | None:
    """Who may fire at a test, or None if nobody will."""
    firing = [threat for threat in moment.threats if threat.fire >= NEGLIGIBLE]
    if not firing:
        return None
    verb = _verb(firing)
    if len(firing) > 2:
        return f"{len(firing)} enemies {verb}" if firing[-1].fire >= SURE else f"{len(firing)} enemies may {verb}"
    names = [view.units[threat.unit].name for threat in firing]
    if len(firing) == 2 and firing[1].fire >= SURE:
        return f"{' and '.join(sorted(names))} {verb}"
    return ", ".join(
        f"{name} {_verb([threat])}s" if threat.fire >= SURE else f"{name}: {percent(threat.fire)} to {_verb([threat])}"
        for name, threat in zip(names, firing, strict=True)
    )


def attackers(view: View, outlook: Risk) -> str:
    """Those who may attack, the worst by name."""
    first, *others = (view.units[unit].name for unit in outlook.damage_by)
    return first if not others else f"{first} or {others[0] if len(others) == 1 else 'others'}"


def conduct(outlook: Forecast, enemy: UnitView) -> str:
    """What an enemy will do over a whole course: its bursts and their odds, or what most often holds it back."""
    moments = [*outlook.tests, *outlook.blows]
    threats = [(moment.reached, threat) for moment in moments for threat in moment.threats if threat.unit == enemy.id]
    bursts = sum(reached * threat.fire for reached, threat in threats)
    if bursts:
        verb = _verb([threat for _, threat in threats if threat.fire])
        if any(threat.hit is None for _, threat in threats):  # an exchange of Steel, which has no one chance to hit
            return f"may {verb}" if bursts < USUALLY else f"{verb}s"
        hit = percent(sum(reached * threat.fire * (threat.hit or 0) for reached, threat in threats) / bursts)
        if bursts < USUALLY:
            return f"may {verb}, {hit} to hit"
        return f"{verb}s{f' {bursts:.0f}×' if bursts >= 1.5 else ''}, {hit} to hit"
    if enemy.ranged is None:
        return HELD["no_weapon"]
    # One that sees the mover for a moment is held back by more than not seeing it.
    seeing = [threat for _, threat in threats if threat.verdict != "unspotted"] or [threat for _, threat in threats]
    reasons = Counter(_held_by(threat.verdict, threat.detail) for threat in seeing)
    return reasons.most_common(1)[0][0] if reasons else "no test on the way"


def _held_by(verdict: str, detail: str | None) -> str:
    return HELD.get(detail or "") or HELD.get(verdict, "")


def _verb(threats: list[Threat]) -> str:
    melee = {threat.melee for threat in threats}
    return "attack" if len(melee) > 1 else "strike" if True in melee else "fire"


def shot(prospect: MutualSight) -> str:
    return percent(prospect.shot) if prospect.shot is not None else "seen" if prospect.seen else "–"
