"""Missions that can be won before a trigger that their story depends on has fired."""

import re
from collections.abc import Iterator

from asharena.packs.problems import Finding, quoted
from sim.specs.campaign import Mission
from sim.specs.content import Content
from sim.specs.scenario import Cue, Objective, Scenario, Trigger
from sim.specs.soldier import Soldier


def skippable_story(content: Content) -> Iterator[Finding]:
    """A warning at each such trigger."""
    for campaign in content.campaigns.values():
        for name, mission in campaign.missions.items():
            scenario = content.scenarios[mission.scenario]
            side = mission.side or next(iter(scenario.sides))
            for number, trigger in enumerate(scenario.triggers):
                part = _part_in_story(mission, scenario, side, trigger)
                if part and not _precedes_every_win(scenario, side, trigger):
                    words = f"the mission {quoted(name)} can be won before this fires, though {part}"
                    yield ("scenarios", mission.scenario, "triggers", number), f"{words}; add `before_win: {side}`"


def _part_in_story(mission: Mission, scenario: Scenario, side: str, trigger: Trigger) -> str | None:
    """Why the story needs this trigger, if the content shows that it does."""
    arrivals = [soldier for group in trigger.reinforcements.values() for soldier in group]
    for soldier in arrivals:
        if soldier.id in mission.joins:
            return f"it brings on {quoted(soldier.id)}, who joins afterwards"
    for soldier in arrivals:
        if _is_in_debriefing(mission, soldier):
            return f"it brings on {quoted(soldier.id)}, of whom the debriefing tells"
    if side in trigger.objectives and any(_is_met_at(aim, trigger.when) for aim in scenario.sides[side].objectives):
        return "it takes over from the first objective"
    return None


def _is_in_debriefing(mission: Mission, soldier: Soldier) -> bool:
    """As a speaker, or by the last word of its name, so that Grey Audun is found in "Audun's pack"."""
    names = soldier.name.split()[-1:]
    return any(
        passage.speaker == soldier.id or any(re.search(rf"\b{re.escape(name)}\b", passage.text) for name in names)
        for passage in mission.debriefing
    )


def _is_met_at(objective: Objective, cue: Cue) -> bool:
    if objective.kind == "reach":
        return objective.zone == cue.zone
    return objective.kind == "capture" and objective.camp == cue.capture


def _precedes_every_win(scenario: Scenario, side: str, trigger: Trigger) -> bool:
    """A rout wins whatever the objectives are, so only the start, `before_win` and certain deaths are sure to come."""
    cue = trigger.when
    awaited = [each.when for each in scenario.triggers if each.before_win == side]
    if any(_implies(other, cue) for other in (Cue(phase=1), *awaited)):
        return True
    return bool(cue.death) and _implies(Cue(death=cue.death), cue) and _must_fall(scenario, side, trigger)


def _implies(cue: Cue, other: Cue) -> bool:
    """Whether `other` holds whenever `cue` does."""
    stated = other.model_dump(exclude={"phase"}, exclude_none=True)
    return (other.phase or 1) <= (cue.phase or 1) and stated.items() <= cue.model_dump().items()


def _must_fall(scenario: Scenario, side: str, trigger: Trigger) -> bool:
    """Whether the side cannot win while the unit whose death fires the trigger lives."""
    enemies = (unit for name in scenario.enemies_of(side) for unit in scenario.sides[name].units)
    victim = next((unit for unit in enemies if unit.id == trigger.when.death), None)
    if victim is None or (scenario.camps and not victim.leader):  # at a camp it may retreat
        return False
    team = next(team for team in scenario.teams() if side in team)
    aims = [aim for name in team for aim in scenario.sides[name].objectives]
    for each in scenario.triggers:
        aims += [aim for name in team if each is not trigger for aim in each.objectives.get(name, ())]
    fatal = ("rout", "kill_leader") if victim.leader else ("rout",)
    return all(aim.kind in fatal for aim in aims)
