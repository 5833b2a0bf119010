"""A matchup as the options that ask for it, which can be varied, loaded and written out again as a command."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from asharena.lab.studies.matchup import Matchup
from asharena.packs import load_content
from asharena.wording import as_typed
from sim.specs.content import Content


@dataclass(frozen=True)
class Recipe:
    scenario: str
    packs: tuple[Path, ...] = ()
    settings: tuple[str, ...] = ()
    ruleset: str | None = None
    players: Mapping[str, str] = field(default_factory=dict)
    swap: tuple[str, ...] = ()
    guest: str | None = None

    def content(self) -> Content:
        """Raises `ContentError`."""
        return load_content(self.packs, self.settings, self.scenario, self.ruleset)

    def matchup(self, content: Content | None = None) -> Matchup:
        """`content` saves loading it again. Raises `ContentError` or `LabError`."""
        return Matchup(content or self.content(), self.scenario, self.players, self.swap, self.guest).checked()

    def setting(self, values: Mapping[str, object]) -> Self:
        return replace(self, settings=(*self.settings, *(f"{key}={value}" for key, value in values.items())))

    def command(self, *more: str) -> str:
        """The `asharena simulate` that fights its battles."""
        options = {
            "--content": self.packs,
            "--ruleset": [self.ruleset] if self.ruleset else [],
            "--set": self.settings,
            "--ai": [f"{side}={level}" for side, level in self.players.items()],
            "--swap": self.swap,
            "--guest": [self.guest] if self.guest else [],
        }
        words = [word for option, values in options.items() for value in values for word in (option, str(value))]
        return as_typed(["asharena", "simulate", self.scenario, *words, *more])
