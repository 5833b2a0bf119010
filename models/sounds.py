"""Every sound, with how loud it is. The files carry the balance, so the game plays them as they are."""

from collections.abc import Iterator, Sequence

import numpy as np

from models.synthesis import (
    RATE,
    Sound,
    burst,
    clock,
    curve,
    echoing,
    hiss,
    horn,
    mix,
    note,
    pluck,
    ring,
    thump,
    tone,
    wav,
)

Recipes = dict[str, tuple[float, Sound]]

BED_SECONDS = 9.0
SHORT_BED_SECONDS = 3.0  # for a bed with no swell by which to notice that it repeats


def footstep(low: float, high: float, body: Sound) -> Sound:
    """A heel, and then a toe."""
    return mix(body, burst(0.09, low, high, 1, 0.006), (0.055, 0.5 * burst(0.12, low, high, 2, 0.015)))


def swish(seconds: float, pitch: float) -> Sound:
    """Something cutting the air: it rises as it comes, and falls as it goes."""
    low, high = hiss(seconds, pitch / 2, pitch, 3), hiss(seconds, pitch * 1.4, pitch * 3, 4)
    return 0.3 * (
        low * curve(seconds, 0, 0.5, 0.8, 0.6, 0.2, 0) ** 2 + high * curve(seconds, 0, 0.2, 0.8, 0.2, 0, 0) ** 2
    )


def knock(pitch: float, seconds: float = 0.09) -> Sound:
    """Wood on wood."""
    return mix(ring(seconds, pitch, pitch * 1.83, pitch * 2.9), 0.5 * burst(0.02, pitch, pitch * 5, 5))


def clang(pitch: float, seconds: float) -> Sound:
    """A bar of steel. Each mode has a near twin, against which it shimmers."""
    modes = [pitch * ratio * twin for ratio in (1, 1.52, 2.76, 3.9) for twin in (1, 1.006)]
    return mix(ring(seconds, *modes), burst(0.04, 2000, 9000, 6))


def gunshot(seconds: float, pitch: float) -> Sound:
    """The flint falls, and the powder follows."""
    bang = mix(2 * burst(0.06, 600, 7000, 7), 2 * burst(seconds, 60, 900, 8), thump(seconds * 0.7, pitch))
    return echoing(mix(0.2 * knock(1700, 0.03), (0.03, np.tanh(1.6 * bang))), 0.8)


def lyre(gap: float, *semitones: int, seconds: float = 0.9) -> Sound:
    return mix(*((index * gap, pluck(seconds, note(each))) for index, each in enumerate(semitones)))


def call(*notes: tuple[int, float]) -> Sound:
    """A horn call, as (semitones, seconds)."""
    starts = np.cumsum([0] + [seconds for _, seconds in notes])
    return mix(
        *((start, horn(seconds + 0.04, note(each))) for start, (each, seconds) in zip(starts, notes, strict=False))
    )


def drum(*beats: float) -> Sound:
    return mix(*((beat, mix(thump(0.5, 82), 0.5 * burst(0.08, 200, 1500, 9))) for beat in beats))


def song(*syllables: tuple[float, Sequence[float]], voice: Sequence[float] = (1, 0.08)) -> Sound:
    """A bird, as (seconds, pitches) with a short breath between."""
    parts: list[tuple[float, Sound]] = []
    start = 0.0
    for seconds, pitches in syllables:
        parts.append((start, tone(curve(seconds, *pitches), voice) * np.sin(curve(seconds, 0, np.pi)) ** 1.5))
        start += seconds + 0.05
    return echoing(mix(*parts), 0.4, 0.4)


def swelling(*cycles: tuple[int, float]) -> np.ndarray:
    """A loudness that rises and falls a whole number of times in a bed, so that the bed has no seam."""
    turn = 2 * np.pi * clock(BED_SECONDS) / BED_SECONDS
    return np.exp(np.sum([depth * np.sin(count * turn + count**2) for count, depth in cycles], axis=0))


def creak(seconds: float, *rates: float) -> Sound:
    """Timber that sticks and slips, so many times a second."""
    slips = np.flatnonzero(np.diff(np.floor(np.cumsum(curve(seconds, *rates)) / RATE))) / RATE
    return mix(*((at, np.sin(np.pi * at / seconds) * ring(0.03, 410, 690, 1130)) for at in slips))


def rubble(seconds: float, count: int, low: float, high: float, seed: int) -> Sound:
    """Pieces between two pitches that come down thickly, and then one by one."""
    pieces = np.random.RandomState(seed).uniform(size=(count, 2))
    return mix(*((seconds * when**2, (1 - 0.8 * when) * knock(low + (high - low) * size)) for when, size in pieces))


def trumpeting(seconds: float, *pitches: float) -> Sound:
    """An elephant: a cracked, fluttering blare."""
    flutter = 1 + 0.035 * hiss(seconds, 25, 90, 30)
    blare = tone(curve(seconds, *pitches) * flutter, (0.6, 1, 0.9, 0.7, 0.55, 0.4, 0.3, 0.2))
    breath = 0.35 * hiss(seconds, 900, 4000, 31)
    return np.tanh(0.8 * (blare + breath)) * curve(seconds, 0, 1, 1, 0.9, 0.9, 0.7, 0.4, 0)


def steps() -> Recipes:
    splash = mix(
        burst(0.3, 700, 4500, 10, 0.03),
        (0.06, 0.3 * song((0.05, (500, 1100)), (0.04, (800, 1500)))[:4400] * np.linspace(1, 0, 4400)),
    )
    return {
        "step_grass": (0.13, footstep(900, 4500, 0.5 * thump(0.08, 85))),
        "step_earth": (0.16, footstep(300, 2200, 0.9 * thump(0.08, 95))),
        "step_stone": (0.17, footstep(1400, 5000, knock(420, 0.05))),
        "step_wood": (0.2, footstep(300, 1200, 2 * knock(165, 0.14))),
        "step_water": (0.18, splash),
        "step_wagon": (0.24, mix(creak(0.26, 45, 80, 60), burst(0.36, 50, 260, 32, 0.08), (0.2, 0.6 * knock(140)))),
        "step_elephant": (0.34, mix(thump(0.3, 54), burst(0.2, 80, 500, 33, 0.01), (0.06, 0.07 * clang(2900, 0.16)))),
        "rung": (0.17, mix(knock(290, 0.08), (0.03, 0.3 * creak(0.12, 90, 130)))),
        "rustle": (0.11, mix(burst(0.3, 1800, 7000, 34, 0.07), (0.1, 0.7 * burst(0.25, 2600, 8000, 35, 0.05)))),
        "vault": (0.24, mix(burst(0.05, 500, 2600, 36), 0.5 * thump(0.08, 130), (0.06, swish(0.3, 520)))),
        "land": (0.36, mix(thump(0.2, 78), burst(0.16, 200, 1800, 37), (0.05, 0.1 * clang(2300, 0.12)))),
    }


def weapons() -> Recipes:
    roar = mix(2 * burst(1.5, 35, 320, 11, 0.01), burst(0.5, 300, 3000, 12), 1.5 * thump(0.9, 52))
    return {
        "bow": (0.45, mix(pluck(0.28, 138), 0.5 * knock(310, 0.05), (0.02, swish(0.26, 1900)))),
        "crossbow": (0.5, mix(knock(900, 0.04), (0.015, pluck(0.16, 104)), (0.02, knock(240)), swish(0.2, 2300))),
        "musket": (0.8, gunshot(0.5, 62)),
        "pistol": (0.65, gunshot(0.28, 105)),
        "swing": (0.35, swish(0.26, 650)),
        "throw": (0.3, swish(0.38, 420)),
        "reload": (0.28, mix(*((0.07 * n, 0.5 * knock(1100 + 70 * n, 0.03)) for n in range(5)), (0.45, knock(620)))),
        "blast": (0.85, echoing(mix(0.5 * clang(1900, 0.1), np.tanh(roar)), 0.7)),
        "smoke": (0.3, mix(knock(1300, 0.06), burst(1.3, 1200, 5000, 13, 0.12))),
    }


def engines() -> Recipes:
    """And beasts, tools and traps."""
    loosed = mix(knock(520, 0.05), (0.02, 1.3 * pluck(0.45, 58)), (0.04, knock(130, 0.2)), (0.04, thump(0.3, 72)))
    splitting = mix(creak(0.3, 30, 70, 140), (0.26, 1.5 * burst(0.1, 700, 6000, 40)))
    rumble = mix(2.5 * burst(1.5, 30, 240, 41, 0.06), thump(0.6, 48), (0.3, thump(0.6, 58)))
    return {
        "ballista": (0.7, mix(loosed, (0.05, swish(0.35, 1100)))),
        "swivel_gun": (0.82, gunshot(0.4, 50)),
        "winch": (0.26, mix(creak(0.7, 25, 45, 70), *((0.09 * n, 0.6 * clang(760, 0.04)) for n in range(8)))),
        "clank": (0.55, mix(clang(430, 0.4), 0.7 * thump(0.12, 110))),
        "wreck": (0.75, mix(0.6 * splitting, (0.3, 1.4 * thump(0.5, 56)), (0.3, rubble(0.7, 16, 130, 520, 42)))),
        "trumpet": (0.55, echoing(trumpeting(0.95, 330, 560, 610, 590, 620, 540, 380), 0.4)),
        "bellow": (0.7, mix(0.5 * trumpeting(0.8, 420, 380, 270, 170, 110), (0.45, 1.6 * thump(0.6, 44)))),
        "mallet": (0.3, mix(*((0.45 + 0.3 * n, knock(480 + 25 * n)) for n in range(3)))),
        "trap": (
            0.65,
            mix(knock(1500, 0.03), (0.07, clang(880, 0.3)), (0.07, thump(0.2, 95)), (0.08, pluck(0.3, 190))),
        ),
        "collapse": (0.8, np.tanh(mix(rumble, 0.6 * rubble(1.3, 40, 110, 900, 43)))),
    }


def hits() -> Recipes:
    blow = mix(thump(0.2, 105), 1.2 * burst(0.09, 350, 2800, 14))
    return {
        "hit": (0.6, blow),
        "critical": (0.8, mix(blow, thump(0.4, 62), 0.5 * clang(1480, 0.45))),
        "miss": (0.25, mix(swish(0.14, 2400), (0.09, burst(0.12, 150, 1100, 15)))),
        "block": (0.55, mix(knock(205, 0.2), 0.5 * thump(0.12, 120), 0.15 * clang(1750, 0.16))),
        "parry": (0.45, mix(clang(1320, 0.7), 0.4 * burst(0.25, 4000, 8000, 16, 0.04))),
        "fall": (
            0.55,
            mix(thump(0.3, 70), burst(0.22, 120, 900, 17), (0.13, 0.4 * blow), (0.1, 0.15 * clang(2100, 0.2))),
        ),
    }


def signals() -> Recipes:
    fanfare = call((-5, 0.16), (0, 0.16), (4, 0.16), (7, 0.42), (4, 0.16), (7, 1.0))
    return {
        "spotted": (0.5, mix(lyre(0, 12, 13, seconds=0.3), (0.09, lyre(0, 18, 19, seconds=0.6)), thump(0.25, 110))),
        "threat": (0.4, mix(thump(0.16, 130), (0.14, thump(0.22, 98)), 0.3 * knock(1200, 0.04))),
        "sighted": (0.28, lyre(0.08, -5, 2, seconds=0.6)),
        "activate": (0.4, mix(0.7 * drum(0), (0.05, lyre(0.045, -12, -5, 0, 7)))),
        "chime": (
            0.28,
            mix(*((0.07 * n, ring(0.7, note(each), 2.76 * note(each))) for n, each in enumerate((19, 24, 28)))),
        ),
        "horn": (0.4, echoing(call((-5, 0.22), (0, 0.6)), 0.9)),
        "drums": (0.55, echoing(drum(0, 0.3, 0.45, 0.75), 0.6)),
        "victory": (
            0.5,
            echoing(mix(fanfare, 0.6 * drum(0.48, 1.06), (1.06, 0.5 * lyre(0.06, -12, -5, 0, 4, 12))), 1.0),
        ),
        "defeat": (0.42, echoing(mix(call((-2, 0.45), (-4, 0.45), (-5, 0.45), (-12, 1.1)), 0.6 * drum(0, 1.35)), 1.0)),
    }


def menus() -> Recipes:
    bounces = enumerate((0, 0.05, 0.13, 0.17, 0.24, 0.28, 0.33))
    return {
        "click": (0.13, knock(760, 0.05)),
        "choose": (0.26, lyre(0.055, 7, 12, seconds=0.5)),
        "refuse": (0.28, mix(knock(220, 0.12), (0.1, knock(175, 0.16)))),
        "coin": (0.25, mix(clang(2350, 0.2), (0.08, clang(2640, 0.45)))),
        "dice": (0.3, mix(*((at, 0.85**n * knock(1250 + 170 * (n * 3 % 5), 0.035)) for n, at in bounces))),
    }


def creatures() -> Recipes:
    return {
        "finch": (
            0.09,
            song(*[(0.05, (4300 - 130 * n, 3300 - 110 * n)) for n in range(7)], (0.16, (2700, 4200, 2900))),
        ),
        "blackbird": (0.09, song((0.2, (1700, 2100, 2050)), (0.12, (2600, 2300)), (0.26, (1900, 2500, 2200, 2900)))),
        "cuckoo": (0.07, song((0.18, (690, 720, 700)), (0.3, (580, 585, 565)))),
        "gull": (
            0.08,
            song((0.42, (1100, 1650, 1500, 1250)), *[(0.15, (1200, 1500, 1150))] * 3, voice=(0.6, 1, 0.5, 0.2)),
        ),
        "hawk": (0.07, song((0.8, (2100, 2900, 2750, 2500, 2200, 1900)), voice=(1, 0.3, 0.1))),
        "owl": (0.08, song((0.28, (400, 430, 410)), (0.08, (380, 390)), (0.5, (420, 440, 425, 435, 390)))),
        "cricket": (0.04, song(*[(0.03, (4400, 4450))] * 12)),
    }


def beds() -> Recipes:
    gusts, waves = swelling((1, 0.3), (2, 0.25), (5, 0.1)), swelling((2, 0.7), (3, 0.25))
    wind = hiss(BED_SECONDS, 90, 480, 20) * gusts + 0.1 * hiss(BED_SECONDS, 1200, 4000, 21) * gusts**2
    surf = hiss(BED_SECONDS, 70, 600, 22) * waves**0.6 + 0.3 * hiss(BED_SECONDS, 700, 3800, 23) * np.roll(waves, 9000)
    seconds, time = SHORT_BED_SECONDS, clock(SHORT_BED_SECONDS)
    rain = hiss(seconds, 1100, 7000, 24) * np.exp(0.45 * hiss(seconds, 30, 260, 25)) + 0.7 * hiss(seconds, 120, 800, 26)
    chirps = [
        np.sin(2 * np.pi * pitch * time) * np.sin(np.pi * 30 * time) ** 2 * np.maximum(np.sin(count * turn), 0) ** 4
        for pitch, count, turn in ((4300, 7, 2 * np.pi * time / seconds), (3900, 5, 2 * np.pi * time / seconds + 1))
    ]
    night = 0.5 * hiss(seconds, 70, 300, 27) + chirps[0] + 0.6 * chirps[1]
    return {"wind": (0.045, wind), "surf": (0.065, surf), "rain": (0.13, rain), "night": (0.035, night)}


def all_sounds() -> Iterator[tuple[str, bytes]]:
    """Each sound's name and file."""
    for family in (steps, weapons, engines, hits, signals, menus, creatures, beds):
        for name, (peak, sound) in family().items():
            yield name, wav(sound, peak, loops=family is beds)
