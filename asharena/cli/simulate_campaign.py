"""`asharena simulate --campaign`: how hard each mission is."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import options
from asharena.cli.console import Stop
from asharena.cli.writing import Output

if TYPE_CHECKING:
    from asharena.lab.campaigning import Campaigner

SEATS = ["warband", "enemy"]

Campaign = Annotated[
    str | None,
    typer.Option(
        "--campaign", metavar="ID", help="Play this whole campaign N times, and report each mission's difficulty."
    ),
]
Untrained = Annotated[bool, typer.Option("--untrained", help="With --campaign: the warband spends nothing in camp.")]


def read_campaigner(
    campaign: str,
    packs: list[Path] | None,
    settings: list[str] | None,
    ruleset: str | None,
    levels: list[str] | None,
    untrained: bool,
    outputs: list[Output],
) -> "Campaigner":
    content = options.load_packs(packs, settings, ruleset=ruleset, outputs=outputs).content
    campaign, players = options.spelt(campaign, list(content.campaigns), "campaign"), {}
    for text in levels or ():
        seat, equals, level = text.partition("=")
        where = f"--ai {text}: "
        if not equals:
            raise Stop(f"{where}expected warband=LEVEL or enemy=LEVEL")
        players[options.spelt(seat, SEATS, "side", where)] = options.spelt(
            level, list(content.ai_levels), "AI level", where
        )

    from asharena.lab.campaigning import Campaigner

    return Campaigner(
        content, campaign, players.get("warband", options.DEFAULT_LEVEL), players.get("enemy"), not untrained
    )
