"""`asharena show map NAME --image FILE`. Imports numba, for the rays and routes."""

import io
import math
from pathlib import Path

from PIL import Image

from asharena.atlas import draw_map
from asharena.cli import options
from asharena.cli.compiling import compiling
from asharena.cli.console import CommandError
from asharena.cli.output_files import require_writable, write_file
from sim.specs.content import Content

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}


def save_map_image(content: Content, map_id: str, scenario: str | None, lookout: str | None, file: Path) -> None:
    if file.suffix.lower() not in _FORMATS:
        raise CommandError(f"--image {file}: expected a file name that ends in .png or .jpg")
    require_writable(file, "--image")
    staged = [name for name, spec in content.scenarios.items() if spec.map == map_id]
    if scenario:
        scenario = options.known_id(scenario, staged, f"scenario on {map_id} called", "--scenario: ")
    scenario = scenario or min(staged, key=lambda name: (name != map_id, name not in content.standalone), default=None)
    eye = _read_place(lookout, content.maps[map_id].size) if lookout else None
    drawn: list[Image.Image] = []
    with compiling([("Rays and routes", lambda: drawn.append(draw_map(content, map_id, scenario, eye)))]):
        drawn[0].save(picture := io.BytesIO(), _FORMATS[file.suffix.lower()], quality=90)
        write_file(file, picture.getvalue())


def _read_place(text: str, size: tuple[float, float]) -> tuple[float, float]:
    try:
        x, y = map(float, text.strip(" []()").split(","))
    except ValueError:
        x = y = math.nan
    if not (0 <= x <= size[0] and 0 <= y <= size[1]):
        raise CommandError(f"--from {text}: expected a place X,Y from 0,0 to {size[0]:g},{size[1]:g}")
    return x, y
