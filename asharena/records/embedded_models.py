"""A pack's model files inside a save, so that it shows them on any computer and holds no path of this one."""

import base64
import contextlib
import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

from asharena.files import write_whole
from asharena.paths import cache_folder
from asharena.records.record import Record, RecordError
from sim.core.hashing import Plain

MOST_MODEL_BYTES = 40 << 20  # in one save; a model that would pass this is only named
_SUFFIX = ".glb"


def pack_models(record: Record) -> tuple[Record, dict[str, str]]:
    """The record with every file called by its bare name, and the models that the battle shows, in base64 by name."""
    shown, files, names = _shown_models(record), dict[str, bytes](), dict[str, str]()

    def rename(path: str) -> str:
        if path not in names:
            names[path] = name = _bare(path)
            data = _read(path, MOST_MODEL_BYTES - sum(map(len, files.values()))) if path in shown else None
            if data is not None:
                names[path] = _stored_name(data, name)
                files[names[path]] = data
        return names[path]

    record = _renamed(record, rename)
    return record, {name: base64.b64encode(data).decode() for name, data in files.items()}


def unpack_models(record: Record, models: Any) -> Record:
    """The record with its models in the cache folder, since the game draws only from files."""
    if not isinstance(models, dict):
        raise RecordError("models: expected an object")
    paths = {}
    for name, text in models.items():
        try:
            data = base64.b64decode(text, validate=True)
        except (ValueError, TypeError):
            data = b""
        if name != _stored_name(data, _bare(name)) or not name.lower().endswith(_SUFFIX):
            raise RecordError(f"models.{name}: it does not match the hash in its name")
        file = cache_folder().absolute() / "models" / name
        with contextlib.suppress(OSError, ValueError):  # the game then says so, and draws a plain figure
            if not file.is_file() or file.read_bytes() != data:
                write_whole(file, data)
            paths[name] = str(file)
    return _renamed(record, lambda name: paths.get(name, name)) if paths else record


def _bare(path: str) -> str:
    return PureWindowsPath(path).name  # which takes both kinds of slash


def _stored_name(data: bytes, name: str) -> str:
    return f"{hashlib.sha256(data).hexdigest()[:16]}/{name}"


def _read(path: str, most: int) -> bytes | None:
    """A save from elsewhere may name anything, and a network path must not be visited."""
    file = Path(path)
    with contextlib.suppress(OSError, ValueError):
        is_local = file.is_absolute() and not path.replace("\\", "/").startswith("//")
        if is_local and file.is_file() and file.stat().st_size <= most:
            return file.read_bytes()
    return None


def _shown_models(record: Record) -> set[str]:
    content = record.read_content()
    scenario = content.scenarios[record.summary.scenario]
    ground, classes = content.maps[scenario.map], {soldier.class_id for _, soldier in scenario.roster()}
    props = {*(each.prop for each in ground.props), *(prop for each in ground.scatter for prop in each.props)}
    tunings = [command["tune"]["changes"].get("classes", {}) for command in record.commands if "tune" in command]
    return {
        *(content.props[name].model for name in props),
        *(content.classes[name].model for name in classes),
        *(changes[name].get("model") for changes in tunings for name in classes & changes.keys()),
    }


def _renamed(record: Record, rename: Callable[[str], str]) -> Record:
    """Files are named in the content, and in the changes that tuning has made to it."""

    def in_content(content: Plain) -> Plain:
        def in_definition(spec: Plain) -> Plain:
            if isinstance(model := spec.get("model"), str) and model.lower().endswith(_SUFFIX):
                return spec | {"model": rename(model)}
            image = spec.get("image")
            return spec | {"image": image | {"file": _bare(image.get("file", ""))}} if image else spec

        sections = [section for section in ("classes", "props", "maps") if section in content]
        return content | {each: {key: in_definition(spec) for key, spec in content[each].items()} for each in sections}

    def in_tuning(tuning: Mapping[str, Any]) -> Plain:
        return {**tuning, "changes": in_content(tuning["changes"])}

    changes = {
        "content": in_content(record.content),
        "commands": [each | {"tune": in_tuning(each["tune"])} if "tune" in each else each for each in record.commands],
        "events": [in_tuning(event) if event["event"] == "tune" else event for event in record.events],
    }
    return record.model_copy(update=changes)
