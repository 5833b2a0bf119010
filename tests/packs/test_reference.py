"""docs/reference.md is what the specs say."""

import re

from docs.tools.reference import PAGE, page
from sim.commands import Tune
from sim.specs.base import Spec


def specs(root=Spec):
    return [each for kind in root.__subclasses__() for each in (kind, *specs(kind))]


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "run `python -m docs.tools.reference`"


def test_it_gives_the_meaning_of_every_key():
    text = page()
    for kind in specs():
        for name, field in kind.model_fields.items() if kind.__module__.startswith("sim.") and kind is not Tune else ():
            assert field.description, f"{kind.__name__}.{name} has no description"
            assert field.description in text, f"{kind.__name__}.{name}"


def test_a_row_gives_unit_range_default_and_presets():
    row = re.search(r"^\| `sight.exposure_threshold` .*", page(), re.MULTILINE)[0]
    assert row.endswith("| share | 0 to 1 | 0.5 | 0.5 | 0.05 | 0.5 | 0.5 |")
