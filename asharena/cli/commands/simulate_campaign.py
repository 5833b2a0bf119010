"""`asharena simulate --campaign`: how hard each mission is."""

from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import options
from asharena.cli.console import CommandError
from asharena.cli.output_files import Output

if TYPE_CHECKING:
    from asharena.lab.studies.campaign_job import CampaignJob

SEATS = ["warband", "enemy"]

Campaign = Annotated[
    str | None,
    typer.Option(
        "--campaign", metavar="ID", help="Play this whole campaign N times, and report each mission's difficulty."
    ),
]
Untrained = Annotated[bool, typer.Option("--untrained", help="With --campaign: the warband spends nothing in camp.")]


def read_campaign_job(
    campaign: str, asked: options.ContentOptions, levels: list[str] | None, untrained: bool, outputs: list[Output]
) -> "CampaignJob":
    content = asked.load(outputs=outputs).content
    campaign, players = options.known_id(campaign, list(content.campaigns), "campaign"), {}
    for text in levels or ():
        seat, equals, level = text.partition("=")
        where = f"--ai {text}: "
        if not equals:
            raise CommandError(f"{where}expected warband=LEVEL or enemy=LEVEL")
        players[options.known_id(seat, SEATS, "side", where)] = options.known_id(
            level, list(content.ai_levels), "AI level", where
        )

    from asharena.lab.studies.campaign_job import CampaignJob

    return CampaignJob(
        content, campaign, players.get("warband", options.DEFAULT_LEVEL), players.get("enemy"), not untrained
    )
