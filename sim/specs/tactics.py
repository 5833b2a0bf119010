"""How a computer player thinks. Worth is measured in points of health."""

from typing import Annotated, Literal

from pydantic import Field

from sim.specs.base import Count, Distance, Factor, MeasuredIn, Share, Spec, key

Worth = Annotated[float, MeasuredIn("health"), Field(ge=0, le=100_000)]


class AiLevel(Spec):
    name: str = key("", "Name shown to players; a level without one is not offered in the game.")
    description: str = key("", "How it plays.")
    method: Literal["plan", "search", "random", "rush", "dash"] = key("plan", "How it chooses.")
    swordplay: Literal["odds", "plain", "random"] = key(
        "odds", "How it answers when an exchange of Steel asks; `plain` always cuts and parries with half its pool."
    )

    kill: Worth = key(45, "Worth of a kill, on top of its damage.")
    focus: Factor = key(0.5, "Extra worth of damage to an enemy that is nearly dead.")
    follow_up: Share = key(0.1, "Adds to an attack's worth for each command point left to repeat it with.")
    leader: Factor = key(2, "Multiplies the worth of harm to a leader whose death would end the battle.", ge=0.1)
    caution: Factor = key(0.8, "Cost of a point of expected reaction fire or retaliation.")
    threat: Factor = key(0.15, "Cost of a point that each enemy could deal to where a move ends.")
    flanking: Share = key(0.35, "How much of its threat an enemy keeps when it must move to get a line.")
    memory: Share = key(0.6, "Weight of an enemy that is only remembered.")
    bait: Worth = key(2, "Worth of standing in a watcher's sight with aggro to spare for it.")
    advance: Worth = key(1.5, "Worth of getting 100 units nearer to the goal.")
    urgency: Factor = key(4, "Adds this multiple of `advance` by the last phase.")
    standoff: Share = key(0.9, "Share of its effective range that a shooter likes to keep from the enemy.")
    objective: Worth = key(120, "Worth of a step toward winning: a capture, a unit in a zone, a camp guarded.")
    rescue: Worth = key(70, "Worth of rescuing a friend who is down.")
    support: Factor = key(1, "Multiplies the worth of healing, statuses, smoke and standing orders.")
    thrift: Worth = key(6, "Worth of a command point that can be kept for the next phase.")
    sprint_at: Worth = key(8, "Expected reaction fire on a route at which it sprints, unless it means to attack.")
    patience: Share = key(0, "Share of the phase limit for which it stays where it is.")
    leash: Distance = key(250, "How far it moves at a time while it is patient.")
    skills: bool = key(True, "Whether it uses skills and orders.")
    blunders: Share = key(0, "Chance to activate a unit picked at random.")
    nodes: Count = key(0, "Activations that `search` plays out for a decision; it finishes the round in hand.")
