"""A soldier on the stage: which clips show what it is doing."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from panda3d.core import Point3

from asharena.game.scene.actor import ACTIONS, BLOWS, BLUNT, FRAME, TURN_RATE, Act, Actor, Host, Passage
from asharena.game.scene.library import CLIPS, SHIELDS, WEAPONS, WeaponModel, known
from asharena.game.scene.palette import SIDE_COLOURS, Colour
from asharena.game.scene.skinned_figure import FADE, Cue, SkinnedFigure
from asharena.game.scene.soldier_kit import Holding, Kit

SIZE = (26, 26, 72)
BARE_HANDS = WeaponModel(hold="blade", attack="thrust", missile=None, paired=False, length=0)
TOOL = "mallet"
ARM_REACH = 44.0
"""From a soldier's place to the middle of a body that its outstretched hand touches."""

WHOLE_BODY = ("fall", "lie_down", "get_up", "dive", "work")  # actions in which the legs give up their gait
WITHOUT_WEAPONS = (*get_args(Passage), "prone", "crawl", "lie_down", "get_up", "work", "land")
SHIELD_ARM_JOINS_IN = ("fall", "rise", "cheer", "kneel", "shove", "dive")


class Soldier(Actor):
    """A built-in figure with a `size` is enlarged to that height.

    One of a crew keeps the pose `duty` while it does nothing else, and falls by the clip `falls_by`.
    Raises ModelError for an unknown word or an unusable file.
    """

    def __init__(
        self,
        stage: Host,
        model: str | Path = "soldier",
        colour: Colour = SIDE_COLOURS["blue"],
        weapons: Sequence[str] = (),
        shield: str | None = None,
        size: Sequence[float] | None = None,
    ) -> None:
        weapons = [known("weapon", word, WEAPONS) for word in weapons]
        shield = known("shield", shield, SHIELDS) if shield else None
        self._figure = SkinnedFigure(model, colour, stage.quality)
        super().__init__(stage, self._figure, CLIPS, size or SIZE)
        if size and not isinstance(model, Path):
            self._figure.root.set_scale(size[2] / SIZE[2])
        self.weapon = weapons[0] if weapons else None
        self.duty: str | None = None
        self.falls_by = "fall"
        self.is_disarmed = self._crouched = self._shield_raised = False
        self._kit = Kit(self._figure, weapons, shield)
        self._passage: Cue | None = None
        self._pitch = self._ahead = self._wanted_ahead = 0.0
        self._offset = (0.0, 0.0, 0.0)  # the figure's leap, lift and tilt, as last set
        self._pose(FADE)

    def move(self, speed: float, crouched: bool = False, shield_raised: bool = False) -> None:
        self._speed, self._crouched, self._shield_raised = speed, crouched, shield_raised
        if speed and self._act and self._act.action in WHOLE_BODY and not self.is_fallen:
            self._act = None
        if self.is_prone:
            self._gait = "crawl" if speed else "prone"
        elif crouched:
            self._gait = "creep" if speed else "crouch"
        elif speed:
            self._gait = min(("walk", "run", "sprint"), key=lambda gait: abs(CLIPS[gait].speed - abs(speed)))
        else:
            self._gait = "idle"

    def wield(self, weapon: str) -> None:
        self.weapon = known("weapon", weapon, WEAPONS)

    def set_disarmed(self, is_disarmed: bool) -> None:
        self.is_disarmed = is_disarmed

    def set_prone(self, is_prone: bool, at_once: bool = False) -> None:
        if is_prone == self.is_prone:
            return
        self.is_prone = is_prone
        self.move(self._speed, self._crouched, self._shield_raised)
        if self.is_fallen:
            self.set_fallen(True)
        elif at_once:
            self._act = None
            self._pose(FADE)
        else:
            change = "lie_down" if is_prone else "get_up"
            self._act = Act(change, change)

    def traverse(self, passage: Passage | None, progress: float = 0, ahead: float = 0) -> None:
        before, self._passage, self._wanted_ahead = self._passage, None, ahead
        if (before is None) != (passage is None):
            (self.blot.hide if passage else self.blot.show)()
        if passage is None:
            if before and before[0] in ("drop", "plunge") and not self.is_prone:
                self.play("land")
            return
        clip = CLIPS[passage]
        if passage == "climb":
            time = progress / clip.speed % clip.duration
            self.footfalls += before is not None and (2 * before[1] // clip.duration != 2 * time // clip.duration)
        else:
            time = min(progress * clip.duration, clip.duration - FRAME)
        self._passage = passage, time

    def muzzle(self) -> Point3:
        hold = self._held.hold
        ahead = self._held.length if hold in ("crossbow", "musket", "pistol") else 0
        return self._point_on("left_hand" if hold == "bow" else "right_hand", 0, ahead, 2)

    def chest(self) -> Point3:
        return self._point_on("chest", 0, 0, 4)

    def head(self) -> Point3:
        return self._point_on("head", 0, 0, 7)

    @property
    def _is_stepping(self) -> bool:
        return self._passage is None and super()._is_stepping

    @property
    def _held(self) -> WeaponModel:
        return WEAPONS[self.weapon] if self.weapon else BARE_HANDS

    def _clip_for(self, action: str) -> str:
        hold = self._held.hold
        if known("action", action, ACTIONS) == "attack":
            action = self._held.attack
        if self.is_prone:  # whatever cannot be done lying down shows as a reach of the hand
            action = {"block": "flinch", "parry": "flinch", "dodge": "flinch", "dive": "flinch"}.get(action, action)
            nearest = [f"prone_{action}_{hold}", f"prone_{action}", f"prone_{action}_pistol", "prone_reload"]
        elif action == "fall":
            return self.falls_by
        else:
            nearest = [f"{action}_{hold}", action, f"{action}_blade", f"{action}_pot", "shoot_pot"]
        return next(name for name in nearest if name in CLIPS)

    def _start(self, act: Act, at: Sequence[float] | None) -> None:
        """A blow at a point out of reach leaps there and back. One who has dived takes its hits lying there."""
        if act.action == "flinch" and self._act and self._act.clip == "dive":
            return
        if at is not None and act.clip.startswith((*BLOWS, *BLUNT)):
            reach = ARM_REACH + (0 if act.action in BLUNT else 0.85 * self._held.length)
            act.dash = max(0, math.dist(at[:2], self.position.xy) / self.scale - reach)
        self._act = act

    def _advance(self, dt: float, step: float, turn: float) -> None:
        if gap := self._wanted_ahead - self._ahead:
            self._ahead += gap * min(1, dt * TURN_RATE) if abs(gap) > 0.1 else gap
        wanted = self._pitch_to_target(10 if self.is_prone else 50)
        if abs(tilt := (max(wanted, 0) if self.is_prone else wanted) - self._pitch) > 0.01:
            self._pitch += tilt * min(1, dt * TURN_RATE)
            self._figure.waist.set_p(self._pitch)

    def _pose(self, dt: float) -> None:
        act = self._act
        legs, back, arms = self._cues()
        is_busy = self._hands_are_busy(arms[0])
        weapon = TOOL if arms[0] == "work" else None if is_busy else self.weapon
        is_drawn = "aim_bow" in arms[0] or ("shoot_bow" in arms[0] and arms[1] < CLIPS[arms[0]].strike)
        self._kit.show(Holding(weapon, not is_busy and not self.is_prone, self.is_disarmed), is_drawn)
        left_arm = arms
        if self._kit.bears_shield and not (act and act.action in SHIELD_ARM_JOINS_IN):
            left_arm = ("shield_high" if self._shield_raised or arms[0] == "block" else "shield_low", 0)
        self._figure.pose(legs, back, arms, left_arm, dt)
        self._place_figure()

    def _cues(self) -> tuple[Cue, Cue, Cue]:
        """For the legs, the back and the arms."""
        hold, act, gait = self._held.hold, self._act, self._gait_cue()
        if self._passage and not self.is_fallen:
            return self._passage, self._passage, self._passage
        if act and self.downed and self.is_fallen and not self.busy:
            arms = "prone_downed" if self.is_prone else "downed", act.time % CLIPS["downed"].duration
        elif act:
            arms = self._cue(act)
        elif self.duty:
            arms = self.duty, self._stride * CLIPS[self.duty].duration
        elif self.is_prone:
            aim = f"prone_aim_{hold}" if f"prone_aim_{hold}" in CLIPS else "prone_aim_pistol"
            arms = gait if self._target is None or self._speed else (aim, 0)
        elif self._target is not None:
            arms = f"aim_{hold}", 0
        elif self._speed and self._gait != "creep":
            return gait, gait, (f"run_{hold}", self._stride * CLIPS[f"run_{hold}"].duration)
        else:
            return gait, gait, (f"carry_{hold}", 0)
        follows = self._gait in ("idle", "prone") or (act is not None and act.action in WHOLE_BODY)
        return arms if follows else gait, arms, arms

    @staticmethod
    def _hands_are_busy(clip: str) -> bool:
        """Then all its arms are slung."""
        if clip.startswith("prone_"):
            return not clip.startswith(("prone_aim", "prone_shoot", "prone_reload"))
        return clip in WITHOUT_WEAPONS

    def _place_figure(self) -> None:
        """Leap with a blow, and lie along the slope, so that a body on the ground neither floats nor sinks."""
        act, leap, lift, lying = self._act, self._ahead, 0.0, float(self.is_prone)
        if act and act.dash:
            clip = CLIPS[act.clip]
            out = max(
                min(act.time / clip.strike, (clip.duration - act.time) / (clip.duration - clip.strike) * 1.4, 1), 0
            )
            leap, lift = act.dash * out * out * (3 - 2 * out), min(act.dash / 8, 7) * math.sin(math.pi * out)
        elif act and self.is_fallen and not self.is_prone:
            lying = min(act.time / CLIPS[act.clip].strike, 1)
        if (offset := (leap, lift, lying and lying * self._slope(0, 30))) != self._offset:
            self._offset = offset
            self.blot.set_y(leap)
            self._figure.root.set_pos_hpr(0, leap, lift, 0, offset[2], 0)

    def _point_on(self, joint: str, x: float, y: float, z: float) -> Point3:
        self._figure.settle()
        return self._stage.root.get_relative_point(self._figure.joints[joint], (x, y, z))
