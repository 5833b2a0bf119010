"""The keys that change which storey a view from above shows."""

from collections.abc import Callable
from functools import partial

from asharena.game.battle.display.field import Field
from asharena.game.ui.app import BaseApp
from asharena.game.ui.controls.bindings import Binding


def storey_keys(app: BaseApp, field: Field, changed: Callable[[], None] = lambda: None) -> list[Binding]:
    """None on a map without storeys. A gamepad has them on its d-pad."""
    cutaway = field.cutaway

    def step(way: int) -> None:
        storeys = cutaway.storeys
        cutaway.storey = storeys[min(max(storeys.index(cutaway.storey) + way, 0), len(storeys) - 1)]
        field.stage_storey()
        changed()

    def key(name: str, way: int, word: str) -> Binding:
        also = (f"page_{word}", *[f"arrow_{word}"] * app.on_pad)
        return Binding(name, f"Storey: {cutaway.storey_name}", partial(step, way), also, name=f"Storey {word}")

    return [key("[", -1, "down"), key("]", 1, "up")] if len(cutaway.storeys) > 1 else []
