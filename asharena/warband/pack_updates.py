"""Adapts a saved warband to a pack that may have been edited since."""

from asharena.warband.progress import Member
from asharena.warband.warband import Warband


def brought_up_to_date(warband: Warband) -> Warband:
    """Under the pack that it was played with, this changes nothing."""
    warband = _each_member_once(warband)
    campaign, progress = warband.campaign, warband.progress
    if progress.opponent not in warband.content.ai_levels:
        warband = warband.but(opponent=campaign.opponent)
    for member in (*progress.members, *progress.lost):
        warband = warband.with_class(member.class_id)
    joined = [name for victory in progress.victories for name in campaign.missions[victory.mission].joins]
    return warband.with_characters([*campaign.company, *joined])


def _each_member_once(warband: Warband) -> Warband:
    """A camp of version 1 may hold a character twice. The first stays, and the other's gear goes to the stores."""
    members: dict[str, Member] = {}
    stores = warband.progress.stores
    for member in warband.progress.members:
        stores += member.gear if member.id in members else ()
        members.setdefault(member.id, member)
    return warband.but(members=tuple(members.values()), stores=stores)
