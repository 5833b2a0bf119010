"""An engine or a beast on the stage: its own clips, its wheels and mounted weapons, and its crew."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from panda3d.core import NodePath, Point3

from asharena.game.scene.actor import ACTIONS, BLOWS, BLUNT, Act, Actor, Host
from asharena.game.scene.display import Quality
from asharena.game.scene.library import BODIES, CLIPS, WEAPONS, Clip, Crewman, known
from asharena.game.scene.palette import SIDE_COLOURS, Colour
from asharena.game.scene.skinned_figure import FADE, BodyFigure
from asharena.game.scene.soldier import Soldier

TURN_RATE = 5.0
AIM_RATE = 16.0
MOST_TILT = 35.0  # degrees, on a slope
SHUFFLE = 0.5  # how far from its middle, as a share of its length, are the feet that step as it turns on the spot

# What the body itself takes no part in. The crew's own shot is timed to leave when `volley` strikes.
BY_THE_CREW = {"volley": CLIPS["shoot_bow"], "still": Clip(duration=0.4, strike=0.15, speed=0)}


@dataclass
class Platform:
    """A level place to stand on that is not the stage, such as a crewman's seat."""

    root: NodePath
    quality: Quality
    soldiers: list[Actor] = field(default_factory=list)

    def height_at(self, x: float, y: float) -> float:
        return 0


class LargeBody(Actor):
    """The model is stretched to `size`, if one is given. Raises ModelError for an unknown word."""

    def __init__(
        self,
        stage: Host,
        model: str,
        colour: Colour = SIDE_COLOURS["blue"],
        weapons: Sequence[str] = (),
        size: Sequence[float] | None = None,
    ) -> None:
        self._model = BODIES[known("engine or beast", model, BODIES)]
        ranged = [word for word in weapons if WEAPONS[known("weapon", word, WEAPONS)].missile]
        self._figure = BodyFigure(model, colour, stage.quality)
        super().__init__(stage, self._figure, self._model.clips | BY_THE_CREW, size or self._model.size)
        self.weapon = weapons[0] if weapons else None
        self._figure.root.set_scale(*(wanted / own for wanted, own in zip(self.size, self._model.size, strict=True)))
        self.crew = [self._seat(crewman, colour, ranged[:1]) for crewman in self._model.crew]
        self._shooters = [soldier for soldier in self.crew if soldier.weapon]
        self._wheels = {name: self._figure.control(name) for name in self._model.wheels}
        self._mounts = {
            name: (self._figure.control(f"{name}_swivel"), self._figure.control(f"{name}_tilt"))
            for name in self._model.mounts
        }
        self._muzzles = {name: self._figure.follower(f"{name}_tilt", self._figure.root) for name in self._mounts}
        self._speed_asked, self._crew_rate = 0.0, 1.0
        self._lean = (0.0, 0.0)
        self._pose(FADE)

    def move(self, speed: float, crouched: bool = False, shield_raised: bool = False) -> None:
        self._speed_asked = speed
        self._go(speed)

    def wield(self, weapon: str) -> None:
        self.weapon = known("weapon", weapon, WEAPONS)
        for shooter in self._shooters if WEAPONS[weapon].missile else ():
            shooter.wield(weapon)

    def set_fallen(self, fallen: bool) -> None:
        super().set_fallen(fallen)
        for soldier in self.crew:
            soldier.set_fallen(fallen)

    def set_lifeless(self, is_lifeless: bool) -> None:
        super().set_lifeless(is_lifeless)
        for soldier in self.crew:
            soldier.set_lifeless(is_lifeless)

    def set_coarse(self, coarse: bool) -> None:
        super().set_coarse(coarse)
        for soldier in self.crew:
            soldier.set_coarse(coarse)

    def muzzle(self) -> Point3:
        if mount := self._mount:
            return self._stage.root.get_relative_point(self._muzzles[mount], (0, self._model.mounts[mount].length, 0))
        if self._shooters:
            return self._stage.root.get_relative_point(self._shooters[0].root.get_parent(), self._shooters[0].muzzle())
        return self.head()

    def chest(self) -> Point3:
        return self._stage.root.get_relative_point(self.root, (0, 0, self.size[2] / 2))

    def head(self) -> Point3:
        height, ahead, _ = self._model.portrait
        return self._stage.root.get_relative_point(self._figure.root, (0, ahead, height))

    @property
    def _turn_rate(self) -> float:
        return TURN_RATE

    @property
    def _mount(self) -> str | None:
        """The one that shows the weapon in use."""
        hold, mounts = WEAPONS[self.weapon].hold if self.weapon else None, self._model.mounts
        return next((name for name in mounts if hold in mounts[name].holds), next(iter(mounts), None))

    def _seat(self, crewman: Crewman, colour: Colour, ranged: Sequence[str]) -> Soldier:
        seat = Platform(self._figure.follower(crewman.seat, self._figure.root), self._stage.quality)
        soldier = Soldier(seat, crewman.figure, colour, () if crewman.duty else ranged)
        soldier.duty, soldier.falls_by, soldier.scale = crewman.duty, crewman.fall, crewman.scale
        soldier.blot.hide()
        soldier.update(FADE, FADE + len(crewman.seat))  # so that the crew do not breathe in step
        return soldier

    def _go(self, speed: float) -> None:
        self._speed, self._gait = speed, "walk" if speed and "walk" in self._clips else "idle"
        for crewman, soldier in zip(self._model.crew, self.crew, strict=True):
            if crewman.walks:
                soldier.move(speed / crewman.scale)

    def _clip_for(self, action: str) -> str:
        if known("action", action, ACTIONS) == "attack" and self.weapon:
            action = WEAPONS[self.weapon].attack
        if action in ("shoot", "throw"):
            action = f"shoot_{self._mount}" if self._mount else "volley"
        elif action in (*BLOWS, *BLUNT):
            action = "attack"
        return action if action in self._clips else "still"

    def _start(self, act: Act, at: Sequence[float] | None) -> None:
        if act.clip != "still" or act.action == "rise":
            self._act = act
        if act.clip == "volley" or act.action == "reload":
            joining = self._shooters
        else:
            joining = self.crew if act.action in ("fall", "rise", "flinch", "cheer") else []
        for soldier in joining:
            if act.action in ("fall", "rise") or soldier.duty not in ("ride", "squat"):
                strike = soldier.play(act.action).strike
                self._crew_rate = strike / BY_THE_CREW["volley"].strike if act.clip == "volley" else 1

    def _advance(self, dt: float, step: float, turn: float) -> None:
        swung = math.radians(turn)
        if not self._speed_asked:
            shuffle = abs(swung) / dt * self.size[1] * SHUFFLE if dt and abs(turn) > 8 * dt else 0
            self._go(min(shuffle, 120))
        for name, wheel in self._wheels.items():
            rolled = self._speed_asked * step + (swung if name.startswith("left") else -swung) * self.size[0] / 2
            if rolled:
                wheel.set_p((wheel.get_p() - math.degrees(rolled / self._model.wheels[name])) % 360)
        self._train_weapons(min(1, dt * AIM_RATE))
        for soldier in self.crew:
            soldier.update(dt, step * (self._crew_rate if soldier.busy else 1))

    def _train_weapons(self, ease: float) -> None:
        """Turn the weapon in use toward the target, and the others ahead."""
        target = None if self.is_fallen else self._target
        away = Point3(0, 1, 0) if target is None else Point3(target[0], target[1], 0) - self.position
        turn = (
            0 if target is None else (math.degrees(math.atan2(away.x, away.y)) - self._shown_facing + 180) % 360 - 180
        )
        for name, (swivel, tilt) in self._mounts.items():
            arc, in_use = self._model.mounts[name].arc, name == self._mount
            heading, pitch = (
                in_use * max(-arc, min(arc, -turn)),
                in_use * self._pitch_to_target(self._muzzles[name].get_z()),
            )
            if abs(heading - swivel.get_h()) + abs(pitch - tilt.get_p()) > 0.01:
                swivel.set_h(swivel.get_h() + (heading - swivel.get_h()) * ease)
                tilt.set_p(tilt.get_p() + (pitch - tilt.get_p()) * ease)
        aims = target is not None and self.weapon is not None and WEAPONS[self.weapon].missile
        for shooter in self._shooters:
            shooter.face(turn if aims else 0)
            rise = target[2] - self.position.z - self.size[2] if target is not None and len(target) > 2 else 0
            shooter.aim((0, away.xy.length(), 50 + rise) if aims else None)

    def _pose(self, dt: float) -> None:
        act, gait = self._act, self._gait_cue()
        upper = self._cue(act) if act and act.clip not in BY_THE_CREW else gait
        self._figure.pose(gait if self._speed_asked and not self.is_fallen else upper, upper, dt)
        width, length, _ = self.size
        pitch, roll = (
            max(-MOST_TILT, min(MOST_TILT, self._slope(*way))) for way in ((0, length / 3), (-90, width / 2))
        )
        if (pitch, roll) != self._lean:
            self._lean = pitch, roll
            self._figure.root.set_hpr(0, pitch, roll)

    def _set_ghost(self, is_ghost: bool) -> None:
        super()._set_ghost(is_ghost)
        for soldier in self.crew:
            (soldier.ghost if is_ghost else soldier.show)()
