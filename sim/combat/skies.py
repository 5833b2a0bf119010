"""A unit's numbers under a light and a weather (B45)."""

from collections.abc import Iterable

from sim.combat.profiles import Outfit, fold_profile
from sim.core.state import Sky
from sim.core.tables import Profile
from sim.specs.content import Content
from sim.specs.effects import Modifiers
from sim.specs.ruleset import Ruleset


def fold_under(sky: Sky, content: Content, ruleset: Ruleset, outfit: Outfit, passing: Iterable[Modifiers]) -> Profile:
    """The weather shortens all sight, and the light only the sight of those who are not lit."""
    passing = [*passing, *(content.weathers[sky.weather].modifiers if sky.weather else ())]
    profile = lit = fold_profile(content, ruleset, outfit, passing)
    if sky.light:
        profile = fold_profile(content, ruleset, outfit, [*passing, *content.lights[sky.light].modifiers])
    profile.lit_range = max(lit.sight_range, profile.sight_range)
    return profile
