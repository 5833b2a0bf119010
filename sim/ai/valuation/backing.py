"""Where an attack would be joined by a friend (B49)."""

import math

from sim.ai.valuation.goals import Incentive
from sim.ai.valuation.situation import Situation
from sim.rules.team_attacks import is_free_to_support

_DISCOUNT = 0.5  # for cover and armour, and since the attacker may choose a target that the friend cannot see


def backing_of(situation: Situation) -> dict[int, Incentive]:
    """For each friend that could join in against an enemy that it has in view, a rough worth of attacking near it."""
    board, rules, backing = situation.board, situation.board.ruleset.fire.support, {}
    sees = board.state.pairs["sees"].tolist()
    for friend, here in situation.friends.items():
        weapon, loaded, in_view = board.profiles[friend].ranged, board.units[friend].loaded, sees[friend]
        spans = (math.dist(here, place) for foe, place in situation.known_foes.items() if in_view[foe])
        if (
            loaded
            and any(weapon.min <= span <= weapon.effective for span in spans)
            and is_free_to_support(board, friend)
        ):
            worth = _DISCOUNT * rules.accuracy * weapon.accuracy * weapon.damage * min(weapon.burst, loaded)
            backing[friend] = Incentive(*here, rules.distance, worth, True, True, adds_to_attack=True)
    return backing
