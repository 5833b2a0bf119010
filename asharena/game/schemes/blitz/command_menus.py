"""The menus of the command view: orders, reserves, and whom to fire on first."""

from functools import partial

from asharena.game.battle.screens.base import BattleMenu
from asharena.game.battle.screens.choose_target import ChooseTarget, Request, candidates
from asharena.game.schemes.blitz.phase_card import phase_card, points
from asharena.game.ui.hud.widgets import Panel
from asharena.game.ui.menu import Entry
from asharena.packs.titles import title_of
from sim.commands import Deploy, GiveOrder, SetAggro
from sim.schemes.blitz.view import OrderOption, order_options
from sim.view.units import UnitView

MOST_AGGRO = 4
AGGRO = "When it moves, this many of your soldiers single it out and fire sooner. “Ignore” means none fires."


class _CommandMenu(BattleMenu):
    """It leaves the map and the command points in view."""

    anchor = "right"

    def panels(self) -> list[Panel]:
        return [*super().panels(), Panel("top-left", phase_card(self.match))]


class Orders(_CommandMenu):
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
            for order in order_options(self.match.view)
        ]

    def _give(self, order: OrderOption) -> None:
        spec, match = order.spec, self.match
        if spec.target == "none":
            match.send(GiveOrder(order=order.id))
            return
        title, command = title_of(match.content.orders, order.id), partial(GiveOrder, order=order.id)
        units = candidates(match, spec.target)
        words = f"{spec.description} Costs {points(spec.cost)}."
        self.app.push(
            ChooseTarget(
                match,
                Request(
                    title,
                    words,
                    command,
                    units,
                    spec.target == "ground",
                    spec.radius,
                    ability=spec,
                ),
            )
        )


class Reserves(_CommandMenu):
    title = "Deploy a reserve"
    width = 460

    def entries(self) -> list[Entry]:
        match, view = self.match, self.match.view
        camps: list[str | None] = [camp for camp, owner in view.camps.items() if owner in (view.side, *view.allies)]
        cost = view.ruleset.turn.deploy_cost
        return [
            self.sends(
                f"{match.name(name)}, {title_of(match.content.classes, unit.class_id).lower()}",
                Deploy(unit=name, camp=camp),
                f"at {title_of(match.scenario.camps, camp)}" if camp else "",
                f"Costs {points(cost)}. {match.content.classes[unit.class_id].description}",
            )
            for name, unit in view.units.items()
            if unit.presence == "reserve" and unit.side == view.side
            for camp in camps or [None]
        ]


class Priorities(_CommandMenu):
    """The aggro that this side gives to each enemy, and each class of enemy, that it has seen."""

    title = "Priorities"
    width = 440
    rows = 11

    def panels(self) -> list[Panel]:
        self.match.field.tags.named = [unit.id for unit in self._seen()[self.focus : self.focus + 1]]
        return super().panels()

    def _seen(self) -> list[UnitView]:
        units = self.match.view.units.values()
        return [unit for unit in units if not self.match.is_friend(unit.id) and unit.presence != "fallen"]

    def entries(self) -> list[Entry]:
        match, seen = self.match, self._seen()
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
