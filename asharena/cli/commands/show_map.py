"""`asharena show map NAME --image FILE`. Imports numba, for the rays and routes."""

import io
from pathlib import Path

from PIL import Image

from asharena.atlas import draw_map
from asharena.cli import options
from asharena.cli.compiling import compiling
from asharena.cli.console import CommandError
from asharena.cli.output_files import require_writable, write_file
from asharena.cli.places import read_place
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
    eye = read_place(lookout, content.maps[map_id].size, "--from") if lookout else None
    drawn: list[Image.Image] = []
    with compiling([("Rays and routes", lambda: drawn.append(draw_map(content, map_id, scenario, eye)))]):
        drawn[0].save(picture := io.BytesIO(), _FORMATS[file.suffix.lower()], quality=90)
        write_file(file, picture.getvalue())
