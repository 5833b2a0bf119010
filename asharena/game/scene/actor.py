"""What soldiers, engines and beasts share on the stage: a place, a facing, a clock and an action in hand."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from panda3d.core import NodePath, Point3

from asharena.game.scene.cameras import SUN
from asharena.game.scene.display import Quality
from asharena.game.scene.library import Clip
from asharena.game.scene.marks import blot
from asharena.game.scene.skinned_figure import FADE, Cue, PaintedFigure

BLOWS = ("swing", "thrust", "lunge")
BLUNT = ("shove", "kick")
DEFENCES = ("block", "parry", "dodge", "dive")
ACTIONS = (
    "attack", "shoot", "reload", "throw", *BLOWS, *BLUNT, *DEFENCES,
    "flinch", "cheer", "kneel", "work", "land", "fall", "rise",
)  # fmt: skip

Passage = Literal["climb", "clamber", "vault", "drop", "plunge"]

BLOT_SPAN = 28  # the width of what the round shadow suits
TURN_RATE = 14.0
MAX_PITCH = 40.0
FRAME = 1 / 30


class Timing(NamedTuple):
    """How many seconds an action takes, and when its missile leaves or its blow lands."""

    duration: float
    strike: float


@dataclass
class Act:
    """A clip being played once, to show an action. `dash` is how far the actor leaps to make its blow reach."""

    action: str
    clip: str
    dash: float = 0
    time: float = 0


class Host(Protocol):
    """What an actor needs of the stage that it stands on."""

    root: NodePath
    quality: Quality
    soldiers: list["Actor"]

    def height_at(self, x: float, y: float) -> float: ...


class Actor(ABC):
    """A figure that the stage animates. `size` is its width, length and height.

    `pace`, if set, makes it run at that share of wall time instead of following the world's clock. One that is
    `downed` props itself up once it has fallen. `footfalls` counts its steps.
    """

    def __init__(self, stage: Host, figure: PaintedFigure, clips: Mapping[str, Clip], size: Sequence[float]) -> None:
        self.size = size
        self.root = stage.root.attach_new_node("soldier")
        figure.root.reparent_to(self.root)
        self.blot = self.root.attach_new_node("blot")
        if stage.quality == "low":
            self.root.hide(SUN)
            blot().reparent_to(self.blot)
            self.blot.set_scale(max(size[0] / BLOT_SPAN, 1), max(size[1] / BLOT_SPAN, 1), 1)
        self.weapon: str | None = None
        self.pace: float | None = None
        self.downed = self.is_prone = False
        self.footfalls = 0
        self.facing = self._shown_facing = self._speed = 0.0
        self._stage, self._painted, self._clips = stage, figure, clips
        self._gait = "idle"
        self._stride = len(stage.soldiers) * 0.37 % 1  # so that a squad does not breathe in step
        self._act: Act | None = None
        self._target: Sequence[float] | None = None
        self._is_ghost = False
        stage.soldiers.append(self)

    @property
    def position(self) -> Point3:
        """Where its feet are."""
        return self.root.get_pos()

    @property
    def scale(self) -> float:
        """How much larger than life it is drawn."""
        return self.root.get_sx()

    @scale.setter
    def scale(self, scale: float) -> None:
        self.root.set_scale(scale)

    @property
    def busy(self) -> bool:
        """Whether an action is still playing."""
        return self._act is not None and self._act.time < self._clips[self._act.clip].duration

    @property
    def is_fallen(self) -> bool:
        """Whether it is falling or has fallen."""
        return self._act is not None and self._act.action == "fall"

    def place(self, x: float, y: float, z: float | None = None) -> None:
        """Stand at a point, by default on the ground."""
        self.root.set_pos(x, y, self._stage.height_at(x, y) if z is None else z)

    def face(self, facing: float, at_once: bool = False) -> None:
        """Turn to a bearing in degrees clockwise from north."""
        self.facing = facing
        if at_once:
            self._shown_facing = facing
            self.root.set_h(-facing)

    def aim(self, point: Sequence[float] | None) -> None:
        """Hold the weapon ready, tilted towards a point; None lowers it."""
        self._target = point

    def timing(self, action: str) -> Timing:
        """The timing that `play` would return."""
        clip = self._clips[self._clip_for(action)]
        return Timing(clip.duration, clip.strike)

    def play(self, action: str, at: Sequence[float] | None = None) -> Timing:
        """Start an action, such as a blow `at` a point. The fallen can only rise."""
        if action == "rise" or not self.is_fallen:
            self._start(Act(action, self._clip_for(action)), at)
        return self.timing(action)

    def set_fallen(self, fallen: bool) -> None:
        """Lie down or stand up at once."""
        clip = self._clip_for("fall")
        self._act = Act("fall", clip, time=self._clips[clip].duration) if fallen else None
        self._pose(FADE)

    def show(self) -> None:
        """Appear in full colour."""
        self._set_ghost(False)

    def ghost(self) -> None:
        """Appear pale and still, where it was last seen."""
        self._set_ghost(True)

    def set_lifeless(self, is_lifeless: bool) -> None:
        """Drain it of colour, so that from above it is not taken for one who stands."""
        if not self._is_ghost:
            self._painted.set_ghostly(False, is_lifeless)

    def hide(self) -> None:
        """Vanish, but go on acting."""
        self.root.stash()

    def set_coarse(self, coarse: bool) -> None:
        """Leave out what is too small to be seen from afar."""
        self._painted.set_coarse(coarse)

    def destroy(self) -> None:
        """Leave the stage for good."""
        if self in self._stage.soldiers:
            self._stage.soldiers.remove(self)
            self.root.remove_node()

    def update(self, dt: float, world_dt: float) -> None:
        """Called by the stage. Clips follow the world's clock; turning and changes of pose follow the wall's."""
        step = 0 if self._is_ghost else world_dt if self.pace is None else dt * self.pace
        gait = self._clips[self._gait]
        stride = self._stride + step / gait.duration * (self._speed / gait.speed if gait.speed else 1)
        self.footfalls += self._is_stepping and stride // 0.5 != self._stride // 0.5
        self._stride = stride % 1
        if self._act:
            self._act.time += step
            if not self.busy and not self.is_fallen:
                self._act = None
        if abs(turn := (self.facing - self._shown_facing + 180) % 360 - 180) > 0.01:
            turn *= min(1, dt * self._turn_rate)
            self._shown_facing += turn
            self.root.set_h(-self._shown_facing)
        self._advance(dt, step, turn)
        self._pose(dt)

    @abstractmethod
    def move(self, speed: float, crouched: bool = False, shield_raised: bool = False) -> None:
        """Go at `speed` units a second along the facing: 0 stands still, and less than 0 goes backwards."""

    @abstractmethod
    def wield(self, weapon: str) -> None:
        """Use this weapon, and put the other away."""

    @abstractmethod
    def muzzle(self) -> Point3:
        """Where a missile leaves the weapon."""

    @abstractmethod
    def chest(self) -> Point3:
        """The middle of its chest."""

    @abstractmethod
    def head(self) -> Point3:
        """The middle of its head."""

    def set_disarmed(self, is_disarmed: bool) -> None:  # noqa: B027
        """Drop the melee weapon, or take it up. An engine or a beast cannot."""

    def set_prone(self, is_prone: bool, at_once: bool = False) -> None:  # noqa: B027
        """Lie down to hide, or get up. An engine or a beast cannot."""

    def traverse(self, passage: Passage | None, progress: float = 0, ahead: float = 0) -> None:  # noqa: B027
        """Show a moment of a passage, drawn `ahead` of its place; None ends it. An engine or a beast has none.

        `progress` is the height above any rung of a ladder, or the share that is done of any other passage.
        """

    @property
    def _is_stepping(self) -> bool:
        return bool(self._clips[self._gait].speed)

    @property
    def _turn_rate(self) -> float:
        return TURN_RATE

    @abstractmethod
    def _clip_for(self, action: str) -> str:
        """The clip that shows an action with the weapon in hand, or the nearest that there is."""

    @abstractmethod
    def _advance(self, dt: float, step: float, turn: float) -> None:
        """Carry on what no clip does, by `dt` of the wall's clock and `step` of its own, having turned by `turn`."""

    @abstractmethod
    def _pose(self, dt: float) -> None:
        """Give the figure its cues."""

    def _start(self, act: Act, at: Sequence[float] | None) -> None:
        self._act = act

    def _cue(self, act: Act) -> Cue:
        return act.clip, min(act.time, self._clips[act.clip].duration - FRAME)

    def _gait_cue(self) -> Cue:
        return self._gait, self._stride * self._clips[self._gait].duration

    def _pitch_to_target(self, height: float) -> float:
        """How far to tilt a weapon that is at this height above the feet."""
        if self._target is None or len(self._target) < 3 or self.is_fallen:
            return 0
        away = Point3(*self._target[:3]) - self.position
        return max(-MAX_PITCH, min(MAX_PITCH, math.degrees(math.atan2(away.z - height, away.xy.length()))))

    def _slope(self, turn: float, reach: float) -> float:
        """In degrees, how the ground rises toward `turn` from the facing. A floor above the ground is level."""
        heading, (x, y, z) = math.radians(self._shown_facing + turn), self.position
        if abs(z - self._stage.height_at(x, y)) > 2:
            return 0
        east, north = reach * math.sin(heading), reach * math.cos(heading)
        rise = self._stage.height_at(x + east, y + north) - self._stage.height_at(x - east, y - north)
        return math.degrees(math.atan2(rise, 2 * reach))

    def _set_ghost(self, is_ghost: bool) -> None:
        self.root.unstash()
        if is_ghost != self._is_ghost:
            self._is_ghost = is_ghost
            self._painted.set_ghostly(is_ghost)
            (self._painted.root.hide if is_ghost else self._painted.root.show)(SUN)
