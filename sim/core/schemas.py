"""Small builders of pydantic schemas for stored values, and the words for a value that does not fit one."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import CoreSchema, core_schema

FLAG = core_schema.bool_schema(strict=True)
TEXT = core_schema.str_schema(strict=True)
_SHOWN_LENGTH = 80
_MOST_CHOICES = 8


def whole(least: int, most: int) -> CoreSchema:
    return core_schema.int_schema(ge=least, le=most, strict=True)


def number(least: float, most: float) -> CoreSchema:
    return core_schema.float_schema(ge=least, le=most, strict=True, allow_inf_nan=False)


def one_of(words: Iterable[str], kind: str = "") -> CoreSchema:
    """One of these words. A message lists them, or if they are many or none, calls them a `kind`."""
    known = list(words)
    expected = f"one of {', '.join(known)}" if not kind or 0 < len(known) <= _MOST_CHOICES else kind
    schema = core_schema.literal_schema(known) if known else core_schema.is_instance_schema(type(...))
    return core_schema.custom_error_schema(schema, "unknown_word", custom_error_message=f"expected {expected}")


def or_null(schema: CoreSchema) -> CoreSchema:
    return core_schema.nullable_schema(schema)


def list_of(item: CoreSchema, fewest: int = 0) -> CoreSchema:
    return core_schema.list_schema(item, min_length=fewest)


def tuple_of(*items: CoreSchema) -> CoreSchema:
    return core_schema.tuple_schema(list(items))


def table(key: CoreSchema, value: CoreSchema) -> CoreSchema:
    return core_schema.dict_schema(key, value)


def fields(required: Mapping[str, CoreSchema], optional: Mapping[str, CoreSchema], closed: bool = True) -> CoreSchema:
    """An object with these keys. Unless it is `closed`, it may have others."""
    members = {
        name: core_schema.typed_dict_field(schema, required=name in required)
        for name, schema in {**optional, **required}.items()
    }
    return core_schema.typed_dict_schema(members, extra_behavior="forbid" if closed else "ignore")


def first_complaint(error: ValidationError, *within: str | int) -> str:
    """The place and the cause, such as `units[0].health: expected a valid integer, found "x"`."""
    first = error.errors()[0]
    cause = first["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
    cause = cause.replace("greater than or equal to", "at least").replace("less than or equal to", "at most")
    cause = re.sub(r"a valid dictionary( or instance of \w+)?", "an object", cause)
    if first["type"] == "missing":
        cause = "it is missing"
    elif first["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        cause = "there is no such key"
    elif cause.startswith("expected") and first["type"] != "value_error":
        cause += f", found {shown(first['input'])}"
    place = place_of((*within, *(part for part in first["loc"] if part != "[key]")))
    return f"{place}: {cause}" if place else cause


def place_of(path: Iterable[str | int]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


def shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _SHOWN_LENGTH else text[:_SHOWN_LENGTH] + "..."
