"""Turns a score into sound with FluidSynth, and the sound into Ogg Vorbis with oggenc."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.signal import bilinear, butter, lfilter, sosfilt

from models.music.performance import TAIL, fingerprint, midi
from models.music.score import Score

RATE = 32_000
QUALITY = 2  # of Vorbis
HALL = {"room-size": 0.78, "damp": 0.35, "width": 0.9, "level": 0.7}
RUMBLE = 35  # Hz; all below is taken out


def synthesize(score: Score, sound_font: Path) -> np.ndarray:
    """Stereo samples of the score and its tail, at no particular level."""
    with TemporaryDirectory() as folder:
        notes, raw = Path(folder, "score.mid"), Path(folder, "score.raw")
        notes.write_bytes(midi(score))
        hall = [f"-osynth.reverb.{name}={value}" for name, value in HALL.items()]
        options = ["-niq", "-C0", f"-r{RATE}", "-Traw", "-Ofloat", "-osynth.dynamic-sample-loading=1", *hall]
        subprocess.run(["fluidsynth", *options, "-F", str(raw), str(sound_font), str(notes)], check=True)
        sound = np.fromfile(raw, np.float32).reshape(-1, 2)[: round((score.seconds + TAIL) * RATE)]
    return sosfilt(butter(2, RUMBLE, "highpass", fs=RATE, output="sos"), sound, axis=0)


def master(score: Score, sound: np.ndarray) -> np.ndarray:
    """At the score's loudness. A loop's tail is added to its start, where it would be heard the second time round."""
    length = round(score.seconds * RATE)
    sound, tail = sound[:length].copy(), sound[length:] * np.linspace(1, 0, len(sound) - length)[:, None] ** 0.5
    if score.loops:
        sound[: len(tail)] += tail
    else:
        sound = np.concatenate([sound, tail])
    return sound * 10 ** ((score.loudness - loudness(sound)) / 20)


def encode(score: Score, sound: np.ndarray, path: Path) -> None:
    if np.abs(sound).max() >= 1:
        raise ValueError(f"{path.name} would clip at {score.loudness} LUFS")
    options = ["-Q", "-r", f"-R{RATE}", f"-q{QUALITY}", "--serial=1", f"--comment=SCORE={fingerprint(score)}"]
    samples = np.round(sound * 32767).astype("<i2").tobytes()
    subprocess.run(["oggenc", *options, "-o", str(path), "-"], input=samples, check=True)


def loudness(sound: np.ndarray, rate: int = RATE) -> float:
    """In LUFS, with the two weighting filters of ITU-R BS.1770 and without its gate."""
    shelf, low, gain = 2 * rate * np.tan(np.pi * 1682 / rate), 2 * np.pi * 38.1, 10 ** (4 / 20)
    lift = bilinear([gain, np.sqrt(2 * gain) * shelf, shelf**2], [1, np.sqrt(2) * shelf, shelf**2], rate)
    cut = bilinear([1, 0, 0], [1, 2 * low, low**2], rate)
    weighted = lfilter(*cut, lfilter(*lift, sound, axis=0), axis=0)
    return float(10 * np.log10(np.mean(weighted**2, axis=0).sum()) - 0.691)
