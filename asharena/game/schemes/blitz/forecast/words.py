"""A forecast in a player's words."""

from collections import Counter

from asharena.game.battle.display.risk_words import NEGLIGIBLE, SURE, percent
from sim.forecast import Forecast, Moment, MutualSight, Risk, Threat
from sim.view import View
from sim.view.units import UnitView

USUALLY = 0.8

# Why an enemy will not fire: by detail, or failing that by verdict (B29).
HELD = {
    "behind": "facing away",
    "flank": "looking aside",
    "hidden": "cannot see you",
    "too_far": "too far off",
    "dark": "too dark to see you",
    "prone": "lying down",
    "min_damage": "cannot pierce",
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
    "trap_ahead": "A trap bars the way.",
    "trap": "This way springs a trap.",
}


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
