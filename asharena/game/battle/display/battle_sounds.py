"""The sounds of a battle. They follow only the events that the viewer is shown."""

import math
from collections.abc import Sequence

import numpy as np

from asharena.game.battle.display.playback import Playback
from asharena.game.battle.display.shown_state import winners_in
from asharena.game.battle.display.unit_actors import RELEASE, UnitActors, is_landing
from asharena.game.scene.library import WEAPONS
from asharena.game.scene.outlines import covers
from asharena.game.ui.camera.rig import Rig, bearing, turn_between
from asharena.game.ui.speaker import Speaker
from sim.events import Event
from sim.events.fighting import ShotEvent
from sim.events.moving import MoveEvent
from sim.events.seeing import ExposureTestEvent, SpotTestEvent
from sim.space.layout import Layout
from sim.space.parts import LOOKS
from sim.space.plane import area_distance

FULL_VOICE = 450.0  # nothing nearer than this to the middle of the view is quietened
FAINTEST = 0.3
HURRIED = 4.0  # played faster than this, a fight would be a rattle
LANDING = 0.9  # the share of a fall's time on screen at which the body meets the ground

FOOTING = {
    "road": "earth", "sand": "earth", "field": "earth", "mud": "earth", "paving": "stone", "planks": "wood",
    "ice": "stone", "water": "water", "deep_water": "water",
}  # fmt: skip
STONY = {"stone", "plaster", "marble", "rock", "roof"}  # floors of any other look sound of wood
GAIT_GAINS = {"crawl": 0.3, "walk": 0.6, "run": 0.85, "sprint": 1.0}
HOLD_SOUNDS = {"bow": "bow", "crossbow": "crossbow", "musket": "musket", "pistol": "pistol"}
WEAPON_SOUNDS = {"ballista": "ballista", "swivel_gun": "swivel_gun", "tusks": "trumpet"}  # in place of their hold's
PLAIN_SOUNDS = {
    "order": "horn", "capture": "horn", "skill": "chime", "deploy": "drums", "push": "block", "broken": "collapse",
}  # fmt: skip
BODY_SOUNDS = {  # in place of a soldier's
    "war_wagon": {"step": "step_wagon", "hit": "clank", "reload": "winch", "fall": "wreck"},
    "ballista": {"step": "step_wagon", "hit": "block", "reload": "winch", "fall": "wreck"},
    "elephant": {"step": "step_elephant", "fall": "bellow"},
}


class BattleSounds:
    """`listeners` are the sides for whom a phase or a victory is good news; with none, it is so for every side."""

    def __init__(self, speaker: Speaker, playback: Playback, actors: UnitActors, rig: Rig, layout: Layout) -> None:
        self.listeners: Sequence[str] = ()
        self._speaker = speaker
        self.playback = playback
        self.actors = actors
        self._rig = rig
        self._layout = layout
        self.due: tuple[float, str, Sequence[float]] | None = None  # a share of the present event, a sound, its place
        self._footfalls = 0
        self._alerts: set[str] = set()
        playback.on_begin.append(self._begin)
        playback.on_finish.append(self._finish)

    def update(self, lead: float) -> None:
        event = self.playback.current
        if event is None:
            self.due = None
        elif self.due and self.playback.progress(lead) >= self.due[0]:
            self._sound_what_is_due()
        elif event["event"] == "move":
            footfalls = self.actors.soldier(event["unit"]).footfalls
            if footfalls != self._footfalls:
                self._footfalls, place = footfalls, self.playback.position(event["unit"])
                self.play_at(place, self._step_sound(event, place), GAIT_GAINS.get(event["gait"], 1.0))

    def _begin(self, event: Event) -> None:
        if event["event"] == "shot" and event["weapon"] != "thrown":
            self.due = RELEASE, self._weapon_sound(event), event["from"]
        elif event["event"] == "throw":
            self.due = RELEASE, "throw", event["path"][0]
        elif event["event"] == "fall":
            sound = self._made_by(event["unit"], "fall")
            self.due = LANDING if sound == "fall" else RELEASE, sound, event["position"]
        elif event["event"] == "wind_up" and event["action"] == "reload":
            self.play_at(self.playback.position(event["unit"]), self._made_by(event["unit"], "reload"))
        elif event["event"] == "wind_up" and self.actors.is_working(event):
            self.play_at(self.playback.position(event["unit"]), "mallet")
        elif event["event"] == "move" and event.get("climb") == "vault" and not self._is_climbing(event["unit"]):
            self.play_at(event["from"], "vault")
        elif event["event"] == "evade":
            self.play_at(self.playback.position(event["unit"]), "vault")
        elif event["event"] == "trap" and event["change"] == "sprung":
            self.play_at(event["at"], "trap")
        elif event["event"] == "activation" and event["unit"] and self.actors.is_beast(event["unit"]):
            self.play_at(self.playback.position(event["unit"]), "trumpet")
        elif event["event"] == "phase" and self.playback.length:
            self._speaker.play("horn" if self._is_ours(event["side"]) else "drums")
        elif event["event"] == "end":
            self._speaker.play("victory" if any(map(self._is_ours, winners_in(event))) else "defeat")
        elif event["event"] == "activation" and self._is_ours(event["side"]):
            self.signal("activate")
        elif event["event"] == "sighted" and self.playback.shown.mover:
            self.signal("sighted")
        elif event["event"] in PLAIN_SOUNDS:
            self.signal(PLAIN_SOUNDS[event["event"]])

    def _finish(self, event: Event) -> None:
        self._sound_what_is_due()
        if event["event"] == "shot":
            self.play_at(event["to"], self._outcome_of(event))
        elif event["event"] == "throw" and event["blast"]:
            smokes = self.actors.appearance.content.weapons[event["weapon"]].smoke
            self.play_at(event["path"][-1], "smoke" if smokes else "blast")
        elif (event["event"] == "move" or event["event"] == "push") and is_landing(event):
            self.play_at(event["to"], "land" if event["event"] == "move" else "fall")
        elif event["event"] == "spot_test" or event["event"] == "exposure_test":
            self._warn(event)
        elif event["event"] == "end_activation":
            self._alerts = set()

    def _warn(self, test: SpotTestEvent | ExposureTestEvent) -> None:
        """One sound when the first watcher spots our mover, and another when the first is about to fire."""
        alerts = {figure.alert for figure in self.playback.shown.units.values()} - {None, "unaware"}
        levels = {"spotted", *["threat"] * ("firing" in alerts)} if alerts else set()
        if (risen := levels - self._alerts) and self._is_ours(test["mover_side"]):
            self.signal(min(risen))
        self._alerts = levels

    def _weapon_sound(self, shot: ShotEvent) -> str:
        word = self.actors.appearance.looks[shot["unit"]].weapons.get(shot.get("slot", shot["weapon"]))
        if word in WEAPON_SOUNDS:
            return WEAPON_SOUNDS[word]
        return HOLD_SOUNDS.get(WEAPONS[word].hold, "throw") if word and shot["weapon"] == "ranged" else "swing"

    def _outcome_of(self, shot: ShotEvent) -> str:
        if shot["hit"]:
            return "critical" if shot["critical"] else self._made_by(shot["target"], "hit")
        if shot["weapon"] == "melee":
            return "block" if self.actors.appearance.looks[shot["target"]].shield else "parry"
        return "miss"

    def _made_by(self, unit: str, sound: str) -> str:
        return BODY_SOUNDS.get(str(self.actors.appearance.looks[unit].model), {}).get(sound, sound)

    def _step_sound(self, move: MoveEvent, place: Sequence[float]) -> str:
        if (sound := self._made_by(move["unit"], "step")) != "step":
            return sound
        if move.get("climb") == "ladder":
            return "rung"
        solids, (x, y, z) = self._layout.solids, place
        here = solids[covers(solids, [x], [y])[0] & (solids["bottom"] < z + 1) & (z < solids["top"] + 1)]
        looks = {LOOKS[index] for index in here["look"]}
        if "grass" in looks or self.playback.shown.units[move["unit"]].prone:
            return "rustle"
        if here["walkable"].any():
            return "step_stone" if looks & STONY else "step_wood"
        return f"step_{self._footing(place)}"

    def _is_climbing(self, unit: str) -> bool:
        return self.playback.shown.units[unit].climb is not None

    def _footing(self, place: Sequence[float]) -> str:
        x, y = np.array(place[:1]), np.array(place[1:2])
        under = (paint.look for paint in reversed(self._layout.paint) if area_distance(paint, x, y)[0] <= 0)
        return FOOTING.get(next(under, ""), "earth" if self._layout.spec.palette == "desert" else "grass")

    def _is_ours(self, side: str) -> bool:
        return not self.listeners or side in self.listeners

    def _sound_what_is_due(self) -> None:
        if self.due:
            self.play_at(self.due[2], self.due[1])
            self.due = None

    def signal(self, name: str) -> None:
        if self.playback.rate <= HURRIED:
            self._speaker.play(name)

    def play_at(self, place: Sequence[float], name: str, gain: float = 1.0) -> None:
        if (pose := self._rig.pose) and self.playback.rate <= HURRIED:
            nearness = FULL_VOICE / max(math.dist(place[:2], pose.pivot[:2]), FULL_VOICE)
            turn = turn_between(pose.yaw, bearing(tuple(self._rig.eye), place))
            self._speaker.play(name, gain * max(nearness, FAINTEST), turn, vary=0.09)
