"""A side's view: a snapshot that answers from what the side believes, so that no answer gives anything away."""

import copy
from functools import cached_property
from typing import Any

from sim.battlefield.board import Board
from sim.battlefield.lookup import find_enemy, find_unit
from sim.combat.attack import PlannedAttack
from sim.commands import Aim, Command, IllegalCommand, Move, UseSkill
from sim.core.rows import NOBODY
from sim.core.state import Casualty
from sim.core.state_rows import Presence
from sim.motion.course import Stop
from sim.rules import referee
from sim.rules.allowance import allowance_of, anchor_of, footing_of, region_from
from sim.rules.driving import facing_within_reach
from sim.rules.moving import following, rehearsal_of, time_left
from sim.rules.objectives import objectives_of, progress, winners_of
from sim.rules.routes import cost_of_route, plan_route, track_of
from sim.rules.skills import skill_cost, usable_skill
from sim.rules.targeting import blows_at, strike_at
from sim.rules.throws import blast_volley, plan_own_throw, plan_throw, traps_cleared_by
from sim.rules.wind_up import require_action
from sim.space.space import Flood
from sim.specs.measures import MILLI, FloorPlace
from sim.specs.scenario import Objective
from sim.view.belief import believed_board
from sim.view.options import AttackOption, RoutePreview, SkillOption, ThrowPreview, TrapView, attack_option, trap_view
from sim.view.units import ActivationView, UnitView, activation_view, unit_view

_AIMS: tuple[Aim, ...] = ("body", "head")


class View:
    def __init__(self, board: Board, side: int, recycle: "View | None" = None) -> None:
        self._show(believed_board(board, side, recycle.board if recycle else None), side)

    def __getstate__(self) -> tuple[Board, int]:
        return self.board, self.side_index

    def __setstate__(self, kept: tuple[Board, int]) -> None:
        self._show(*kept)

    def __copy__(self) -> "View":
        """Not on the same board, which recycling this view would overwrite."""
        return copy.deepcopy(self)

    def _show(self, board: Board, side: int) -> None:
        setup, state = board.setup, board.state
        self.board = board
        self.side_index = side
        self.side, self.active = setup.sides[side], setup.sides[state.active]
        self.content, self.scenario, self.ruleset = setup.content, setup.scenario, setup.ruleset
        self.space, self.broken = board.space, state.broken
        self.phase = state.phase
        self.over = state.ending is not None

    @property
    def enemies(self) -> list[str]:
        """The sides that are against this one."""
        return self.scenario.enemies_of(self.side)

    @property
    def allies(self) -> list[str]:
        """The other sides of its team."""
        return [side for side in self.board.setup.sides if side != self.side and not self.is_hostile(side)]

    def is_hostile(self, side: str) -> bool:
        return self.board.teams.hostile[self.side_index][self.board.setup.find_side(side)]

    @property
    def winners(self) -> list[str]:
        return [self.board.setup.sides[side] for side in winners_of(self.board)]

    @property
    def winner(self) -> str | None:
        """The first of the winners."""
        return next(iter(self.winners), None)

    @cached_property
    def units(self) -> dict[str, UnitView]:
        """The units of the side's team, and the enemies that it knows, remembers or has seen fall."""
        board, side = self.board, self.side_index
        return {
            name: unit_view(board, side, unit)
            for unit, name in enumerate(board.ids)
            if board.units[unit].presence != Presence.AWAITED
            or board.knowledge[side][unit].remembered
            or unit in board.teams.friends[side]
        }

    @cached_property
    def activation(self) -> ActivationView | None:
        return None if self.board.mover == NOBODY else activation_view(self.board)

    @property
    def camps(self) -> dict[str, str | None]:
        """Who holds each camp."""
        owners, sides = self.board.state.camp_owners, self.board.setup.sides
        return {camp: sides[owners[camp]] if camp in owners else None for camp in self.scenario.camps}

    @property
    def casualties(self) -> dict[str, Casualty]:
        """The fallen of each side that rescues its own (W9)."""
        return {self.board.setup.ids[casualty.unit]: casualty for casualty in self.board.state.casualties}

    @property
    def smoke(self) -> list[tuple[float, float, float, float]]:
        return [cloud[:4] for cloud in self.board.state.smoke]

    @property
    def traps(self) -> list[TrapView]:
        """The team's own traps, and those of others that it has found (B51)."""
        return [trap_view(self.board, trap) for trap in self.board.state.traps]

    def objectives(self, side: str) -> list[str]:
        """What a side must do, in plain words."""
        index = self.board.setup.sides.index(side)
        return [self._describe(index, objective) for objective in objectives_of(self.board, index)]

    def why_not(self, command: Command) -> str | None:
        return referee.why_not(self.board, self.side_index, command)

    @cached_property
    def prompt(self) -> Any:
        """The question that the combat model has for this side, if any; under Steel, a `Prompt`."""
        combat = self.board.combat
        return combat.prompt() if combat.asked() == self.side_index else None

    @property
    def awaits_answer(self) -> bool:
        """Whether a fight has stopped at a question, to any side."""
        return self.board.combat.asked() is not None

    def allowance(self, unit: str) -> float:
        """The movement that activating the unit now would give."""
        return allowance_of(self.board, find_unit(self.board, unit)) / MILLI

    def attacks(self, target: str | None = None) -> list[AttackOption]:
        """Every attack that the mover could make now, most damaging first."""
        board = self.board
        if not self._is_moving or board.activation.acted or board.activation.climb:
            return []
        options = [
            attack_option(board, board.mover, blow)
            for enemy in board.known_to(self.side_index)
            if target in (None, board.id_of(enemy))
            for aim in _AIMS
            for blow in blows_at(board, board.mover, enemy, aim)
            if isinstance(blow, PlannedAttack) and not (aim == "head" and blow.style == "shove")
        ]
        return sorted(options, key=lambda option: -option.expected)

    def strikes(self, skill: str, target: str) -> AttackOption | None:
        """The odds of a skill's attack on a target, if it makes one that reaches."""
        spec = self.content.skills[skill]
        strike = next((effect.strike for effect in spec.effects if effect.strike), None)
        if strike is None or not self._is_moving:
            return None
        try:
            blow = strike_at(self.board, self.board.mover, find_enemy(self.board, self.side_index, target), strike)
        except IllegalCommand:
            return None
        return attack_option(
            self.board, self.board.mover, blow, UseSkill(skill=skill, target=target if spec.target == "enemy" else None)
        )

    def skills(self) -> list[SkillOption]:
        board = self.board
        if not self._is_moving:
            return []
        options = []
        for name in board.setup.outfits[board.mover].skills:
            spec = self.content.skills[name]
            refusal = refusal_by(require_action, board, board.mover) or refusal_by(
                usable_skill, board, board.mover, name
            )
            reserved = board.state.reserved_skill == name
            options.append(SkillOption(name, spec, skill_cost(board, board.mover, spec) / MILLI, refusal, reserved))
        return options

    def throw(self, at: FloorPlace, skill: str | None = None) -> ThrowPreview:
        """Where the mover's thrown weapon, or a skill's, would go. Raises IllegalCommand."""
        board = self.mover_board()
        weapons = [effect.throw for effect in self.content.skills[skill].effects if effect.throw] if skill else []
        toss = plan_throw(board, board.mover, weapons[0], at) if weapons else plan_own_throw(board, board.mover, at)
        odds = {unit: blast_volley(board, board.mover, toss, unit).odds for unit in toss.guards}
        named = {board.setup.ids[unit]: (row.chance, row.damage) for unit, row in odds.items()}
        cleared = tuple(trap_view(board, trap) for trap in traps_cleared_by(board, toss))
        return ThrowPreview(toss.path, toss.path[-1], toss.weapon.blast, named, cleared)

    def route(self, move: Move) -> RoutePreview:
        """The way that a move would take, and where it would end if nobody reacted. Raises IllegalCommand."""
        board = self.mover_board()
        route, here = plan_route(board, board.mover, move), board.place_of(board.mover)
        points = [(point[0] / MILLI, point[1] / MILLI) for point in route.points]
        track = track_of(board, board.position_of(board.mover), route.points)
        if not points:
            return RoutePreview([here], 0.0, here, True, track, track[0])
        walk = rehearsal_of(board, board.mover, following(route, time_left(board)))
        (x, y, z), cost = walk.board.position_of(board.mover), cost_of_route(board, board.mover, route)
        return RoutePreview([here, *points], cost, (x, y), walk.stop == Stop.ARRIVED, track, (x, y, z))

    def turning(self, facing: float) -> tuple[float, float]:
        """How the mover would face if it ended with this facing, and the movement that the turn would take (B46)."""
        board = self.mover_board()
        if not board.profiles[board.mover].turn_cost:
            return facing, 0.0
        reached, cost, _ = facing_within_reach(board, board.mover, facing)
        return reached, cost / MILLI

    def region(self) -> Any:
        """The half-step cells that the mover can still reach on some floor, as a grid of booleans."""
        flood, spare = self._region()
        return flood.cost <= spare

    def region_by_floor(self) -> Any:
        """[layer, i, j]: the height of each floor of each cell that the mover can still reach, and NaN elsewhere."""
        flood, spare = self._region()
        return flood.floors_within(spare)

    def _region(self) -> tuple[Flood, float]:
        board = self.mover_board()
        start = anchor_of(board) if self.ruleset.turn.movement == "region" else footing_of(board, board.mover)
        return region_from(board, board.mover, start), (board.activation.budget - board.activation.reserved) / MILLI

    def mover_board(self) -> Board:
        """What the side believes, for questions about its mover. Raises IllegalCommand if it has none."""
        if not self._is_moving:
            raise IllegalCommand("no unit is active")
        return self.board

    @property
    def _is_moving(self) -> bool:
        moving = self.board.mover != NOBODY and self.board.side_of[self.board.mover] == self.side_index
        return moving and not self.over and not self.awaits_answer

    def _describe(self, side: int, objective: Objective) -> str:
        setup = self.board.setup
        done, needed = progress(self.board, side, objective)
        key = objective.camp or objective.zone or ""
        area = (self.scenario.camps if objective.camp else self.scenario.zones).get(key)
        where = area.name if area and area.name else key
        leaders = [setup.name_of(unit) for unit in self.board.teams.enemies[side] if setup.outfits[unit].soldier.leader]
        phases = "phase" if needed == 1 else "phases"
        return {
            "rout": "Rout the enemy",
            "kill_leader": f"Defeat {' and '.join(leaders)}",
            "capture": f"Capture {where}",
            "hold": f"Hold {where} through {needed} enemy {phases} ({done} so far)",
            "reach": f"Reach {where}" + (f" with {needed} soldiers ({done} there)" if needed > 1 else ""),
            "survive": f"Hold out for {needed} {phases} ({done} so far)",
        }[objective.kind]


def refusal_by(check: Any, *arguments: Any) -> str | None:
    try:
        check(*arguments)
    except IllegalCommand as refusal:
        return str(refusal)
    return None
