"""The content of the current mission's battle, with the squad in the places of the scenario's stand-ins."""

from collections.abc import Iterable
from typing import Any

from asharena.warband.camp import Refused
from asharena.warband.soldier_builder import SoldierBuilder
from asharena.warband.warband import Warband
from sim.specs.content import Content
from sim.specs.scenario import Cue, Line, Scenario, Trigger
from sim.specs.soldier import Kit, Soldier

_OWN_FIELDS = ("id", "name", "class_id", *Kit.model_fields)  # the rest of a stand-in, such as its place, is kept


def mission_content(warband: Warband) -> Content:
    """The content of the battle, whose scenario is `warband.mission.scenario`."""
    if not warband.squad:
        raise Refused("nobody is in the squad")
    builder = SoldierBuilder(with_guests(warband))
    scenario = _with_story(warband, _SquadPlacement(warband, builder).scenario())
    return builder.content().model_copy(update={"scenarios": {warband.mission.scenario: scenario}, "campaigns": {}})


def with_guests(warband: Warband) -> Warband:
    """The warband with those who join after the current mission, since some of them fight in it."""
    return warband.with_characters(warband.mission.joins)


class _SquadPlacement:
    def __init__(self, warband: Warband, builder: SoldierBuilder) -> None:
        self._warband, self._builder = warband, builder
        self._guests = with_guests(warband).members
        self._waiting = [warband.members[name] for name in warband.squad]

    def scenario(self) -> Scenario:
        warband, scenario = self._warband, self._warband.scenario
        sides = {}
        for name, side in scenario.sides.items():
            own = name == warband.side
            changes = {"units": self._place(side.units, own), "reserves": self._place(side.reserves, own)}
            rescue = side.rescue or (warband.campaign.rescue if own else None)
            sides[name] = side.model_copy(update={**changes, "rescue": rescue})
        triggers = tuple(
            trigger.model_copy(
                update={"reinforcements": {side: self._place(units) for side, units in trigger.reinforcements.items()}}
            )
            for trigger in scenario.triggers
        )
        return scenario.model_copy(update={"sides": sides, "triggers": triggers})

    def _place(self, units: Iterable[Soldier], stand_ins: bool = False) -> tuple[Any, ...]:
        """A place that the squad cannot fill stays empty."""
        placed = []
        for unit in units:
            if unit.id in self._warband.mission.joins:
                if (member := self._guests.get(unit.id)) is None:  # lost before a pack's update moved its joining here
                    continue
            elif not stand_ins:
                placed.append(self._builder.outsider(unit))
                continue
            elif self._waiting:
                member = self._waiting.pop(0)
            else:
                continue
            soldier = self._builder.soldier(member)
            placed.append(unit.model_copy(update={name: getattr(soldier, name) for name in _OWN_FIELDS}))
        return tuple(placed)


def _with_story(warband: Warband, scenario: Scenario) -> Scenario:
    """Those who stayed in camp lose their lines, and those who came have something to say when they fall."""
    characters, present = warband.campaign.characters, [soldier.id for _, soldier in scenario.roster()]
    absent = warband.campaign.joiners.difference(present)

    def spoken(line: Line) -> Line:
        name = characters[line.speaker].name if line.speaker in characters and line.speaker not in present else ""
        return line.model_copy(update={"speaker": name or line.speaker})

    triggers = [
        trigger.model_copy(update={"say": tuple(spoken(line) for line in trigger.say if line.speaker not in absent)})
        for trigger in scenario.triggers
        if trigger.when.death in (None, *present)
    ]
    cries = [
        Trigger(when=Cue(death=name), say=(Line(speaker=name, text=characters[name].cry),))
        for name in present
        if name in characters and characters[name].cry
    ]
    return scenario.model_copy(update={"triggers": (*cries, *triggers)})
