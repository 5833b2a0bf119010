"""The player for an AI level, under whatever turn scheme and combat model a battle has."""

from sim.ai.blitz.methods import BLITZ_PLAYERS
from sim.ai.combat_tactics import CombatTactics
from sim.ai.player import Player
from sim.ai.steel.tactics import SteelTactics
from sim.battlefield.setup import SetupError
from sim.commands import Command, Proceed
from sim.specs.content import Content
from sim.specs.tactics import AiLevel
from sim.view import View

# By `turn.scheme`, the player for each `method`. In a duel, a scheme's `duel` player stands in for them all.
SCHEME_PLAYERS: dict[str, dict[str, type[Player]]] = {"blitz": BLITZ_PLAYERS}
# By `melee.model`.
COMBAT_TACTICS: dict[str, CombatTactics] = {"blitz": CombatTactics(), "steel": SteelTactics()}


def make_player(content: Content, level: str, seed: int) -> Player:
    """Raises SetupError if the content has no such level."""
    if level not in content.ai_levels:
        raise SetupError(f"there is no AI level `{level}`; there are {', '.join(content.ai_levels)}")
    return _LevelPlayer(content.ai_levels[level], seed)


class _LevelPlayer(Player):
    """Hands a combat model's question to that model's tactics, and any other decision to the scheme's player."""

    def __init__(self, level: AiLevel, seed: int) -> None:
        super().__init__(level, seed)
        self._players: dict[tuple[str, str, CombatTactics], Player] = {}

    def decide(self, view: View) -> Command:
        scheme, tactics = view.ruleset.turn.scheme, COMBAT_TACTICS[view.ruleset.melee.model]
        if view.awaits_answer and view.prompt is not None:
            return tactics.answer(view, self.level, self.seed)
        if view.board.activation.climb:
            return Proceed(halts=True)
        kinds = SCHEME_PLAYERS.get(scheme, {})
        method = "duel" if tactics.is_duel(view) and "duel" in kinds else self.level.method
        if method not in kinds:
            raise SetupError(f"the turn scheme `{scheme}` has no computer player with the method `{method}`")
        if (key := (scheme, method, tactics)) not in self._players:
            self._players[key] = kinds[method](self.level, self.seed, tactics)
        return self._players[key].decide(view)
