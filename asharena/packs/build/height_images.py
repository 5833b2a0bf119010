"""Height images: a picture beside a pack becomes rows of numbers in its map."""

import warnings
from pathlib import Path

from asharena.packs.problems import KeyPath, Problems, quoted
from asharena.packs.yaml.discovery import named_file, no_such_file
from asharena.packs.yaml.nodes import Scalar
from sim.specs.map import MAX_IMAGE_SIDE

_WHITE_IN_16_BITS = 65_535


def read_height_image(name: Scalar, path: KeyPath, problems: Problems) -> list[list[int]] | None:
    """The grey levels of the named picture, from 0 to 255, top row first; or None with a problem."""
    from PIL import Image  # most content has no picture, and need not wait for Pillow

    file = named_file(name)
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            return _grey_rows(file)
    except FileNotFoundError:
        cause = no_such_file(file)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        cause = f"it is too large; {MAX_IMAGE_SIDE} pixels a side is all that a map uses"
    except (OSError, ValueError, SyntaxError) as error:  # Pillow raises each of these for damaged files
        cause = getattr(error, "strerror", None) or "it is damaged, or is not a picture; save it as PNG"
    problems.add(name.mark, path, f"cannot read the picture {quoted(name.text)}: {cause}")
    return None


def _grey_rows(file: Path) -> list[list[int]]:
    import numpy as np
    from PIL import Image, ImageOps

    with Image.open(file) as opened:
        image = ImageOps.exif_transpose(opened)
    # Pillow's own conversion clips deeper pictures, where it should scale them.
    white = _WHITE_IN_16_BITS if image.mode.startswith("I") else 1 if image.mode == "F" else 255
    grey = (image.convert("RGBA").convert("L") if white == 255 else image).convert("F")
    width, height = (min(side, MAX_IMAGE_SIDE) for side in grey.size)
    levels = np.nan_to_num(np.asarray(grey.resize((width, height), Image.Resampling.BOX))) * (255 / white)
    return levels.round().clip(0, 255).astype(int).tolist()
