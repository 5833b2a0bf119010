"""A state as named plain values, for saves and the state hash.

Values at their default are left out, so a field added later changes no old hash, and an old save still opens.
"""

from sim.battlefield.board import Board, Seams
from sim.battlefield.plain_traps import trap_from_plain, trap_to_plain
from sim.battlefield.setup import Setup
from sim.battlefield.validation import ENUM_FIELDS, UNIT_FIELDS, check_mover, validate
from sim.core.hashing import Plain, stated
from sim.core.rows import NOBODY, Row
from sim.core.state import Casualty, Route, Sky, Smoke, State
from sim.core.state_rows import Knowledge, Pair

_BLANK_PAIR = Pair.rows(1).item(0)


def to_plain(board: Board) -> Plain:
    setup, state = board.setup, board.state
    camps = {
        camp: stated(owner=setup.sides[owner], phases=state.camp_phases.get(camp, 0), retaken=camp in state.retaken)
        for camp, owner in state.camp_owners.items()
    }
    route = state.route
    return stated(
        phase=state.phase,
        active=setup.sides[state.active],
        units=[_unit_to_plain(setup, state, unit) for unit in range(len(setup.ids))],
        activation=_row_to_plain(setup, state.activation),
        route=route
        and stated(
            points=[list(point) for point in route.points],
            gait=route.gait,
            through=route.through,
            reverse=route.reverse,
        ),
        reserved_skill=state.reserved_skill,
        camps=camps,
        fired_triggers=list(state.fired_triggers),
        cues_met=[list(met) for met in state.cues_met],
        traps=[trap_to_plain(setup, trap) for trap in state.traps],
        smoke=[cloud._asdict() for cloud in state.smoke],
        sky=state.sky and state.sky._asdict(),
        broken=sorted(state.broken),
        casualties=[each._asdict() | {"unit": setup.ids[each.unit]} for each in state.casualties],
        conceded=[setup.sides[side] for side in sorted(state.conceded)],
        ending=state.ending,
        winner=None if state.winner is None else setup.sides[state.winner],
        **board.scheme.to_plain(),
        **board.combat.to_plain(),
    )


def from_plain(setup: Setup, seams: Seams, seed: int, plain: Plain) -> Board:
    """Raises ValueError, with the place and the cause, if no battle of this setup could be in such a state."""
    validate(setup, seams, plain)
    board = Board(setup, seams, _state_from(setup, plain), seed, plain.get("next_seq", 0))
    board.scheme.load(plain)
    board.combat.load(plain)
    check_mover(board)
    return board


def _state_from(setup: Setup, plain: Plain) -> State:
    state = setup.blank_state()
    state.phase, state.active = plain["phase"], setup.sides.index(plain["active"])
    for unit in plain["units"]:
        _unit_from_plain(setup, state, dict(unit))
    _fill_row(setup, state.activation, plain.get("activation", {}))
    if route := plain.get("route"):
        state.route = Route(
            tuple(map(tuple, route["points"])),
            route["gait"],
            *(route.get(flag, False) for flag in ("through", "reverse")),
        )
    for name, camp in plain.get("camps", {}).items():
        state.camp_owners[name] = setup.sides.index(camp["owner"])
        state.camp_phases[name] = camp.get("phases", 0)
        state.retaken |= {name} if camp.get("retaken") else set()
    state.reserved_skill = plain.get("reserved_skill")
    state.fired_triggers = tuple(plain.get("fired_triggers", ()))
    state.cues_met = tuple((trigger, occasion) for trigger, occasion in plain.get("cues_met", ()))
    state.traps = tuple(trap_from_plain(setup, *each) for each in enumerate(plain.get("traps", ())))
    state.smoke = tuple(Smoke(**cloud) for cloud in plain.get("smoke", ()))
    state.sky = Sky(**plain["sky"]) if "sky" in plain else None
    state.broken = frozenset(plain.get("broken", ()))
    state.casualties = tuple(
        Casualty(setup.index_of[each["unit"]], each["fate"], each["until"]) for each in plain.get("casualties", ())
    )
    state.conceded = frozenset(map(setup.sides.index, plain.get("conceded", ())))
    state.ending = plain.get("ending")
    state.winner = setup.sides.index(plain["winner"]) if "winner" in plain else None
    return state


def _unit_to_plain(setup: Setup, state: State, unit: int) -> Plain:
    pairs = state.pairs[unit, :]
    others = [other for other, pair in enumerate(pairs.tolist()) if pair != _BLANK_PAIR]
    return (
        stated(
            id=setup.ids[unit],
            watching={setup.ids[other]: _row_to_plain(setup, pairs[other]) for other in others},
            statuses=[list(status) for status in state.statuses.get(unit, ())],
            traits=list(state.traits.get(unit, ())),
            skill_cooldowns=[list(skill) for skill in state.skill_cooldowns.get(unit, ())],
        )
        | _row_to_plain(setup, state.units[unit])
        | _knowledge_to_plain(setup, state, unit)
    )


def _knowledge_to_plain(setup: Setup, state: State, unit: int) -> Plain:
    """With two teams, what the other one knows stands beside the unit's own fields; with more, under its first side."""
    teams = enumerate(setup.teams.sides)
    by_team = stated(
        **{setup.sides[sides[0]]: _row_to_plain(setup, state.knowledge[team, unit]) for team, sides in teams}
    )
    return stated(known_to=by_team) if len(setup.teams.sides) > 2 else next(iter(by_team.values()), {})


def _unit_from_plain(setup: Setup, state: State, plain: Plain) -> None:
    unit = setup.index_of[plain.pop("id")]
    for other, pair in plain.pop("watching", {}).items():
        _fill_row(setup, state.pairs[unit, setup.index_of[other]], pair)
    if traits := plain.pop("traits", None):
        state.traits[unit] = tuple(traits)
    for name, timed in (("statuses", state.statuses), ("skill_cooldowns", state.skill_cooldowns)):
        if entries := plain.pop(name, None):
            timed[unit] = tuple((entry, phases) for entry, phases in entries)
    team_of = setup.teams.team_of
    for side, knowledge in plain.pop("known_to", {}).items():
        _fill_row(setup, state.knowledge[team_of[setup.sides.index(side)], unit], knowledge)
    if knowledge := {name: plain.pop(name) for name in Knowledge.names if name in plain}:
        _fill_row(setup, state.knowledge[1 - team_of[setup.side_of[unit]], unit], knowledge)
    _fill_row(setup, state.units[unit], plain)


def _row_to_plain(setup: Setup, row: Row) -> Plain:
    plain = {}
    for name, value in row.to_dict().items():
        if name == "body" or value == row.defaults.get(name, 0):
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
