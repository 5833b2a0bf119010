"""What the review and the viewer draw on the ground, from the events alone."""

from asharena.game.battle.display.area_marks import zone_of_control
from asharena.game.battle.ground_marks import SHORT_ARC
from asharena.game.battle.review.history import ActivationSpan, History
from asharena.game.battle.review.replayer import Replayer
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Sketch, sketch
from asharena.game.ui.hud.theme import CREAM, FLAME, GOLD


def moment_marks(replayer: Replayer, chosen: str | None = None) -> list[Sketch]:
    """Which way everyone looks, a ring under the chosen watcher, and the way that the mover went."""
    shown, marks = replayer.shown, []
    for figure in shown.standing():
        profile, place = replayer.cast.profile(figure.id), figure.position
        if figure.id == shown.mover:
            continue
        colour = replayer.field.appearance.colours[figure.side]
        marks.append(sketch(Marks.arc, place, SHORT_ARC, figure.facing, float(profile["fov"]), colour))
        if figure.id == chosen:
            marks.append(replayer.field.halo(figure.id))
        if figure.id == chosen and profile["zone"]:
            marks.append(
                zone_of_control(replayer.field.space, replayer.field.reach_height, place, float(profile["zone"]))
            )
    activation = replayer.history.activation_at(replayer.cursor)
    return [*marks, *_trail(replayer.history, activation)] if activation else marks


def _trail(history: History, activation: ActivationSpan) -> list[Sketch]:
    """The line breaks where the mover was out of sight."""
    runs: list[list[tuple[float, ...]]] = []
    marks = []
    for event in history.events[activation.start : activation.stop]:
        if event["event"] == "move":
            if not runs or runs[-1][-1] != tuple(event["from"]):
                runs.append([tuple(event["from"])])
            runs[-1].append(tuple(event["to"]))
        elif event["event"] == "exposure_test":
            colour = FLAME if any(watcher["verdict"] == "fired" for watcher in event["watchers"]) else GOLD
            marks.append(sketch(Marks.token, tuple(event["position"]), colour, "diamond"))
    lines = (sketch(Marks.outline, tuple(run), CREAM, width=3, closed=False) for run in runs if len(set(run)) > 1)
    return [*lines, *marks]
