"""The review: one exposure test at a time, with the evidence, and a timeline to move between them."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from asharena.explain.cases import Case
from asharena.explain.tips import Tip, mover_tips, watcher_tips
from asharena.game.battle.cards import watchers_card
from asharena.game.battle.review.evidence import Evidence
from asharena.game.battle.review.hindsight import Hindsight
from asharena.game.battle.review.history import Moment
from asharena.game.battle.review.marks import moment_marks
from asharena.game.battle.review.opportunity_attack import OpportunityAttack
from asharena.game.battle.review.orbit import Orbit, framing
from asharena.game.battle.review.pages import TITLES, Pages, emblem_of, opportunity_sheet
from asharena.game.battle.review.replayer import Replayer
from asharena.game.battle.review.sight import WatcherSight
from asharena.game.battle.review.timeline import Timeline
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Sketch, sketch
from asharena.game.ui.app import AppMode, BaseApp
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import LEFT, Pixel
from asharena.game.ui.hud.arrangement import MARGIN
from asharena.game.ui.hud.theme import GOLD
from asharena.game.ui.hud.widgets import Panel, sheet
from asharena.game.ui.menu import neighbour
from asharena.records import Recording

FRAMING_TICKS = 40  # for the camera to arrive before the shot
SLOW_MOTION = 0.3
MOST_NAMED = 4
KEY_BAR = 88  # points
WORK_SHARE = 0.5  # of each frame, until hindsight is done


class Review(AppMode):
    """Opens at `case`, and plays its shots slowly. `recording` is called only to look for a safer route."""

    leaving = "Back"
    lesson_screen = "review"
    coach_anchor = "bottom-right"
    ducks_music = True

    def __init__(self, app: BaseApp, replayer: Replayer, case: Moment, recording: Callable[[], Recording]) -> None:
        super().__init__(app)
        self.replayer = replayer
        self.field = replayer.field
        self.page = 0
        self.chosen: str = case.holder if isinstance(case, OpportunityAttack) else case.watchers[0]["unit"]
        self.opportunity: OpportunityAttack | None = None
        self._recording = recording
        self._hindsight: Hindsight | None = None
        self.thinking: Iterator[None] | None = None
        self._timeline = Timeline(app, replayer, self._moved)
        self._studied: Case | None = None
        self._evidence: dict[str, Evidence] = {}
        self._shots_at: int | None = None  # the tick of the wall clock at which slow motion begins
        self._open(case)

    @property
    def case(self) -> Case | None:
        """None while the timeline stands between two tests, or at an opportunity attack."""
        return None if self.opportunity else self.replayer.history.case_at(self.replayer.cursor)

    def bindings(self) -> list[Binding]:
        case, history, cursor = self.case, self.replayer.history, self.replayer.cursor
        moment = self.opportunity or case
        earlier = history.moment_before(moment.start if moment else cursor)
        later = history.moment_after(moment.start + 1 if moment else cursor)
        alone = None if case and len(case.watchers) > 1 else "There is no other watcher to choose."
        return [
            Binding("space", self.leaving, self.app.pop, also=("enter", "y"), lit=True),
            Binding("tab", "Next watcher", partial(self._cycle, 1), also=("arrow_down",), why_not=alone),
            Binding("arrow_up", run=partial(self._cycle, -1), why_not=alone),
            self._opens("r", "Shot again", moment if moment and moment.shots else None, "No shot was fired here."),
            self._opens("arrow_left", "Other tests", earlier, "There is no earlier test."),
            self._opens("arrow_right", "Other tests", later, "There is no later test."),
            Binding(",", "Step", partial(self._step, -1)),
            Binding(".", "Step", partial(self._step, 1)),
            *(
                Binding(str(page + 1), run=partial(setattr, self, "page", page), name=f"Page: {title}")
                for page, title in enumerate(TITLES)
            ),
            *self.orbit.bindings(),
            *self.exit_bindings(),
        ]

    def exit_bindings(self) -> list[Binding]:
        return [Binding("escape", run=self.app.pop)]

    def panels(self) -> list[Panel]:
        case, canvas = self.case, self.app.canvas
        panels = [Panel("bottom-left", sheet(self._timeline.activation_bar(), pad=(15, 9)))]
        if opportunity := self.opportunity:
            self.field.tags.named = (opportunity.mover, opportunity.holder)
            page = opportunity_sheet(opportunity, self.replayer.cast, self._is_good_news(opportunity))
            return [*panels, Panel("top-right", page)]
        if case is None:
            self.field.tags.named = (self.replayer.shown.mover or "",)
            alerts = watchers_card(self.replayer.shown)
            return [*panels, Panel("top-right", alerts)] if alerts else panels
        self._label_watchers(case)
        advised, tips, is_good_news = self._advised(case), self._tips(case), self._is_good_news(case)
        pages = Pages(case, self.replayer.cast, self.chosen, advised, tips, self._pick, is_good_news)
        page = pages.sheet(self.page, canvas.height - MARGIN - KEY_BAR, canvas.scale)
        return [*panels, Panel("top-left", self.evidence_of(case, self.chosen).card()), Panel("top-right", page)]

    def sketches(self) -> list[Sketch]:
        case = self.case
        if case is None:
            return moment_marks(self.replayer, self.opportunity.holder if self.opportunity else None)
        marks = moment_marks(self.replayer, self.chosen) + self.evidence_of(case, self.chosen).rays()
        if self._advises_mover(case):
            marks += self.evidence_of(case, self._advised(case)).cover()
        if self._hindsight and self._hindsight.route:
            marks.append(sketch(Marks.route, self._hindsight.route, GOLD, dashed=True))
        return marks

    def pose(self) -> Pose:
        activation = self.replayer.history.activation_at(self.replayer.cursor)
        if activation and activation.unit and self.replayer.shown.units[activation.unit].presence != "absent":
            self.orbit.follow(self.field.feet(activation.unit))
        return self.orbit.pose

    def tick(self) -> None:
        moment = self.opportunity or self.case
        if moment and self._shots_at is not None and self.app.ticks >= self._shots_at:
            self.replayer.play(SLOW_MOTION, moment.stop)
            if moment.shots and self.replayer.cursor == moment.stop and moment.shots[-1]["health"] <= 0:
                self.field.actors.fell(moment.mover)  # its own event lies beyond the page

    def frame(self, dt: float) -> None:
        self._timeline.scrub()
        self.orbit.steer(self.app.inputs, dt)
        if self.thinking and not self.app.inputs.held(LEFT):
            deadline = time.perf_counter() + dt * WORK_SHARE
            if all(time.perf_counter() < deadline for _ in self.thinking):
                self.thinking = None
                self.app.refresh()

    def drag(self, right: float, down: float) -> None:
        self.orbit.drag(right, down)

    def click(self, pixel: Pixel) -> None:
        if (case := self.case) and (unit := self.field.unit_at(pixel, (each["unit"] for each in case.watchers))):
            self._choose(unit)

    def close(self) -> None:
        self.replayer.seek(self.replayer.cursor)

    def _opens(self, key: str, label: str, case: Moment | None, lack: str) -> Binding:
        return Binding(key, label, partial(self._open, case)) if case else Binding(key, label, why_not=lack)

    def _open(self, moment: Moment) -> None:
        if isinstance(moment, OpportunityAttack):
            self.replayer.seek(moment.start)
            self.opportunity, units = moment, self.replayer.shown.units
            self._frame(units[moment.mover].position, moment.holder)
        else:
            self.replayer.seek(moment.start + 1)
            self._moved()
            self._choose(self.chosen)
        self._shots_at = self.app.ticks + FRAMING_TICKS

    def _step(self, step: int) -> None:
        self.replayer.seek(self.replayer.history.beat_from(self.replayer.cursor, step))
        self._moved()

    def _moved(self) -> None:
        """Take up the test that the replayer has come to, keeping to the chosen watcher if it is of interest."""
        history, cursor = self.replayer.history, self.replayer.cursor
        self._shots_at, case = None, history.case_at(cursor)
        self.opportunity = None if case else history.opportunity_at(cursor)
        if case is None or case is self._studied:
            return
        of_interest = list(case.bursts) or [watcher["unit"] for watcher in case.watchers]
        self.chosen = self.chosen if self.chosen in of_interest else of_interest[0]
        self._studied, self._evidence = case, {}
        self._hindsight = (
            Hindsight(case, self.replayer.cast, self.field.combat, self._recording)
            if self._advises_mover(case)
            else None
        )
        self.thinking = self._hindsight.work() if self._hindsight else None

    def _cycle(self, step: int) -> None:
        if case := self.case:
            self._choose(neighbour([watcher["unit"] for watcher in case.watchers], self.chosen, step))

    def _pick(self, unit: str) -> None:
        self._choose(unit)
        self.app.count_as("tab")

    def _choose(self, unit: str) -> None:
        assert self.case is not None
        self.chosen = unit
        self._frame(self.case.test["position"], unit)

    def _frame(self, mover: Sequence[float], watcher: str) -> None:
        pose = framing(self.field, mover, self.replayer.shown.units[watcher].position)
        self.orbit = Orbit(self.field, pose)
        self.field.rig.glide()

    def _label_watchers(self, case: Case) -> None:
        """Give them the signs on the field that they have on the sheet."""
        units = self.replayer.shown.units
        for watcher in case.watchers:
            if units[watcher["unit"]].alert != (alert := emblem_of(watcher)):
                units[watcher["unit"]] = replace(units[watcher["unit"]], alert=alert)
        aware = [watcher["unit"] for watcher in case.watchers if watcher["verdict"] != "unspotted"]
        self.field.tags.named = (case.mover, self.chosen, *aware[:MOST_NAMED])

    def _is_good_news(self, moment: Moment) -> bool:
        mover = self.replayer.shown.units[moment.mover]
        return self.replayer.history.side in self.replayer.cast.scenario.enemies_of(mover.side)

    def _advises_mover(self, case: Case) -> bool:
        return bool(case.shots) and self.replayer.history.side in (None, case.test["mover_side"])

    def _advised(self, case: Case) -> str:
        """The watcher that the advice is about. A mover needs advice only about those who fired."""
        return next(iter(case.bursts)) if self._advises_mover(case) and self.chosen not in case.bursts else self.chosen

    def _tips(self, case: Case) -> list[Tip]:
        unit, cast = self._advised(case), self.replayer.cast
        if self._hindsight:
            tips = self.evidence_of(case, unit).sight.sharpen(mover_tips(case, unit, cast))
            return self._hindsight.improve(tips)
        is_own = self.replayer.history.side in (None, self.replayer.shown.units[unit].side)
        return watcher_tips(case, unit, cast) if is_own else []

    def evidence_of(self, case: Case, unit: str) -> Evidence:
        if unit not in self._evidence:
            sight = WatcherSight(case, case.watcher(unit), self.replayer.shown, self.field.space, self.replayer.cast)
            self._evidence[unit] = Evidence(self.field, sight, self.app.canvas.scale)
        return self._evidence[unit]
