"""GLSL programs. Each `.glsl` file holds both stages of one program, and `common.glsl` goes before it."""

from functools import cache
from pathlib import Path

from panda3d.core import Shader

FOLDER = Path(__file__).parent


@cache
def program(name: str, *defines: str) -> Shader:
    """The program in `name.glsl`, with the given preprocessor symbols defined."""
    body = "".join((FOLDER / f"{part}.glsl").read_text(encoding="utf-8") for part in ("common", name))

    def stage(*symbols: str) -> str:
        return "#version 330\n" + "".join(f"#define {symbol}\n" for symbol in (*symbols, *defines)) + body

    return Shader.make(Shader.SL_GLSL, stage("VERTEX", "VARYING out"), stage("VARYING in"))
