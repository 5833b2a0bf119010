"""The light and the weather in force, and whom the dark hides no longer (B45)."""

from sim.battlefield.announcing import tell_all
from sim.battlefield.board import Board
from sim.core.state import Sky
from sim.rules.sighting_events import look_again


def sky_of(board: Board) -> Sky:
    return board.state.sky or board.setup.sky


def change_sky(board: Board, light: str | None, weather: str | None) -> None:
    """What is None stays as it is."""
    before = sky_of(board)
    after = Sky(light or before.light, weather or before.weather)
    if after == before:
        return
    board.state.sky = None if after == board.setup.sky else after
    for unit in range(len(board.units)):
        board.update_profile(unit)
        update_glow(board, unit)
    tell_all(board, {"event": "sky", "light": after.light, "weather": after.weather})
    look_again(board)


def update_glow(board: Board, unit: int) -> bool:
    """Note whether a status shows the unit in the dark. Returns whether that has changed."""
    row, specs = board.units[unit], board.setup.content.statuses
    glowed, dark = row.glows, board.profiles[unit].lit_range > board.profiles[unit].sight_range
    row.glows = dark and any(specs[name].glows for name, _ in board.state.statuses.get(unit, ()))
    return row.glows != glowed


def forget_shots(board: Board) -> None:
    """With a new phase, the dark closes over those who fired in the last."""
    if sky_of(board).light and board.state.units["has_fired"].any():
        board.state.units["has_fired"] = False
        look_again(board)
