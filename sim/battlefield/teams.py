"""Who is with whom, and who against (B6). Sides and units are indexes."""

from sim.specs.scenario import Scenario


class Teams:
    """Each list is by side, unless its comment says otherwise."""

    def __init__(self, scenario: Scenario, side_of: list[int]) -> None:
        names, sides = list(scenario.sides), range(len(scenario.sides))
        self.sides = [[names.index(name) for name in team] for team in scenario.teams()]  # by team
        self.team_of = [next(team for team, own in enumerate(self.sides) if side in own) for side in sides]
        self.hostile = [[self.team_of[side] != self.team_of[other] for other in sides] for side in sides]
        self.own = [[unit for unit, its in enumerate(side_of) if its == side] for side in sides]
        self.friends = [[unit for unit, its in enumerate(side_of) if not self.hostile[side][its]] for side in sides]
        self.units = [self.friends[own[0]] for own in self.sides]  # by team
        self.enemies = [[unit for unit, its in enumerate(side_of) if self.hostile[side][its]] for side in sides]
