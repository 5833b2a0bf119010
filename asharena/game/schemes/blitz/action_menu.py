"""The menu of everything that the mover can do."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from asharena.game.battle import cards
from asharena.game.battle.action_forecast import ActionForecast, risk_lines, victim_lines
from asharena.game.battle.casualties import downed_friends
from asharena.game.battle.match import Match
from asharena.game.battle.screens.base import BattleMenu
from asharena.game.battle.screens.choose_target import ChooseTarget, Request, candidates
from asharena.game.schemes.blitz.mover import MoverMode
from asharena.game.schemes.blitz.targeting import open_targeting, why_no_attack
from asharena.game.ui.hud.glossary import WORDS
from asharena.game.ui.hud.theme import FADED
from asharena.game.ui.hud.widgets import MIDDLE, Panel, Text, Widget, sheet
from asharena.game.ui.menu import Entry, neighbour
from asharena.packs.titles import title_of
from sim.commands import (
    Capture,
    Command,
    Defend,
    LockOn,
    Reload,
    Rescue,
    Reserve,
    Retreat,
    Stance,
    Suppress,
    Throw,
    UseSkill,
    Watch,
)
from sim.specs.effects import Skill
from sim.view.options import SkillOption

WATCH = "Until your next phase, fire first and sooner on one enemy, or on whoever enters a circle."
SUPPRESS = (
    "Until your next phase, fire at the merest glimpse of one enemy, or of anyone in a circle, spoiling their aim."
)
LOCK_ON = "Enter this enemy’s zone of control to fight there."
THROUGH = "Pass through enemy zones of control instead of sliding round them. Leaving one draws a free blow."
THROUGH_TRAPS = "Step into a known trap where there is no way round it, instead of stopping short."
GUARD = "Spend the action on an exchange in which this enemy may strike first, and you defend."
RESERVE = "Keep back a skill’s share of movement, so that walking cannot spend it."


def _for_traps(match: Match, skill: Skill, request: Request) -> Request:
    """A skill that lays a trap is aimed with the trap's ring, and one that disarms steps through the known ones."""
    if trap := next((effect.lay for effect in skill.effects if effect.lay), None):
        return replace(request, radius=max(request.radius, trap.radius), reach=skill.range, places=())
    if any(effect.disarm for effect in skill.effects):
        here = match.shown.units[match.shown.mover or ""].position
        return replace(request, reach=skill.range, places=sorted(_enemy_traps(match), key=partial(math.dist, here)))
    return request


def _enemy_traps(match: Match) -> list[tuple[float, float, float]]:
    return [trap.at for trap in match.view.traps if match.view.is_hostile(trap.side)]


class ActionMenu(BattleMenu):
    title = "Actions"
    anchor = "right"
    width = 400
    rows = 11

    def __init__(self, mode: MoverMode) -> None:
        super().__init__(mode.match)
        self._mode = mode
        self._forecast = ActionForecast(mode.match.app.refresh)
        self._actions: dict[str, Command] = {}  # those that are taken from the menu itself, by label and value

    def frame(self, dt: float) -> None:
        self._forecast.frame(dt)

    def panels(self) -> list[Panel]:
        panels, entry, view = super().panels(), self.entries()[self.focus], self.match.view
        command = self._actions.get(entry.label + entry.value)
        if command is None or entry.why_not:
            return panels
        risk = self._forecast.of(view, command)
        lines = [*risk_lines(self.match, risk, cards.WIDTH), *victim_lines(self.match, risk, cards.WIDTH)]
        return [*panels, Panel("top-left", sheet(cards.identity(self.match, self._mode.mover), *lines, gap=1))]

    def preamble(self) -> list[Widget]:
        activation = self._mode.activation
        action = "The action is spent" if activation.acted else "One action"
        words = f"{action} · {activation.remaining:.0f} movement left"
        return [Text(words, 16, "italic", FADED, self.width, align=MIDDLE)]

    def entries(self) -> list[Entry]:
        match, unit = self.match, self._mode.unit
        skills = match.view.skills()
        entries = [
            Entry("Attack", partial(open_targeting, match), note="Shoot or strike.", why_not=why_no_attack(match))
        ]
        entries += [
            self._action(f"Rescue {friend.name}", Rescue(target=friend.id), note="Get them off the field, alive.")
            for friend in downed_friends(match)
        ]
        if unit.thrown:
            entries.append(self._throw(unit.thrown))
        entries += [self._skill(skill) for skill in skills]
        if unit.ranged:
            entries += [
                self._overwatch("Watch", WATCH, Watch),
                self._overwatch("Suppress", SUPPRESS, Suppress),
                self._action("Reload", Reload(), f"{unit.loaded}/{unit.magazine} loaded", "Refill the weapon."),
            ]
        if match.view.ruleset.turn.prone or unit.prone:
            label = "Get up" if unit.prone else "Lie down"
            entries.append(self._action(label, Stance(prone=not unit.prone), note=WORDS["Lie down"]))
        if match.scenario.camps:
            entries += [
                self._action("Capture", Capture(), note="Take the camp in which you stand."),
                self.sends("Retreat", Retreat(), note="Leave the field at a camp of yours, and join the reserves."),
            ]
        return [*entries, *([self._reserve(skills)] if skills else []), *self._melee()]

    def _action(self, label: str, command: Command, value: str = "", note: str = "") -> Entry:
        """An entry that is forecast while it has the focus."""
        self._actions[label + value] = command
        return self.sends(label, command, value, note)

    def _chooser(self, request: Request) -> Callable[[], None]:
        return lambda: self.app.push(ChooseTarget(self.match, request))

    def _spent(self) -> str | None:
        if self._mode.activation.climb:
            return self.match.view.why_not(Reload())
        return "This activation’s one action is spent." if self._mode.activation.acted else None

    def _throw(self, weapon: str) -> Entry:
        spec, left = self.match.content.weapons[weapon], self._mode.unit.throws
        title = f"Throw: {title_of(self.match.content.weapons, weapon).lower()}"
        request = Request(title, spec.description, Throw, (), True, spec.blast, self.match.view.throw)
        why_not = self._spent() or ("There are none left to throw." if left == 0 else None)
        return Entry(
            title, self._chooser(request), "" if left is None else f"{left} left", None, spec.description, why_not
        )

    def _overwatch(self, title: str, words: str, command: Callable[..., Command]) -> Entry:
        radius = self.match.view.ruleset.fire.order_radius
        request = Request(title, words, command, candidates(self.match, "enemy"), True, radius)
        return Entry(title, self._chooser(request), note=words, why_not=self._spent())

    def _skill(self, skill: SkillOption) -> Entry:
        match, spec, view = self.match, skill.spec, self.match.view
        title, command = title_of(match.content.skills, skill.id), partial(UseSkill, skill=skill.id)
        request = Request(
            title,
            spec.description,
            command,
            candidates(match, spec.target),
            spec.target == "ground",
            spec.radius,
            partial(view.throw, skill=skill.id) if any(effect.throw for effect in spec.effects) else None,
            partial(view.strikes, skill.id),
            ability=spec,
        )
        request = _for_traps(match, spec, request)
        cost = f"{skill.cost:.0f} movement" if skill.cost else ""
        if spec.target == "none":
            return replace(self._action(title, command(), cost, spec.description), why_not=skill.why_not)
        return Entry(title, self._chooser(request), cost, note=spec.description, why_not=skill.why_not)

    def _reserve(self, skills: list[SkillOption]) -> Entry:
        view, present = self.match.view, self._mode.activation.reserved_skill
        options = [
            None,
            *(each.id for each in skills if each.id == present or not view.why_not(Reserve(skill=each.id))),
        ]

        def step(step: int) -> None:
            self.match.send(Reserve(skill=neighbour(options, present, step)), stay=True)

        value = title_of(self.match.content.skills, present) if present else "Nothing"
        return Entry("Reserve a skill", value=value, adjust=step, note=RESERVE)

    def _melee(self) -> list[Entry]:
        match, mode = self.match, self._mode
        holders = [unit for unit in candidates(match, "enemy") if match.view.units[unit].zone]
        lock = Entry(
            "Lock on", self._chooser(Request("Lock on", LOCK_ON, LockOn, holders, is_action=False)), note=LOCK_ON
        )
        if locked := mode.activation.locked_on:
            lock = self.sends("Let go", LockOn(), match.name(locked), "Treat that enemy’s zone as a wall again.")
        guards = [
            self._action("Stand on guard", Defend(target=unit), match.name(unit), GUARD)
            for unit in candidates(match, "enemy")
            if not match.view.why_not(Defend(target=unit))
        ]
        way = "Run through" if mode.through else "Go round"
        if not holders and _enemy_traps(match):
            return [Entry("Known traps", None, way, lambda _: mode.toggle_through(), THROUGH_TRAPS), *guards]
        return (
            [lock, Entry("Enemy zones", None, way, lambda _: mode.toggle_through(), THROUGH), *guards]
            if holders
            else guards
        )
