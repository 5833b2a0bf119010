"""A list of choices on a sheet, for keyboard and mouse alike. Every menu in the game is one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from asharena.game.ui.app import AppMode, BaseApp
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import RIGHT
from asharena.game.ui.hud.keybar import key_cap
from asharena.game.ui.hud.lettering import sentence
from asharena.game.ui.hud.theme import AMBER, BLOOD, CREAM, FADED, GOLD, GREYED, INK, SHADE
from asharena.game.ui.hud.widgets import (
    END,
    MIDDLE,
    SPRING,
    Anchor,
    Box,
    Column,
    Gap,
    Icon,
    Panel,
    Row,
    Text,
    Widget,
    ornament,
    sheet,
)

Option = TypeVar("Option")

MOTTO = "The world moves only while you do"
INDENT = 26


@dataclass(frozen=True)
class Entry:
    """One line. With `adjust` it is a setting, stepped by -1 or 1; `note` is shown while the line has the focus."""

    label: str
    run: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None
    note: str = ""
    why_not: str | None = None
    is_minor: bool = False  # it belongs to the entry above, and is set in from it
    is_key: bool = False  # its value is drawn as a key
    sign: Icon | None = None  # stands before a setting's label


def neighbour(options: Sequence[Option], present: Option, step: int) -> Option:
    """The option so many steps on, going round."""
    return options[(options.index(present) + step) % len(options)] if present in options else options[0]


def logo(motto: str) -> list[Widget]:
    """The game's name, with a line under it."""
    return [
        Text("Asharena", 66, "bold", align=MIDDLE),
        ornament(AMBER, 256),
        Text(motto, 18, "italic", FADED, align=MIDDLE),
    ]


class Menu(AppMode):
    title = ""
    anchor: Anchor = "centre"
    width = 380.0
    rows = 10
    note_lines = 3
    closes = True

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        self.focus = 0
        self._first = 0

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def preamble(self) -> list[Widget]:
        """What stands between the title and the entries."""
        return []

    def back(self) -> None:
        self.app.pop()

    def bindings(self) -> list[Binding]:
        entries = self.entries()
        entry = entries[min(self.focus, len(entries) - 1)]
        many = "Select" if len(entries) > 1 else ""
        bindings = [
            Binding("arrow_up", many, partial(self._move, -1), also=("w", "wheel_up")),
            Binding("arrow_down", many, partial(self._move, 1), also=("s", "tab", "wheel_down")),
        ]
        if entry.adjust:
            bindings += [
                Binding("arrow_left", "Change", partial(entry.adjust, -1), also=("a",)),
                Binding("arrow_right", "Change", partial(entry.adjust, 1), also=("d",)),
            ]
        bindings.append(
            Binding("enter", "Choose" if many else entry.label, partial(self._choose, self.focus), also=("space",))
        )
        return [*bindings, Binding("escape", "Back", self.back, also=(RIGHT,))] if self.closes else bindings

    def panels(self) -> list[Panel]:
        entries = self.entries()
        self.focus = min(self.focus, len(entries) - 1)
        rows = self.rows + (len(entries) == self.rows + 1)  # a pager would take as much room as the last entry
        self._first = max(min(self._first, self.focus, len(entries) - rows), self.focus - rows + 1, 0)
        shown = range(self._first, min(self._first + rows, len(entries)))
        title = Text(self.title, 28, "bold", width=self.width, lines=2, align=MIDDLE) if self.title else None
        tabular = any(entry.value for entry in entries)
        lines = Column(*(self._line(index, entries[index], tabular) for index in shown), gap=4)
        pager = self._pager(len(entries)) if len(entries) > rows else None
        parts = (title, *self.preamble(), lines, pager, self._note(entries))
        return [Panel(self.place(), sheet(*parts, gap=8, pad=(22, 18)))]

    def place(self) -> Anchor:
        """A menu that is opened from one at the side stays there, clear of the picture that was made to suit it."""
        first = self.app.modes[0]
        return first.anchor if self.anchor == "centre" and isinstance(first, Menu) else self.anchor

    def _line(self, index: int, entry: Entry, tabular: bool) -> Widget:
        indent = INDENT * entry.is_minor
        colour, room = (FADED if index == self.focus else GREYED) if entry.why_not else INK, self.width - 24 - indent
        words: Widget = Text(entry.label, 18, colour=colour, width=room, align=MIDDLE)
        if entry.adjust:
            value = Text(entry.value, 17, "bold", colour, room * 0.56 - 52, align=MIDDLE)
            less, more = (self._arrow(index, sign, step) for sign, step in (("‹", -1), ("›", 1)))
            label = Text(
                entry.label, 18, colour=colour, width=room * 0.44 - (entry.sign.width + 5 if entry.sign else 0)
            )
            words = Row(Row(entry.sign, label, gap=5), less, value, more, gap=0)
        elif entry.is_key:
            words = Row(Text(entry.label, 18, colour=colour, width=room * 0.7), SPRING, key_cap(entry.value), gap=0)
        elif tabular:
            value = Text(entry.value, 15, "italic", GREYED if entry.why_not else FADED, room * 0.42, align=END)
            words = Row(Text(entry.label, 18, colour=colour, width=room * 0.58), SPRING, value, gap=0)
        tint = GOLD if index == self.focus else CREAM
        press, hover = partial(self._choose, index), partial(self._focus_on, index)
        line = Box(words, "card", tint, (12, 3), (0, 31), 0.55 if entry.why_not else 1.0, press=press, hover=hover)
        return Row(Gap(indent), line, gap=0) if indent else line

    def _arrow(self, index: int, sign: str, step: int) -> Widget:
        press, hover = partial(self._choose, index, step), partial(self._focus_on, index)
        return Box(Text(sign, 19, "bold", align=MIDDLE), "cap", CREAM, (0, 0), (26, 24), press=press, hover=hover)

    def _pager(self, count: int) -> Widget:
        up, down = (
            Box(Text(sign, 11), "cap", CREAM, (14, 4), press=partial(self._page, step, count))
            for sign, step in (("▲", -1), ("▼", 1))
        )
        place = Text(f"{self._first + 1} to {self._first + self.rows} of {count}", 14, "italic", FADED)
        return Row(SPRING, up, place, down, SPRING)

    def _note(self, entries: list[Entry]) -> Widget | None:
        if not any(entry.note or entry.why_not for entry in entries):
            return None
        entry = entries[self.focus]
        words = f"{sentence(entry.why_not or '')} {entry.note}"
        text = Text(words, 15, "italic", BLOOD if entry.why_not else FADED, self.width, self.note_lines, MIDDLE)
        return Box(text if words.strip() else ornament(SHADE), None, pad=(0, 0), least=(0, 19 * self.note_lines))

    def _move(self, step: int) -> None:
        self.focus = (self.focus + step) % len(self.entries())

    def _page(self, step: int, count: int) -> None:
        self.focus = self._first = min(max(self._first + step * self.rows, 0), count - self.rows)

    def _focus_on(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self.app.sound.play("click", 0.5)
            self.app.refresh()

    def _choose(self, index: int, step: int = 1) -> None:
        entries = self.entries()
        self.focus = min(index, len(entries) - 1)
        entry = entries[self.focus]
        if entry.why_not:
            self.app.refuse(entry.why_not)
        elif entry.run:
            self.app.sound.play("choose")
            entry.run()
        elif entry.adjust:
            entry.adjust(step)


class Confirm(Menu):
    """Asks before something that cannot be undone."""

    def __init__(self, app: BaseApp, title: str, words: str, yes: str, run: Callable[[], object]) -> None:
        super().__init__(app)
        self.title = title
        self._words, self._yes = words, Entry(yes, run)

    def preamble(self) -> list[Widget]:
        return [Text(self._words, 17, width=self.width, lines=8, align=MIDDLE)]

    def entries(self) -> list[Entry]:
        return [self._yes, Entry("Go back", self.back)]
