"""The command view: the map from above, between activations."""

from dataclasses import replace
from functools import partial

from asharena.game.battle import cards
from asharena.game.battle.armour_card import armour_lines
from asharena.game.battle.casualties import downed_panels
from asharena.game.battle.display.shown_state import ShownUnit
from asharena.game.battle.ground_marks import tactical_marks
from asharena.game.battle.match import Match
from asharena.game.battle.review.live import review_keys
from asharena.game.battle.screens.base import Deciding, hint
from asharena.game.battle.storey_keys import storey_keys
from asharena.game.scene.sketch import Sketch
from asharena.game.schemes.blitz.command_menus import Orders, Priorities, Reserves
from asharena.game.schemes.blitz.phase_card import phase_card, points
from asharena.game.schemes.blitz.recap import recap_panels
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import Pixel
from asharena.game.ui.hud.keybar import key_cap
from asharena.game.ui.hud.theme import CREAM, FADED, GOLD, GREYED, INK, PAPER, health_colour
from asharena.game.ui.hud.widgets import END, MIDDLE, SPRING, Box, Column, Gauge, Panel, Row, Rule, Text, Widget, sheet
from asharena.game.ui.menu import Confirm, neighbour
from asharena.packs.titles import title_of
from sim.commands import Activate, EndPhase, HoldFire
from sim.schemes.blitz.view import command_points

MOST_CARDS = 8
MOST_ENEMIES = 6
TIPS = {
    "Activate": "Spend a command point to move and act with this soldier.",
    "Hold fire": "This soldier will not fire during other sides’ phases.",
    "Orders": "Spend command points on help for the whole side, or for one soldier.",
    "Reserves": "Bring a waiting soldier on at a camp that you or an ally hold.",
    "Priorities": "Choose which enemies your soldiers fire on first during other sides’ phases.",
    "End phase": "Hand over to the next side.",
}


class CommandView(Deciding):
    lesson_screen = "command"

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        squad = self._squad()
        fresh = [unit for unit in squad if not match.view.units[unit].activations]
        self.selected = match.last_mover if match.last_mover in squad else next(iter(fresh or squad), None)
        self.hovered: str | None = None
        if self.selected:
            self._select(self.selected)

    def bindings(self) -> list[Binding]:
        match, view = self.match, self.match.view
        bindings = [Binding("tab", "Next soldier", self._next)]
        if self.selected:
            holding = view.units[self.selected].hold_fire
            bindings += [
                self.sends("enter", "Activate", Activate(unit=self.selected)),
                self.sends("h", "Hold fire", HoldFire(unit=self.selected, hold=not holding), on=holding),
            ]
        if match.scenario.sides[match.viewer].orders:
            bindings.append(Binding("o", "Orders", self.opener(Orders)))
        if any(unit.presence == "reserve" and unit.side == view.side for unit in view.units.values()):
            bindings.append(Binding("r", "Reserves", self.opener(Reserves)))
        bindings += [
            *match.combat.unit_bindings(self.selected),
            Binding("t", "Priorities", self.opener(Priorities)),
            Binding("x", "End phase", self._end_phase, lit=not command_points(view)),
            *match.overhead.bindings(),
            *storey_keys(self.app, self.field),
            self.arcs_binding(),
            *review_keys(match),
            *self.match.menu_bindings(),
            *(Binding(str(number), run=partial(self._pick, unit)) for unit, number in self.field.tags.numbers.items()),
        ]
        return [replace(binding, tip=TIPS.get(binding.label, "")) for binding in bindings]

    def panels(self) -> list[Panel]:
        match, squad = self.match, self._squad()
        self.selected = self.selected if self.selected in squad else next(iter(squad), None)
        self.field.tags.named = (self.selected or "", self.hovered or "")
        first = squad.index(self.selected) // MOST_CARDS * MOST_CARDS if self.selected else 0
        rows = [self._card(unit) for unit in squad[first : first + MOST_CARDS]]
        if len(squad) > MOST_CARDS:
            page = partial(self._select, squad[first + MOST_CARDS if first + MOST_CARDS < len(squad) else 0])
            rows.append(Box(Text(f"{len(squad)} soldiers: show more", 14, "italic", align=MIDDLE), press=page))
        panels = [
            Panel("top-left", phase_card(match)),
            Panel("top-left", Column(*rows, gap=4)),
            Panel("top-right", cards.objective_card(match)),
            *downed_panels(match),
            *recap_panels(match),
        ]
        if enemies := self._enemies():
            panels.append(Panel("top-right", enemies, yields=True))
        if shown := self.hovered or self.selected:
            panels.append(Panel("bottom-right", self._details(shown)))
        if not command_points(match.view):
            panels.append(hint("No command points are left. End the phase."))
        elif match.shown.phase <= len(match.scenario.sides):
            panels.append(hint("Choose a soldier, and spend a command point to move and act with them."))
        return panels

    def sketches(self) -> list[Sketch]:
        marks = tactical_marks(self.match, whole_arcs=(self.hovered,), own_arcs=True)
        return [*marks, self.field.halo(self.selected, radius=64)] if self.selected else marks

    def pose(self) -> Pose:
        return self.match.overhead.pose()

    def frame(self, dt: float) -> None:
        self.match.overhead.pan(self.app.inputs, dt)

    def drag(self, right: float, down: float) -> None:
        self.match.overhead.drag(right, down)

    def hover(self, pixel: Pixel | None) -> None:
        shown = [name for name, unit in self.match.view.units.items() if unit.presence in ("field", "remembered")]
        self._point_out(self.field.unit_at(pixel, shown) if pixel else None)
        self.match.overhead.interest = self.field.rig.ground_at(pixel) if pixel else None

    def _point_out(self, unit: str | None) -> None:
        if unit != self.hovered:
            self.hovered = unit
            self.app.refresh()

    def click(self, pixel: Pixel) -> None:
        if unit := self.field.unit_at(pixel, self._squad()):
            self._pick(unit)

    def close(self) -> None:
        self.field.tags.named = ()

    def _squad(self) -> list[str]:
        return [figure.id for figure in self.match.shown.standing() if figure.side == self.match.viewer]

    def _next(self) -> None:
        if self.selected:
            self._select(neighbour(self._squad(), self.selected, -1 if self.app.inputs.held("shift") else 1))

    def _pick(self, unit: str) -> None:
        """The first pick selects a soldier, and the second activates it."""
        if unit == self.selected:
            self.app.press("enter")
        elif unit in self._squad():
            self._select(unit)

    def _select(self, unit: str) -> None:
        self.selected, self.hovered = unit, None
        self.match.overhead.bring_into_view(self.field.feet(unit)[:2])
        self.field.cutaway.show_storey_of(self.field.feet(unit))

    def _end_phase(self) -> None:
        match, left = self.match, command_points(self.match.view)
        end = partial(match.send, EndPhase())
        if not left:
            end()
            return
        kept = min(left, match.view.ruleset.turn.carry_over)
        fate = f"{kept} will be kept for your next phase." if kept else "Unspent points are lost."
        words = f"You still have {points(left)}. {fate}"
        self.app.push(Confirm(self.app, "End the phase?", words, "End the phase", end))

    def _card(self, name: str) -> Widget:
        figure, unit = self.match.shown.units[name], self.match.view.units[name]
        share, number = figure.health / figure.max_health, self.field.tags.numbers.get(name)
        state = f"moved {unit.activations}×" if unit.activations else "holding fire" if unit.hold_fire else ""
        if unit.activation_cost != 1:
            state = f"{unit.activation_cost} CP" + (f" · {unit.activations}×" if unit.activations else "")
        kind = Text(title_of(self.match.content.classes, figure.class_id), 14, "italic", FADED, 92, align=END)
        words = Column(
            Row(Text(figure.name, 16, "bold", width=110), SPRING, kind, gap=0),
            Row(Gauge(110, health_colour(share), share, 7), SPRING, Text(state, 13, colour=FADED), gap=0),
            gap=0,
        )
        row = Row(cards.face(self.match, name, 38, unit.activations > 0), words, key_cap(str(number or "·")), gap=5)
        tint = GOLD if name == self.selected else PAPER
        return Box(row, "card", tint, (4, 3), (cards.WIDTH + 30, 0), press=partial(self._pick, name))

    def _enemies(self) -> Widget | None:
        match = self.match
        known = [
            figure
            for presence in ("field", "remembered")
            for figure in match.shown.units.values()
            if not match.is_friend(figure.id) and figure.presence == presence
        ]
        rows = [self._enemy_line(figure) for figure in known[:MOST_ENEMIES]]
        title = Text("Enemies" if len(known) == len(rows) else f"Enemies ({len(known)} known)", 16, "bold")
        return sheet(title, *rows, gap=0) if rows else None

    def _enemy_line(self, figure: ShownUnit) -> Widget:
        share, kind = figure.health / figure.max_health, title_of(self.match.content.classes, figure.class_id)
        state: Widget = Text("last seen", 13, "italic", FADED)
        if figure.presence == "field":
            state = Gauge(50, health_colour(share), share, 7)
        appearance = self.field.appearance
        sign = appearance.sign(figure.side, 13) if appearance.has_many_sides else None
        name = Row(sign, Text(figure.name, 15, width=86 - 17 * bool(sign)), gap=4)
        line = Row(name, Text(kind, 14, "italic", FADED, 94), SPRING, state, gap=0)
        show = partial(self._point_out, figure.id)
        return Box(line, None, pad=(0, 0), least=(cards.WIDTH, 0), press=show, hover=show)

    def _details(self, name: str) -> Widget:
        match, unit = self.match, self.match.view.units[name]
        parts = [
            cards.identity(match, name),
            cards.note(match.content.classes[unit.class_id].description),
            Rule(),
            *cards.kit(match, unit),
            *armour_lines(unit),
        ]
        if unit.side == match.viewer:
            parts.append(cards.fact("Movement", f"{match.view.allowance(name):.0f}"))
        if unit.turn_cost:
            parts.append(cards.fact("A quarter turn", f"{unit.turn_cost:.0f} movement"))
        if name == self.selected:
            usable = match.view.why_not(Activate(unit=name)) is None
            words = Text(
                f"Activate for {points(unit.activation_cost)}", 16, "bold", INK if usable else GREYED, align=MIDDLE
            )
            parts.append(Box(words, "card", GOLD if usable else CREAM, (4, 6), key="enter"))
        return sheet(*parts, gap=3)
