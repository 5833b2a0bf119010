"""Validates plain values as specs, and traces each of pydantic's errors back to its place in the YAML."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from asharena.packs.build.conversion import FAILED, Places
from asharena.packs.build.messages import mismatch
from asharena.packs.problems import KeyPath, Problems
from asharena.packs.yaml.nodes import Scalar

Model = TypeVar("Model", bound=BaseModel)

# The converter finds these itself, and words them better.
_STRUCTURAL = {"missing", "extra_forbidden", "too_short", "too_long"}


def validate(model: type[Model], plain: Any, path: KeyPath, places: Places, problems: Problems) -> Model | None:
    """The spec that `plain` describes, or None with its problems reported."""
    try:
        return model.model_validate(plain)
    except ValidationError as failure:
        messages: dict[KeyPath, str] = {}
        for error in failure.errors(include_url=False):
            if error["input"] is FAILED or error["type"] in _STRUCTURAL:
                continue
            inner = _without_union_tags(path, error["loc"], places)
            _, node, shape = places[inner]
            if error["type"] == "value_error":
                messages[inner] = str(error["ctx"]["error"])
            elif error["type"] == "string_too_short":
                messages[inner] = "expected text, found nothing"
            elif isinstance(node, Scalar):
                messages.setdefault(inner, mismatch(node, shape))
        for inner, message in messages.items():
            problems.add(places[inner].mark, inner, message)
        if not problems:  # a kind of complaint that no spec makes today; it must not pass unsaid
            problems.add(places[path].mark, path, failure.errors()[0]["msg"])
        return None


def _without_union_tags(path: KeyPath, location: tuple[str | int, ...], places: Places) -> KeyPath:
    for part in location:
        if (*path, part) in places:
            path = (*path, part)
    return path
