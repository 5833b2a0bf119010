"""Options that several commands share, which a command takes as one dataclass."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Any


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as typer should see it: with each field of a dataclass parameter as an option of its own."""
    parameters = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {
        each.name: each.annotation for each in parameters if dataclasses.is_dataclass(each.annotation)
    }
    spread = [part for each in parameters for part in (_options(groups[each.name]) if each.name in groups else [each])]

    @functools.wraps(command)
    def gathering(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{option.name: values.pop(option.name) for option in _options(group)})
        command(**values)

    by_name = [each.replace(kind=each.KEYWORD_ONLY) for each in spread]
    gathering.__signature__ = inspect.Signature(by_name)  # type: ignore[attr-defined]
    gathering.__annotations__ = {each.name: each.annotation for each in spread}
    return gathering


def _options(group: Any) -> list[inspect.Parameter]:
    return list(inspect.signature(group).parameters.values())
