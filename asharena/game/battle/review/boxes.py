"""The engines, beasts and wrecks of a shown moment, as the rows that the rules cast rays with (B46)."""

from asharena.explain.lineup import Lineup
from asharena.game.battle.display.shown_state import ShownState, Xyz
from sim.combat.profiles import box_of
from sim.core.state_rows import Presence, Unit
from sim.sight.bearings import CROUCHED, PRONE
from sim.sight.boxes import CLEAR, enter_box
from sim.specs.measures import STANDING_EYE, to_milli


class Boxes:
    def __init__(self, shown: ShownState, cast: Lineup) -> None:
        self._rows: dict[str, Unit] = {}
        self._names: dict[str, str] = {}
        for number, figure in enumerate(shown.units.values()):
            kind = cast.content.classes[figure.class_id]
            if kind.body and figure.presence in ("field", "fallen"):
                row = Unit(presence=Presence.FIELD, gaze=figure.facing, body=box_of(kind, number))
                self._rows[figure.id] = _moved(row, figure.position)
                self._names[figure.id] = figure.name if figure.presence == "field" else f"the wreck of {figure.name}"
        self.all = Unit.join(self._rows.values()) if self._rows else Unit.rows(0)

    def __contains__(self, unit: str) -> bool:
        return unit in self._rows

    def target(self, unit: str, feet: Xyz, pose: int) -> Unit:
        """The row of any unit, put on a spot."""
        return _moved(self._rows.get(unit) or Unit(crouched=pose in (CROUCHED, PRONE), prone=pose == PRONE), feet)

    def watcher(self, unit: str, eye: Xyz) -> Unit:
        """A row whose eye is there."""
        return self._rows.get(unit) or _moved(Unit(), (eye[0], eye[1], eye[2] - STANDING_EYE))

    def first_on(self, start: Xyz, end: Xyz, but: tuple[str, ...]) -> tuple[float, str]:
        """The share of its way at which a body stops a line, and that body's name. With none, the share is above 1."""
        screens = (unit for unit, row in self._rows.items() if row.body.blocks_sight and unit not in but)
        return min(
            ((enter_box(self._rows[unit], *start, *end), self._names[unit]) for unit in screens), default=(CLEAR, "")
        )


def _moved(row: Unit, feet: Xyz) -> Unit:
    return row.copy(x=to_milli(feet[0]), y=to_milli(feet[1]), z=to_milli(feet[2]))
