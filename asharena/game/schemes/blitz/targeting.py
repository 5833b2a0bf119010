"""Target mode: the true odds of each attack that the mover can make from here."""

import math
from functools import partial

from asharena.explain.reaction_words import steps
from asharena.game.battle import cards
from asharena.game.battle.action_forecast import ActionForecast, risk_lines, victim_lines
from asharena.game.battle.armour_card import armour_lines
from asharena.game.battle.match import Match
from asharena.game.battle.screens.base import BattleMode
from asharena.game.battle.screens.choose_target import candidates
from asharena.game.scene.sketch import Sketch
from asharena.game.ui.camera.rig import Pose, bearing, turn_between
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import RIGHT, Pixel
from asharena.game.ui.hud.theme import CREAM, FADED, FLAME, GOLD
from asharena.game.ui.hud.widgets import MIDDLE, SPRING, Box, Column, Panel, Row, Rule, Text, Widget, sheet
from asharena.game.ui.menu import neighbour
from asharena.packs.titles import title_of
from sim.commands import Attack, EndActivation
from sim.view.options import AttackOption

WIDTH = 290
STYLES = {
    "shoot": ("Shoot", "Shoot from where you stand."),
    "regular": ("Strike", "Trade blows where you stand."),
    "reach": ("Reach", "Strike from the far end of your reach."),
    "spring": ("Spring", "Lunge in, strike, and spring back."),
    "charge_in": ("Charge in", "Run at them and strike."),
    "close_in": ("Close in", "Get inside their longer weapon."),
    "back_off": ("Step and strike", "Step back to where your weapon works, and strike."),
    "back_pedal": ("Back-pedal", "Give ground to the end of your reach, and strike."),
    "shove": ("Shove", "Push them back to make room."),
}


Way = tuple[str, str | None]  # a style, and the weapon that it is made with


def _way_of(option: AttackOption) -> Way:
    return option.style, option.weapon


def _rank(option: AttackOption) -> tuple[float, ...]:
    """Puts first the attacks with a weapon, at the body, from where the mover stands; and of those the deadliest."""
    is_fancy = option.style == "shove", option.aim == "head", option.fails_if_hit, option.movement > 0
    return *is_fancy, -round(option.kill_chance, 1), -round(option.expected)


def why_no_attack(match: Match, target: str | None = None) -> str | None:
    """Why the mover can attack nobody, or not this enemy."""
    if match.view.activation and match.view.activation.climb:
        return match.view.why_not(EndActivation())  # nothing but climbing is allowed, and the rules say so
    enemies = [target] if target else candidates(match, "enemy")
    if not enemies:
        return "No enemy is in sight."
    if any(match.view.why_not(Attack(target=enemy)) is None for enemy in enemies):
        return None
    nearest = enemies[0]
    activation = match.view.activation
    if activation and not activation.acted and not match.view.units[activation.unit].ranged:
        return f"{match.name(nearest)} is beyond reach. Go and stand beside them, and then attack."
    return match.view.why_not(Attack(target=nearest))


def open_targeting(match: Match, target: str | None = None) -> None:
    if why_not := why_no_attack(match, target):
        match.app.notify(why_not)
    else:
        match.app.pop(down_to=1)
        match.app.push(Targeting(match, target))


class Targeting(BattleMode):
    lesson_screen = "aim"

    def __init__(self, match: Match, target: str | None) -> None:
        super().__init__(match)
        self._options = match.view.attacks()
        self._forecast = ActionForecast(match.app.refresh)
        self._mover = match.shown.mover or ""
        yaw, here = self.field.rig.pose.yaw if self.field.rig.pose else 0.0, self.field.feet(self._mover)
        turns = {each.target: turn_between(yaw, bearing(here, self.field.feet(each.target))) for each in self._options}
        self._targets = sorted(turns, key=turns.__getitem__)  # from left to right
        self._aim_at(target or min(self._options, key=lambda each: (_rank(each), abs(turns[each.target]))).target)

    def bindings(self) -> list[Binding]:
        others = "Target" if len(self._targets) > 1 else ""
        ways = self._styles()
        styles = "" if len(ways) < 2 else "Weapon" if {style for style, _ in ways} == {"shoot"} else "Kind of attack"
        other_aim = self._find(_way_of(self.option), "body" if self.option.aim == "head" else "head")
        return [
            Binding("enter", "Attack", lambda: self.match.send(self.option.command), also=("f", "space")),
            Binding("arrow_left", others, partial(self._step_target, -1), also=("a", "wheel_up")),
            Binding("arrow_right", others, partial(self._step_target, 1), also=("d", "tab", "wheel_down")),
            Binding("arrow_up", styles, partial(self._step_style, -1), also=("w",)),
            Binding("arrow_down", styles, partial(self._step_style, 1), also=("s",)),
            Binding(
                "h",
                "Aim at the head",
                partial(self._take, other_aim or self.option),
                why_not=None if other_aim else "This attack cannot be aimed at the head.",
                on=self.option.aim == "head",
            ),
            *(self.match.combat.melee_bindings(self._mover) if self.option.style != "shoot" else ()),
            Binding("escape", "Back", self.app.pop, also=(RIGHT,)),
        ]

    def panels(self) -> list[Panel]:
        match, option = self.match, self.option
        apart = math.dist(self.field.feet(self._mover), self.field.feet(option.target))
        count = len(self._targets)
        place = f"Target {self._targets.index(option.target) + 1} of {count} · " if count > 1 else ""
        angle = {"flank": ", from the flank", "back": ", from behind"}.get(option.angle, "")
        verb = STYLES[option.style][0] + (" at the head" if option.aim == "head" else "")
        cost = f" Spends {option.movement:.0f} movement." if option.movement else ""
        about = sheet(
            cards.identity(match, option.target),
            cards.note(f"{place}{steps(apart)} away{angle}"),
            *(
                match.combat.condition_lines(option.target)
                or armour_lines(match.view.units[option.target], option.angle)
            ),
        )
        about_it = STYLES[option.style][1] + cost
        if option.weapon and match.view.units[self._mover].more_weapons:
            about_it = match.content.weapons[option.weapon].description or about_it
        kinds = sheet(Column(*map(self._style_line, self._styles()), gap=3), cards.note(about_it))
        confirm = Box(Text(verb, 19, "bold", align=MIDDLE), "card", GOLD, (4, 5), key="enter")
        odds = sheet(*match.combat.odds(option, WIDTH), confirm)
        own = Panel("bottom-left", self._own_card())
        return [Panel("top-left", about), Panel("top-left", kinds), own, Panel("bottom-right", odds)]

    def frame(self, dt: float) -> None:
        self._forecast.frame(dt)

    def sketches(self) -> list[Sketch]:
        return [self.field.halo(self.option.target, FLAME)]

    def pose(self) -> Pose:
        return self.field.past_shoulder(self._mover, self.option.target)

    def click(self, pixel: Pixel) -> None:
        unit = self.field.unit_at(pixel, self._targets)
        if unit == self.option.target:
            self.app.press("enter")
        elif unit:
            self._aim_at(unit)

    def close(self) -> None:
        self.field.tags.named = ()
        self.field.actors.ease(self._mover)

    def _own_card(self) -> Widget:
        """The attacker's health and risk. The outcome is added where it is not the odds of the one blow."""
        view, option, figure = self.match.view, self.option, self.match.shown.units[self._mover]
        risk = self._forecast.of(view, option.command)
        differs = risk and (
            risk.exchanges or abs(risk.victims.get(option.target, (0, 0))[1] - option.kill_chance) > 0.01
        )
        outcome = [Rule(), cards.note("All told:", WIDTH), *victim_lines(self.match, risk, WIDTH)] if differs else []
        name = Row(Text(figure.name, 17, "bold", width=WIDTH - 170), SPRING, cards.health_bar(figure, 166))
        return sheet(name, *risk_lines(self.match, risk, WIDTH), *outcome, gap=1)

    def _styles(self) -> list[Way]:
        return list(dict.fromkeys(_way_of(option) for option in self._options if option.target == self.option.target))

    def _find(self, way: Way, aim: str) -> AttackOption | None:
        wanted = (self.option.target, way, aim)
        return next((each for each in self._options if (each.target, _way_of(each), each.aim) == wanted), None)

    def _in_style(self, way: Way) -> AttackOption:
        """With the present aim, if the style allows it."""
        return self._find(way, self.option.aim) or self._find(way, "body") or self.option

    def _style_line(self, way: Way) -> Widget:
        option = self._in_style(way)
        weapon = title_of(self.match.content.weapons, option.weapon) if option.weapon else ""
        name = Text(STYLES[option.style][0], 16, "bold")
        words = Row(
            name,
            Text(weapon.lower(), 14, "italic", FADED, cards.WIDTH - 64 - name.size(self.app.canvas.scale)[0]),
            SPRING,
            Text(f"{option.chance:.0%}", 16) if self.match.combat.shows_chance(option) else None,
            gap=4,
        )
        return Box(words, "card", GOLD if way == _way_of(self.option) else CREAM, press=partial(self._take, option))

    def _aim_at(self, target: str) -> None:
        self._take(min((each for each in self._options if each.target == target), key=_rank))
        self.field.tags.named = (target,)
        self.field.rig.glide()

    def _take(self, option: AttackOption) -> None:
        self.option = option
        x, y, z = self.field.feet(option.target)
        self.field.actors.ready(self._mover, option.slot, (x, y)).aim((x, y, z + 50))

    def _step_target(self, step: int) -> None:
        self._aim_at(neighbour(self._targets, self.option.target, step))

    def _step_style(self, step: int) -> None:
        self._take(self._in_style(neighbour(self._styles(), _way_of(self.option), step)))
