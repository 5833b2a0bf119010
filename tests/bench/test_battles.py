from bench.battles import ARMY, fight, with_armies, workload
from sim.battle import Battle


def test_the_frozen_workload_still_plays_and_its_signature_follows_the_seeds():
    content = workload()
    first, again, other = (fight(content, seeds) for seeds in (range(1), range(1), range(1, 2)))
    assert first.activations > 10
    assert first.signature == again.signature != other.signature


def test_the_large_battle_fields_two_whole_armies():
    battle = Battle(with_armies(workload()), "skirmish")
    for side in battle.sides:
        assert sum(unit.side == side and unit.presence == "field" for unit in battle.view(side).units.values()) == ARMY
