"""A state's traps as plain values. Each holds what it is, as tuning may have changed the skill that laid it."""

from pydantic import ValidationError
from pydantic_core import CoreSchema

from sim.battlefield.setup import Setup
from sim.core.hashing import Plain
from sim.core.schemas import fields, first_complaint, list_of, number, one_of, tuple_of
from sim.core.state import LaidTrap
from sim.specs.effects import TrapKind


def traps_schema(setup: Setup) -> CoreSchema:
    side, place = one_of(setup.sides), tuple_of(*[number(-1e6, 1e6)] * 3)
    trap = {"at": place, "side": side, "known_to": list_of(side), "kind": fields({}, {}, closed=False)}
    return list_of(fields(trap, {}))


def trap_to_plain(setup: Setup, trap: LaidTrap) -> Plain:
    return {
        "at": list(trap[:3]),
        "side": setup.sides[trap.side],
        "known_to": [
            side for side, team in zip(setup.sides, setup.teams.team_of, strict=True) if trap.known_to >> team & 1
        ],
        "kind": trap.kind.model_dump(mode="json", exclude_defaults=True),
    }


def trap_from_plain(setup: Setup, index: int, plain: Plain) -> LaidTrap:
    """Raises ValueError."""
    try:
        kind = TrapKind.model_validate(plain["kind"])
    except ValidationError as error:
        raise ValueError(first_complaint(error, "traps", index, "kind")) from None
    for effect in kind.effects:
        if effect.status and effect.status not in setup.content.statuses:
            raise ValueError(f"traps[{index}].kind: `{effect.status}` is not a status of the content")
    teams = {setup.teams.team_of[setup.sides.index(side)] for side in (plain["side"], *plain["known_to"])}
    x, y, z = map(float, plain["at"])
    return LaidTrap(x, y, z, setup.sides.index(plain["side"]), sum(1 << team for team in teams), kind)
