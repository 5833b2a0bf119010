"""The skirmish set-up: field, rules, players, squads and deployment."""

import random
from functools import partial

from asharena.game.battle.cards import WIDTH, framed, heading, note, teams_row
from asharena.game.battle.display.area_marks import floor_of
from asharena.game.battle.display.closeups import portrait_pose
from asharena.game.battle.display.picking import place_at, place_from_above, place_of
from asharena.game.battle.storey_keys import storey_keys
from asharena.game.menus.backdrop import show_side
from asharena.game.menus.plan import Plan, offered
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Sketch, sketch
from asharena.game.ui.app import AppMode, BaseApp
from asharena.game.ui.camera.overhead import WALK_KEYS, Overhead, pushed
from asharena.game.ui.camera.rig import Place, Pose, offset
from asharena.game.ui.controls.bindings import Binding, held
from asharena.game.ui.controls.inputs import LEFT, RIGHT, Pixel
from asharena.game.ui.hud.theme import BLOOD, FLAME, INK, LEAF
from asharena.game.ui.hud.widgets import Column, Panel, Row, Text, Widget, sheet
from asharena.game.ui.menu import Entry, Menu, neighbour
from asharena.packs.titles import title_of
from asharena.records import HUMAN, Recording
from sim.battlefield.setup import SetupError
from sim.specs.scenario import MOST_SIDES, Area

SEEDS = 1_000_000
PRACTICE = "In practice you may rewind to any point, see everything, and play on from there."


def begin(app: BaseApp, plan: Plan) -> None:
    try:
        recording = Recording.start(plan.content(), plan.scenario_id, random.randrange(SEEDS), plan.players)
        recording.practice = plan.practice
        app.open_battle(recording)
    except SetupError as error:
        app.notify(str(error))


class SetupMenu(Menu):
    title = "Set up a battle"
    anchor = "left"
    width = 450
    note_lines = 5

    def __init__(self, app: BaseApp, plan: Plan) -> None:
        super().__init__(app)
        self.plan = plan
        self._field = show_side(app, plan)

    def back(self) -> None:
        self.app.open_title()

    def content_changed(self) -> None:
        self.app.pop(down_to=1)
        self._step_scenario(0)

    def preamble(self) -> list[Widget]:
        appearance = self._field.appearance
        return [teams_row(appearance)] if appearance.has_many_sides else []

    def entries(self) -> list[Entry]:
        content, scenario = self.app.content, self.plan.scenario
        field = title_of(content.scenarios, self.plan.scenario_id)
        rules = title_of(content.rulesets, scenario.ruleset)
        return [
            Entry("Battle", None, field, self._step_scenario, scenario.description),
            Entry("Rules", None, rules, self._step_ruleset, content.rulesets[scenario.ruleset].description),
            Entry("Mode", None, "Practice" if self.plan.practice else "In earnest", self._step_mode, PRACTICE),
            *self._side_entries(),
            Entry("Begin the battle", partial(begin, self.app, self.plan), why_not=self.plan.why_not_start()),
        ]

    def pose(self) -> Pose:
        overhead = Overhead(self.plan.layout, next(iter(self.plan.scenario.sides.values())).units[0].at)
        return overhead.beside(self.width, self.app.canvas)

    def _side_entries(self) -> list[Entry]:
        """Of more than two sides only one has its squad listed at a time, so that all fits on one page."""
        sides, chosen = self.plan.scenario.sides, self.plan.side
        if len(sides) == 2:
            return [entry for side in sides for entry in (self._player_entry(side), *self._squad_entries(side))]
        choice = Entry("Prepare", None, title_of(sides, chosen), self._step_side, "Whose squad and places to change.")
        return [*map(self._player_entry, sides), choice, *self._squad_entries(chosen)]

    def _player_entry(self, side: str) -> Entry:
        player, levels, appearance = self.plan.players[side], self.app.content.ai_levels, self._field.appearance
        about = levels[player].description if player in levels else "People take turns at this screen."
        who = "A person" if player == HUMAN else title_of(levels, player)
        step = partial(self._step_player, side)
        return Entry(appearance.side_name(side), None, who, step, about, sign=appearance.sign(side, 16))

    def _squad_entries(self, side: str) -> list[Entry]:
        app, plan, spec = self.app, self.plan, self.plan.scenario.sides[side]
        return [
            Entry(
                "Squad",
                lambda: app.push(Squad(app, plan, side)),
                f"{len(spec.units)} soldiers",
                note=", ".join(title_of(app.content.classes, unit.class_id) for unit in spec.units),
                is_minor=True,
            ),
            Entry(
                "Deployment",
                lambda: app.push(Deployment(app, plan, side, spec.deployment)) if spec.deployment else None,
                note="Choose where each soldier starts.",
                why_not=None if spec.deployment else "In this battle their places are fixed.",
                is_minor=True,
            ),
        ]

    def _step_scenario(self, step: int) -> None:
        players, practice = self.plan.players.values(), self.plan.practice
        self.plan = Plan(self.app.content, neighbour(offered(self.app.content), self.plan.scenario_id, step))
        self.plan.practice = practice
        known = (HUMAN, *self.app.content.ai_levels)
        computers = [player for player in players if player != HUMAN]  # further sides get the last one's level
        seats = zip(self.plan.scenario.sides, [*players, *computers[-1:] * MOST_SIDES], strict=False)
        self.plan.players |= {side: player for side, player in seats if player in known}
        self._field = show_side(self.app, self.plan)

    def _step_side(self, step: int) -> None:
        self.plan.side = neighbour(list(self.plan.scenario.sides), self.plan.side, step)
        show_side(self.app, self.plan)

    def _step_mode(self, step: int) -> None:
        self.plan.practice = not self.plan.practice

    def _step_ruleset(self, step: int) -> None:
        self.plan.set_ruleset(neighbour(list(self.app.content.rulesets), self.plan.scenario.ruleset, step))

    def _step_player(self, side: str, step: int) -> None:
        levels = [name for name, level in self.app.content.ai_levels.items() if level.name]
        self.plan.players[side] = neighbour([HUMAN, *levels], self.plan.players[side], step)


class Squad(Menu):
    """A class for each of a side's soldiers."""

    anchor = "left"
    width = 450
    note_lines = 4

    def __init__(self, app: BaseApp, plan: Plan, side: str) -> None:
        super().__init__(app)
        self.title = title_of(plan.scenario.sides, side)
        self._plan, self._side, self._slot = plan, side, 0
        self._field = show_side(app, plan, side)

    def entries(self) -> list[Entry]:
        classes = self.app.content.classes
        slots = [
            Entry(
                unit.name or unit.id,
                value=title_of(classes, unit.class_id),
                adjust=partial(self._step_class, slot),
                note=self._about(unit.class_id),
            )
            for slot, unit in enumerate(self._plan.scenario.sides[self._side].units)
        ]
        return [*slots, Entry("Done", self.back)]

    def pose(self) -> Pose:
        if self.focus != self._slot and self.focus < len(self._plan.scenario.sides[self._side].units):
            self._slot = self.focus
            self._field.rig.glide()
        return portrait_pose(self._field, self._plan.scenario.sides[self._side].units[self._slot].id)

    def back(self) -> None:
        show_side(self.app, self._plan)
        super().back()

    def _about(self, class_id: str) -> str:
        content = self.app.content
        kind = content.classes[class_id]
        arms = [title_of(content.weapons, weapon) for weapon in (kind.weapon, kind.sidearm, kind.thrown) if weapon]
        shields = [title_of(content.items, kind.shield)] if kind.shield else []
        return f"{kind.description} {', '.join([*arms, *shields]).capitalize() or 'Unarmed'}."

    def _step_class(self, slot: int, step: int) -> None:
        present = self._plan.scenario.sides[self._side].units[slot].class_id
        self._plan.set_class(self._side, slot, neighbour(list(self.app.content.classes), present, step))
        show_side(self.app, self._plan, self._side)


class Deployment(AppMode):
    """Moves a side's soldiers within its deployment area."""

    def __init__(self, app: BaseApp, plan: Plan, side: str, area: Area) -> None:
        super().__init__(app)
        self._plan, self._side, self._area = plan, side, area
        self._field = show_side(app, plan, side)
        self._ids = [unit.id for unit in plan.scenario.sides[side].units]
        self._overhead = Overhead(plan.layout, area.at)
        self._overhead.look_at(area.at, max(area.radius * 4.2, 900), at_once=True)
        self._field.shows_flags = False  # the camp's would hide the soldiers who stand by it
        self._select(0)

    def close(self) -> None:
        self._field.shows_flags = True
        self._field.cutaway.storey = self._field.cutaway.storeys[-1]

    def bindings(self) -> list[Binding]:
        return [
            Binding(LEFT, "Pick a soldier, then a spot"),
            Binding("tab", "Next soldier", lambda: self._select((self._slot + 1) % len(self._ids))),
            *held("Move the spot", *WALK_KEYS),
            Binding("enter", "Place", self._place, why_not=self._why_not()),
            *self._overhead.zoom_bindings(),
            *storey_keys(self.app, self._field, lambda: self._aim(place_from_above(self._field, self.cursor))),
            Binding("escape", "Done", self._done, also=(RIGHT,)),
        ]

    def panels(self) -> list[Panel]:
        figure = self._field.shown.units[self._ids[self._slot]]
        kind = title_of(self.app.content.classes, figure.class_id)
        words = Text(
            self._why_not() or "Choose a spot inside the ring.",
            16,
            colour=BLOOD if self._why_not() else INK,
            width=WIDTH,
            lines=2,
        )
        portrait = framed(self._field.appearance.portrait(figure.id), self._field.appearance.colours[self._side], 58)
        name = Column(heading(figure.name, WIDTH - 68), note(kind, WIDTH - 68, 1), gap=0)
        return [Panel("top-left", sheet(Row(portrait, name, gap=8), words))]

    def sketches(self) -> list[Sketch]:
        return [
            sketch(
                Marks.ring,
                floor_of(self._plan.space, self._area),
                self._area.radius,
                self._field.appearance.colours[self._side],
                fill=0.15,
            ),
            self._field.halo(self._ids[self._slot]),
            sketch(Marks.ring, self.cursor, 20, FLAME if self._why_not() else LEAF, fill=0.4),
        ]

    def pose(self) -> Pose:
        return self._overhead.pose()

    def frame(self, dt: float) -> None:
        self._overhead.ease(dt)

    def tick(self) -> None:
        if (direction := pushed(self.app.inputs)) is not None:
            spot = self._overhead.within(offset(self.cursor, self._overhead.yaw + direction, 4))
            self._aim(place_from_above(self._field, spot))

    def hover(self, pixel: Pixel | None) -> None:
        if spot := pixel and place_at(self._field, pixel):
            self._aim(spot)

    def click(self, pixel: Pixel) -> None:
        if unit := self._field.unit_at(pixel, self._ids):
            self._select(self._ids.index(unit))
        else:
            self.hover(pixel)
            self.app.press("enter")

    def _aim(self, spot: Place) -> None:
        self.cursor = place_of(self._field, [round(part) for part in spot])
        self.app.refresh()

    def _select(self, slot: int) -> None:
        self._slot = slot
        self._field.tags.named = (self._ids[slot],)
        self._aim(self._plan.feet(self._plan.scenario.sides[self._side].units[slot]))
        self._field.cutaway.show_storey_of(self.cursor)

    def _why_not(self) -> str | None:
        return self._plan.why_not_place(self._side, self._slot, self.cursor)

    def _place(self) -> None:
        self._plan.place(self._side, self._slot, self.cursor)
        show_side(self.app, self._plan, self._side)

    def _done(self) -> None:
        self._field.tags.named = ()
        show_side(self.app, self._plan)
        self.app.pop()
