"""Runs the tour's legs, and fails if a whole tour leaves out any mode of the game."""

import argparse
import random
import re
from pathlib import Path

from asharena.game.ui.settings import Settings
from docs.tools import tour
from docs.tools.studio import StagingError, borrowed_home
from docs.tools.tour import battle, camp, lessons, maps, menus, review, steel
from docs.tools.tour.census import screens
from docs.tools.tour.tourist import Tourist

LEGS = {leg.__name__.rpartition(".")[2]: leg.visit for leg in (menus, battle, review, steel, lessons, camp, maps)}


def window_size(words: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([1-9]\d{2,3})x([1-9]\d{2,3})", words)):
        raise argparse.ArgumentTypeError(f"{words!r} is not a size such as 1024x768")
    return int(found[1]), int(found[2])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m docs.tools.tour", description=tour.__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("legs", nargs="*", metavar="LEG", help=f"any of {', '.join(LEGS)}; by default all")
    parser.add_argument("--size", type=window_size, default=(1024, 768), help="of the window; by default 1024x768")
    parser.add_argument("--text-size", type=float, default=1.0, choices=(0.8, 0.9, 1.0, 1.15, 1.3, 1.5))
    parser.add_argument("--quality", choices=("low", "high"), default="high")
    parser.add_argument("--only", default="*", metavar="PATTERN", help="draw only the pictures whose names match")
    options = parser.parse_intermixed_args()
    if unknown := set(options.legs) - LEGS.keys():
        parser.error(f"there is no leg called {unknown.pop()}")
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"{options.folder}: {error.strerror}")
    with borrowed_home():
        settings = Settings(quality=options.quality, text_size=options.text_size)
        tourist, faults = Tourist(options.folder, options.size, settings, options.only), []
        for name in options.legs or LEGS:
            random.seed(1)  # the menus draw their battles' seeds from it
            tourist.start_leg(name)
            try:
                LEGS[name](tourist)
            except StagingError as error:
                faults.append(f"The leg {name} no longer plays as staged: {error}.")
    if not options.legs and (missed := screens() - tourist.seen):
        faults.append(f"Not reached: {', '.join(sorted(mode.__name__ for mode in missed))}.")
    if faults := [*tourist.faults, *faults]:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
