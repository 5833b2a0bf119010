"""`asharena show map NAME --image FILE`. Imports numba, for the rays and routes."""

import math
from pathlib import Path

from PIL import Image

from asharena.atlas import draw_map
from asharena.cli import options
from asharena.cli.compiling import compiling
from asharena.cli.console import Stop
from sim.specs.content import Content

_SUFFIXES = (".png", ".jpg", ".jpeg")


def save_map_image(content: Content, map_id: str, scenario: str | None, lookout: str | None, file: Path) -> None:
    if file.suffix.lower() not in _SUFFIXES:
        raise Stop(f"--image {file}: expected a file name that ends in .png or .jpg")
    heightmaps = {Path(spec.image.file).name for spec in content.maps.values() if spec.image}
    if file.name in heightmaps and file.exists():
        raise Stop(f"--image {file}: a map takes its heights from a picture of that name; choose another")
    staged = [name for name, spec in content.scenarios.items() if spec.map == map_id]
    if scenario:
        scenario = options.spelt(scenario, staged, f"scenario on {map_id} called", "--scenario: ")
    scenario = scenario or min(staged, key=lambda name: (name != map_id, name not in content.standalone), default=None)
    eye = _read_place(lookout, content.maps[map_id].size) if lookout else None
    drawn: list[Image.Image] = []
    with compiling([("Rays and routes", lambda: drawn.append(draw_map(content, map_id, scenario, eye)))]):
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            drawn[0].save(file, quality=90)
        except OSError as error:
            raise Stop(f"Cannot write {file}: {error.strerror or error}.") from None


def _read_place(text: str, size: tuple[float, float]) -> tuple[float, float]:
    try:
        x, y = map(float, text.strip(" []()").split(","))
    except ValueError:
        x = y = math.nan
    if not (0 <= x <= size[0] and 0 <= y <= size[1]):
        raise Stop(f"--from {text}: expected a place X,Y from 0,0 to {size[0]:g},{size[1]:g}")
    return x, y
