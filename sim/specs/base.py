"""The base of every spec, and the kinds of value that fields share."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from sim.specs.measures import COMPASS, FloorPlace


def _tightness(note: Any) -> tuple[int, float]:
    """Orders bounds from loose to tight, ahead of every other annotation."""
    return (0, note.ge) if hasattr(note, "ge") else (0, -note.le) if hasattr(note, "le") else (1, 0)


class Spec(BaseModel):
    """An immutable definition that refuses unknown keys, NaN and infinity."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True, serialize_by_alias=True
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        # Of two like bounds pydantic keeps the last, which is the type's. Put the tightest last, so a key's own holds.
        for field in cls.model_fields.values():
            field.metadata.sort(key=_tightness)


@dataclass(frozen=True)
class MeasuredIn:
    """Annotates a number with what it measures."""

    name: str


@dataclass(frozen=True)
class Ref:
    """Annotates a text as the id of a definition in another section of the content."""

    section: str


def key(default: Any, description: str, **bounds: Any) -> Any:
    """Declare a content key. A default of `...` makes it required."""
    return Field(default, description=description, **bounds)


def _compass_to_degrees(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    word = re.sub(r"[\s_-]", "", value).lower()
    if word.isalpha() and word not in COMPASS:
        raise ValueError(f"expected degrees or one of {', '.join(COMPASS)}")
    return COMPASS.get(word, value)


Share = Annotated[float, MeasuredIn("share"), Field(ge=0, le=1)]
Factor = Annotated[float, MeasuredIn("factor"), Field(ge=0, le=100)]
Seconds = Annotated[float, MeasuredIn("seconds"), Field(ge=0, le=3600)]
Distance = Annotated[float, MeasuredIn("units"), Field(ge=0, le=100_000)]
Length = Annotated[float, MeasuredIn("units"), Field(gt=0, le=100_000)]
Coordinate = Annotated[float, MeasuredIn("units"), Field(ge=-100_000, le=100_000)]
Count = Annotated[int, Field(ge=0, le=100_000)]
Point = tuple[Coordinate, Coordinate]
MapPlace = Annotated[tuple[Coordinate, ...], Field(min_length=2, max_length=3)]  # [x, y], or [x, y, z]
Tags = tuple[Annotated[str, AfterValidator(str.casefold)], ...]
Facing = Annotated[
    float,
    MeasuredIn("degrees"),
    Field(ge=-360, le=360),
    BeforeValidator(_compass_to_degrees),
    AfterValidator(lambda degrees: degrees % 360),
]


class OnAFloor(Spec):
    """A spec whose `at` may be written `[x, y, z]`. It keeps the height apart, so `at` is always a point on the map."""

    z: Coordinate | None = key(None, "The floor nearest this height; also written as a third number of `at` (B40).")

    @model_validator(mode="before")
    @classmethod
    def _height_from_place(cls, values: Any) -> Any:
        at = values.get("at") if isinstance(values, dict) else None
        if not (isinstance(at, list | tuple) and len(at) == 3):
            return values
        if values.get("z") not in (None, at[2]):
            raise ValueError("`at` and `z` give different heights")
        return {**values, "at": at[:2], "z": at[2]}

    @property
    def place(self) -> FloorPlace:
        """`at`, with the height if it has one."""
        at: FloorPlace = vars(self)["at"]
        return at if self.z is None else (*at, self.z)
