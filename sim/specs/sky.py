"""Light and weather: what each does to every soldier, and how it is painted (B45)."""

from typing import Annotated, Literal

from sim.specs.base import Ref, Spec, key
from sim.specs.effects import Modifiers

LightId = Annotated[str, Ref("lights")]
WeatherId = Annotated[str, Ref("weathers")]
LightLook = Literal["day", "dusk", "night"]
WeatherLook = Literal["clear", "rain", "fog", "snow"]


class Light(Spec):
    name: str = key("", "Name shown to players.")
    description: str = key("", "What it does, in a sentence.")
    look: LightLook = key("day", "How the field is painted.")
    modifiers: tuple[Modifiers, ...] = key(
        (), "What it changes for every unit. The sight that it takes away does not hide a soldier who is lit."
    )


class Weather(Spec):
    name: str = key("", "Name shown to players.")
    description: str = key("", "What it does, in a sentence.")
    look: WeatherLook = key("clear", "How the field is painted.")
    modifiers: tuple[Modifiers, ...] = key((), "What it changes for every unit.")
