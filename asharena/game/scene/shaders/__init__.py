"""GLSL programs. Each `.glsl` file holds both stages of one program, and `common.glsl` goes before it."""

from functools import cache
from pathlib import Path

from panda3d.core import Shader

FOLDER = Path(__file__).parent
VERSION = 150  # the GLSL of OpenGL 3.2

_watched: list[tuple[str, Shader]] = []


@cache
def program(name: str, *defines: str) -> Shader:
    """The program in `name.glsl`, with the given preprocessor symbols defined."""
    body = "".join((FOLDER / f"{part}.glsl").read_text(encoding="utf-8") for part in ("common", name))

    def stage(*symbols: str) -> str:
        return f"#version {VERSION}\n" + "".join(f"#define {symbol}\n" for symbol in (*symbols, *defines)) + body

    shader = Shader.make(Shader.SL_GLSL, stage("VERTEX", "VARYING out"), stage("VARYING in"))
    _watched.append((f"{name}.glsl", shader))
    return shader


def take_failures() -> list[str]:
    """The files whose programs the driver has refused since the last call. It compiles each when it first draws it."""
    failed = [(file, shader) for file, shader in _watched if shader.get_error_flag()]
    for each in failed:
        _watched.remove(each)
    return sorted({file for file, _ in failed})
