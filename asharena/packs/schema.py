"""The content format as JSON Schema, with which an editor completes and checks a pack as it is typed.

It describes files as people write them, which pydantic's own schema does not: patches, `extends`, `25%`, `north`.
"""

from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from asharena.packs.build.names import SECTIONS, singular
from asharena.packs.build.value_shapes import (
    CommandShape,
    ListShape,
    NullShape,
    NumberShape,
    RecordKey,
    RecordShape,
    Shape,
    SwitchShape,
    TableShape,
    TextShape,
    TupleShape,
    UnionShape,
    WordShape,
    record_of,
    section_shape,
)
from sim.commands import COMMANDS
from sim.specs.content import Content

Schema = dict[str, Any]

_DIALECT = "http://json-schema.org/draft-07/schema#"  # the latest that editors know in full
_BOUNDS = ("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf")
_PERCENT = {"type": "string", "pattern": r"^\d+(\.\d+)? ?%$", "patternErrorMessage": "Expected a number, or 25%."}


def pack_schema(content: Content) -> Schema:
    """The schema of one file. Where an id is expected, those of `content` are offered, and any other is allowed."""
    writer = _SchemaWriter(content)
    members = record_of(Content).members
    sections = {section: {"description": members[section].meaning, **writer.section(section)} for section in SECTIONS}
    return {"$schema": _DIALECT, "title": "Asharena content", **_mapping(sections), "definitions": writer.definitions}


def _mapping(properties: Schema) -> Schema:
    """Null is a heading with nothing under it."""
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}


class _SchemaWriter:
    def __init__(self, content: Content) -> None:
        self.definitions: Schema = {}
        self._content = content

    def section(self, section: str) -> Schema:
        meaning = f"Another {singular(section).replace('_', ' ')}, which gives every key that is not set here."
        parent = {"description": meaning, **self._text(TextShape((section,)))}
        definition = _mapping({"extends": parent, **self._members(section_shape(section))})
        return {"type": ["object", "null"], "additionalProperties": definition}

    def _of(self, shape: Shape) -> Schema:
        match shape:
            case TextShape():
                return self._text(shape)
            case NumberShape():
                bounds = {name: limit for name, limit in zip(_BOUNDS, shape.bounds, strict=True) if limit is not None}
                number = {"type": "integer" if shape.whole else "number", **bounds}
                return {"anyOf": [number, _PERCENT]} if shape.takes_percent else number
            case WordShape():
                return {"enum": [*shape.words, *([False] if "off" in shape.words else [])]}
            case SwitchShape():
                return {"enum": [True, False, "yes", "no", "on", "off"]}
            case NullShape():
                return {"type": "null"}
            case UnionShape():
                return {"anyOf": [self._of(option) for option in shape.options]}
            case TupleShape():
                count = len(shape.items)
                return {"type": "array", "items": [*map(self._of, shape.items)], "minItems": count, "maxItems": count}
            case ListShape():
                most = {} if shape.most is None else {"maxItems": shape.most}
                return {"type": ["array", "null"], "items": self._whole(shape.item), "minItems": shape.fewest, **most}
            case TableShape():
                return {"type": ["object", "null"], "additionalProperties": self._of(shape.value)}
            case CommandShape():
                commands = {word: self._whole(record_of(kind)) for word, kind in COMMANDS.items()}
                return {"anyOf": [{"enum": list(COMMANDS)}, {**_mapping(commands), "maxProperties": 1}]}
            case RecordShape():
                return self._record(shape)

    def _whole(self, shape: Shape) -> Schema:
        """A mapping may be a patch, which lacks keys; but lists replace, so what stands in one is complete."""
        required = shape.required if isinstance(shape, RecordShape) else []
        return {"allOf": [self._of(shape)], "required": required} if required else self._of(shape)

    def _text(self, shape: TextShape) -> Schema:
        ids = [name for section in shape.refers_to if section in SECTIONS for name in getattr(self._content, section)]
        return {"type": ["string", "number", "boolean"], **({"examples": ids} if ids else {})}

    def _record(self, shape: RecordShape) -> Schema:
        name = f"{shape.model.__module__.rpartition('.')[2]}.{shape.model.__name__}"
        if name not in self.definitions:
            self.definitions[name] = {}  # a record may hold itself
            members = self._members(shape)
            short = [next(iter(members.values()))] if shape.has_shorthand else []
            self.definitions[name] = {"anyOf": [_mapping(members), *short]} if short else _mapping(members)
        return {"$ref": f"#/definitions/{name}"}

    def _members(self, shape: RecordShape) -> Schema:
        return {name: self._member(member) for name, member in shape.members.items()}

    def _member(self, member: RecordKey) -> Schema:
        schema = self._of(member.shape)
        schema = {"allOf": [schema]} if "$ref" in schema else schema  # whatever stands beside a $ref is ignored
        takes = f" Takes {member.shape.expected}." if isinstance(member.shape, NumberShape) else ""
        stated = not member.required and member.default not in ("", (), {}, None)
        default = (
            {"default": to_jsonable_python(member.default)}
            if stated and not isinstance(member.default, BaseModel)
            else {}
        )
        return {"description": member.meaning + takes, **default, **schema}
