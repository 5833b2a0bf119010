"""The test campaign, and ways to move a warband along it without fighting."""

from functools import cache
from pathlib import Path

from asharena.packs import load_content
from asharena.warband import Warband, camp
from asharena.warband.debriefing import Debriefing, MissionOutcome

SAGA = Path(__file__).with_name("saga.yaml")
RANGER = "saga_ranger"


@cache
def content():
    return load_content([SAGA])


def saga(seed=0, level=1, **progress):
    return Warband.found(content(), "saga", seed).with_school(RANGER, level=level).but(**progress).with_full_squad()


def won(warband, mission=None, phases=1, **outcome):
    return Debriefing(warband.but(mission=mission).with_full_squad(), MissionOutcome(phases, **outcome)).after()


def trained(warband, *abilities):
    for ability in abilities:
        warband = camp.train(warband, RANGER, f"saga_{ability}").take()
    return warband


def tuned(warband, **keys):
    """With some keys of its campaign changed, each given as plain values."""
    campaign = type(warband.campaign).model_validate(warband.campaign.model_dump() | keys)
    return Warband(warband.content.model_copy(update={"campaigns": {"saga": campaign}}), warband.progress)
