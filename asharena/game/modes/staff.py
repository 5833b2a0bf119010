"""The menus of the command view: orders, reserves, and whom to fire on first."""

from functools import partial
from typing import TYPE_CHECKING

from asharena.game.hud.cards import points
from asharena.game.modes.base import BattleMenu
from asharena.game.modes.choose import Choose, Request, candidates
from asharena.game.screens.menu import Entry
from asharena.game.wardrobe import title_of
from sim.commands import Deploy, GiveOrder, SetAggro

if TYPE_CHECKING:
    from sim.view.options import OrderOption

MOST_AGGRO = 4
AGGRO = "How many of your watchers pair off with this enemy, to fire on it first. One ignored draws no fire."


class Orders(BattleMenu):
    title = "Orders"

    def entries(self) -> list[Entry]:
        return [
            Entry(
                title_of(self.match.content.orders, order.id),
                partial(self._give, order),
                points(order.spec.cost),
                note=order.spec.description,
                why_not=order.why_not,
            )
            for order in self.match.view.orders()
        ]

    def _give(self, order: "OrderOption") -> None:
        spec, match = order.spec, self.match
        if spec.target == "none":
            match.send(GiveOrder(order=order.id))
            return
        title, command = title_of(match.content.orders, order.id), partial(GiveOrder, order=order.id)
        units = candidates(match, spec.target)
        self.app.push(
            Choose(match, Request(title, spec.description, command, units, spec.target == "ground", spec.radius))
        )


class Reserves(BattleMenu):
    title = "Deploy a reserve"
    width = 460

    def entries(self) -> list[Entry]:
        match, view = self.match, self.match.view
        camps: list[str | None] = [camp for camp, owner in view.camps.items() if owner == match.viewer]
        cost = view.ruleset.turn.deploy_cost
        return [
            self.sends(
                f"{match.name(name)}, {title_of(match.content.classes, unit.class_id).lower()}",
                Deploy(unit=name, camp=camp),
                f"at {title_of(match.scenario.camps, camp)}" if camp else "",
                f"Costs {points(cost)}. {match.content.classes[unit.class_id].description}",
            )
            for name, unit in view.units.items()
            if unit.presence == "reserve"
            for camp in camps or [None]
        ]


class Tactics(BattleMenu):
    """The aggro that this side gives to each enemy, and each class of enemy, that it has seen."""

    title = "Priorities"
    width = 480

    def entries(self) -> list[Entry]:
        match = self.match
        seen = [unit for unit in match.view.units.values() if unit.side != match.viewer and unit.presence != "fallen"]
        if not seen:
            return [Entry("Done", self.back, note="You have not seen any enemy yet.")]
        kinds = {unit.class_id: title_of(match.content.classes, unit.class_id).lower() for unit in seen}
        return [
            *(self._entry(unit.name, unit.id, {unit.aggro}) for unit in seen),
            *(
                self._entry(f"Every {title}", kind, {unit.aggro for unit in seen if unit.class_id == kind})
                for kind, title in kinds.items()
            ),
            Entry("Restore the usual", lambda: [match.send(SetAggro(target=kind), stay=True) for kind in kinds]),
            Entry("Done", self.back),
        ]

    def _entry(self, label: str, target: str, values: set[int]) -> Entry:
        aggro = min(values)
        words = {0: "Ignore", 1: "1 watcher"}.get(aggro, f"{aggro} watchers") if len(values) == 1 else "Mixed"

        def adjust(step: int) -> None:
            self.match.send(SetAggro(target=target, aggro=(aggro + step) % (MOST_AGGRO + 1)), stay=True)

        return Entry(label, value=words, adjust=adjust, note=AGGRO)
