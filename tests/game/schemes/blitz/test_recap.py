"""After the enemy's phase, the command view says what it cost."""

from asharena.game.schemes.blitz.command_view import CommandView
from tests.game.yard import ambush


def test_the_enemys_phase_is_summed_up_until_a_point_is_spent(player, content):
    player.app.settings.pause = "never"
    player.start(ambush(content, players={"blue": "human", "red": "veteran"}))
    assert not player.sees("While you waited")
    player.end_phase()
    player.press("space")
    player.until(CommandView)
    player.settle()
    ada = player.match.view.units["ada"]
    assert 0 < ada.health < ada.max_health
    assert {"While you waited", f"lost {ada.max_health - ada.health} health"} <= set(player.texts())
    player.activate("ada")
    player.finish()
    assert not player.sees("While you waited")
