"""What the review and the viewer draw on the ground, from the events alone."""

from asharena.game.hud.ground import SHORT_ARC, halo
from asharena.game.hud.theme import CREAM, FLAME, GOLD
from asharena.game.mode import Sketch, sketch
from asharena.game.review.projector import Projector
from asharena.game.review.reel import Activation, Reel


def moment_marks(projector: Projector, chosen: str | None = None) -> list[Sketch]:
    """Which way everyone looks, a ring under the chosen watcher, and the way that the mover went."""
    picture, marks = projector.picture, []
    for figure in picture.standing():
        profile, place = projector.cast.profile(figure.id), figure.position[:2]
        if figure.id == picture.mover:
            continue
        colour = projector.field.wardrobe.colours[figure.side]
        marks.append(sketch("arc", place, SHORT_ARC, figure.facing, float(profile["fov"]), colour))
        if figure.id == chosen:
            marks.append(halo(figure))
        if figure.id == chosen and profile["zone"]:
            marks.append(sketch("ring", place, float(profile["zone"]), FLAME, width=2, dashed=True))
    activation = projector.reel.activation_at(projector.cursor)
    return [*marks, *_trail(projector.reel, activation)] if activation else marks


def _trail(reel: Reel, activation: Activation) -> list[Sketch]:
    """The line breaks where the mover was out of sight."""
    runs: list[list[tuple[float, ...]]] = []
    marks = []
    for event in reel.events[activation.start : activation.stop]:
        if event["event"] == "move":
            if not runs or runs[-1][-1] != tuple(event["from"][:2]):
                runs.append([tuple(event["from"][:2])])
            runs[-1].append(tuple(event["to"][:2]))
        elif event["event"] == "exposure_test":
            colour = FLAME if any(watcher["verdict"] == "fired" for watcher in event["watchers"]) else GOLD
            marks.append(sketch("token", tuple(event["position"][:2]), colour, "diamond"))
    lines = (sketch("outline", tuple(run), CREAM, width=3, closed=False) for run in runs if len(set(run)) > 1)
    return [*lines, *marks]
