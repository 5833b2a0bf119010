"""A state as named plain values, for saves and the state hash.

Fields at their default are left out, so a field added later changes no old hash, and an old save still opens.
"""

from typing import Any

from sim.battlefield.setup import Setup, SetupError
from sim.battlefield.validation import ENUM_FIELDS, UNIT_FIELDS, first_fault
from sim.combat.steel.state import SteelState
from sim.core.rows import NOBODY, Row
from sim.core.state import Casualty, Route, Smoke, State
from sim.core.state_rows import Pair

Plain = dict[str, Any]

_BLANK_PAIR = Pair.rows(1).item(0)


def to_plain(setup: Setup, state: State) -> Plain:
    camps = {
        camp: _stated(owner=setup.sides[owner], phases=state.camp_phases.get(camp, 0), retaken=camp in state.retaken)
        for camp, owner in state.camp_owners.items()
    }
    route = state.route
    return _stated(
        phase=state.phase,
        active=setup.sides[state.side],
        sides=[_stated(id=side, command_points=cp) for side, cp in zip(setup.sides, state.command_points, strict=True)],
        units=[_unit_to_plain(setup, state, unit) for unit in range(len(setup.ids))],
        activation=_row_to_plain(setup, state.activation),
        last_mover=None if state.last_mover is None else setup.ids[state.last_mover],
        route=route and _stated(points=[list(point) for point in route.points], gait=route.gait, through=route.through),
        reserved_skill=state.reserved_skill,
        camps=camps,
        fired_triggers=list(state.fired_triggers),
        smoke=[cloud._asdict() for cloud in state.smoke],
        broken=sorted(state.broken),
        casualties=[each._asdict() | {"unit": setup.ids[each.unit]} for each in state.casualties],
        steel=state.fray and state.fray.to_plain(),
        asked=None if state.asked is None else setup.sides[state.asked],
        ending=state.ending,
        winner=None if state.winner is None else setup.sides[state.winner],
    )


def from_plain(setup: Setup, plain: Plain) -> State:
    """Raises SetupError, with the place and the cause, if no battle of this setup could be in such a state."""
    if fault := first_fault(setup, plain):
        raise SetupError(f"the state does not fit the scenario `{setup.scenario_id}`: {fault}")
    state = State.blank(len(setup.ids))
    state.phase = plain["phase"]
    state.side = setup.sides.index(plain["active"])
    for side in plain["sides"]:
        state.command_points[setup.sides.index(side["id"])] = side.get("command_points", 0)
    for unit in plain["units"]:
        _unit_from_plain(setup, state, dict(unit))
    _fill_row(setup, state.activation, plain.get("activation", {}))
    if "last_mover" in plain:
        state.last_mover = setup.index_of[plain["last_mover"]]
    if route := plain.get("route"):
        state.route = Route(tuple((x, y) for x, y in route["points"]), route["gait"], route.get("through", False))
    for name, camp in plain.get("camps", {}).items():
        state.camp_owners[name] = setup.sides.index(camp["owner"])
        state.camp_phases[name] = camp.get("phases", 0)
        state.retaken |= {name} if camp.get("retaken") else set()
    state.reserved_skill = plain.get("reserved_skill")
    state.fired_triggers = tuple(plain.get("fired_triggers", ()))
    state.smoke = tuple(Smoke(**cloud) for cloud in plain.get("smoke", ()))
    state.broken = frozenset(plain.get("broken", ()))
    state.casualties = tuple(
        Casualty(setup.index_of[each["unit"]], each["fate"], each["until"]) for each in plain.get("casualties", ())
    )
    state.fray = SteelState.from_plain(plain["steel"]) if setup.book else None
    state.asked = setup.sides.index(plain["asked"]) if "asked" in plain else None
    state.ending = plain.get("ending")
    state.winner = setup.sides.index(plain["winner"]) if "winner" in plain else None
    return state


def _stated(**values: Any) -> Plain:
    return {name: value for name, value in values.items() if value}


def _unit_to_plain(setup: Setup, state: State, unit: int) -> Plain:
    pairs = state.pairs[unit, :]
    others = [other for other, pair in enumerate(pairs.tolist()) if pair != _BLANK_PAIR]
    return _stated(
        id=setup.ids[unit],
        watching={setup.ids[other]: _row_to_plain(setup, pairs[other]) for other in others},
        statuses=[list(status) for status in state.statuses.get(unit, ())],
        traits=list(state.traits.get(unit, ())),
        skill_cooldowns=[list(skill) for skill in state.skill_cooldowns.get(unit, ())],
    ) | _row_to_plain(setup, state.units[unit])


def _unit_from_plain(setup: Setup, state: State, plain: Plain) -> None:
    unit = setup.index_of[plain.pop("id")]
    for other, pair in plain.pop("watching", {}).items():
        _fill_row(setup, state.pairs[unit, setup.index_of[other]], pair)
    if traits := plain.pop("traits", None):
        state.traits[unit] = tuple(traits)
    for name, timed in (("statuses", state.statuses), ("skill_cooldowns", state.skill_cooldowns)):
        if entries := plain.pop(name, None):
            timed[unit] = tuple((entry, phases) for entry, phases in entries)
    _fill_row(setup, state.units[unit], plain)


def _row_to_plain(setup: Setup, row: Row) -> Plain:
    plain = {}
    for name, value in row.to_dict().items():
        if value == row.defaults.get(name, 0):
            continue
        if name in ENUM_FIELDS:
            value = ENUM_FIELDS[name](value).name.lower()
        elif name in UNIT_FIELDS and value != NOBODY:
            value = setup.ids[value]
        plain[name] = value
    return plain


def _fill_row(setup: Setup, row: Row, plain: Plain) -> None:
    for name, value in plain.items():
        if name in ENUM_FIELDS:
            row[name] = ENUM_FIELDS[name][value.upper()]
        else:
            row[name] = setup.index_of[value] if name in UNIT_FIELDS else value
