"""Model files: a `.glb` beside a pack is checked, and named by its whole path so that the game can find it."""

import json
import struct
from pathlib import Path

from asharena.packs.problems import KeyPath, Problems, fold, quoted
from asharena.packs.yaml.discovery import named_file, no_such_file
from asharena.packs.yaml.nodes import Scalar
from asharena.wording import listed

SUFFIX = ".glb"
FIGURE_JOINTS = ("waist", "spine", "chest", "head", "left_arm", "left_hand", "right_hand")

_HEADER = struct.Struct("<4sIII4s")
_DAMAGED = "it is damaged, or is not binary glTF 2.0"


def is_file_name(model: str) -> bool:
    return model.lower().endswith(SUFFIX)


def find_model(name: Scalar, path: KeyPath, problems: Problems) -> str | None:
    """A model word in small letters, or the whole path of a usable file; or None with a problem."""
    text, section = name.text.strip(), path[0]
    if section not in ("classes", "props"):
        cause = "only a class or a prop can name a file" if is_file_name(text) else None
    elif is_file_name(text):
        cause = _fault(named_file(name), FIGURE_JOINTS if section == "classes" else ())
    else:
        cause = f"expected the name of a {SUFFIX} file" if Path(text).suffix or section == "props" else None
    if cause:
        problems.add(name.mark, path, f"cannot use the model {quoted(text)}: {cause}")
        return None
    return str(named_file(name).absolute()) if is_file_name(text) else fold(text)


def _fault(file: Path, joints: tuple[str, ...]) -> str | None:
    try:
        with file.open("rb") as stream:
            magic, version, size, length, _ = _HEADER.unpack(stream.read(_HEADER.size))
            if (magic, version) != (b"glTF", 2) or not length < size <= file.stat().st_size:
                return _DAMAGED
            tree = json.loads(stream.read(length))
        named = {tree["nodes"][joint].get("name") for skin in tree.get("skins", ()) for joint in skin["joints"]}
        if extensions := tree.get("extensionsRequired"):
            return f"it needs {listed(extensions, 'and')}; export it without compression or extensions"
    except FileNotFoundError:
        return no_such_file(file)
    except OSError as error:
        return error.strerror
    except (struct.error, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return _DAMAGED
    if missing := [joint for joint in joints if joint not in named]:
        return f"expected a skinned figure with joints named {listed(missing, 'and')}"
    return None if tree.get("meshes") else "it holds no mesh"
