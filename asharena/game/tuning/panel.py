"""The tuning panel: every key of the battle's ruleset, and what to do with a change."""

import contextlib
import string
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from asharena.game.tuning import knobs
from asharena.game.tuning.knobs import Knob, Plain
from asharena.game.tuning.pending_changes import PANEL_KEY, PendingChanges, toll_words
from asharena.game.tuning.preset import export_preset, tuning_of
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.theme import CREAM, FADED, GOLD
from asharena.game.ui.hud.widgets import MIDDLE, Box, Panel, Row, Text, Widget, sheet
from asharena.game.ui.menu import Confirm, Entry, Menu, neighbour
from asharena.packs import ContentError
from asharena.packs.titles import title_of
from asharena.packs.yaml.dumping import flow
from asharena.paths import presets_folder
from sim.specs.changes import difference, leaves
from sim.specs.content import Content
from sim.specs.ruleset import Ruleset

MOST_LISTED = 8
SIDE_WIDTH = 330


def open_panel(tuning: PendingChanges) -> None:
    """In a campaign it asks first, and the answer that is offered is no."""
    match, app = tuning.match, tuning.match.app

    def go_in() -> None:
        tuning.opened = True
        app.pop(down_to=1)
        app.push(TuningPanel(tuning))

    if tuning.opened or not match.recording.warband:
        go_in()
        return
    words = "This is a designer’s tool. What you change holds for the rest of this mission, whose result still counts."
    question = Confirm(app, "Change a campaign’s rules?", words, "Tune this mission", go_in)
    question.focus = 1
    app.push(question)


class TuningPanel(Menu):
    """Changes take effect when it closes."""

    anchor = "bottom-left"
    rows = 8
    width = 520
    note_lines = 4

    def __init__(self, tuning: PendingChanges) -> None:
        match = tuning.match
        super().__init__(match.app)
        self.title = f"Tuning: {title_of(match.content.rulesets, match.scenario.ruleset)}"
        self._tuning, self._id = tuning, match.scenario.ruleset
        self._typed = ""
        self.section, self.focus = tuning.place

    def preamble(self) -> list[Widget]:
        tabs = (
            Box(
                Text(name, 15, "bold", align=MIDDLE),
                "cap",
                GOLD if name == self.section else CREAM,
                (7, 3),
                press=partial(self._turn_to, name),
            )
            for name in knobs.sections()
        )
        return [Row(*tabs, gap=4)]

    def entries(self) -> list[Entry]:
        rules, files = self._tuning.rules, self._files_rules().model_dump(mode="json")
        return [self._entry(index, knob, rules, files) for index, knob in enumerate(knobs.knobs(rules, self.section))]

    def bindings(self) -> list[Binding]:
        typing = [Binding(key, run=partial(self._type, key), also=also) for key, also in self._typable()]
        if self._typed:
            return [
                Binding("enter", "Set", self._enter),
                Binding("backspace", "Rub out", lambda: setattr(self, "_typed", self._typed[:-1])),
                Binding("escape", "Cancel", lambda: setattr(self, "_typed", "")),
                *typing,
            ]
        tuning, idle = self._tuning, None if self._tuning.last_activation() else "You have made no activation yet."
        untuned = None if self._changes() else "No key differs from the files."
        restart = Confirm(
            self.app,
            "Start again?",
            "It starts as the files now have it, with your changes to the rules. This one is autosaved.",
            "Start again",
            tuning.restart,
        )
        return [
            *(replace(each, also=()) if each.key == "arrow_down" else each for each in super().bindings()[:4]),
            Binding("tab", "Next section", self._next_section),
            Binding("backspace", "Reset key", self._reset),
            Binding("r", "Retry the last activation", partial(tuning.retry, False), why_not=idle),
            Binding("t", "Retry by hand", partial(tuning.retry, True), why_not=idle),
            Binding("x", "Export as a preset", self._export, why_not=untuned),
            Binding("n", "Start again", lambda: self.app.push(restart), why_not=tuning.why_not_restart()),
            Binding("escape", "Apply and play on", self.back, also=(PANEL_KEY, "enter")),
            *typing,
        ]

    def panels(self) -> list[Panel]:
        changes = [
            Text(f"{'.'.join(path)}: {flow(value)}", 15, width=SIDE_WIDTH, lines=2) for path, value in self._changes()
        ]
        more = (
            Text(f"and {len(changes) - MOST_LISTED} more", 14, "italic", FADED) if len(changes) > MOST_LISTED else None
        )
        nothing = Text("Nothing yet. Step a key with the arrows, or type a number.", 15, "italic", FADED, SIDE_WIDTH, 2)
        cards = [
            sheet(Text("Different from the files", 17, "bold"), *(changes[:MOST_LISTED] or [nothing]), more, gap=2)
        ]
        if comparison := self._tuning.comparison:
            tolls = (
                Text(f"{when}: {toll_words(toll)}", 15, width=SIDE_WIDTH, lines=2)
                for when, toll in zip(("Before", "After"), comparison, strict=True)
            )
            cards.append(sheet(Text("Reaction fire in the last retry", 17, "bold"), *tolls, gap=2))
        if self._tuning.exported:
            cards.append(sheet(Text(self._tuning.exported, 14, width=SIDE_WIDTH, lines=6)))
        return [*super().panels(), *(Panel("bottom-right", card, yields=True) for card in cards)]

    def close(self) -> None:
        self._tuning.place = self.section, self.focus

    def _entry(self, index: int, knob: Knob, rules: Plain, files: Plain) -> Entry:
        differs = knob.value(rules) != knob.value(files)
        note = knob.meaning + (f" Takes {knob.shape.expected}." if knob.number else "")
        note += f" The files have {knob.shown(files)}." if differs else ""
        shown = f"{self._typed}_" if self._typed and index == self.focus else knob.shown(rules) + " •" * differs
        return Entry(
            knob.label, None, shown, lambda step: self._set(knob, knob.stepped(self._tuning.rules, step)), note
        )

    def _knob(self) -> Knob:
        listed = knobs.knobs(self._tuning.rules, self.section)
        return listed[min(self.focus, len(listed) - 1)]

    def _typable(self) -> list[tuple[str, tuple[str, ...]]]:
        return [*((digit, ()) for digit in string.digits), (".", (",",)), ("-", ())] if self._knob().number else []

    def _type(self, key: str) -> None:
        self._typed = (self._typed + key)[:12]

    def _enter(self) -> None:
        knob = self._knob()
        self._set(knob, knob.typed(self._tuning.rules, self._typed))

    def _focus_on(self, index: int) -> None:
        if not self._typed:
            super()._focus_on(index)

    def _reset(self) -> None:
        knob, files = self._knob(), self._files_rules().model_dump(mode="json")
        self._set(knob, knob.set(self._tuning.rules, knob.value(files)))

    def _set(self, knob: Knob, rules: Plain | None) -> None:
        self._typed = ""
        try:
            valid = Ruleset.model_validate(rules).model_dump(mode="json")
        except ValidationError as error:
            first = error.errors()[0]
            own = str(first.get("ctx", {}).get("error", "")) if first["type"] == "value_error" else ""
            own = "At least one of these must stay on." if first["type"] == "too_short" else own
            self.app.refuse(own or f"Expected {knob.shape.expected}.")
        else:
            self._tuning.edited = True
            self._tuning.propose({"rulesets": {self._id: difference(self._tuning.rules, valid)}})

    def _next_section(self) -> None:
        self._turn_to(neighbour(knobs.sections(), self.section, -1 if self.app.inputs.held("shift") else 1))

    def _turn_to(self, section: str) -> None:
        self.section, self.focus, self._typed = section, 0, ""

    def _parent(self, content: Content) -> str:
        """A save may have been made with a ruleset that the files no longer have."""
        return self._id if self._id in content.rulesets else next(iter(content.rulesets))

    def _files_rules(self) -> Ruleset:
        return self.app.content.rulesets[self._parent(self.app.content)]

    def _changes(self) -> list[tuple[tuple[str, ...], object]]:
        return list(leaves(tuning_of(Ruleset.model_validate(self._tuning.rules), self._files_rules())))

    def _export(self) -> None:
        source, content = self.app.source, self.app.content
        if source.settings:  # the preset must hold what `--set` changed, to play the same without it
            with contextlib.suppress(ContentError):
                content = replace(source, settings=()).load().content
        pack: Path | None = next((pack for pack in reversed(source.packs) if pack.is_dir()), None)
        try:
            name, file = export_preset(
                Ruleset.model_validate(self._tuning.rules), content, self._parent(content), pack or presets_folder()
            )
        except OSError as error:
            self.app.refuse(f"The preset could not be written to {error.filename or pack}: {error.strerror}.")
            return
        options = f"--ruleset {name}" if pack else f"--ruleset {name}, and that file as --content"
        self._tuning.exported = f"Saved as {file}. Use it with {options}."
