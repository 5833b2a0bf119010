"""A soldier on the stage: where it stands, what it holds, and which clips show what it is doing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from panda3d.core import NodePath, Point3

from asharena.game.scene import library
from asharena.game.scene.cameras import SUN
from asharena.game.scene.display import Quality
from asharena.game.scene.library import CLIPS, SHIELDS, WEAPONS, WeaponModel, known
from asharena.game.scene.marks import blot
from asharena.game.scene.palette import SIDE_COLOURS, Colour
from asharena.game.scene.skinned_figure import FADE, Cue, SkinnedFigure

BLOWS = ("swing", "thrust", "lunge")
BLUNT = ("shove", "kick")
DEFENCES = ("block", "parry", "dodge")
ACTIONS = ("attack", "shoot", "reload", "throw", *BLOWS, *BLUNT, *DEFENCES, "flinch", "cheer", "kneel", "fall", "rise")
BARE_HANDS = WeaponModel(hold="blade", attack="thrust", missile=None, paired=False, length=0)
TWO_HANDED = ("crossbow", "musket", "bow", "axe", "pole")
ARM_REACH = 44.0
"""From a soldier's place to the middle of a body that its outstretched hand touches."""

TURN_RATE = 14.0
MAX_PITCH = 40.0
FRAME = 1 / 30

# Where a spare weapon hangs from the chest, by hold: position, then heading, pitch and roll.
SLUNG = (2, -10, 0, 90, 62, 90)
AT_THE_HIP = (-10, 3, -4, 186, -48, 0)
DROPPED = (22, 6, 2, 50, 0, 90)  # from the feet
STOWED = {
    "blade": AT_THE_HIP,
    "pistol": AT_THE_HIP,
    "sling": (-9, 0, -6, 0, -90, 0),
    "pot": (-10, -5, -11, 0, 0, 0),
    "bow": (0, -10, 2, 90, 28, 0),
}


class Timing(NamedTuple):
    """How many seconds an action takes, and when its missile leaves or its blow lands."""

    duration: float
    strike: float


@dataclass
class Act:
    """A clip being played once. `dash` is how far the soldier leaps to make its blow reach."""

    clip: str
    dash: float = 0
    time: float = 0


class SoldierHost(Protocol):
    """What a soldier needs of the stage that it stands on."""

    root: NodePath
    quality: Quality
    soldiers: list["Soldier"]

    def height_at(self, x: float, y: float) -> float: ...


class Soldier:
    """A figure that the stage animates. Raises ModelError for an unknown word or an unusable file.

    `pace`, if set, makes it run at that share of wall time instead of following the world's clock. One that is
    `downed` props itself up once it has fallen. `footfalls` counts its steps.
    """

    def __init__(
        self,
        stage: SoldierHost,
        model: str | Path = "soldier",
        colour: Colour = SIDE_COLOURS["blue"],
        weapons: Sequence[str] = (),
        shield: str | None = None,
    ) -> None:
        self._weapons = [known("weapon", word, WEAPONS) for word in weapons]
        self._shield = known("shield", shield, SHIELDS) if shield else None
        self._stage = stage
        self._figure = SkinnedFigure(model, colour, stage.quality)
        self.root = stage.root.attach_new_node("soldier")
        self._figure.root.reparent_to(self.root)
        if stage.quality == "low":
            self.root.hide(SUN)
            blot().reparent_to(self.root)
        self.weapon = self._weapons[0] if weapons else None
        self.pace: float | None = None
        self.downed = self.is_disarmed = False
        self.footfalls = 0
        self.facing = self._shown_facing = self._pitch = self._wanted_pitch = self._speed = 0.0
        self._gait = "idle"
        self._stride = len(stage.soldiers) * 0.37 % 1  # so that a squad does not breathe in step
        self._act: Act | None = None
        self._is_aiming = self._shield_raised = self._is_ghost = False
        self._kit: list[NodePath] = []
        self._drawn_bow: tuple[NodePath, NodePath] | None = None
        self._equip()
        self._pose(FADE)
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
        return self._act is not None and self._act.time < CLIPS[self._act.clip].duration

    @property
    def is_fallen(self) -> bool:
        """Whether it is falling or lying down."""
        return self._act is not None and self._act.clip == "fall"

    def place(self, x: float, y: float, z: float | None = None) -> None:
        """Stand at a point, by default on the ground."""
        self.root.set_pos(x, y, self._stage.height_at(x, y) if z is None else z)

    def face(self, facing: float, at_once: bool = False) -> None:
        """Turn to a bearing in degrees clockwise from north."""
        self.facing = facing
        if at_once:
            self._shown_facing = facing
            self.root.set_h(-facing)

    def move(self, speed: float, crouched: bool = False, shield_raised: bool = False) -> None:
        """Step at `speed` units a second along the facing: 0 stands still, and less than 0 goes backwards."""
        self._speed, self._shield_raised = speed, shield_raised
        if crouched:
            self._gait = "creep" if speed else "crouch"
        elif speed:
            self._gait = min(("walk", "run", "sprint"), key=lambda gait: abs(CLIPS[gait].speed - abs(speed)))
        else:
            self._gait = "idle"

    def wield(self, weapon: str) -> None:
        """Take a weapon in hand, and put the other away."""
        if weapon != self.weapon:
            self.weapon = known("weapon", weapon, WEAPONS)
            self._equip()

    def set_disarmed(self, is_disarmed: bool) -> None:
        """While it is, its melee weapon lies at its feet."""
        if is_disarmed != self.is_disarmed:
            self.is_disarmed = is_disarmed
            self._equip()

    def aim(self, point: Sequence[float] | None) -> None:
        """Hold the weapon ready, tilted towards a point; None lowers it."""
        self._is_aiming, self._wanted_pitch = point is not None, 0.0
        if point is not None and len(point) > 2:
            x, y, z = self.position
            pitch = math.degrees(math.atan2(point[2] - z - 50, math.hypot(point[0] - x, point[1] - y)))
            self._wanted_pitch = max(-MAX_PITCH, min(MAX_PITCH, pitch))

    def timing(self, action: str) -> Timing:
        """The timing that `play` would return."""
        clip = CLIPS[self._clip_for(action)]
        return Timing(clip.duration, clip.strike)

    def play(self, action: str, at: Sequence[float] | None = None) -> Timing:
        """Start an action; the fallen can only rise. A blow `at` a point out of reach leaps there and back."""
        if action == "rise":
            self._lie_along_the_ground(0)
        if action == "rise" or not self.is_fallen:
            self._act = Act(self._clip_for(action))
            if at is not None and self._act.clip.startswith((*BLOWS, *BLUNT)):
                reach = ARM_REACH + (0 if action in BLUNT else 0.85 * self._held.length)
                self._act.dash = max(0, math.dist(at[:2], self.position.xy) / self.scale - reach)
        return self.timing(action)

    def set_fallen(self, fallen: bool) -> None:
        """Lie down or stand up at once."""
        self._act = Act("fall", time=CLIPS["fall"].duration) if fallen else None
        self._lie_along_the_ground(float(fallen))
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
            self._figure.set_ghostly(False, is_lifeless)

    def hide(self) -> None:
        """Vanish, but go on acting."""
        self.root.stash()

    def set_coarse(self, coarse: bool) -> None:
        """Leave out what is too small to be seen from afar."""
        self._figure.set_coarse(coarse)

    def muzzle(self) -> Point3:
        """Where a missile leaves the weapon."""
        hold = self._held.hold
        ahead = self._held.length if hold in ("crossbow", "musket", "pistol") else 0
        return self._point_on("left_hand" if hold == "bow" else "right_hand", 0, ahead, 2)

    def chest(self) -> Point3:
        """The middle of its chest."""
        return self._point_on("chest", 0, 0, 4)

    def head(self) -> Point3:
        """The middle of its head."""
        return self._point_on("head", 0, 0, 7)

    def destroy(self) -> None:
        """Leave the stage for good."""
        if self in self._stage.soldiers:
            self._stage.soldiers.remove(self)
            self.root.remove_node()

    def update(self, dt: float, world_dt: float) -> None:
        """Called by the stage. Clips follow the world's clock; turning and changes of pose follow the wall's."""
        step = 0 if self._is_ghost else world_dt if self.pace is None else dt * self.pace
        gait = CLIPS[self._gait]
        stride = self._stride + step / gait.duration * (self._speed / gait.speed if gait.speed else 1)
        self.footfalls += bool(gait.speed) and stride // 0.5 != self._stride // 0.5
        self._stride = stride % 1
        if self._act:
            self._advance(self._act, step)
        ease = min(1, dt * TURN_RATE)
        if abs(turn := (self.facing - self._shown_facing + 180) % 360 - 180) > 0.01:
            self._shown_facing += turn * ease
            self.root.set_h(-self._shown_facing)
        if abs(tilt := (0 if self.is_fallen else self._wanted_pitch) - self._pitch) > 0.01:
            self._pitch += tilt * ease
            self._figure.waist.set_p(self._pitch)
        self._pose(dt)

    @property
    def _held(self) -> WeaponModel:
        return WEAPONS[self.weapon] if self.weapon else BARE_HANDS

    @property
    def _bears_shield(self) -> bool:
        return bool(self._shield) and self._held.hold not in TWO_HANDED and not self._held.paired

    def _clip_for(self, action: str) -> str:
        """The clip that shows an action with the weapon in hand, or the nearest that there is."""
        if known("action", action, ACTIONS) == "attack":
            action = self._held.attack
        nearest = (f"{action}_{self._held.hold}", action, f"{action}_blade", f"{action}_pot", "shoot_pot")
        return next(name for name in nearest if name in CLIPS)

    def _advance(self, act: Act, step: float) -> None:
        act.time += step
        clip = CLIPS[act.clip]
        out = (
            min(act.time / clip.strike, (clip.duration - act.time) / (clip.duration - clip.strike) * 1.4, 1)
            if act.dash
            else 0
        )
        out = max(out, 0)
        self._figure.root.set_pos(
            0, act.dash * out * out * (3 - 2 * out), min(act.dash / 8, 7) * math.sin(math.pi * out)
        )
        if self.is_fallen:
            if act.time - step < clip.duration:
                self._lie_along_the_ground(min(act.time / clip.strike, 1))
        elif act.time >= clip.duration:
            self._act = None

    def _lie_along_the_ground(self, share: float) -> None:
        """Tilt by a share of the slope, so that a fallen body neither floats nor sinks."""
        heading, (x, y, _) = math.radians(self.facing), self.position
        east, north = 30 * math.sin(heading), 30 * math.cos(heading)
        rise = self._stage.height_at(x + east, y + north) - self._stage.height_at(x - east, y - north)
        self._figure.root.set_p(share * math.degrees(math.atan2(rise, 60)))

    def _pose(self, dt: float) -> None:
        hold, act = self._held.hold, self._act
        move_input = back = (self._gait, self._stride * CLIPS[self._gait].duration)
        arms: Cue = (f"carry_{hold}", 0)
        if act or self._is_aiming:
            arms = (act.clip, min(act.time, CLIPS[act.clip].duration - FRAME)) if act else (f"aim_{hold}", 0)
            if act and self.downed and self.is_fallen and not self.busy:
                arms = ("downed", act.time % CLIPS["downed"].duration)
            back = arms
            if self._gait == "idle" or self.is_fallen:
                move_input = arms
        elif self._speed and self._gait != "creep":
            arms = (f"run_{hold}", self._stride * CLIPS[f"run_{hold}"].duration)
        left_arm = arms
        if self._bears_shield and arms[0] not in ("fall", "downed", "rise", "cheer", "kneel", "shove"):
            left_arm = ("shield_high" if self._shield_raised or arms[0] == "block" else "shield_low", 0)
        self._figure.pose(move_input, back, arms, left_arm, dt)
        if self._drawn_bow:
            is_drawn = arms[0] == "aim_bow" or (arms[0] == "shoot_bow" and arms[1] < CLIPS["shoot_bow"].strike)
            self._drawn_bow[is_drawn].show()
            self._drawn_bow[not is_drawn].hide()

    def _equip(self) -> None:
        """Put the weapon in the hands, and on the back whatever they have no room for."""
        for piece in self._kit:
            piece.remove_node()
        self._kit, self._drawn_bow = [], None
        if self.weapon and self._held.hold == "bow":
            self._drawn_bow = self._give(self.weapon, "left_hand"), self._give(f"{self.weapon}_drawn", "left_hand")
        elif self.weapon and (self._held.missile or not self.is_disarmed):
            for hand in ("right_hand", "left_hand")[: 1 + self._held.paired]:
                self._give(self.weapon, hand)
        if self._shield and self._bears_shield:
            self._give(self._shield, "left_hand")
        elif self._shield:
            self._give(self._shield, "chest").set_pos_hpr(0, -8, 0, 180, 0, 0)
        dropped = [word for word in self._weapons if self.is_disarmed and not WEAPONS[word].missile]
        for word in dropped:
            self._kit.append(library.kit(word, self._figure.root))
            self._kit[-1].set_pos_hpr(*DROPPED)
        if spare := next((word for word in self._weapons if word not in (self.weapon, *dropped)), None):
            piece = self._give(spare, "chest")
            piece.set_pos_hpr(*STOWED.get(WEAPONS[spare].hold, SLUNG))
            piece.hide(SUN)

    def _give(self, word: str, joint: str) -> NodePath:
        self._kit.append(library.kit(word, self._figure.joints[joint]))
        return self._kit[-1]

    def _set_ghost(self, is_ghost: bool) -> None:
        self.root.unstash()
        if is_ghost != self._is_ghost:
            self._is_ghost = is_ghost
            self._figure.set_ghostly(is_ghost)
            (self._figure.root.hide if is_ghost else self._figure.root.show)(SUN)

    def _point_on(self, joint: str, x: float, y: float, z: float) -> Point3:
        self._figure.settle()
        return self._stage.root.get_relative_point(self._figure.joints[joint], (x, y, z))
