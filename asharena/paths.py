"""Where the game's own files and the player's files are.

The user folders are not created here: whoever writes to one creates it.
"""

import os
from pathlib import Path

from platformdirs import PlatformDirs

HOME_VARIABLE = "ASHARENA_HOME"
CACHE_VARIABLE = "ASHARENA_CACHE"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout, installed as editable or not at all, has it beside it.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
_PLATFORM = PlatformDirs("asharena", appauthor=False)

CONTENT = _DATA / "content"
MODELS = _DATA / "models"
STARTER = _PACKAGE / "packs" / "starter"  # what `asharena new` copies


def saves_folder() -> Path:
    """The folder of saved battles and recordings."""
    return _user_folder("saves", _PLATFORM.user_data_path / "saves")


def settings_folder() -> Path:
    """The folder of the player's preferences."""
    return _user_folder("settings", _PLATFORM.user_config_path)


def presets_folder() -> Path:
    """Where the tuning panel exports to when there is no pack's folder."""
    return _user_folder("presets", _PLATFORM.user_data_path / "presets")


def logs_folder() -> Path:
    """The folder of reports on the game's own faults."""
    return _user_folder("logs", _PLATFORM.user_log_path)


def cache_folder() -> Path:
    """The folder of what is kept only to save time. The compiled kernels are in it too."""
    return Path(os.environ.get(CACHE_VARIABLE) or _PLATFORM.user_cache_path)


def _user_folder(name: str, usual: Path) -> Path:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home).expanduser() / name if home else usual
