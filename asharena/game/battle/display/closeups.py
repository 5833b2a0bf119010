"""Camera poses that frame one soldier, or two who fight."""

from panda3d.core import Vec3

from asharena.explain.steel_words import pair_in
from asharena.game.battle.display.field import Field
from asharena.game.battle.display.shown_state import ShownState
from asharena.game.ui.camera.rig import Pose, bearing, offset
from sim.events.steel import ExchangeEvent

TURNS = (-80, -105, -55, -130, 100, 70)  # from the line between the fighters; the first keep the left one on the left


def portrait_pose(field: Field, unit: str) -> Pose:
    """A soldier to the right of a menu, from as nearly in front as walls allow."""
    figure = field.shown.units[unit]
    width, length, height = field.appearance.looks[unit].body or (0, 0, 80)
    chest, back = Vec3(*figure.position) + Vec3(0, 0, 0.6 * height), max(1, (width + length + height) / 115)

    def room(turn: float) -> float:
        return field.clear_share(chest, Vec3(*offset(figure.position, figure.facing + turn, 260 * back), chest.z + 40))

    turn = max((-25, 25, -50, 50, -70, 70), key=room)
    return Pose((chest.x, chest.y, chest.z), figure.facing + turn + 180, 12, 200 * back, side=-40 * back, fov=38)


def sides_of(shown: ShownState, exchange: ExchangeEvent, side: str | None) -> tuple[str, str]:
    """The two chief fighters, with this side's first. Nobody changes place when a fight is watched from neither."""
    first, second = sorted(pair_in(exchange), key=lambda unit: (shown.units[unit].side != side, shown.units[unit].side))
    return first, second


def side_view(field: Field, left: str, right: str) -> Pose:
    """From beside two fighters, who stand clear of the panels below; or from wherever else nothing hides them."""
    ends = [Vec3(*field.feet(unit)) for unit in (left, right)]
    middle, along = (ends[0] + ends[1]) / 2, bearing(tuple(ends[0]), tuple(ends[1]))
    apart, ground = (ends[0] - ends[1]).length(), max(middle.z, field.stage.height_at(middle.x, middle.y))
    bulk = max(max(field.appearance.looks[unit].body or (0,)) for unit in (left, right))
    pivot = middle.x, middle.y, ground + 16 + bulk / 5
    distance = max(300 + apart / 2, 120 + 1.7 * apart) + 1.3 * bulk

    def in_view(pose: Pose) -> float:
        """Both fighters first; and then the wings, which a pillar beside the lens would fill."""
        eye, across = Vec3(*pivot) + pose.arm(), pose.axes()[1] * (apart / 2 + 80)
        wings = sum(field.clear_share(Vec3(*pivot) + across * side + Vec3(0, 0, 50), eye) < 1 for side in (-1, 1))
        return sum(field.share_seen(pose, tuple(end)) for end in ends) - (field.rig.reach(pose) < 0.9) - wings / 10

    poses = [Pose(pivot, along + turn, pitch, distance) for pitch in (14, 38) for turn in TURNS]
    return next((pose for pose in poses if in_view(pose) == len(ends)), None) or max(poses, key=in_view)
