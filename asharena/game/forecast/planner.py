"""Keeps a forecast of what the player is about to do on screen, and holds the waypoints and the safest route."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from asharena.game.controls.bindings import Binding
from asharena.game.controls.camera import Xy
from asharena.game.controls.inputs import RIGHT
from asharena.game.controls.overhead import pushed
from asharena.game.forecast.advice import Advice, Course, Question, advise, ahead, footing_near, knows_enemies
from asharena.game.forecast.cards import danger_legend, route_card, spot_card
from asharena.game.forecast.ground import Callouts, course_marks, waypoint_marks
from asharena.game.forecast.overlay import Overlay
from asharena.game.hud.widgets import Panel, Widget
from asharena.game.mode import Sketch
from sim.commands import IllegalCommand, Move, Proceed, Step
from sim.forecast import FULL, QUICK, Sightlines, search_safest
from sim.specs.measures import HALF_STEP

if TYPE_CHECKING:
    from asharena.game.modes.drive import Drive

SLICE = 0.003  # seconds of a frame after which no new piece of work is begun
SEARCH_SHARE = 0.3  # of a frame, while the soldier stands
STRIDE_TICKS = 12  # between forecasts for a soldier on the move
PLAIN_EVENTS = ("move", "wait", "spot_test")  # during any other, the view knows what the picture has yet to show


class Planner:
    """Forecasts are worked out a little each frame: quickly at first, then in full if the question stays the same."""

    def __init__(self, drive: "Drive") -> None:
        self.advice: Advice | None = None
        self.waypoints: tuple[Xy, ...] = ()
        self.safest = False
        self.searching = False
        self._drive, self._match, self._legs = drive, drive.match, drive.legs
        self._sightlines = Sightlines()
        self._overlay = Overlay(self._sightlines)
        self._callouts = Callouts(drive.match)
        self._goal: tuple[Xy, Xy] | None = None  # as pointed at, and as meant
        self._work = self._keep_up()

    @property
    def shooters(self) -> list[str]:
        """The enemies whom the forecast names."""
        return list(self.advice.chosen.damage_by) if self.advice else []

    def bindings(self) -> list[Binding]:
        clear = [Binding("q", "Clear waypoints", self._clear)] if self.waypoints else []
        return [
            Binding(RIGHT, "Stop", self._legs.stop) if self._legs.following else Binding(RIGHT, "Waypoint", self._add),
            *clear,
            Binding("t", "Safest route", self._toggle_safest, lit=self.safest),
            Binding("o", "Danger", self._toggle_danger, lit=self._match.show_danger),
        ]

    def panels(self) -> list[Panel]:
        panels = [Panel("bottom-left", danger_legend())] if self._match.show_danger else []
        if self.advice and knows_enemies(self.advice.view):
            panels.append(Panel("bottom-right", route_card(self.advice, self._title(self.advice.course))))
        return panels

    def spot_card(self) -> Widget | None:
        """Who would see whom from the end of the route that is shown."""
        return spot_card(self.advice) if self.advice and self.advice.standing else None

    def sketches(self) -> list[Sketch]:
        if self._match.app.mode is not self._drive:
            return []
        marks = waypoint_marks(self.waypoints) + (self._overlay.sketches() if self._match.show_danger else [])
        return marks + course_marks(self.advice) + [self._callouts.sketch(self.advice)] if self.advice else marks

    def frame(self, dt: float) -> None:
        match, event = self._match, self._match.playback.current
        self._callouts.place()
        if self._legs.moving and self.waypoints:
            self._clear()
        if match.view.over or not match.view.activation or (event and event["event"] not in PLAIN_EVENTS):
            self._show(None)
            self._work = self._keep_up()
        elif match.show_danger and self._overlay.catch_up(match.view, self._legs.moving):
            match.app.refresh()
        else:
            until = time.perf_counter() + (SLICE if self._legs.moving else max(SLICE, SEARCH_SHARE * dt))
            while not next(self._work) and time.perf_counter() < until:
                pass

    def go(self, spot: Xy) -> None:
        """Set out for a spot by the way that is shown."""
        goal, shown = self._aim(spot), self.advice.course if self.advice else None
        via = shown.via if self.safest and isinstance(shown, Move) and shown.to == goal else self.waypoints
        self._legs.follow(self._legs.move_to(goal, via))

    def _keep_up(self) -> Iterator[bool | None]:
        """Never ends. Yields True when it has no more to do in this frame."""
        app = self._match.app
        while True:
            question, rest_until = self._question(), app.ticks + STRIDE_TICKS
            yield from self._answer(question, QUICK)
            while self._legs.moving and app.ticks < rest_until:
                yield True
            for pause in self._improve(question) if question and self.advice else ():
                if self._question() != question:
                    break
                yield pause
            self._set_searching(False)
            while self._question() == question:
                yield True

    def _answer(self, question: Question | None, effort: int) -> Iterator[bool | None]:
        advice = None
        with suppress(IllegalCommand):
            advice = (yield from advise(question, effort)) if question else None
        yield self._legs.moving  # drawing it takes a frame's share too
        self._show(advice)
        yield True

    def _improve(self, question: Question) -> Iterator[bool | None]:
        view, course = question
        if not knows_enemies(view):
            return
        yield None
        self._set_searching(self.safest and isinstance(course, Move))
        yield from self._answer(question, FULL)
        if self.safest and isinstance(course, Move):
            for move in search_safest(view, course, self._sightlines):
                yield None
                if move.via != course.via:
                    course = move
                    yield from self._answer(Question(view, move), FULL)

    def _question(self) -> Question | None:
        course = self._course()
        return Question(self._match.view, course) if course else None

    def _course(self) -> Course | None:
        drive, legs, view = self._drive, self._legs, self._match.view
        direction = pushed(self._match.app.inputs, arrows=False)
        if legs.following and drive.activation.en_route:
            return Proceed()
        if direction is None:
            if legs.moving or drive.enemy:
                return None
            if stops := (*self.waypoints, *([self._aim(drive.spot)] if drive.spot else [])):
                return Move(to=stops[-1], via=stops[:-1], gait=legs.gait, through=legs.through)
            if drive.activation.en_route:
                return Proceed()
        heading = round(drive.yaw + (direction or 0), 1) % 360
        return ahead(view, heading, legs.gait, legs.through) if knows_enemies(view) else None

    def _aim(self, spot: Xy) -> Xy:
        """The destination meant by pointing at a spot. A tremor of the hand must not throw away a safest route."""
        if self._goal is None or math.dist(spot, self._goal[0]) > (HALF_STEP if self.safest else 0):
            self._goal = spot, footing_near(self._match.view, spot)
        return self._goal[1]

    def _title(self, course: Course) -> str:
        if isinstance(course, Move):
            return "Finding the safest way…" if self.searching else "The safest way" if self.safest else "On the way"
        return "Straight ahead" if isinstance(course, Step) else "The rest of the way"

    def _show(self, advice: Advice | None) -> None:
        if advice is not self.advice:
            self.advice = advice
            self._match.app.refresh()

    def _set_searching(self, searching: bool) -> None:
        if searching != self.searching:
            self.searching = searching
            self._match.app.refresh()

    def _add(self) -> None:
        spot = self._drive.spot and self._aim(self._drive.spot)
        if spot is None:
            self._match.app.notify("Point at the ground to add a waypoint.")
        elif refusal := self._match.view.why_not(self._legs.move_to(spot, self.waypoints)):
            self._match.app.notify(refusal)
        else:
            self._replan((*self.waypoints, spot), safest=False)

    def _clear(self) -> None:
        self._replan((), self.safest)

    def _toggle_safest(self) -> None:
        self._replan((), not self.safest)
        if self.safest and not knows_enemies(self._match.view):
            self._match.app.notify("No enemy is in sight, so the safest way is the shortest.")
        elif self.safest and self._drive.spot is None:
            self._match.app.notify("Rest the pointer on a destination to find the safest way there.")

    def _replan(self, waypoints: tuple[Xy, ...], safest: bool) -> None:
        self.waypoints, self.safest, self.searching = waypoints, safest, safest
        self._work = self._keep_up()
        self._match.app.refresh()

    def _toggle_danger(self) -> None:
        self._match.show_danger = not self._match.show_danger
