"""The story's passages for one warband, which depend on the missions won and on who is still alive."""

from collections.abc import Iterable

from asharena.warband.progress import Member
from asharena.warband.warband import Warband
from sim.specs.campaign import Character, Passage


def briefing(warband: Warband) -> list[Passage]:
    return _applicable(warband, warband.mission.briefing)


def debriefing(warband: Warband) -> list[Passage]:
    """Of the mission last won: farewells to whoever was lost in it, its own passages, and at the end the epilogue."""
    victory = warband.progress.victories[-1]
    farewells = [Passage(text=epitaph(warband, each)) for each in warband.progress.lost if each.id in victory.lost]
    passages = _applicable(warband, warband.campaign.missions[victory.mission].debriefing)
    return [*farewells, *passages] if warband.open_missions else [*passages, *farewells, *epilogue(warband)]


def epilogue(warband: Warband) -> list[Passage]:
    return [Passage(text=text) for member in warband.progress.members if (text := _character(warband, member).epilogue)]


def epitaph(warband: Warband, member: Member) -> str:
    return _character(warband, member).epitaph or f"{member.name} did not come back."


def about(warband: Warband, member: Member) -> str:
    return _character(warband, member).description or warband.content.classes[member.class_id].description


def _character(warband: Warband, member: Member) -> Character:
    return warband.campaign.characters.get(member.id) or Character()


def _applicable(warband: Warband, passages: Iterable[Passage]) -> list[Passage]:
    silent = warband.campaign.joiners.difference(warband.members)
    won = {None, *(victory.mission for victory in warband.progress.victories)}
    lost = {None, *(member.id for member in warband.progress.lost)}
    return [each for each in passages if each.speaker not in silent and each.after in won and each.lost in lost]
