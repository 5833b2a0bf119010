"""The files in `models/`, loaded once each, and the catalogue that describes them."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

import gltf
from panda3d.core import (
    AnimBundle,
    AnimBundleNode,
    Character,
    ColorAttrib,
    ColorScaleAttrib,
    Filename,
    GeomNode,
    MaterialAttrib,
    NodePath,
    RenderState,
    TextureAttrib,
)
from pydantic import TypeAdapter

from asharena.packs.build.model_files import FIGURE_JOINTS, is_file_name
from asharena.paths import MODELS

DYED = 0.25
"""The alpha by which the figure shader knows what to paint in the side's colour."""


class ModelError(ValueError):
    """A model word is unknown, or a model file cannot be used."""


@dataclass(frozen=True)
class WeaponModel:
    """`hold` names its family of clips; `length` is how far it reaches from the hand."""

    hold: str
    attack: str
    missile: str | None
    paired: bool
    length: float


@dataclass(frozen=True)
class Clip:
    """`strike` is when its blow lands, and `speed` how fast its feet cover the ground."""

    duration: float
    strike: float
    speed: float


@dataclass(frozen=True)
class Crewman:
    """A soldier at the joint `seat`, who keeps the pose `duty`; or, with none, shoots the body's weapon."""

    seat: str
    figure: str
    duty: str | None
    scale: float
    walks: bool
    fall: str


@dataclass(frozen=True)
class Mount:
    """A weapon that stands in for those with these `holds`. It turns `arc` degrees either way."""

    holds: list[str]
    length: float
    arc: float


@dataclass(frozen=True)
class BodyModel:
    """An engine or a beast: see `models/rigs.py`."""

    size: list[float]
    portrait: list[float]
    upper: str
    crew: list[Crewman]
    mounts: dict[str, Mount]
    wheels: dict[str, float]
    clips: dict[str, Clip]


_CATALOGUE = json.loads((MODELS / "catalogue.json").read_text(encoding="utf-8"))
FIGURES: tuple[str, ...] = tuple(_CATALOGUE["figures"])
SHIELDS: tuple[str, ...] = tuple(_CATALOGUE["shields"])
WEAPONS = {name: WeaponModel(**entry) for name, entry in _CATALOGUE["weapons"].items()}
CLIPS = {name: Clip(**entry) for name, entry in _CATALOGUE["clips"].items()}
BODIES = TypeAdapter(dict[str, BodyModel]).validate_python(_CATALOGUE["bodies"])


def known(kind: str, word: str, words: Collection[str]) -> str:
    """The word, if it is one of `words`."""
    if word not in words:
        raise ModelError(f"there is no {kind} called {word!r}; choose from {', '.join(words)}")
    return word


@cache
def _load(path: Path) -> NodePath:
    if not path.is_file():
        raise ModelError(f"{path}: there is no such file")
    try:
        model = NodePath(gltf.load_model(Filename.from_os_specific(str(path)), gltf.GltfSettings(no_srgb=True)))
    except Exception as error:  # A damaged file fails wherever the loader happens to stumble.
        raise ModelError(f"{path}: cannot be read as glTF ({error})") from error
    for part in model.find_all_matches("**/+GeomNode"):
        node = cast(GeomNode, part.node())
        for index in range(node.get_num_geoms()):
            node.set_geom_state(index, _painted(node.get_geom_state(index)))
    return model


def _painted(state: RenderState) -> RenderState:
    """Of a glTF material, keep the colour and its texture. A material named `side` takes the side's colour."""
    result = RenderState.make(ColorAttrib.make_vertex())
    finish = cast(MaterialAttrib | None, state.get_attrib(MaterialAttrib))
    if finish and (material := finish.material) and material.has_base_color():
        red, green, blue, _ = material.get_base_color()
        result = result.add_attrib(ColorScaleAttrib.make((red, green, blue, DYED if material.name == "side" else 1)))
    textures = cast(TextureAttrib | None, state.get_attrib(TextureAttrib))
    for stage in textures.on_stages if textures else ():
        if textures and stage.name == "Base Color":
            result = result.add_attrib(TextureAttrib.make_default().add_on_stage(stage, textures.get_on_texture(stage)))
    return result


def figure(model: str | Path) -> NodePath:
    """A new copy of a built-in figure, or of the skinned figure in a file."""
    path = model if isinstance(model, Path) else MODELS / "figures" / f"{known('figure', model, FIGURES)}.glb"
    original = _load(path)
    if model in BODIES:
        return original.copy_to(NodePath())
    character = original.find("**/+Character")
    missing = [
        name for name in FIGURE_JOINTS if character.is_empty() or not cast(Character, character.node()).find_joint(name)
    ]
    if missing:
        raise ModelError(f"{path}: expected a skinned figure with joints named {', '.join(missing)}")
    return original.copy_to(NodePath())


def kit(name: str, parent: NodePath) -> NodePath:
    """A new copy of a weapon, shield or missile."""
    return copy_of(MODELS / "kit" / f"{name}.glb", parent)


def copy_of(path: Path, parent: NodePath) -> NodePath:
    return _load(path).copy_to(parent)


def fault(name: str, is_figure: bool = False) -> str | None:
    """Why the file that content names cannot be drawn. A save may come from another machine, or from a stranger."""
    if not is_file_name(name) or name.replace("\\", "/").startswith("//"):
        return f"{name}: expected a .glb file on this computer"
    try:
        (figure if is_figure else _load)(Path(name))
    except ModelError as error:
        return str(error)
    except OSError as error:
        return f"{name}: {error.strerror}"
    return None


def animations_in(model: NodePath) -> dict[str, AnimBundle]:
    """The clips that a model carries, by name."""
    bundles = (cast(AnimBundleNode, path.node()).bundle for path in model.find_all_matches("**/+AnimBundleNode"))
    return {bundle.name: bundle for bundle in bundles}


@cache
def animations() -> dict[str, AnimBundle]:
    """The built-in clips."""
    return animations_in(_load(MODELS / "clips.glb"))
