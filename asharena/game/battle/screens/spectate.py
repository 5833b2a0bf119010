"""Watching another side's phase, as far as the viewer's team can see it."""

from dataclasses import replace
from itertools import chain

from asharena.game.battle import cards
from asharena.game.battle.display.closeups import side_view, sides_of
from asharena.game.battle.ground_marks import tactical_marks
from asharena.game.battle.match import Match
from asharena.game.battle.review.live import review_keys
from asharena.game.battle.screens.base import BattleMode, hint
from asharena.game.battle.storey_keys import storey_keys
from asharena.game.scene.sketch import Sketch
from asharena.game.ui.camera.rig import Pose, bearing
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.theme import FADED
from asharena.game.ui.hud.widgets import MIDDLE, SPRING, Panel, Row, Text, ornament, sheet
from sim.events.steel import ExchangeEvent

USUAL_SPEED, HURRIED_SPEED = 1.5, 16.0
LINGER = 150  # ticks for which the camera stays where a mover was last seen
AFTERMATH = 50  # and on the outcome of an attack
FIGHTING = ("wind_up", "wait", "attack", "shot", "fall", "push", "throw")


def attack_pose(match: Match) -> Pose | None:
    """While an attack plays out, the view past the attacker at its target."""
    playback, shown = match.playback, match.shown
    fought = shown.exchange_start if playback.busy or match.view.awaits_answer else None
    if exchange := fought or _exchange_ahead(match):
        return side_view(match.field, *sides_of(shown, exchange, match.viewer))
    pair = _clash(match)
    return match.field.past_shoulder(*pair) if pair else None


def _exchange_ahead(match: Match) -> ExchangeEvent | None:
    playback, units = match.playback, match.shown.units
    for event in chain((playback.current,) if playback.current else (), playback.queue):
        if event["event"] == "exchange":
            return event if all(units[unit].presence == "field" for unit in event["fighters"]) else None
        if event["event"] in ("move", "end_activation", "phase"):
            break
    return None


def _clash(match: Match) -> tuple[str, str] | None:
    playback, units = match.playback, match.shown.units
    if playback.current is None or playback.current["event"] not in FIGHTING:
        return None
    for event in chain((playback.current,), playback.queue):
        if event["event"] == "shot" and event["kind"] != "reaction" and event["weapon"] != "thrown":
            pair = (event["unit"], event["target"])
            attacker, target = pair[::-1] if event["kind"] == "retaliation" else pair
            if units[attacker].presence == units[target].presence == "field":
                return attacker, target
        elif event["event"] in ("move", "end_activation"):
            break
    return None


class Spectate(BattleMode):
    shows_combat_log = True

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._subject: tuple[str, ...] = ()
        self._pose: Pose | None = None
        self._target: str | None = None
        self._seen_at = 0
        self._announcing = False

    def bindings(self) -> list[Binding]:
        hurry = Binding("space", "Fast-forward", self._hurry, also=("f", "enter"), on=self.match.hurrying)
        camera = [] if self._pose else self.match.overhead.bindings()  # they steer only the view from above
        camera += [] if self._pose else storey_keys(self.app, self.field)
        return [hurry, *review_keys(self.match), *camera, *self.match.menu_bindings()]

    def panels(self) -> list[Panel]:
        match, event = self.match, self.match.playback.current
        if event and event["event"] == "phase":
            side, appearance = event["side"], self.field.appearance
            title = cards.side_heading(appearance, side, 46, 600)
            whose = "Enemy phase" if match.view.is_hostile(side) else "Allied phase"
            if side in match.humans or match.viewer not in match.humans:
                whose = "Your phase" if match.humans == [side] else "Next to move"
            words = Text(f"{whose} · {match.scheme.phase_note(event)}", 19, "italic", FADED, align=MIDDLE)
            banner = sheet(
                Row(SPRING, title, SPRING, gap=0), ornament(appearance.colours[side]), words, gap=2, pad=(30, 18)
            )
            return [Panel("bottom" if match.combat.is_duel else "centre", banner)]
        panels = [Panel("top-left", match.scheme.status_card())] if match.shown.phase else []
        if match.shown.exchange or match.combat.is_duel:
            return panels
        if mover := self._mover():
            panels.append(Panel("bottom-left", sheet(cards.identity(match, mover))))
            self._target = pair[1] if (pair := _clash(match)) else self._target
            if self._target and self._subject == ("clash",):
                panels.append(Panel("bottom-right", sheet(cards.identity(match, self._target))))
        elif match.view.is_hostile(match.shown.active):
            name = self.field.appearance.side_name(match.shown.active)
            panels.append(hint(f"Somewhere out of sight, a soldier of {name} is on the move."))
        return panels

    def sketches(self) -> list[Sketch]:
        return tactical_marks(self.match, own_arcs=True) if self._pose is None else []

    def tick(self) -> None:
        match = self.match
        match.play(HURRIED_SPEED if match.hurrying else USUAL_SPEED)
        if self.app.mode is self and not match.playback.busy:
            match.think()
        event = match.playback.current
        if self._announcing != (announcing := event is not None and event["event"] == "phase"):
            self._announcing = announcing
            self.app.refresh()

    def frame(self, dt: float) -> None:
        self.match.overhead.pan(self.app.inputs, dt)

    def drag(self, right: float, down: float) -> None:
        self.match.overhead.drag(right, down)

    def pose(self) -> Pose:
        match, mover = self.match, self._mover()
        if match.combat.is_duel and match.shown.phase:
            pair = sorted(match.shown.units.values(), key=lambda figure: (figure.side != match.viewer, figure.side))
            self._film(("clash",), side_view(self.field, pair[0].id, pair[-1].id))
        elif match.hurrying or self._announcing:
            self._film((), None)
        elif clash := attack_pose(match):
            self._film(("clash",), clash)
        elif mover and not (self._subject == ("clash",) and self.app.ticks < self._seen_at + AFTERMATH):
            self._film(("mover", mover), self._follow(mover))
        elif not mover and self.app.ticks > self._seen_at + LINGER:
            self._film((), None)
        return self._pose or match.overhead.pose()

    def _film(self, subject: tuple[str, ...], pose: Pose | None) -> None:
        if subject != self._subject:
            self.field.rig.glide()
            self.app.refresh()
        self._subject, self._pose, self._seen_at = subject, pose, self.app.ticks

    def _follow(self, mover: str) -> Pose:
        """From above and from the viewer's own side of the field, so that the map stays the same way up."""
        x, y, z = self.field.feet(mover)
        if self._pose and self._subject == ("mover", mover):
            pose = self.field.rig.roomy(replace(self._pose, pivot=(x, y, z + 50)))
            if pose.pitch != self._pose.pitch:
                self.field.rig.glide()
            return pose
        ours = [figure.position for figure in self.match.shown.standing() if self.match.is_friend(figure.id)]
        middle = [sum(axis) / len(ours) for axis in zip(*ours, strict=True)] if ours else (x, y)
        return self.field.rig.roomy(Pose((x, y, z + 50), bearing(middle, (x, y)), 30, 560))

    def _mover(self) -> str | None:
        mover = self.match.shown.mover
        return mover if mover and self.match.shown.units[mover].presence == "field" else None

    def _hurry(self) -> None:
        self.match.hurrying = not self.match.hurrying
