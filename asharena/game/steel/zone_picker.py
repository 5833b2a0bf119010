"""The diagram of a body on which a hit zone is picked. It shows each region's armour, and where a hit may land."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from asharena.explain.steel_words import named
from asharena.game.steel.animation import HEIGHTS
from asharena.game.ui.hud.theme import CREAM, FADED, FLAME, GOLD, INK, SHADE, mix
from asharena.game.ui.hud.widgets import MIDDLE, START, Box, Column, Row, Text, Widget
from sim.specs.content import Content

SIZES = {"head": (26, 26), "chest": (34, 30), "belly": (34, 24), "arms": (15, 52), "legs": (16, 52)}
ZONE_WIDTH = 104


def picker(
    content: Content, aims: Sequence[str], aim: str, armour: Mapping[str, int], pick: Callable[[str], object]
) -> Widget:
    """For the items that a Beat names, only the list."""
    zones = content.hit_zones
    if aim not in zones:
        return Column(*(_button(each.capitalize(), each == aim, partial(pick, each)) for each in aims), gap=2)
    alike = from_the_top(content, [each for each in aims if zones[each].motion == zones[aim].motion])
    buttons = (_button(named(zones, each), each == aim, partial(pick, each)) for each in alike)
    part = partial(_part, content, alike, aim, armour, pick)
    trunk = Row(part("arms"), Column(part("chest"), part("belly"), gap=1), part("arms"), gap=1, align=START)
    figure = Column(part("head"), trunk, Row(part("legs"), part("legs"), gap=2), gap=1, align=MIDDLE)
    return Row(figure, Column(*buttons, gap=1), gap=6)


def from_the_top(content: Content, aims: Sequence[str]) -> list[str]:
    def place(aim: str) -> tuple[str, float]:
        if (zone := content.hit_zones.get(aim)) is None:
            return "", 0
        heights = [HEIGHTS[content.body_regions[region].struck_at] for region in zone.regions if region]
        return zone.motion, -sum(heights) / len(zone.regions)

    return sorted(aims, key=place)


def _part(
    content: Content, aims: Sequence[str], aim: str, armour: Mapping[str, int], pick: Callable[[str], object], part: str
) -> Widget:
    regions = [name for name, region in content.body_regions.items() if region.struck_at == part]

    def share(zone: str) -> float:
        faces = content.hit_zones[zone].regions
        return sum(map(faces.count, regions)) / len(faces)

    best, value = max(aims, key=share), armour.get(regions[0], 0)
    tint = mix(CREAM, FLAME, 0.25 + 0.6 * share(aim)) if share(aim) else SHADE
    tip = f"{named(content.body_regions, regions[0])}, armour {value}. {share(aim):.0%} of the hits land here."
    number = Text(str(value or ""), 12, "bold", INK, align=MIDDLE)
    return Box(number, "cap", tint, (0, 0), SIZES[part], press=partial(pick, best) if share(best) else None, tip=tip)


def _button(words: str, chosen: bool, press: Callable[[], object]) -> Widget:
    label = Text(words, 13, colour=INK if chosen else FADED, width=ZONE_WIDTH - 8)
    return Box(label, "card", GOLD if chosen else CREAM, (4, 0), (ZONE_WIDTH, 19), press=press)
