"""The three pages of a review: why it happened, the figures behind that, and what could have been done."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from asharena.explain import reaction_words
from asharena.explain.cases import Case
from asharena.explain.lineup import Lineup
from asharena.explain.tips import Tip
from asharena.game.battle.cards import factor_lines
from asharena.game.battle.display.shown_state import Alert
from asharena.game.battle.display.tags import alert_icon
from asharena.game.battle.review.opportunity_attack import OpportunityAttack
from asharena.game.ui.hud.keybar import key_cap
from asharena.game.ui.hud.theme import BLOOD, CREAM, FADED, FLAME, GOLD, INK, MOSS, mix
from asharena.game.ui.hud.widgets import END, MIDDLE, SPRING, START, Box, Column, Gap, Row, Rule, Text, Widget, sheet
from sim.events.fighting import ShotEvent
from sim.events.seeing import ExposureReport

WIDTH = 436
NAME_WIDTH = 84
TITLES = ("Why", "Figures", "Advice")
MOST_ROWS = 6
TIPS_AT_FIRST_GLANCE = 2
EMBLEMS: dict[str, Alert] = {"fired": "firing", "unspotted": "unaware", "reloading": "reloading"}
EMBLEMS |= dict.fromkeys(("queued", "aiming", "count"), "aiming")
COLUMNS = (("Queue", 90), ("Role", 78), ("In view", 48), ("Looks", 42), ("Rating", 166))
QUEUE_RULE = (
    "Those under orders go first, then the engaged, then the free; among equals, the lowest rating. "
    "Rating = reload time that other rounds do not fill + gap to the next round + gap ÷ {pace:g}."
)


def emblem_of(watcher: ExposureReport) -> Alert:
    """Only those who fired bear the sign of firing."""
    emblem = EMBLEMS.get(watcher["verdict"], "spotted")
    return "spotted" if emblem == "aiming" and watcher["weapon"] is None else emblem


@dataclass(frozen=True)
class Pages:
    case: Case
    cast: Lineup
    chosen: str
    advised: str  # the watcher that the tips are about
    tips: Sequence[Tip]
    choose: Callable[[str], object]
    is_good_news: bool = False  # the shots are the viewer's own

    def sheet(self, page: int, room: float, scale: float) -> Widget:
        """A page, with as many watchers and tips as fit into `room` points of height."""
        make = (self._why, self._figures, self._advice)[page]
        for rows in range(MOST_ROWS, 0, -1):
            made = sheet(*self._head(page), *make(rows), gap=4)
            if made.size(scale)[1] <= room:
                break
        return made

    def _head(self, page: int) -> list[Widget | None]:
        tabs = (_tab(title, str(index + 1), index == page) for index, title in enumerate(TITLES))
        outcome = reaction_words.case_words(self.case, self.cast)
        return [
            Text(reaction_words.headline(self.case, self.cast), 24, "bold", width=WIDTH),
            Text(outcome, 16, colour=MOSS if self.is_good_news else BLOOD, width=WIDTH, lines=3) if outcome else None,
            Row(*tabs),
        ]

    def _why(self, rows: int) -> list[Widget | None]:
        shown = self._window(rows)
        fired = [self._reason(watcher) for watcher in shown if watcher["verdict"] == "fired"]
        held = [self._reason(watcher) for watcher in shown if watcher["verdict"] != "fired"]
        shooters = list(self.case.bursts)
        parts: list[Widget | None] = []
        if fired:
            parts += [_heading(f"Why {self.cast.name(shooters[0]) if len(shooters) == 1 else 'these'}?"), *fired]
        if held:
            parts += [_heading("Why not the others?" if shooters else "Why not?"), *held]
        elif len(shooters) == len(self.case.watchers):
            parts += [_heading("Why not the others?"), _note("You knew of nobody else who could have fired.")]
        parts.append(self._more(shown))
        tips = self.tips[: TIPS_AT_FIRST_GLANCE if rows > 2 else 1]
        return [*parts, _heading("What could I have done?"), *map(_tip, tips)] if tips else parts

    def _figures(self, rows: int) -> list[Widget | None]:
        shown = self._window(rows)
        heads = Row(Gap(6), *(Text(title, 13, "italic", FADED, width) for title, width in COLUMNS), gap=0)
        return [
            Column(heads, *map(self._numbers, shown), gap=2),
            self._more(shown),
            _note(QUEUE_RULE.format(pace=self.cast.ruleset.reaction.rating_pace), 13),
            Rule(),
            *self._odds(),
        ]

    def _advice(self, rows: int) -> list[Widget | None]:
        tips = self.tips[: rows + 2]
        title = _heading(f"What could I have done about {self.cast.name(self.advised)}?")
        return [title, *map(_tip, tips)] if tips else [title, _note("There is nothing to advise here.")]

    def _window(self, rows: int) -> list[ExposureReport]:
        """The watchers on the same page of the list as the chosen one."""
        watchers = self.case.watchers
        first = watchers.index(self.case.watcher(self.chosen)) // rows * rows
        return watchers[first : first + rows]

    def _more(self, shown: list[ExposureReport]) -> Widget | None:
        watchers = self.case.watchers
        if len(shown) == len(watchers):
            return None
        following = watchers[(watchers.index(shown[-1]) + 1) % len(watchers)]["unit"]
        words = Text(f"Show the other {len(watchers) - len(shown)}", 13, "italic", FADED, align=MIDDLE)
        return Box(words, None, pad=(0, 0), press=partial(self.choose, following))

    def _row(self, watcher: ExposureReport, content: Widget) -> Widget:
        tint = mix(CREAM, FLAME, 0.14) if watcher["verdict"] == "fired" else CREAM
        tint = mix(tint, GOLD, 0.55) if watcher["unit"] == self.chosen else tint
        return Box(content, "card", tint, (6, 3), press=partial(self.choose, watcher["unit"]))

    def _reason(self, watcher: ExposureReport) -> Widget:
        icon = alert_icon(emblem_of(watcher), 20)
        name = Text(self.cast.name(watcher["unit"]), 15, "bold", width=NAME_WIDTH)
        words = Text(
            reaction_words.verdict_words(self.case, watcher, self.cast), 15, width=WIDTH - NAME_WIDTH - 42, lines=3
        )
        return self._row(watcher, Row(icon, name, words, gap=5))

    def _numbers(self, watcher: ExposureReport) -> Widget:
        queue, unit = self.case.test["queue"], watcher["unit"]
        measured = watcher["verdict"] not in ("unspotted", "aiming")
        cells = (
            f"{queue.index(unit) + 1}. {self.cast.name(unit)}" if unit in queue else self.cast.name(unit),
            reaction_words.ROLES[watcher["role"]],
            f"{watcher['exposure']:.0%}" if measured else "–",
            f"{watcher['count']} / {watcher['needed']}",
            str(reaction_words.rating_of(self.case, watcher, self.cast)) if watcher["weapon"] else "–",
        )
        colour = INK if unit in queue else FADED
        texts = (Text(cell, 14, colour=colour, width=width) for cell, (_, width) in zip(cells, COLUMNS, strict=True))
        return self._row(watcher, Row(*texts, gap=0))

    def _odds(self) -> list[Widget]:
        watcher, name = self.case.watcher(self.chosen), self.cast.name(self.chosen)
        if self.chosen not in self.case.bursts:
            odds = f" A shot would have had a {watcher['chance']:.0%} chance." if watcher["chance"] else ""
            return [
                _heading(f"{name} did not fire"),
                _note(reaction_words.verdict_words(self.case, watcher, self.cast) + odds),
            ]
        shot = self.case.bursts[self.chosen][0]
        distance = reaction_words.steps(watcher["distance"])
        weapon = f"{name}’s {self.cast.weapon_name(self.chosen, shot['weapon'])}, at {distance}"
        return [_heading(weapon), _chance(shot, self.cast)]


def opportunity_sheet(opportunity: OpportunityAttack, cast: Lineup, is_good_news: bool) -> Widget:
    """The one page of an opportunity attack. Only the mover's side is advised."""
    shot, holder, mover = opportunity.shots[0], cast.name(opportunity.holder), cast.name(opportunity.mover)
    why = (
        f"{mover} moved out of the reach of {holder}’s {cast.weapon_name(opportunity.holder, 'melee')}."
        " That draws a blow at once, without any exposure test. A hit ends the move."
    )
    tips = [
        Tip("Go round", "Keep outside the dashed ring, or pass behind before being spotted."),
        Tip("Stand and fight", f"Attack {holder}, or finish the move within reach."),
    ]
    if shot["modifiers"].get("opportunity", 1) > 1:
        tips.append(Tip("Turn", "A long straight run inside the ring makes the blow surer and harder."))
    return sheet(
        Text(f"A parting blow from {holder}", 24, "bold", width=WIDTH),
        Text(
            reaction_words.outcome_words(opportunity.shots, cast),
            16,
            "plain",
            MOSS if is_good_news else BLOOD,
            WIDTH,
            3,
        ),
        _heading("Why?"),
        Text(why, 15, width=WIDTH, lines=4),
        Rule(),
        _chance(shot, cast),
        *(() if is_good_news else (Rule(), _heading("What could I have done?"), *map(_tip, tips))),
        gap=4,
    )


def _chance(shot: ShotEvent, cast: Lineup) -> Widget:
    capped = " (the most that is allowed)" if shot["chance"] >= cast.ruleset.fire.max_chance else ""
    total = _line(f"Chance to hit{capped}", Text(f"= {shot['chance']:.0%}", 17, "bold", align=END))
    return Column(*factor_lines(shot["modifiers"], WIDTH), total, gap=0)


def _tab(title: str, key: str, is_open: bool) -> Widget:
    label = Row(SPRING, key_cap(key), Text(title, 16, "bold"), SPRING)
    return Box(label, "card", GOLD if is_open else CREAM, (4, 2), (WIDTH / 3 - 4, 0), key=key)


def _heading(words: str) -> Widget:
    return Text(words, 17, "bold", width=WIDTH)


def _note(words: str, points: float = 15) -> Widget:
    return Text(words, points, "italic", FADED, WIDTH, 3)


def _line(label: str, value: Widget) -> Widget:
    return Row(Text(label, 15, width=WIDTH - 90), SPRING, value)


def _tip(tip: Tip) -> Widget:
    title = Text(tip.title, 15, "bold", MOSS, NAME_WIDTH + 31, 2)
    return Row(title, Text(tip.words, 15, width=WIDTH - NAME_WIDTH - 36, lines=4), gap=5, align=START)
