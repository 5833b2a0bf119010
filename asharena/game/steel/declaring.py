"""The decision panel: an exchange has stopped to ask the player."""

from collections.abc import Callable
from functools import partial

from asharena.explain.steel_words import EXTRAS, aim_words, blow_words, cost_words, dice_words, manoeuvre_words, named
from asharena.game.battle.display.closeups import side_view, sides_of
from asharena.game.battle.match import Match
from asharena.game.battle.review.live import review_keys
from asharena.game.battle.screens.base import Deciding
from asharena.game.scene.sketch import Sketch
from asharena.game.steel import exchange_log, zone_picker
from asharena.game.steel.draft import Draft
from asharena.game.steel.odds import figures, premise_of
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import LEFT
from asharena.game.ui.hud.theme import BLOOD, CREAM, FADED, GOLD, INK, SHADE, SKY
from asharena.game.ui.hud.widgets import END, MIDDLE, SPRING, START, Box, Column, Panel, Row, Rule, Text, Widget, sheet
from asharena.game.ui.menu import neighbour
from sim.combat.steel.options import Option
from sim.combat_models.steel.view import fighter_view

LIST_WIDTH, DETAIL_WIDTH, WHOLE_WIDTH = exchange_log.WIDTH, 340, 526
ROWS = 11
RED_AGAINST_RED = "Red against red: they strike too, and may land first."
DIE_USES = (  # along the slider: its sign, its colour, and its tooltip
    ("×", SHADE, "Paid for this choice, and not rolled."),
    ("•", GOLD, ""),
    ("+", SKY, "An extra die, spent as the line below says."),
    ("", CREAM, "Kept for later."),
)
QUESTIONS = {
    "terrain": "Keep your footing",
    "slip": "Outnumbered",
    "stance": "Take a stance",
    "recovery": "Recover?",
    "colour": "Choose in secret",
    "attack": "Attack",
    "defence": "Defend",
    "feint": "Feint?",
    "buy": "They will land first",
    "seize": "Take the initiative?",
    "again": "A second exchange?",
}
# What an answer that is no manoeuvre is called, and what it does. The numbers are the ruleset's.
WORDS = {
    ("terrain", "roll"): ("Watch your step", "Fail, and half your pool is gone. Botch, and you fall with nothing."),
    ("slip", "none"): ("Face them all", "Each of their blows will need a defence of its own."),
    ("slip", "slip"): ("Face only {foe}", "Pass, and the others cannot reach you in this exchange."),
    ("stance", "offensive"): (
        "Offensive",
        "{stance_dice} bonus dice to attack, but defending costs {stance_cost} more.",
    ),
    ("stance", "neutral"): ("Neutral", "No bonus and no cost, and it gives nothing away."),
    ("stance", "defensive"): (
        "Defensive",
        "{stance_dice} bonus dice to defend, but attacking costs {stance_cost} more.",
    ),
    ("recovery", "none"): ("Fight as you are", "Leave it for later."),
    ("colour", "red"): (
        "Red: attack",
        "You take the initiative. If they choose red too, both strike and neither defends.",
    ),
    ("colour", "white"): ("White: defend", "Wait for their blow. If they choose white too, the exchange passes."),
    ("attack", "none"): ("Do not attack", "Keep your dice, and hand the initiative over."),
    ("defence", "none"): ("No defence", "Keep your dice, and trust to armour and luck."),
    ("feint", "none"): ("Let it stand", "Strike as you declared."),
    ("buy", "yes"): (
        "Buy the initiative",
        "Roll Willpower against their Wit. Win, and your blow lands first after all.",
    ),
    ("buy", "no"): ("Strike second", "Keep your dice."),
    ("seize", "yes"): ("Pay for it", "You attack in the next exchange."),
    ("seize", "no"): ("Leave it", "Keep your dice. They attack again."),
    ("again", "yes"): ("Press on", "Fight on with the dice that are left. No more come until the next phase."),
    ("again", "no"): ("Hold off", "Keep your dice, and the initiative if you have it."),
}


class Declaration(Deciding):
    lesson_screen = "exchange"
    shows_combat_log = True

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        match.hurrying = False
        self._draft: Draft | None = None
        self._first = 0

    @property
    def draft(self) -> Draft | None:
        """None while the screen catches up."""
        prompt = None if self.match.playback.busy else self.match.view.prompt
        if prompt is None or self._draft is None or self._draft.prompt is not prompt:
            self._draft = Draft(prompt) if prompt else None
        return self._draft

    def bindings(self) -> list[Binding]:
        others, draft = [*review_keys(self.match), *self.match.menu_bindings()], self.draft
        if draft is None:
            return others
        option, answer = draft.option, draft.answer
        zones = zone_picker.from_the_top(self.match.content, option.aims)
        many = "Choice" if len(draft.listed) > 1 else ""
        keys = [
            Binding("arrow_up", many, lambda: draft.choose(neighbour(draft.listed, option, -1)), ("w", "wheel_up")),
            Binding("arrow_down", many, lambda: draft.choose(neighbour(draft.listed, option, 1)), ("s", "wheel_down")),
        ]
        if option.most > option.least:
            keys += [
                Binding("arrow_left", "Dice rolled", partial(draft.set_dice, answer.dice - 1), ("a",)),
                Binding("arrow_right", "Dice rolled", partial(draft.set_dice, answer.dice + 1), ("d",)),
            ]
        if len(zones) > 1:
            steps = zip("qe", (-1, 1), strict=True)
            keys += [
                Binding(key, "Zone", partial(draft.set_aim, neighbour(zones, answer.aim or "", step)))
                for key, step in steps
            ]
        if option.extra:
            keys += [Binding(key, "Extra dice", partial(draft.step_extra, step)) for key, step in ((",", -1), (".", 1))]
        if answer.second:
            keys.append(Binding("v", "Second blow", draft.step_second))
        if len(draft.targets) > 1:
            keys.append(Binding("tab", "Foe", partial(draft.face, neighbour(draft.targets, draft.target or "", 1))))
        if draft.can_buy:
            keys.append(Binding("b", "Buy initiative", draft.toggle_buying, on=draft.buying))
        confirm = Binding("enter", "Declare", lambda: self.match.send(draft.answer.command), ("space",), lit=True)
        return [*keys, Binding("r", "Own choice", draft.take_advice), confirm, *others]

    def panels(self) -> list[Panel]:
        draft = self.draft
        return [Panel("bottom-left", self._choices(draft)), Panel("bottom", self._detail(draft))] if draft else []

    def sketches(self) -> list[Sketch]:
        return []

    def pose(self) -> Pose | None:
        shown = self.match.shown
        if not (exchange := shown.exchange_start):
            return self.field.rig.pose
        return side_view(self.field, *sides_of(shown, exchange, self.match.viewer))

    def _words(self, kind: str, option: Option) -> tuple[str, str]:
        """Its name, and what it does."""
        if (kind, option.choice) not in WORDS:
            name = manoeuvre_words(self.match.cast, option.choice, option.form)
            return name, self.match.content.manoeuvres[option.choice].description
        facts = {**dict(self.match.view.ruleset.steel), "foe": option.target and self.match.name(option.target)}
        name, meaning = (text.format(**facts) for text in WORDS[kind, option.choice])
        return name, meaning

    def _choices(self, draft: Draft) -> Widget:
        listed, prompt = draft.listed, draft.prompt
        place = listed.index(draft.option)
        self._first = max(min(self._first, place, len(listed) - ROWS), place - ROWS + 1, 0)
        foe = f" {self.match.name(draft.target)}" if len(draft.targets) > 1 and draft.target else ""
        title = Text(
            f"{self.match.name(prompt.unit)}: {QUESTIONS[prompt.kind].lower()}{foe}", 18, "bold", width=LIST_WIDTH
        )
        words = "cost" * any(each.cost for each in listed), "needs" * any(each.target_number for each in listed)
        heads = Row(SPRING, *(Text(word, 13, "italic", FADED, 36, align=END) for word in words), Row(), gap=3)
        rows = [self._choice(draft, option) for option in listed[self._first : self._first + ROWS]]
        if len(listed) > ROWS:
            onward = listed[self._first + ROWS if self._first + ROWS < len(listed) else 0]
            more = Text(f"{len(listed)} choices: show others", 14, "italic", FADED, align=MIDDLE)
            rows.append(Box(more, None, pad=(0, 1), press=partial(self._turn_page, draft, onward)))
        parts = (
            title,
            self._threat(draft),
            self._buying_box(draft),
            heads if any(words) else None,
            Column(*rows, gap=2),
        )
        return sheet(*parts, gap=3, pad=(15, 10))

    def _threat(self, draft: Draft) -> Widget | None:
        """The blow that a defence must meet."""
        taken = draft.prompt.odds(draft.answer).taken if draft.prompt.kind == "defence" else None
        if taken is None:
            return None
        blow, cast = taken.blow, self.match.cast
        words = f"Against {blow_words(cast, blow.manoeuvre, blow.form, blow.aim)}, {dice_words(blow.dice + blow.bonus)}"
        return Text(words, 15, "bold", BLOOD, LIST_WIDTH, 2)

    def _turn_page(self, draft: Draft, option: Option) -> None:
        self._first = draft.listed.index(option)
        draft.choose(option)

    def _buying_box(self, draft: Draft) -> Widget | None:
        if not draft.can_buy:
            return None
        price = next(option.paid("initiative") for option in draft.prompt.options if option.buy)
        mark = Box(
            Text("×" * draft.buying, 14, "bold", align=MIDDLE), "cap", GOLD if draft.buying else CREAM, (0, 0), (18, 18)
        )
        tip = (
            "Attack in place of a defence, and roll Willpower against their Wit to land first. Neither of you defends."
        )
        return Box(Row(mark, Text(f"Buy the initiative for {price}", 15)), None, pad=(0, 1), key="b", tip=tip)

    def _choice(self, draft: Draft, option: Option) -> Widget:
        name = self._words(draft.prompt.kind, option)[0]
        face = "bold" if option == draft.advice.option else "plain"
        is_rolled = option.target_number and not self._stops_short(option)
        numbers = (str(option.cost or ""), f"{option.target_number}+" if is_rolled else "")
        cells = (
            Text(number, 14, colour=FADED, width=width, align=END)
            for number, width in zip(numbers, (22, 34), strict=True)
        )
        words = Row(Text(name, 15, face, width=LIST_WIDTH - 78), *cells, gap=4)  # type: ignore[arg-type]
        return Box(
            words,
            "card",
            GOLD if option == draft.option else CREAM,
            (6, 1),
            (0, 23),
            press=partial(draft.choose, option),
        )

    def _stops_short(self, option: Option) -> bool:
        """Then the target number is the foe's."""
        manoeuvre = self.match.content.manoeuvres.get(option.choice)
        return manoeuvre is not None and manoeuvre.effect == "stop_short"

    def _detail(self, draft: Draft) -> Widget:
        prompt, answer, option, cast = draft.prompt, draft.answer, draft.option, self.match.cast
        (name, meaning), odds = self._words(prompt.kind, option), prompt.odds(answer)
        width, defending = DETAIL_WIDTH if answer.aim else WHOLE_WIDTH, prompt.kind == "defence"
        premise = RED_AGAINST_RED if prompt.is_trade(option) and not odds.taken else premise_of(odds, defending, cast)
        small = " ".join(filter(None, (self._paying(draft), premise)))
        column = Column(
            self._slider(draft, width) if option.most or option.extra or option.cost else None,
            self._extra(draft, width),
            figures(odds, defending, width),
            Text(small, 14, "italic", FADED, width, 2) if small else None,
            gap=3,
        )
        picker, foe = None, fighter_view(self.match.view.board, option.target or prompt.unit)
        if answer.aim and foe:
            picker = zone_picker.picker(
                self.match.content, option.aims, answer.aim, foe.build.armour, partial(self._aim, draft)
            )
        confirm = Box(Text("Declare", 17, "bold", align=MIDDLE), "card", GOLD, (14, 2), key="enter")
        head = Row(Text(name, 19, "bold", width=WHOLE_WIDTH - 110), SPRING, confirm)
        below = (Rule(), Row(picker, column, gap=8, align=START)) if column.children else ()
        return sheet(head, Text(meaning, 15, width=WHOLE_WIDTH, lines=2), *below, gap=2, pad=(15, 10))

    def _aim(self, draft: Draft, zone: str) -> None:
        draft.set_aim(zone)
        self.app.count_as("e")

    def _set_dice(self, draft: Draft, dice: int) -> None:
        key = "arrow_left" if dice < draft.answer.dice else "arrow_right"
        draft.set_dice(dice)
        self.app.count_as(key)

    def _paying(self, draft: Draft) -> str:
        return f"Pays {cost_words(dict(draft.option.costs))}." if draft.option.costs else ""

    def _slider(self, draft: Draft, width: float) -> Widget:
        """The pool, die by die: paid, rolled, extra and kept. Click or drag along it."""
        answer, option, pool = draft.answer, draft.option, draft.prompt.pool
        paid = option.cost + (answer.second.cost if answer.second else 0)
        spent, size = answer.price(draft.prompt.steel), min(24, width // max(pool, 1) - 2)

        def die(place: int) -> Widget:
            use = sum(place > last for last in (paid, paid + answer.dice, spent))
            sign, tint, tip = DIE_USES[use]
            press: Callable[[], None] = partial(self._set_dice, draft, place - paid)
            face = Text(sign, 15, "bold", align=MIDDLE)
            return Box(face, "cap", tint, (0, 0), (size, 22), press=press, hover=partial(self._slide, press), tip=tip)

        bonus = f", plus {option.bonus} free" if option.bonus > 0 else f", less {-option.bonus}" * bool(option.bonus)
        rolls = f"Roll {dice_words(answer.dice)}{bonus}" if option.most else f"Pay {dice_words(spent)}"
        label = Row(
            Text(rolls, 15, "bold"), SPRING, Text(f"{pool - spent} left", 15, colour=INK if pool > spent else FADED)
        )
        return Column(label, Row(*map(die, range(1, pool + 1)), gap=2), gap=1)

    def _slide(self, press: Callable[[], None]) -> None:
        if self.app.inputs.held(LEFT):
            press()
            self.app.refresh()

    def _extra(self, draft: Draft, width: float) -> Widget | None:
        answer, use = draft.answer, draft.option.extra
        if use is None:
            return None
        less, more = (
            Box(Text(sign, 15, "bold", align=MIDDLE), "cap", CREAM, (0, 0), (22, 19), key=key)
            for sign, key in ("‹,", "›.")
        )
        row = Row(less, Text(str(answer.extra), 15, "bold", width=20, align=MIDDLE), more, Text(EXTRAS[use], 14), gap=3)
        if not (second := answer.second):
            return row
        form = named(self.match.content.manoeuvres, second.form or "")
        words = (
            f"{form} on {self.match.name(second.target or '')} {aim_words(self.match.cast, answer.second_aim or '')}"
        )
        return Column(row, Box(Text(words, 13, width=width - 12), "card", CREAM, (6, 0), key="v"), gap=2)
