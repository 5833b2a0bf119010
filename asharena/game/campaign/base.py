"""The base class of the camp's menus: what there is to spend, the sheet beside each line, and undo."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from asharena.game.campaign import panels
from asharena.game.campaign.session import CampSession
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.theme import FADED
from asharena.game.ui.hud.widgets import MIDDLE, Anchor, Panel, Text, Widget, sheet
from asharena.game.ui.menu import Entry, Menu
from asharena.warband import Warband
from asharena.warband.camp import Offer

Sheet = Callable[[], Sequence[Widget]]


@dataclass(frozen=True)
class CampLine:
    """An entry, the sheet that is shown beside it, and the member whom the camera looks at meanwhile."""

    entry: Entry
    sheet: Sheet = list
    member: str | None = None


class CampMenu(Menu):
    anchor: Anchor = "top-left"  # so that no line moves under the pointer when a purchase changes the height
    width = 400.0
    note_lines = 2
    music = "camp"

    def __init__(self, session: CampSession) -> None:
        super().__init__(session.app)
        self.session = session
        self._lines: tuple[Warband | None, list[CampLine]] = (None, [])

    @property
    def warband(self) -> Warband:
        return self.session.warband

    def lines(self) -> list[CampLine]:
        """Asked again only when the warband has changed."""
        raise NotImplementedError

    def entries(self) -> list[Entry]:
        return [line.entry for line in self._present_lines()]

    def standing(self) -> list[str]:
        """What there is to spend here."""
        return [f"{self.warband.progress.experience} experience", f"{self.warband.progress.credits} credits"]

    def preamble(self) -> list[Widget]:
        return [Text(" · ".join(self.standing()), 16, "italic", FADED, self.width, align=MIDDLE)]

    def bindings(self) -> list[Binding]:
        undo = [Binding("u", "Undo", self.session.undo, also=("backspace",))] if self.session.can_undo else []
        return [*super().bindings(), *undo]

    def panels(self) -> list[Panel]:
        parts = self._focused().sheet()
        return [*super().panels(), *([Panel("top-right", sheet(*parts, gap=3))] if parts else [])]

    def pose(self) -> Pose:
        return self.session.pose(self._focused().member)

    def opens(self, menu: Callable[..., Menu], *arguments: object) -> Callable[[], None]:
        return lambda: self.app.push(menu(self.session, *arguments))

    def offers(self, label: str, offer: Offer, about: Sequence[Widget], member: str | None = None) -> CampLine:
        """A line for a choice, beside which stands `about` and then all that it would change."""
        entry = Entry(label, partial(self._take, offer), offer.price, why_not=offer.why_not)
        warband = self.warband
        return CampLine(entry, lambda: [*about, *panels.preview(warband, offer.after)], member)

    def way_back(self, note: str = "") -> CampLine:
        return CampLine(Entry("Back", self.back, note=note))

    def first_of(self, class_id: str) -> str | None:
        return next((member.id for member in self.warband.progress.members if member.class_id == class_id), None)

    def _take(self, offer: Offer) -> None:
        self.app.sound.play("coin")
        self.session.commit(offer.take())

    def _present_lines(self) -> list[CampLine]:
        if self._lines[0] is not self.warband:
            self._lines = self.warband, self.lines()
        return self._lines[1]

    def _focused(self) -> CampLine:
        lines = self._present_lines()
        return lines[min(self.focus, len(lines) - 1)]
