"""The camp's menus for individuals: the roster, their gear, and recruits (W7)."""

from dataclasses import replace
from functools import partial

from asharena.game.campaign import panels
from asharena.game.campaign.base import CampLine, CampMenu
from asharena.game.campaign.session import CampSession
from asharena.game.ui.hud.widgets import Widget
from asharena.game.ui.menu import Entry
from asharena.packs.titles import title_of
from asharena.warband import Warband, camp, story
from asharena.warband.progress import Member

KINDS = {"ranged": "A ranged weapon", "melee": "A melee weapon", "thrown": "A thrown weapon", "armour": "Armour"}


def gear_on_offer(warband: Warband) -> list[str]:
    """Whatever is for sale, in the stores or carried."""
    carried = [piece for member in warband.progress.members for piece in member.gear]
    return sorted({*warband.stock, *warband.progress.stores, *carried}, key=warband.gear_name)


def about_gear(warband: Warband, gear: str) -> list[Widget]:
    spec, kind = warband.content.items.get(gear) or warband.content.weapons[gear], warband.kind_of(gear)
    words = f"{KINDS.get(kind, f'A {kind}')}. {spec.description}"
    return [panels.heading(warband.gear_name(gear)), panels.note(words)]


class Roster(CampMenu):
    title = "Roster"
    rows = 12

    def lines(self) -> list[CampLine]:
        warband, lines = self.warband, []
        for member in warband.progress.members:
            kind = title_of(warband.content.classes, member.class_id) + ", wounded" * member.wounded
            entry = Entry(member.name, self.opens(GearMenu, member.id), kind, note=f"Choose {member.name}’s gear.")
            lines.append(CampLine(entry, partial(panels.member_sheet, self.session, warband, member), member.id))
        for member in warband.progress.lost:
            entry = Entry(member.name, value="lost", why_not=f"{member.name} is lost to the warband")
            lines.append(CampLine(entry, partial(self._memorial, member)))
        return [*lines, self.way_back()]

    def _memorial(self, member: Member) -> list[Widget]:
        return [panels.heading(member.name), panels.note(story.epitaph(self.warband, member), 6)]


class _Outfitting(CampMenu):
    def fits(self, label: str, member: Member, gear: str) -> CampLine:
        """A line that gives the member this gear, or takes it back."""
        choice = camp.unequip if gear in member.gear else camp.equip
        line = self.offers(label, choice(self.warband, member.id, gear), about_gear(self.warband, gear), member.id)
        words = "Choose it to put it in the stores." if gear in member.gear else ""
        return replace(line, entry=replace(line.entry, note=words))


class GearMenu(_Outfitting):
    """All the gear that one member could carry."""

    def __init__(self, session: CampSession, member: str) -> None:
        super().__init__(session)
        self._member = member
        self.title = f"{self.warband.members[member].name}’s gear"

    def lines(self) -> list[CampLine]:
        warband, member = self.warband, self.warband.members.get(self._member)
        lines = [
            self.fits(warband.gear_name(gear), member, gear)
            for gear in gear_on_offer(warband)
            if member and (gear in member.gear or not camp.why_not_carry(warband, member, gear))
        ]
        return [*lines, replace(self.way_back("A soldier carries one piece of each kind."), member=self._member)]


class Stores(CampMenu):
    title = "Stores"

    def lines(self) -> list[CampLine]:
        warband, lines = self.warband, []
        for gear in gear_on_offer(warband):
            spare, price = warband.progress.stores.count(gear), warband.stock.get(gear)
            value = f"{spare} spare" if spare else "carried" if price is None else f"{price} credits"
            entry = Entry(
                warband.gear_name(gear),
                self.opens(GearCarriers, gear),
                value,
                note="See what it would do for each soldier.",
            )
            lines.append(CampLine(entry, partial(self._sample, gear)))
        return [*lines, self.way_back("Missions bring new wares.")]

    def _sample(self, gear: str) -> list[Widget]:
        """What it is, and what it would do for the first who could take it."""
        warband = self.warband
        takers = (each for each in warband.progress.members if gear not in each.gear)
        taker = next((each for each in takers if not camp.why_not_carry(warband, each, gear)), None)
        after = camp.equip(warband, taker.id, gear).after if taker else warband
        return [*about_gear(warband, gear), *panels.preview(warband, after)]


class GearCarriers(_Outfitting):
    """Everyone who might carry one piece of gear."""

    def __init__(self, session: CampSession, gear: str) -> None:
        super().__init__(session)
        self._gear = gear
        self.title = self.warband.gear_name(gear)

    def lines(self) -> list[CampLine]:
        return [*(self.fits(each.name, each, self._gear) for each in self.warband.progress.members), self.way_back()]


class RecruitMenu(CampMenu):
    title = "Recruits"

    def lines(self) -> list[CampLine]:
        words = "Classes level, not individuals: a recruit is as well trained as the rest of its class."
        return [*(self._line_for(class_id, words) for class_id in self.warband.progress.schools), self.way_back(words)]

    def _line_for(self, class_id: str, words: str) -> CampLine:
        offer, recruit = camp.hire(self.warband, class_id), camp.recruit_of(self.warband, class_id)
        label = f"{recruit.name}, {title_of(self.warband.content.classes, class_id).lower()}"
        line = self.offers(label, offer, [])
        return CampLine(
            replace(line.entry, note="" if offer.why_not else words),
            lambda: [*panels.member_sheet(self.session, offer.after, recruit), *line.sheet()],
        )
