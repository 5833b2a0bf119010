"""Pointing at a unit or at the ground from above, for whatever action or order needs it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle

from asharena.game.battle import cards
from asharena.game.battle.action_forecast import ActionForecast, risk_lines, victim_lines
from asharena.game.battle.display.area_marks import RingStyle, effect_circle
from asharena.game.battle.display.picking import place_at, place_from_above, place_of
from asharena.game.battle.ground_marks import tactical_marks
from asharena.game.battle.match import Match
from asharena.game.battle.screens.base import BattleMode
from asharena.game.battle.storey_keys import storey_keys
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Sketch, sketch
from asharena.game.ui.camera.overhead import NEAREST, WALK_KEYS, Overhead, pushed
from asharena.game.ui.camera.rig import Place, Pose, offset
from asharena.game.ui.controls.bindings import Binding, held
from asharena.game.ui.controls.inputs import LEFT, RIGHT, Pixel
from asharena.game.ui.hud.lettering import sentence
from asharena.game.ui.hud.theme import AMBER, BLOOD, FADED, INK, MOSS
from asharena.game.ui.hud.widgets import Panel, Rule, Text, Widget, sheet
from asharena.game.ui.menu import neighbour
from sim.commands import Command
from sim.specs.effects import Ability
from sim.view.options import AttackOption, ThrowPreview

CURSOR_STEP = 6.0  # units a tick
ARC_VIEW = 40.0  # degrees to one side, from where a throw's arc shows as a curve


@dataclass(frozen=True)
class Request:
    """`command` is called with `target=` one of `units`, or if `ground`, with `at=` a spot that affects `radius`."""

    title: str
    description: str
    command: Callable[..., Command]
    units: Sequence[str] = ()
    ground: bool = False
    radius: float = 0.0
    throw: Callable[[Place], ThrowPreview] | None = None
    strike: Callable[[str], AttackOption | None] | None = None
    is_action: bool = True  # of the mover, and so has a forecast
    ability: Ability | None = None  # the skill or order, which says what its `radius` does not reach past
    reach: float = 0.0  # if given, a ring shows how far off the spot may be
    places: Sequence[Sequence[float]] | None = None  # spots to step through, in place of the enemies


def candidates(match: Match, kind: str) -> list[str]:
    """The known units that are each a `friend` or each an `enemy`, the nearest to the mover first."""
    shown = match.shown
    units = [unit for unit in shown.standing() if kind == ("friend" if match.is_friend(unit.id) else "enemy")]
    if mover := shown.mover:
        units.sort(key=lambda unit: (unit.id == mover, math.dist(unit.position, shown.units[mover].position)))
    return [unit.id for unit in units]


class ChooseTarget(BattleMode):
    def __init__(self, match: Match, request: Request) -> None:
        super().__init__(match)
        self.request = request
        self.field.shows_flags = not request.reach  # from so near, one would hide the spot
        self.target: str | None = None
        self._forecast = ActionForecast(match.app.refresh)
        self._stops = list(request.units) or (candidates(match, "enemy") if request.ground else [])
        self._stops = self._stops if request.places is None else []
        self._stop: str | None = None
        self._places = cycle(request.places or ())
        self._overhead = Overhead(self.field.space.layout, (0, 0))
        self._overhead.yaw = self.field.rig.pose.yaw if self.field.rig.pose else 0.0
        self._overhead.yaw -= ARC_VIEW if request.throw else 0
        mover = match.shown.units.get(match.shown.mover or "")
        if mover:
            self.field.cutaway.show_storey_of(mover.position)
        start = self._overhead.within(
            offset(mover.position, self._overhead.yaw, min(200, 0.7 * request.reach or 200))
            if mover
            else match.overhead.centre
        )
        self.cursor = place_from_above(self.field, start)
        self._overhead.look_at(self.cursor, (NEAREST if request.reach else 1400) if mover else match.overhead.distance)
        if self._stops or request.places:
            self._next()
        self._overhead.ease(math.inf)

    def command(self) -> Command:
        return self.request.command(target=self.target) if self.target else self.request.command(at=self.cursor)

    def why_not(self) -> str | None:
        if not self.target and not self.request.ground:
            return "There is nobody to choose."
        return self.match.view.why_not(self.command())

    def bindings(self) -> list[Binding]:
        return [
            Binding(LEFT, "Choose"),
            *([Binding("tab", "Next target", self._next)] if self._stops or self.request.places else []),
            *(held("Move the circle", *WALK_KEYS) if self.request.ground else []),
            Binding("enter", "Confirm", lambda: self.match.send(self.command()), ("space", "f"), self.why_not()),
            *self._overhead.zoom_bindings(),
            *storey_keys(self.app, self.field, self._change_floor),
            Binding("escape", "Back", self.app.pop, also=(RIGHT,)),
        ]

    def panels(self) -> list[Panel]:
        self.field.tags.named = (self.target or "",)
        parts: list[Widget] = [cards.heading(self.request.title), cards.note(self.request.description, lines=4)]
        if self.target:
            parts += [Rule(), cards.identity(self.match, self.target)]
        if why_not := self.why_not():
            parts.append(Text(sentence(why_not), 15, "bold", BLOOD, cards.WIDTH, 4))
        elif self.request.is_action and self.match.view.activation:
            return [Panel("top-right", sheet(*parts, *self._outcome())), Panel("bottom-left", self._own_card())]
        return [Panel("top-right", sheet(*parts))]

    def sketches(self) -> list[Sketch]:
        colour = FADED if self.why_not() else AMBER
        marks = tactical_marks(self.match)
        if self.request.reach and (mover := self.match.shown.mover):
            marks.append(sketch(Marks.ring, self.field.feet(mover), self.request.reach, AMBER, width=2, dashed=True))
        if self.target:
            radius = 0 if self.request.ground else self.request.radius  # given the choice, a unit stands for no area
            place = self.match.shown.units[self.target].position
            return [*marks, self._circle(place, radius, 48, RingStyle(colour, 4, 0.3))]
        if preview := self._preview():
            marks.append(sketch(Marks.curve, tuple(map(tuple, preview.path)), colour, width=5))
            marks.append(sketch(Marks.ring, preview.lands, max(preview.blast, 20), colour, width=4, fill=0.4))
        elif self.request.ground:
            marks.append(self._circle(self.cursor, self.request.radius, 20, RingStyle(colour, fill=0.3)))
        return [*marks, sketch(Marks.token, self.cursor, INK, "cross")] if self.request.ground else marks

    def pose(self) -> Pose:
        return self._overhead.pose()

    def frame(self, dt: float) -> None:
        self._overhead.ease(dt)
        self._forecast.frame(dt)

    def tick(self) -> None:
        if self.request.ground and (direction := pushed(self.app.inputs)) is not None:
            spot = self._overhead.within(offset(self.cursor, self._overhead.yaw + direction, CURSOR_STEP))
            self._point(None, place_from_above(self.field, spot))
            self._follow()

    def drag(self, right: float, down: float) -> None:
        self._overhead.drag(right, down)

    def hover(self, pixel: Pixel | None) -> None:
        if pixel:
            self._point_at(pixel)

    def click(self, pixel: Pixel) -> None:
        if self._point_at(pixel):
            self.app.press("enter")

    def close(self) -> None:
        self.field.shows_flags = True
        self.field.tags.named = ()

    def _circle(self, centre: Place, radius: float, least: float, style: RingStyle) -> Sketch:
        """The ground that would be affected, or a plain marker of the `least` radius."""
        ability = self.request.ability
        if radius < least or ability is None or radius != ability.radius:
            return sketch(Marks.ring, centre, max(radius, least), style.colour, style.width, style.fill)
        return effect_circle(self.match.view, centre, ability, style)

    def _change_floor(self) -> None:
        if not self.target:
            self._point(None, place_from_above(self.field, self.cursor))

    def _point_at(self, pixel: Pixel) -> bool:
        if unit := self.field.unit_at(pixel, self.request.units):
            self._point(unit, self.field.feet(unit))
        elif self.request.ground and (spot := place_at(self.field, pixel)):
            self._point(None, spot)
        else:
            return False
        return True

    def _point(self, target: str | None, spot: Sequence[float]) -> None:
        x, y = self._overhead.within(spot)
        self.target, self.cursor = target, place_of(self.field, [round(part, 1) for part in (x, y, *spot[2:])])
        self.app.refresh()

    def _next(self) -> None:
        if self.request.places:
            self._point(None, next(self._places))
        else:
            self._stop = stop = neighbour(self._stops, self._stop or "", 1)
            self._point(stop if self.request.units else None, self.field.feet(stop))
        self.field.cutaway.show_storey_of(self.cursor)
        self._follow()

    def _follow(self) -> None:
        """Keep the mover and the cursor both in view."""
        mover = self.match.shown.mover
        start = self.field.feet(mover)[:2] if mover else self.cursor[:2]
        middle = ((start[0] + self.cursor[0]) / 2, (start[1] + self.cursor[1]) / 2)
        self._overhead.look_at(middle, max(self._overhead.distance, 2.1 * math.dist(start, self.cursor[:2])))

    def _preview(self) -> ThrowPreview | None:
        return self.request.throw(self.cursor) if self.request.throw and not self.why_not() else None

    def _outcome(self) -> Sequence[Widget]:
        if self.target and self.request.strike and (option := self.request.strike(self.target)):
            return self.match.combat.odds(option, cards.WIDTH)
        risk = self._forecast.of(self.match.view, self.command())
        preview = self._preview()
        lines = victim_lines(self.match, risk, cards.WIDTH)
        if risk and preview and not lines:
            lines.append(cards.note("It would hurt nobody else that you know of."))
        for trap in preview.clears if preview else ():
            whose, colour = ("an enemy", MOSS) if self.match.view.is_hostile(trap.side) else ("your own", BLOOD)
            lines.append(Text(f"Destroys {whose} trap.", 15, colour=colour, width=cards.WIDTH))
        return [Rule(), *dict.fromkeys(lines)] if lines else []

    def _own_card(self) -> Widget:
        view = self.match.view
        lines = risk_lines(self.match, self._forecast.of(view, self.command()), cards.WIDTH)
        return sheet(cards.identity(self.match, self.match.shown.mover or ""), *lines, gap=1)
