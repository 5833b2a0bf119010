"""The light and the weather, in a player's words (B45)."""

from asharena.explain.reaction_words import steps
from asharena.game.battle.match import Match
from asharena.packs.titles import title_of
from sim.view.units import UnitView


def sky_lines(match: Match) -> dict[str, str]:
    """The name and the description of the light and of the weather that are shown, if the scenario has any."""
    content, (light, weather) = match.content, match.shown.sky
    lines = {title_of(content.lights, light): content.lights[light].description} if light else {}
    return lines | ({title_of(content.weathers, weather): content.weathers[weather].description} if weather else {})


def sky_words(match: Match) -> str:
    return " ".join(f"{name}. {description}".strip() for name, description in sky_lines(match).items())


def sight_words(unit: UnitView) -> str:
    """How far a soldier sees."""
    if unit.lit_range <= unit.sight_range:
        return steps(unit.sight_range)
    return f"{steps(unit.sight_range)}, {steps(unit.lit_range).split()[0]} into light"
