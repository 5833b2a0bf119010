"""The names and numbers of a battle's soldiers."""

from sim.combat.profiles import outfit_of
from sim.combat.skies import fold_under
from sim.core.state import Sky
from sim.core.tables import Profile
from sim.events.progress import TuneEvent
from sim.specs.changes import changed
from sim.specs.content import Content
from sim.specs.scenario import Scenario


class Lineup:
    """The soldiers of a battle, as its own content describes them."""

    def __init__(self, content: Content, scenario: Scenario) -> None:
        self.content = content
        self.scenario = scenario
        self.ruleset = content.rulesets[scenario.ruleset]
        self._outfits = {soldier.id: outfit_of(content, soldier) for _, soldier in scenario.roster()}
        self._profiles: dict[object, Profile] = {}

    def after(self, tuning: TuneEvent) -> "Lineup":
        """The lineup that a `tune` event leaves."""
        name = next(name for name, scenario in self.content.scenarios.items() if scenario is self.scenario)
        content = changed(self.content, name, tuning["changes"])
        return Lineup(content, content.scenarios[name])

    def name(self, unit: str) -> str:
        return self._outfits[unit].soldier.name or unit

    def has_body(self, unit: str) -> bool:
        return self._outfits[unit].kind.body is not None

    def can_shoot(self, unit: str) -> bool:
        return "ranged" in self._outfits[unit].weapons

    def weapon_name(self, unit: str, slot: str) -> str:
        weapon = self._outfits[unit].weapons[slot]
        return (self.content.weapons[weapon].name or weapon.replace("_", " ")).lower()

    def profile(
        self, unit: str, statuses: tuple[str, ...] = (), traits: tuple[str, ...] = (), sky: Sky | None = None
    ) -> Profile:
        """A soldier's numbers under these statuses and traits, and by default the sky with which the battle began."""
        key, content = (unit, statuses, traits, sky), self.content
        if key not in self._profiles:
            modifiers = [content.statuses[name].modifiers for name in statuses]
            modifiers += [content.traits[name].modifiers for name in traits]
            sky = sky or Sky(self.scenario.light, self.scenario.weather)
            self._profiles[key] = fold_under(sky, content, self.ruleset, self._outfits[unit], modifiers)
        return self._profiles[key]
