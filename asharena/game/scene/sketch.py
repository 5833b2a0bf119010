"""Descriptions of marks. A mode lists those it wants, and the field draws only the ones that are new."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec, Protocol

from asharena.game.scene.marks import Mark, Marks

Arguments = ParamSpec("Arguments")


class Removable(Protocol):
    def remove(self) -> None: ...


@dataclass(frozen=True)
class Sketch:
    """A mark that `make` draws, and that is kept for as long as a mode asks for the same `key`."""

    key: Hashable
    make: Callable[[Marks], Removable] = field(compare=False)


def sketch(
    draw: Callable[Concatenate[Marks, Arguments], Mark], *args: Arguments.args, **options: Arguments.kwargs
) -> Sketch:
    """The mark that a method of `Marks` draws with these arguments, which must be hashable."""
    return Sketch((draw.__name__, args, *options.items()), lambda marks: draw(marks, *args, **options))
