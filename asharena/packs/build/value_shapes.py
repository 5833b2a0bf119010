"""What each key accepts, read from the annotations of the specs. `expected` says so in a designer's words."""

import functools
import types
import typing
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from asharena.wording import listed
from sim.commands import COMMANDS, Command
from sim.specs.base import Facing, MapPlace, MeasuredIn, OnAFloor, Ref
from sim.specs.campaign import Mission
from sim.specs.content import Content
from sim.specs.measures import COMPASS
from sim.specs.scenario import Camp, Cue, Objective, Scenario, Trap, Trigger, TriggerEffect
from sim.specs.soldier import Soldier
from sim.specs.tutorial import Instruction, StepGoal, Tutorial

_COMPASS_READER = typing.get_args(Facing)[-1]
# Texts that name something, though no `Ref` says so: mostly a part of their own scenario. For a table, its keys do.
_REFERENCES: dict[type[BaseModel], dict[str, tuple[str, ...]]] = {
    Camp: {"owner": ("sides",)},
    Objective: {"camp": ("camps",), "zone": ("zones",)},
    Cue: {"zone": ("zones",), "death": ("units",), "capture": ("camps",), "side": ("sides",)},
    Trigger: {"reinforcements": ("sides",), "objectives": ("sides",)},
    TriggerEffect: {"zone": ("zones",), "side": ("sides",)},
    Trap: {"side": ("sides",)},
    Mission: {"side": ("sides",)},
    Tutorial: {"side": ("sides",)},
    Instruction: {"who": ("units",), "mark": ("zones", "units")},
    StepGoal: {"zone": ("zones",)},
    COMMANDS["aggro"]: {"target": ("units", "classes")},
    COMMANDS["prefer"]: {"unit": ("units",), "attack": ("manoeuvres",), "defence": ("manoeuvres",)},
    Command: {"unit": ("units",), "target": ("units",), "camp": ("camps",), "skill": ("skills",), "order": ("orders",)},
}


@dataclass(frozen=True)
class TextShape:
    refers_to: tuple[str, ...] = ()  # sections, or parts of the scenario
    names_unit: bool = False

    @property
    def expected(self) -> str:
        return f"an id from {listed(self.refers_to)}" if self.refers_to else "text"


class Bounds(NamedTuple):
    least: float | None = None
    above: float | None = None
    most: float | None = None
    below: float | None = None
    step: float | None = None

    @property
    def words(self) -> str:
        least, above, most, below, step = self
        if least is not None and most is not None and above is None and below is None:
            text = f" from {least:.10g} to {most:.10g}"
        else:
            limits = {"of at least": least, "above": above, "up to": most, "below": below}
            text = " and".join(f" {words} {limit:.10g}" for words, limit in limits.items() if limit is not None)
        return text + (f" in steps of {step:g}" if step else "")


@dataclass(frozen=True)
class NumberShape:
    whole: bool
    unit: str
    bounds: Bounds

    @property
    def takes_percent(self) -> bool:
        return self.unit in ("share", "factor")

    @property
    def expected(self) -> str:
        kind = "a whole number" if self.whole else "a share" if self.unit == "share" else "a number"
        return kind + self.bounds.words + (f" ({self.unit})" if self.unit not in ("", "share", "factor") else "")


@dataclass(frozen=True)
class WordShape:
    words: tuple[str, ...]

    @property
    def expected(self) -> str:
        return listed(self.words)


class SwitchShape:
    expected = "true or false"


class NullShape:
    expected = "null"


class CommandShape:
    expected = "a command, such as `end_phase` or `activate: ID`"


@dataclass(frozen=True)
class UnionShape:
    options: tuple["Shape", ...]

    @functools.cached_property
    def may_be_nothing(self) -> bool:
        return any(isinstance(option, NullShape) for option in self.options)

    @property
    def expected(self) -> str:
        return ", or ".join(option.expected for option in self.options if not isinstance(option, NullShape))


@dataclass(frozen=True)
class TupleShape:
    """A list of a fixed length, such as a point."""

    items: tuple["Shape", ...]

    @property
    def expected(self) -> str:
        return f"a list of {len(self.items)} values in [square brackets]"


@dataclass(frozen=True)
class ListShape:
    item: "Shape"
    fewest: int = 0
    most: int | None = None

    expected = "a list, in [square brackets] or as lines that start with '- '"


@dataclass(frozen=True)
class TableShape:
    """A mapping whose keys the designer chooses."""

    key: TextShape
    value: "Shape"
    fewest: int = 0
    most: int | None = None

    expected = "ids, each followed by a colon and its definition"


class RecordKey(NamedTuple):
    shape: "Shape"
    field: FieldInfo

    @property
    def required(self) -> bool:
        return self.field.is_required()

    @property
    def meaning(self) -> str:
        return self.field.description or ""

    @property
    def default(self) -> Any:
        return self.field.get_default(call_default_factory=True)


@dataclass(frozen=True)
class RecordShape:
    """A mapping with the keys of a spec."""

    model: type[BaseModel]

    @functools.cached_property
    def members(self) -> dict[str, RecordKey]:
        fields = self.model.model_fields.items()
        return {field.alias or name: RecordKey(self._shape(name, field), field) for name, field in fields}

    @functools.cached_property
    def required(self) -> list[str]:
        return [name for name, member in self.members.items() if member.required]

    @property
    def has_shorthand(self) -> bool:
        """Whether a lone value stands for the first key, as in `rout` or `wait: 2`."""
        return issubclass(self.model, Objective | Command) and bool(self.members)

    @property
    def expected(self) -> str:
        return f"keys and values, such as `{next(iter(self.members))}: ...`" if self.members else "nothing"

    def _shape(self, name: str, field: FieldInfo) -> "Shape":
        if issubclass(self.model, Scenario) and name == "script":
            return ListShape(CommandShape())
        if issubclass(self.model, Soldier) and name == "id":
            return TextShape(names_unit=True)
        if issubclass(self.model, OnAFloor) and name == "at":
            return shape_of(MapPlace, [])
        tables = (table for model, table in _REFERENCES.items() if issubclass(self.model, model))
        references = [Ref(section) for section in next(tables, {}).get(name, ())]
        return shape_of(field.annotation, [*field.metadata, *references])


Shape = (
    TextShape
    | NumberShape
    | WordShape
    | SwitchShape
    | NullShape
    | CommandShape
    | UnionShape
    | TupleShape
    | ListShape
    | TableShape
    | RecordShape
)


@functools.cache
def record_of(model: type[BaseModel]) -> RecordShape:
    return RecordShape(model)


def section_shape(section: str) -> RecordShape:
    """The shape of one definition of a section."""
    table = record_of(Content).members[section].shape
    assert isinstance(table, TableShape) and isinstance(table.value, RecordShape)
    return table.value


def shape_of(annotation: Any, notes: list[Any]) -> Shape:
    """The shape of a type, given the annotations that were attached to it further out."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        inner = [part for note in arguments[1:] for part in (note.metadata if isinstance(note, FieldInfo) else [note])]
        return shape_of(arguments[0], inner + notes)
    if origin in (typing.Union, types.UnionType):
        options = [shape_of(option, notes) for option in arguments]
        return UnionShape(tuple(part for option in options for part in options_of(option)))
    if origin is Literal:
        return WordShape(arguments)
    fewest, most = _last(notes, "min_length") or 0, _last(notes, "max_length")
    if origin is dict:
        return TableShape(_text(notes), shape_of(arguments[1], []), fewest, most)
    if origin is list or (origin is tuple and arguments[-1] is ...):
        return ListShape(shape_of(arguments[0], []), fewest, most)
    if origin is tuple:
        return TupleShape(tuple(shape_of(item, []) for item in arguments))
    return _simple_shape(annotation, notes)


def options_of(shape: Shape) -> tuple[Shape, ...]:
    return shape.options if isinstance(shape, UnionShape) else (shape,)


def _simple_shape(kind: Any, notes: list[Any]) -> Shape:
    if kind is types.NoneType:
        return NullShape()
    if kind is bool:
        return SwitchShape()
    if kind is str:
        return _text(notes)
    if kind in (int, float):
        unit = next((note.name for note in notes if isinstance(note, MeasuredIn)), "")
        number = NumberShape(kind is int, unit, _bounds(notes))
        return UnionShape((number, WordShape(tuple(COMPASS)))) if _COMPASS_READER in notes else number
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return record_of(kind)
    raise TypeError(f"content cannot spell a value of type {kind}")


def _text(notes: list[Any]) -> TextShape:
    return TextShape(tuple(note.section for note in notes if isinstance(note, Ref)))


def _bounds(notes: list[Any]) -> Bounds:
    return Bounds(*(_last(notes, name) for name in ("ge", "gt", "le", "lt", "multiple_of")))


def _last(notes: list[Any], constraint: str) -> Any:
    """The constraint as it was stated last, since a field's own overrides its type's."""
    return next((getattr(note, constraint) for note in reversed(notes) if hasattr(note, constraint)), None)
