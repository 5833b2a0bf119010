"""All that a campaign remembers, as named plain values. Everything else follows from these and the content."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from sim.specs.training import Rank

Total = Annotated[int, Field(ge=0, le=10**15)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Member(_Frozen):
    id: str = Field(min_length=1)
    name: str
    class_id: str
    traits: tuple[str, ...] = ()
    keepsakes: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()  # bought or won, one piece of each kind
    wounded: bool = False
    missions: Total = 0


class ClassProgress(_Frozen):
    """What the members of one class share (W5)."""

    level: int = Field(default=1, ge=1, le=10**6)
    points: dict[str, Rank] = {}  # by ability; a derived ability's rank is worked out from them
    unlocked: tuple[str, ...] = ()
    bought: tuple[str, ...] = ()


class Victory(_Frozen):
    mission: str
    phases: Total
    score: Total
    rank: str
    lost: tuple[str, ...] = ()


class CampaignProgress(_Frozen):
    campaign: str
    seed: int  # of the recruits, and of each member's growth
    opponent: str
    experience: Total = 0
    credits: Total = 0
    members: tuple[Member, ...] = ()
    lost: tuple[Member, ...] = ()
    schools: dict[str, ClassProgress] = {}  # by class
    stores: tuple[str, ...] = ()  # gear that nobody carries
    revealed: tuple[str, ...] = ()
    researched: tuple[str, ...] = ()
    hired: Total = 0
    victories: tuple[Victory, ...] = ()
    mission: str | None = None  # chosen from those that are open
    squad: tuple[str, ...] = ()  # as last chosen
