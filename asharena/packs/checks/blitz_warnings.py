"""Warnings that apply only under BLITZ, whose orders cost command points."""

from collections.abc import Iterator

from asharena.packs.problems import Finding
from sim.specs.content import Content


def unaffordable_orders(content: Content) -> Iterator[Finding]:
    for scenario_id, scenario in content.scenarios.items():
        turn = content.rulesets[scenario.ruleset].turn
        for name, side in scenario.sides.items() if turn.scheme == "blitz" else ():
            most = side.command_points + turn.carry_over
            for number, order in enumerate(side.orders):
                if (cost := content.orders[order].cost) > most:
                    path = ("scenarios", scenario_id, "sides", name, "orders", number)
                    yield path, f"it costs {cost} command points; the side has at most {most}"
