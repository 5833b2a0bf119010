"""How a computer player thinks. Worth is measured in points of health."""

from typing import Annotated, Literal

from pydantic import Field

from sim.specs.base import Count, Factor, Share, Spec, key

Worth = Annotated[float, Field(ge=0, le=100_000)]


class AiLevel(Spec):
    name: str = key("", "Name shown to players; a level without one is not offered in the game.")
    description: str = key("", "How it plays.")
    method: Literal["plan", "search", "random", "rush", "camp", "dash"] = key("plan", "How it chooses.")
    harm: Factor = key(1, "Worth of a point of damage dealt.")
    kill: Worth = key(40, "Worth of a kill, on top of its damage.")
    blunders: Share = key(0, "Chance to act with a unit picked at random.")
    nodes: Count = key(0, "Activations that `search` plays out for one decision.")
