"""Tells a player who is on the wrong screen for a lesson's step how to reach the right one."""

from asharena.game.battle.match import Match
from asharena.game.battle.screens.spectate import Spectate
from asharena.game.schemes.blitz.command_view import CommandView
from sim.schemes.blitz.view import command_points
from sim.specs.measures import STEP
from sim.specs.tutorial import Instruction


def detour(match: Match, step: Instruction) -> str | None:
    """What the player must do before the step's own task; None if nothing is in the way."""
    mode, here = match.app.mode, match.app.mode.lesson_screen
    is_under_way = here == "command" or (here == "move" and step.who in (None, match.shown.mover))
    if step.screen == "any" or isinstance(mode, Spectate) or (match.playback.busy and is_under_way):
        return None
    if "exchange" in (here, step.screen):
        return None
    if step.screen == "review":
        return None if here == "review" else "Press {y} to open the review." if here in ("command", "move") else _BACK
    if isinstance(mode, CommandView):
        return None if step.screen == "command" else _from_command(match, mode, step)
    if here == "review":
        return "Press {space} to go on."
    if here is None:
        return None  # a menu, whose keys are in the bar
    obstacle = _why_finish(match, step)
    if here == "facing":
        return "Press {enter} to finish." if obstacle else None if step.screen == "facing" else _BACK
    if here == "aim":
        return None if step.screen == "aim" and not obstacle else _BACK
    if obstacle:
        return f"{obstacle} Press {{enter}} to finish."
    return {"aim": "Press {f} to take aim.", "facing": "Press {enter} to finish."}.get(step.screen)


_BACK = "Press {escape} to go back."


def _from_command(match: Match, view: CommandView, step: Instruction) -> str:
    if not command_points(match.view) or (step.who and match.view.allowance(step.who) < 8 * STEP):
        return "Press {x} to end the phase. It brings fresh command points and movement."
    if step.who in (None, view.selected):
        return f"Press {{enter}} to activate {match.name(view.selected) if view.selected else 'a soldier'}."
    return f"Press {{tab}} to select {match.name(step.who or '')}."


def _why_finish(match: Match, step: Instruction) -> str | None:
    activation, goal = match.view.activation, step.until
    if activation is None:
        return None
    name = match.name(activation.unit)
    if step.screen == "command":
        return f"{name} is done."
    if step.who not in (None, activation.unit):
        return f"Now it is {match.name(step.who or '')}’s turn."
    if activation.acted and (step.screen == "aim" or (goal and goal.screen == "aim")):
        return f"{name}’s one action is spent."
    if goal and goal.zone and activation.remaining < STEP:
        return f"{name} has no movement left."
    return None
