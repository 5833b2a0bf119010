"""Render the music: `python -m models.music SOUND_FONT [CUE...]`. It needs fluidsynth and oggenc."""

from argparse import ArgumentParser
from pathlib import Path
from shutil import which

import numpy as np

from models.music.cues import SCORES
from models.music.rendering import RATE, encode, master, synthesize


def main() -> None:
    """Write each cue's file into this folder."""
    parser = ArgumentParser(prog="python -m models.music", description="Render the scores to Ogg files.")
    parser.add_argument("sound_font", type=Path, help="the path of FluidR3_GM.sf2")
    parser.add_argument("cues", nargs="*", help=f"any of {', '.join(SCORES)}; by default, all")
    asked = parser.parse_args()
    if unknown := [name for name in asked.cues if name not in SCORES]:
        parser.error(f"there is no cue called {unknown[0]!r}; choose from {', '.join(SCORES)}")
    if missing := [program for program in ("fluidsynth", "oggenc") if not which(program)]:
        parser.error(f"{missing[0]} is not installed")
    if not _is_sound_font(asked.sound_font):  # FluidSynth would fall back on the system's own
        parser.error(f"{asked.sound_font} is not a SoundFont file")
    for name in asked.cues or SCORES:
        score, path = SCORES[name], Path(__file__).with_name(f"{name}.ogg")
        encode(score, sound := master(score, synthesize(score, asked.sound_font)), path)
        peak = 20 * np.log10(np.abs(sound).max())
        print(f"{path.name:14}{len(sound) / RATE:5.0f} s{path.stat().st_size / 1024:6.0f} KB   peak {peak:5.1f} dB")


def _is_sound_font(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(12)[8:] == b"sfbk"


if __name__ == "__main__":
    main()
