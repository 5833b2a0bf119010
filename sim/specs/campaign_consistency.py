"""Faults in training and campaigns that lie between definitions."""

from collections.abc import Iterator

from sim.specs.campaign import Campaign, Mission
from sim.specs.content import Content
from sim.specs.training import Training

Problem = tuple[tuple[str | int, ...], str]


def campaign_problems(content: Content) -> Iterator[Problem]:
    """Each fault's key path and message, for content whose references all resolve."""
    for name, ability in content.abilities.items():
        for number, source in enumerate(ability.sources):
            if content.abilities[source].derived:
                yield ("abilities", name, "sources", number), f"`{source}` is itself derived, so it cannot be a source"
    for name, kind in content.classes.items():
        for path, message in _training_problems(content, kind.training):
            yield ("classes", name, "training", *path), message
    for name, campaign in content.campaigns.items():
        for path, message in (*_company_problems(content, campaign), *_story_problems(content, campaign)):
            yield ("campaigns", name, *path), message


def _training_problems(content: Content, training: Training) -> Iterator[Problem]:
    trained = [(("required", ability), ability) for ability in training.required]
    for path, ability in [*trained, *([(("affinity",), training.affinity)] if training.affinity else [])]:
        if ability not in training.abilities:
            yield path, f"`{ability}` is not among the class's `abilities`"
        elif content.abilities[ability].derived == "best":
            yield path, f"`{ability}` is derived from others, and never trained"
    for skill, lesson in training.skills.items():
        if lesson.ability not in training.abilities + training.research:
            yield ("skills", skill, "ability"), f"`{lesson.ability}` is in neither `abilities` nor `research`"
    for number, ability in enumerate(training.research):
        if ability in training.abilities:
            yield ("research", number), f"the class has `{ability}` from the start"


def _company_problems(content: Content, campaign: Campaign) -> Iterator[Problem]:
    most = campaign.levels.first_points
    for name, character in campaign.characters.items():
        if name in campaign.joiners and character.class_id is None:
            yield ("characters", name), "a character who joins the warband needs a `class`"
        elif name in campaign.joiners and character.class_id:
            training = content.classes[character.class_id].training
            if (cost := training.cost_of(training.required)) > most:
                words = f"the required ranks of `{character.class_id}` cost {cost} points, and level 1 gives {most}"
                yield ("characters", name, "class"), words
    for number, name in enumerate(campaign.company):
        if name in campaign.company[:number]:
            yield ("company", number), f"`{name}` is listed twice"


def _story_problems(content: Content, campaign: Campaign) -> Iterator[Problem]:
    first = next(iter(campaign.missions))
    later = {name: _following(campaign, name) for name in campaign.missions}
    for name, mission in campaign.missions.items():
        if name in later[name]:
            yield ("missions", name, "next"), f"this leads back to `{name}`, so the campaign would never end"
        if name != first and name not in later[first]:
            yield ("missions", name), f"no `next` leads here from the first mission, `{first}`"
        earlier = [other for key, other in campaign.missions.items() if name in later[key] and key != name]
        joined = {*campaign.company, *(character for other in earlier for character in other.joins)}
        for number, character in enumerate(mission.joins):
            if character in joined or character in mission.joins[:number]:
                yield ("missions", name, "joins", number), f"`{character}` may have joined already"
        for path, message in _battle_problems(content, campaign, mission):
            yield ("missions", name, *path), message


def _following(campaign: Campaign, mission: str) -> set[str]:
    found: set[str] = set()
    waiting = list(campaign.missions[mission].next)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += campaign.missions[name].next
    return found


def _battle_problems(content: Content, campaign: Campaign, mission: Mission) -> Iterator[Problem]:
    scenario = content.scenarios[mission.scenario]
    side = mission.side or next(iter(scenario.sides))
    if side not in scenario.sides:
        yield ("side",), f"the scenario has no side `{side}`; expected {' or '.join(scenario.sides)}"
        return
    if all(unit.id in mission.joins for unit in scenario.sides[side].units):
        yield ("scenario",), f"the side `{side}` needs a unit whose place the squad can take"
    for own, soldier in scenario.roster():
        if soldier.id in campaign.joiners and not (own == side and soldier.id in mission.joins):
            words = "only one who `joins` after this mission can be a unit, on the warband's side"
            yield ("scenario",), f"the unit `{soldier.id}` has a character's id; {words}"
    places = {unit.id for unit in (*scenario.sides[side].units, *scenario.sides[side].reserves)} - set(mission.joins)
    for trigger in scenario.triggers:
        if trigger.when.death in places:
            yield ("scenario",), f"a trigger waits for the death of `{trigger.when.death}`, whose place the squad takes"
