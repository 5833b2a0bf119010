"""The player's preferences, kept between runs."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from asharena.files import write_whole
from asharena.game.ui.controls import keymap, pad
from asharena.paths import settings_folder
from asharena.records.formats import json_complaint
from sim.core.schemas import first_complaint

PausePolicy = Literal["every", "new_shooter", "hits", "never"]
PAUSES = {"every": "Every reaction", "new_shooter": "Each new shooter", "hits": "Hits only", "never": "Never"}
VERSION = 1


def _check_keys(keys: dict[str, str]) -> dict[str, str]:
    return keymap.check_swaps(keys, lambda key: key not in keymap.FIXED, "keys")


def _check_buttons(buttons: dict[str, str]) -> dict[str, str]:
    return keymap.check_swaps(buttons, lambda button: button in pad.BUTTONS, "buttons")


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
    music_volume: float = Field(default=0.6, ge=0, le=1)  # a share of `volume`
    welcomed: bool = False  # whether the tutorial has been offered
    lessons_done: list[str] = []
    has_won: bool = False  # until then, the computer is a recruit
    gamepad: bool = True
    keys: Annotated[dict[str, str], AfterValidator(_check_keys)] = {}
    buttons: Annotated[dict[str, str], AfterValidator(_check_buttons)] = {}

    @staticmethod
    def path() -> Path:
        return settings_folder() / "settings.json"

    @classmethod
    def load(cls) -> tuple[Self, str | None]:
        """The saved preferences, and what was wrong with them. Whatever cannot be read keeps its default."""
        settings, path = cls(), cls.path()
        try:
            saved = _read(path)
        except (OSError, ValueError) as error:
            return settings, f"{path} could not be read, so the usual settings apply: {error}."
        if _is_newer(saved):
            return settings, f"{path} is of a newer Asharena, so the usual settings apply, and it is left as it is."
        ignored = []
        for name, value in saved.items():
            if name not in cls.model_fields:
                ignored.append(f"{name}: there is no such setting")
                continue
            try:
                setattr(settings, name, value)
            except ValidationError as error:
                ignored.append(first_complaint(error))
        return settings, f"{path}: ignored {'; '.join(ignored)}." if ignored else None

    def save(self) -> None:
        """Replace the saved preferences, or raise OSError and leave them as they were.

        A file that cannot be read may hold the player's own edits, so a copy of it is kept.
        """
        path = self.path()
        try:
            if _is_newer(_read(path)):
                raise OSError(f"{path} is of a newer Asharena")
        except ValueError:
            write_whole(path.with_name("settings-unreadable.json"), path.read_bytes())
        write_whole(path, self.model_dump_json(indent=2).encode())


def _read(path: Path) -> dict[str, Any]:
    """Raises OSError, or ValueError with the place and the cause."""
    try:
        saved = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except json.JSONDecodeError as error:
        raise ValueError(json_complaint(error)) from None
    except RecursionError:
        saved = None
    if not isinstance(saved, dict):
        raise ValueError("expected an object of names and values")
    return saved


def _is_newer(saved: dict[str, Any]) -> bool:
    return isinstance(version := saved.get("version"), int) and version > VERSION
