"""The cards give the figures that the rules use."""

from sim.commands import UseSkill
from sim.specs.effects import Modifiers
from tests.game.yard import unit, yard


def test_the_melee_damage_on_a_card_counts_statuses(player, content):
    keen = content.statuses["yard_keen"].model_copy(update={"modifiers": Modifiers(damage=1.5)})
    changed = content.model_copy(update={"statuses": {**content.statuses, "yard_keen": keen}})
    player.start(yard(changed, [{**unit("ada", "swordsman", 800, 400), "skills": ["yard_focus"]}]))
    player.activate("ada")
    assert player.sees("20 damage")
    player.match.send(UseSkill(skill="yard_focus"))
    player.settle()
    player.wait(0.3)
    assert player.sees("30 damage")
