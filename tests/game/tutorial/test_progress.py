"""A step that sends a soldier to a zone is done when the rules say that the soldier is in it."""

import pytest

from sim.specs.tutorial import Tutorial
from tests.game.yard import unit, yard


@pytest.mark.parametrize(("x", "steps_done"), [(350, 1), (150, 0)], ids=["beside the middle", "behind the wall"])
def test_a_wall_keeps_a_soldier_out_of_a_zone(player, content, x, steps_done):
    steps = [{"task": "Go there.", "until": {"zone": "goal"}}, {"task": "Crouch.", "until": {"stance": "crouched"}}]
    staged = yard(content, [unit("ada", "hero", x, 760)], zones={"goal": {"at": [250, 760], "radius": 128}}).content
    lesson = Tutorial.model_validate({"scenario": "yard", "steps": steps})
    player.app.content = staged.model_copy(update={"lessons": {"walls": lesson}})
    player.app.open_lesson("walls")
    player.wait(2)
    assert player.match.coach.number == steps_done
