"""Shows a lesson's present step over whatever the player is doing, and moves on when it is done."""

import re
from collections.abc import Callable
from dataclasses import replace

from asharena.game.battle import cards
from asharena.game.battle.display.area_marks import RingStyle, camp_or_zone
from asharena.game.battle.match import Match
from asharena.game.battle.review.review import Review
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Sketch, sketch
from asharena.game.tutorial.attempt import Attempt
from asharena.game.tutorial.menus import Help, RetryPrompt
from asharena.game.tutorial.progress import Progress
from asharena.game.ui.app import AppMode
from asharena.game.ui.camera.rig import Xyz
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.theme import FADED, GOLD
from asharena.game.ui.hud.widgets import SPRING, Box, Panel, Row, Text, Widget, sheet
from asharena.game.ui.menu import Menu
from asharena.game.ui.mode import Overlay
from asharena.records import RecordError
from sim.events import Event
from sim.space.places import is_in_area
from sim.specs.tutorial import KEY_IN_BRACES, Instruction

HELP_KEY = "f1"
WIDE, NARROW = 540, 400
BEACON = 96  # units high
IGNORE_KEYS_TICKS = 30  # a key pressed this soon was meant for the soldier

_PRESS = re.compile(f"Press {KEY_IN_BRACES.pattern}")  # a task that a click on its box does as well


class Coach(Overlay):
    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._match, self._app, self._steps = attempt, attempt.match, attempt.app, attempt.lesson.steps
        self._shown = ""  # the task, or the way back to it
        self._until: Progress | None = None
        self._unless: Progress | None = None
        self._failed = False
        self._match.playback.on_finish.append(self._on_event)
        self._begin(0)

    @property
    def step(self) -> Instruction | None:
        """None once the lesson is done."""
        return self._steps[self.number] if self.number < len(self._steps) else None

    def advance(self) -> None:
        self._app.sound.play("chime")
        self._app.inputs.mute()  # a soldier whose key is still held would run on, out of the next step's scene
        self._begin(self.number + 1)

    def try_again(self) -> None:
        """Take the battle back to where this step began."""
        recording = self._match.recording
        try:
            recording.rewind(min(self._checkpoint, len(recording.commands)))
        except RecordError as error:
            self._app.refuse(str(error))
            return
        self._match.apply_tuning()
        self._match.start()
        self._begin(min(self.number, len(self._steps) - 1))

    def frame(self, dt: float) -> None:
        match, step, screen = self._match, self.step, self._app.mode.lesson_screen
        if step is None:
            return
        for progress in self._watched:
            progress.look(match.shown)
        prompt = None if match.playback.busy else match.view.prompt
        question = prompt.kind if prompt else None
        is_idle = len(self._app.modes) == 1 and screen is not None
        is_another = step.who is not None and match.shown.mover not in (None, step.who)
        if self._until and self._until.met(None if is_another else screen, question) and not self._failed:
            self.advance()
        elif self._failed or (self._unless and self._unless.met(screen, question)):
            self._failed = True
            if is_idle:
                self._app.push(RetryPrompt(self._attempt, self.try_again, step.retry))
        elif self._until is None and is_idle and not match.playback.busy:
            self._app.push(ReadingPause(match, self.advance))
        elif (task := self._task(step)) != self._shown:
            self._shown = task
            self._app.refresh()

    def bindings(self, under: list[Binding]) -> list[Binding]:
        if not self._shows_card:
            return under
        named = KEY_IN_BRACES.findall(self._shown)
        keys = [replace(binding, lit=True) if binding.key in named else binding for binding in under]
        return [*keys, Binding(HELP_KEY, "Stuck?", lambda: self._app.push(Help(self._attempt, self.try_again)))]

    def pressed(self, key: str) -> None:
        if self.step and self.step.screen in ("any", self._app.mode.lesson_screen):
            for progress in self._watched:
                progress.press(key)

    def panels(self, under: list[Panel]) -> list[Panel]:
        match, step = self._match, self.step
        if step is None or not self._shows_card or not (step.say or step.task):
            return under
        unwanted = (
            None if self._attempt.lesson.enemy else cards.objective_card(match)
        )  # an exercise is not won by fighting
        kept = [panel for panel in under if panel.anchor != "top" and panel.widget != unwanted]
        anchor = self._app.mode.coach_anchor
        return [*kept, Panel(anchor, self._card(step, WIDE if anchor == "top" else NARROW))]

    def sketches(self) -> list[Sketch]:
        match, mark = self._match, self.step.mark if self.step else None
        if mark is None or isinstance(self._app.mode, Review):
            return []
        if zone := match.scenario.zones.get(mark):
            ground = match.field.space.surface_at(zone.place)[2]
            beacon = ((*zone.at, ground), (*zone.at, ground + BEACON))
            return [
                camp_or_zone(match.field.space, match.field.reach_height, zone, RingStyle(GOLD, 6, 0.45)),
                sketch(Marks.curve, beacon, GOLD, width=5, dashed=False),
                sketch(Marks.dots, beacon[1:], GOLD, size=18, shape="diamond"),
            ]
        figure = match.shown.units[mark]
        return [match.field.halo(mark, GOLD, 52)] if figure.presence == "field" else []

    @property
    def _watched(self) -> list[Progress]:
        return [progress for progress in (self._until, self._unless) if progress]

    @property
    def _shows_card(self) -> bool:
        """Menus have the screen to themselves."""
        mode = self._app.mode
        return self.step is not None and not isinstance(mode, Menu)

    def _begin(self, number: int) -> None:
        match = self._match
        self.number, self._failed = number, False
        self._checkpoint = len(match.recording.commands)
        self._phase = None if self.step and self.step.who == match.shown.mover else max(match.shown.phase, 1)
        step, own = self.step, [figure.id for figure in match.shown.units.values() if figure.side == match.viewer]
        self._until, self._unless = (
            Progress(goal, self._is_in_zone, [step.who] if step.who else own) if step and goal else None
            for goal in ((step.until, step.unless) if step else (None, None))
        )
        self._app.refresh()

    def _is_in_zone(self, zone: str, place: Xyz) -> bool:
        field = self._match.field
        return is_in_area(field.space, self._match.scenario.zones[zone], place, field.reach_height)

    def _on_event(self, event: Event) -> None:
        match, step = self._match, self.step
        if step and event["event"] == "activation" and event["unit"] == step.who and match.shown.phase == self._phase:
            # Another try need not change soldiers again. Once only, since each activation has less movement.
            self._checkpoint, self._phase = match.recording.commands_before(event["seq"]) + 1, None
        for progress in self._watched:
            progress.on_event(event)
            progress.look(self._match.shown)

    def _task(self, step: Instruction) -> str:
        if step.until is None:
            return "Press {space} to go on."
        return self._match.scheme.lesson_detour(step) or step.task

    def _card(self, step: Instruction, width: float) -> Widget:
        self._shown = self._task(step)
        has_card = [bool(each.say or each.task) for each in self._steps]
        place = Text(f"{sum(has_card[: self.number + 1])} of {sum(has_card)}", 14, "italic", FADED)
        task = Text(self._attempt.with_keys(self._shown), 17, "bold", width=width - 20, lines=5)
        return sheet(
            Row(Text(self._attempt.title, 14, "italic", FADED, width - 70), SPRING, place),
            Text(self._attempt.with_keys(step.say), 16, width=width, lines=10) if step.say else None,
            Box(task, "card", GOLD, (10, 4), key=asked[1] if (asked := _PRESS.match(self._shown)) else None),
            gap=4,
            pad=(15, 9),
        )


class ReadingPause(AppMode):
    """Holds the battle still while the player reads a step that asks for nothing."""

    def __init__(self, match: Match, then: Callable[[], None]) -> None:
        super().__init__(match.app)
        self._match, self._below, self._opened = match, match.app.mode, match.app.ticks
        self._then = then
        self.shows_combat_log = self._below.shows_combat_log

    def bindings(self) -> list[Binding]:
        return [
            Binding("space", "Go on", self._go_on, also=("enter",)),
            Binding("escape", "Menu", self._match.open_menu),
        ]

    def panels(self) -> list[Panel]:
        return self._below.panels()

    def frame(self, dt: float) -> None:
        self._below.frame(dt)

    def drag(self, right: float, down: float) -> None:
        self._below.drag(right, down)

    def accepts(self, key: str) -> bool:
        return self.app.ticks >= self._opened + IGNORE_KEYS_TICKS

    def _go_on(self) -> None:
        self.app.pop()
        self._then()
