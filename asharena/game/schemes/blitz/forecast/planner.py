"""Keeps a forecast of what the player is about to do on screen, and holds the waypoints and the safest route."""

import math
import time
from collections.abc import Iterator

from asharena.game.scene.sketch import Sketch
from asharena.game.schemes.blitz.forecast.advice import (
    Advice,
    Course,
    CourseQuery,
    ahead,
    complete,
    footing_near,
    glance,
    key_risks,
    knows_enemies,
)
from asharena.game.schemes.blitz.forecast.cards import danger_legend, key_risks_card, route_card, spot_card
from asharena.game.schemes.blitz.forecast.danger_map import DangerMap
from asharena.game.schemes.blitz.forecast.route_marks import callouts, course_marks, waypoint_marks
from asharena.game.schemes.blitz.mover import MoverMode
from asharena.game.ui.camera.overhead import pushed
from asharena.game.ui.camera.rig import Place
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import RIGHT
from asharena.game.ui.hud.widgets import Panel, Widget
from sim.commands import Move, Proceed, Step
from sim.forecast import FULL, QUICK, Sightlines, search_safest
from sim.specs.measures import HALF_STEP
from sim.view import View

# No new piece of work is begun after this many seconds of a frame, or this share of it if that is longer.
SLICE, MOVING_SHARE, STANDING_SHARE = 0.002, 0.1, 0.3
# The least time between two drawings of a moving soldier's course, of one that follows the pointer, and of the cards.
STRIDE_TICKS, POINTER_TICKS, CARD_TICKS = 15, 6, 40
PLAIN_EVENTS = ("move", "wait", "spot_test")  # during any other, the view knows what the screen has yet to show


class Planner:
    """Forecasts are worked out a little each frame: quickly at first, then in full if the question stays the same."""

    def __init__(self, mode: MoverMode) -> None:
        self.drawn: Advice | None = None  # on the ground
        self.advice: Advice | None = None  # on the cards, which follow less often
        self.waypoints: tuple[Place, ...] = ()
        self.safest = False
        self._mode, self._match, self._move_input = mode, mode.match, mode.move_input
        self._sightlines = Sightlines()
        self._danger = DangerMap(self._sightlines, mode.match.app.refresh)
        self._goal: tuple[Place, Place] | None = None  # as pointed at, and as meant
        self._safest_found: Advice | None = None
        self._warning: tuple[View, Widget | None] | None = None  # about what one key does, and the view that it is of
        self._warning_work: Iterator[None] = iter(())
        self._work = self._follow_course()

    @property
    def shooters(self) -> list[str]:
        """The enemies whom the forecast names."""
        return list(self.drawn.chosen.damage_by) if self.drawn else []

    def bindings(self) -> list[Binding]:
        clear = [Binding("q", "Clear waypoints", self._clear)] if self.waypoints else []
        return [
            Binding(RIGHT, "Waypoint, or stop", self._move_input.stop if self._move_input.moving else self._add),
            *clear,
            Binding("t", "Safest route", self._toggle_safest, on=self.safest),
            Binding("o", "Danger", self._toggle_danger, on=self._match.show_danger),
        ]

    def panels(self) -> list[Panel]:
        panels = [Panel("bottom-left", danger_legend())] if self._match.show_danger else []
        if self._warning and self._warning[0] is self._match.view and self._warning[1]:
            panels.append(Panel("bottom-right", self._warning[1], yields=True))
        if self.advice:
            card = route_card(
                self.advice, self._match.field.combat, self._title(self.advice.course), self._move_input.take_gait
            )
            panels.append(Panel("bottom-right", card))
        return panels

    def spot_card(self) -> Widget | None:
        """Who would see whom from the end of the route that is shown."""
        return spot_card(self.advice) if self.advice and self.advice.standing else None

    def sketches(self) -> list[Sketch]:
        if self._match.app.mode is not self._mode:
            return []
        marks = waypoint_marks(self.waypoints) + (self._danger.sketches() if self._match.show_danger else [])
        return marks + course_marks(self.drawn) + [callouts(self._match, self.drawn)] if self.drawn else marks

    def frame(self, dt: float) -> None:
        match, event = self._match, self._match.playback.current
        if self._move_input.moving:
            self._warning, self._warning_work = None, iter(())
        if self._move_input.moving and self.waypoints:
            self._clear()
        if match.view.over or not match.view.activation or (event and event["event"] not in PLAIN_EVENTS):
            if not self._move_input.moving:  # a volley on the way plays out under what foretold it
                self._show(None, None)
            self._work = self._follow_course()
        elif not (self._move_input.moving or match.playback.busy or (self._warning and self._warning[0] is match.view)):
            self._warning, self._warning_work = (match.view, None), self._warn(match.view)
        elif not (match.show_danger and self._danger.catch_up(match.view, self._move_input.moving)):
            until = time.perf_counter() + max(SLICE, dt * (MOVING_SHARE if self._move_input.moving else STANDING_SHARE))
            while (next(self._warning_work, True) is None or not next(self._work)) and time.perf_counter() < until:
                pass

    def go(self, spot: Place) -> None:
        """Set out for a spot by the way that is shown."""
        goal, shown = self._aim(spot), self.drawn.course if self.drawn else None
        via = shown.via if self.safest and isinstance(shown, Move) and shown.to == goal else self.waypoints
        self._move_input.follow(self._move_input.move_to(goal, via))

    def _warn(self, view: View) -> Iterator[None]:
        risks = (yield from key_risks(view)) if knows_enemies(view) else {}
        self._warning = view, key_risks_card(view, self._match.field.combat, risks) if risks else None
        self._match.app.refresh()

    def _follow_course(self) -> Iterator[bool | None]:
        """Never ends. Yields True when it has no more to do in this frame."""
        app, cards_due = self._match.app, 0
        while True:
            question, began = self._question(), app.ticks
            with_cards = began >= cards_due or not self.advice
            cards_due = began + CARD_TICKS if with_cards else cards_due
            yield from self._answer(question, QUICK, with_cards)
            while app.ticks < began + (STRIDE_TICKS if self._move_input.moving else POINTER_TICKS):
                yield True
            for pause in self._improve(question) if question and self.advice and not self._move_input.moving else ():
                if self._question() != question:
                    break
                yield pause
            while self._question() == question:
                yield True

    def _answer(self, question: CourseQuery | None, effort: int, with_cards: bool = True) -> Iterator[bool | None]:
        """Drawing costs more than forecasting, so the ground and the cards each get a frame."""
        advice = (yield from glance(question, effort)) if question else None
        if advice and with_cards and knows_enemies(advice.view):
            advice = yield from complete(advice, effort)
        yield True
        self._show(advice, self.advice if advice and knows_enemies(advice.view) else None)
        yield True
        if advice and advice.by_gait:
            self._show(advice, advice)
            yield True

    def _improve(self, question: CourseQuery) -> Iterator[bool | None]:
        view, course = question
        yield None
        yield from self._answer(question, FULL)
        if self.safest and isinstance(course, Move):
            for move in search_safest(view, course, self._sightlines):
                yield None
                if self.drawn and move != self.drawn.course:
                    yield from self._answer(CourseQuery(view, move), FULL)
            self._safest_found = self.drawn
            self._match.app.refresh()

    def _question(self) -> CourseQuery | None:
        course = self._course()
        return CourseQuery(self._match.view, course) if course else None

    def _course(self) -> Course | None:
        mode, move_input, view = self._mode, self._move_input, self._match.view
        direction = pushed(self._match.app.inputs, arrows=False)
        if move_input.following and mode.activation.en_route:
            return Proceed()
        if direction is None:
            if move_input.moving or mode.enemy:
                return None
            if stops := (*self.waypoints, *([self._aim(mode.spot)] if mode.spot else [])):
                return Move(
                    to=stops[-1],
                    via=stops[:-1],
                    gait=move_input.gait,
                    through=move_input.through,
                    reverse=move_input.reverse,
                )
            if mode.activation.en_route:
                return Proceed()
        if not knows_enemies(view):
            return None
        step = move_input.step_for(mode.yaw, direction or 0)
        return ahead(view, step.heading, step.gait, step.through).model_copy(update={"reverse": step.reverse})

    def _aim(self, spot: Place) -> Place:
        """The destination meant by pointing at a spot. A tremor of the hand must not throw away a safest route."""
        if self._goal is None or math.dist(spot, self._goal[0]) > (HALF_STEP if self.safest else 0):
            self._goal = spot, footing_near(self._match.view, spot)
        return self._goal[1]

    def _title(self, course: Course) -> str:
        if isinstance(course, Move):
            if not self.safest:
                return "On the way"
            return "The safest way" if self.drawn is self._safest_found else "Finding the safest way…"
        return "Straight ahead" if isinstance(course, Step) else "The rest of the way"

    def _show(self, drawn: Advice | None, advice: Advice | None) -> None:
        if drawn is not self.drawn or advice is not self.advice:
            self.drawn, self.advice = drawn, advice
            self._match.app.refresh()

    def _add(self) -> None:
        spot = self._mode.spot and self._aim(self._mode.spot)
        if spot is None:
            self._match.app.notify("Point at the ground to add a waypoint.")
        elif refusal := self._match.view.why_not(self._move_input.move_to(spot, self.waypoints)):
            self._match.app.notify(refusal)
        else:
            self._replan((*self.waypoints, spot), safest=False)

    def _clear(self) -> None:
        self._replan((), self.safest)

    def _toggle_safest(self) -> None:
        self._replan((), not self.safest)
        if self.safest and not knows_enemies(self._match.view):
            self._match.app.notify("No enemy is in sight, so the safest way is the shortest.")
        elif self.safest and self._mode.spot is None:
            self._match.app.notify("Rest the pointer on a destination to find the safest way there.")

    def _replan(self, waypoints: tuple[Place, ...], safest: bool) -> None:
        self.waypoints, self.safest = waypoints, safest
        self._work = self._follow_course()
        self._match.app.refresh()

    def _toggle_danger(self) -> None:
        self._match.show_danger = not self._match.show_danger
