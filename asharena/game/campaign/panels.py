"""The sheets at the right of the camp's menus."""

from collections.abc import Sequence

from asharena.game.battle import cards
from asharena.game.campaign.session import CampSession
from asharena.game.ui.hud.theme import BLOOD, FADED, INK, MOSS, Colour
from asharena.game.ui.hud.widgets import END, SPRING, Column, Row, Rule, Text, Widget
from asharena.packs.titles import title_of
from asharena.warband import Warband, story
from asharena.warband.progress import Member
from asharena.warband.stat_changes import Change, changes, soldier_stats
from sim.specs.effects import Attributes

WIDTH = 330
PURSES = ("Experience", "Credits", "Training points")
MOST_LINES = 16  # of a list of changes
MOST_VICTORIES = 8
ATTRIBUTES = [name.capitalize() for name in Attributes.model_fields]


def heading(text: str) -> Text:
    return cards.heading(text, WIDTH)


def note(text: str, lines: int = 3) -> Text:
    return cards.note(text, WIDTH, lines)


def fact(label: str, value: str, width: float = WIDTH) -> Widget:
    words = Text(label, 15, colour=FADED, width=width * 0.62)
    return Row(words, Text(value, 15, width=width * 0.38, align=END), gap=0)


def remark(label: str, words: str, lines: int = 2) -> Widget:
    return Text(f"{label}: {words}", 15, width=WIDTH, lines=lines)


def face(session: CampSession, member: str, class_id: str | None, size: float, colour: Colour | None = None) -> Widget:
    """One who is not in camp looks like the rest of its class, in this colour or else the warband's."""
    appearance = session.field.appearance
    if member in appearance.looks:
        return cards.framed(appearance.portrait(member), appearance.looks[member].colour, size)
    colour = colour or appearance.colours[session.warband.side]
    return cards.framed(appearance.class_portrait(class_id, colour), colour, size)


def preview(before: Warband, after: Warband) -> list[Widget]:
    """Every figure that a choice would change. If they are too many, the last, which is the price, still shows."""
    lines: list[Widget] = []
    for name, found in changes(before, after):
        lines += [Text(name, 16, "bold", width=WIDTH), *map(_change, found)]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 3 : -2] = [note(f"and {len(lines) - MOST_LINES + 1} more changes", 1)]
    return [Rule(), Column(*lines, gap=0)] if lines else []


def _change(change: Change) -> Widget:
    before = Text(f"{change.before} →", 15, colour=FADED, width=92, snug=True)
    is_debt = change.label in PURSES and change.after.startswith("-")
    words = f"{change.after[1:]} short" if is_debt else change.after.replace("-", "−")
    after = Text(words, 15, "bold", MOSS if change.better else BLOOD, 78, snug=True)
    return Row(Text(change.label, 15, width=WIDTH - 182, lines=2), SPRING, before, after, gap=4)


def member_sheet(session: CampSession, warband: Warband, member: Member) -> list[Widget]:
    """Who a member is, and its numbers as they would be in battle."""
    content, figures = warband.content, soldier_stats(warband, member)
    kind = f"{title_of(content.classes, member.class_id)}, level {warband.school(member.class_id).level}"
    room = WIDTH - 66
    service = f"{member.missions or 'no'} mission{'' if member.missions == 1 else 's'}" + (", wounded" * member.wounded)
    state = Text(service, 14, "italic", BLOOD if member.wounded else FADED, room)
    name = Column(cards.heading(member.name, room), cards.note(kind, room, 1), state, gap=-2)
    shown = [label for label in figures if label in ("Health", "Movement", "Armour") or label.endswith(" damage")]
    numbers = [
        Column(*(_number(label, figures[label].shown, width) for label in labels), gap=0)
        for labels, width in ((ATTRIBUTES, 118), (shown, WIDTH - 132))
    ]
    traits = dict.fromkeys((*content.classes[member.class_id].traits, *member.traits))
    wound = [warband.campaign.wound] if member.wounded and warband.campaign.wound else []
    carried = [warband.gear_name(piece) for piece in (*member.keepsakes, *member.gear, *wound)]
    skills = [title_of(content.skills, skill) for skill in warband.skills(member.class_id)]
    return [
        Row(face(session, member.id, member.class_id, 56), name, gap=8),
        note(story.about(warband, member)),
        Rule(),
        Row(*numbers, gap=14, align=0),
        Rule(),
        *(remark(title_of(content.traits, trait), content.traits[trait].description) for trait in list(traits)[:3]),
        *([remark("Carries", ", ".join(carried))] if carried else []),
        *([remark("Skills", ", ".join(skills))] if skills else []),
    ]


def _number(label: str, value: str, width: float) -> Widget:
    return Row(Text(label, 14, colour=FADED, width=width - 36), Text(value, 15, "bold", INK, 36, align=END), gap=0)


def mission_sheet(warband: Warband, mission_id: str) -> list[Widget]:
    """A mission, and what winning it brings."""
    content, mission = warband.content, warband.campaign.missions[mission_id]
    joins = [title_of(content.classes, warband.character(name).class_id) for name in mission.joins]
    gains = {
        "May join you": joins,
        "To research": [title_of(content.abilities, ability) for ability in mission.reveals],
        "Spoils": [warband.gear_name(gear) for gear in mission.spoils],
        "Then for sale": [warband.gear_name(gear) for gear in mission.stock],
    }
    rewards = {"Experience": mission.experience, "Credits": mission.credits}
    return [
        heading(warband.mission_name(mission_id)),
        note(content.scenarios[mission.scenario].description, 6),
        Rule(),
        fact("For the best rank, win by", f"phase {mission.par}"),
        *(fact(label, str(amount)) for label, amount in rewards.items() if amount),
        *(remark(label, ", ".join(names)) for label, names in gains.items() if names),
    ]


def road_so_far(warband: Warband) -> Sequence[Widget]:
    lines = [
        fact(warband.mission_name(victory.mission), f"rank {victory.rank}")
        for victory in warband.progress.victories[-MOST_VICTORIES:]
    ]
    if lost := [member.name for member in warband.progress.lost]:
        lines.append(Text(f"Lost: {', '.join(lost)}", 15, colour=BLOOD, width=WIDTH, lines=2))
    return [Text("The road so far", 16, "bold"), Column(*lines, gap=0)] if lines else []
