"""Tells a player who walks by the keys that something near can be climbed, and how to go on with a climb."""

import math

from asharena.game.ui.camera.rig import bearing, turn_between
from sim.commands import IllegalCommand, Step
from sim.core.state_rows import Climb
from sim.forecast import QUICK, forecast
from sim.rules.routes import may_climb
from sim.space.ways import cost_of
from sim.specs.measures import STEP_HEIGHT, to_ticks
from sim.view import View

NEAR = 56.0


def climb_hint(view: View, heading: float) -> str | None:
    """About a ladder beside the mover, or a low wall or an edge that lies ahead."""
    board, turn = view.board, view.ruleset.turn
    agility, (x, y, z) = board.agility_of(board.mover), board.position_of(board.mover)
    if board.activation.climb or not agility.ladders:
        return None
    for ladder in view.space.ladders(board.radius_of(board.mover)) if view.space.layout.links else ():
        start, end = (ladder.x, ladder.y, ladder.z), (ladder.to_x, ladder.to_y, ladder.to_z)
        is_behind = abs(turn_between(heading, bearing(start, end))) > 120
        if abs(ladder.z - z) <= STEP_HEIGHT and math.dist(start[:2], (x, y)) < NEAR and not is_behind:
            if not may_climb(board, board.mover):
                return "Stand up, with the shield lowered, to take the ladder."
            cost, seconds = cost_of(start, [(*end, Climb.LADDER)], agility), abs(end[2] - z) / turn.climb_speed
            if view.activation and cost > view.activation.remaining:
                return f"The ladder takes {cost:.0f} movement, and {view.activation.remaining:.0f} is left."
            way = "up" if end[2] > z else "down"
            return f"Walk into the ladder to climb {way}: {cost:.0f} movement, {seconds:.1f} seconds."
    if not (turn.vault_height or turn.drop_height) or not may_climb(board, board.mover):
        return None
    try:
        climbs = forecast(
            view, Step(heading=heading, ticks=max(1, to_ticks(NEAR / view.ruleset.gaits.run.speed))), QUICK
        ).climbs
    except IllegalCommand:
        return None
    hints = {
        "vault": f"Walk on to vault it, for {turn.vault_cost:.0f} more movement.",
        "drop": "Walk on to drop down.",
    }
    return hints.get(climbs[0]) if climbs else None
