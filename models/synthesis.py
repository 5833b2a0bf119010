"""The few ways in which every sound is made: filtered noise, struck bodies, plucked strings and blown tones."""

import io
import wave
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

RATE = 22_050
FADE = 0.004  # seconds at either end, so that nothing clicks

Sound = np.ndarray


def clock(seconds: float) -> np.ndarray:
    return np.arange(round(seconds * RATE)) / RATE


def curve(seconds: float, *values: float) -> np.ndarray:
    """A value for each sample, passing through `values` at even steps."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values)


def struck(seconds: float, attack: float = 0.002) -> np.ndarray:
    """A loudness that rises at once and dies away within `seconds`."""
    time = clock(seconds)
    return np.minimum(time / attack, 1) * np.exp(-6 * time / seconds)


def hiss(seconds: float, low: float, high: float, seed: int = 0) -> Sound:
    """Noise between two pitches, with a spread of 1. Its end runs on into its beginning."""
    count = len(clock(seconds))
    pitch = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1e-3)
    spectrum = np.fft.rfft(np.random.RandomState(seed).normal(size=count))  # the one generator that numpy keeps fixed
    noise = np.fft.irfft(spectrum / (1 + (low / pitch) ** 4) / (1 + (pitch / high) ** 4), count)
    return noise / noise.std()


def burst(seconds: float, low: float, high: float, seed: int = 0, attack: float = 0.002) -> Sound:
    return 0.4 * hiss(seconds, low, high, seed) * struck(seconds, attack)


def tone(pitches: np.ndarray, harmonics: Sequence[ArrayLike] = (1,)) -> Sound:
    """A pitch for each sample, with this much of each harmonic."""
    phase = 2 * np.pi * np.cumsum(pitches) / RATE
    return np.sum([np.multiply(level, np.sin(n * phase)) for n, level in enumerate(harmonics, 1)], axis=0)


def thump(seconds: float, pitch: float) -> Sound:
    """A drum skin, or a body, whose pitch sags as it settles."""
    return tone(pitch * (1 + 0.9 * struck(seconds) ** 4), (1, 0.35, 0.15)) * struck(seconds)


def ring(seconds: float, *pitches: float) -> Sound:
    """Wood or metal with these modes. The later ones are quieter and die sooner."""
    time, fading = clock(seconds), struck(seconds, 0.0005)
    modes = [np.sin(2 * np.pi * pitch * time) * fading ** (1 + n / 3) / (1 + n / 2) for n, pitch in enumerate(pitches)]
    return np.sum(modes, axis=0) / 2


def pluck(seconds: float, pitch: float) -> Sound:
    """A gut string, plucked a fifth of the way along."""
    fading = struck(seconds)
    harmonics = [np.sin(n * 0.65) / n**1.4 * fading ** (0.6 + 0.4 * n) for n in range(1, min(int(9000 / pitch), 12))]
    return tone(curve(seconds, pitch, pitch), harmonics)


def horn(seconds: float, pitch: float) -> Sound:
    """The lips find the note from below, and it brightens as it swells."""
    time = clock(seconds)
    breath = np.minimum(time / 0.06, 1) * np.minimum((seconds - time) / 0.12, 1)
    pitches = pitch * (1 - 0.04 * np.exp(-time / 0.03) + 0.004 * np.minimum(time, 0.6) * np.sin(33 * time))
    return 0.5 * tone(pitches, [breath ** (0.5 + n / 2) * 0.68 ** (n - 1) for n in range(1, 10)])


def note(semitones: int) -> float:
    """The pitch so far above the D that all the game's music is in."""
    return 293.66 * 2 ** (semitones / 12)


def mix(*parts: Sound | tuple[float, Sound]) -> Sound:
    """Sounds together, each at once or as (delay, sound)."""
    timed = [(round(part[0] * RATE), part[1]) if isinstance(part, tuple) else (0, part) for part in parts]
    whole = np.zeros(max(start + len(sound) for start, sound in timed))
    for start, sound in timed:
        whole[start : start + len(sound)] += sound
    return whole


def echoing(sound: Sound, seconds: float, amount: float = 0.3) -> Sound:
    """As heard among hills or walls."""
    tail = hiss(seconds, 150, 2500, 99) * struck(seconds, 0.03)
    count = len(sound) + len(tail)
    echo = np.fft.irfft(np.fft.rfft(sound, count) * np.fft.rfft(tail / np.linalg.norm(tail), count), count)
    return mix(sound, amount * echo)


def wav(sound: Sound, peak: float, loops: bool = False) -> bytes:
    """A mono file whose loudest sample is `peak` of full scale."""
    time = np.arange(len(sound)) / RATE
    if not loops:
        sound = sound * np.minimum(time / FADE * 8, 1) * np.minimum(time[::-1] / FADE, 1)
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(np.rint(sound * (peak * 32767 / np.abs(sound).max())).astype("<i2").tobytes())
    return file.getvalue()
