"""The manual's example script can be played."""

import re
from pathlib import Path

import yaml

from sim.commands import read_command
from tests.sim.helpers import blue, drill, red

PAGE = Path(__file__).parents[2] / "docs" / "events.md"


def test_the_example_script_plays():
    battle = drill(blue("runner", (400, 500)), red("sentry", (700, 1100)), active=None).battle
    for line in yaml.safe_load(re.search(r"```yaml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]):
        battle.apply(read_command(line))
    assert battle.deciding == "red"
