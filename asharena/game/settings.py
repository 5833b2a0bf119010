"""The player's preferences, kept between runs."""

import json
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from asharena.files import write_whole
from asharena.game.controls import keymap, pad
from asharena.paths import settings_folder

PausePolicy = Literal["every", "new_shooter", "hits", "never"]


class Settings(BaseModel):
    model_config = ConfigDict(validate_assignment=True, allow_inf_nan=False)

    version: Literal[1] = 1
    pause: PausePolicy = "new_shooter"
    mouse_steers: bool = True
    mouse_speed: float = Field(default=1.0, ge=0.1, le=10)
    invert_mouse: bool = False
    quality: Literal["auto", "low", "high"] = "auto"
    fullscreen: bool = False
    text_size: float = Field(default=1.0, ge=0.5, le=2)
    colour_blind: bool = False
    reduced_motion: bool = False
    volume: float = Field(default=0.8, ge=0, le=1)
    welcomed: bool = False  # whether the tutorial has been offered
    lessons_done: list[str] = []
    has_won: bool = False  # until then, the computer is a recruit
    gamepad: bool = True
    keys: Annotated[dict[str, str], AfterValidator(keymap.checked)] = {}
    buttons: Annotated[dict[str, str], AfterValidator(pad.checked)] = {}

    @staticmethod
    def path() -> Path:
        return settings_folder() / "settings.json"

    @classmethod
    def load(cls) -> tuple[Self, str | None]:
        """The saved preferences, and what was wrong with them. Whatever cannot be read keeps its default."""
        settings = cls()
        try:
            saved = dict(json.loads(cls.path().read_bytes()))
        except FileNotFoundError:
            return settings, None
        except (OSError, ValueError, TypeError) as error:
            return settings, f"{cls.path()} could not be read ({error}), so the usual settings apply."
        refused = []
        for name, value in saved.items():
            try:
                setattr(settings, name, value)
            except (ValidationError, ValueError, TypeError):
                refused.append(str(name))
        return settings, f"{cls.path()}: ignored {', '.join(refused)}." if refused else None

    def save(self) -> None:
        """Replace the saved preferences, or raise OSError and leave them as they were."""
        write_whole(self.path(), self.model_dump_json(indent=2).encode())
