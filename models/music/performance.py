"""Plays a score as people would, with accents, swells and slightly uneven time, into a MIDI file."""

import struct
from collections.abc import Iterator
from hashlib import sha256
from random import Random

import numpy as np

from models.music.notation import Note
from models.music.score import Figure, Passage, Score, Tune

Message = tuple[int, bytes]  # at a millisecond

VELOCITIES = {"pp": 42, "p": 54, "mp": 66, "mf": 78, "f": 92, "ff": 104}
NOTE_OFF, NOTE_ON, CONTROL, PROGRAM = 0x80, 0x90, 0xB0, 0xC0
VOLUME, PAN, EXPRESSION, REVERB = 7, 10, 11, 91
CHANNELS = [channel for channel in range(16) if channel != 9]  # General MIDI keeps that one for a drum kit
UNEVEN_SECONDS, UNEVEN_VELOCITY = 0.011, 4
SWELL = (108, 116, 123, 127, 127, 124, 119, 112, 104)  # the expression along a long note of a tune
SWELL_STEP = 50  # milliseconds
LONG_NOTE = 0.9  # seconds
TAIL = 5.0  # seconds after the last bar in which the sound dies away


def midi(score: Score) -> bytes:
    """A standard MIDI file of one track, whose ticks are milliseconds."""
    chance, passages = Random(0), list(score.passages())
    players = dict.fromkeys(passage.part.instrument for passage in passages)
    channels = dict(zip(players, CHANNELS, strict=False))
    messages: list[Message] = []
    for instrument, channel in channels.items():
        controls = {VOLUME: instrument.volume, PAN: instrument.pan, REVERB: 80 if instrument.pitched else 50}
        messages.append((0, bytes([PROGRAM | channel, instrument.program])))
        messages += [(0, bytes([CONTROL | channel, *control])) for control in controls.items()]
    for instrument, channel in channels.items():
        notes = [(note, each) for each in passages if each.part.instrument == instrument for note in each.notes]
        messages += _play(score, notes, channel, chance)
    track, now = bytearray(b"\0\xff\x51\x03" + (1_000_000).to_bytes(3)), 0
    end = round(1000 * (score.seconds + TAIL)), b"\xff\x2f\0"
    for time, message in [*sorted(messages, key=lambda each: each[0]), end]:
        track += _delay(time - now) + message
        now = time
    return struct.pack(">4sIHHH4sI", b"MThd", 6, 0, 1, 1000, b"MTrk", len(track)) + track


def fingerprint(score: Score) -> str:
    """Kept in a rendered file, to tell whether it is of the present score."""
    return sha256(midi(score) + f"{score.loudness} {score.loops}".encode()).hexdigest()[:16]


def _play(score: Score, notes: list[tuple[Note, Passage]], channel: int, chance: Random) -> Iterator[Message]:
    """One instrument's notes. They are taken from the last, so that each can end before its key is struck again."""
    struck: dict[int, int] = {}
    for note, passage in sorted(notes, key=lambda each: -each[0].start):
        instrument = passage.part.instrument
        due = note.start * score.eighth - instrument.delay + chance.uniform(-UNEVEN_SECONDS, UNEVEN_SECONDS)
        start = max(round(1000 * due), 0)
        end = start + round(1000 * _sounding(score, note, passage))
        end = min(end, struck.get(note.pitch, end + 1) - 1)
        if end <= start:  # two parts meet on one string
            continue
        struck[note.pitch] = start
        velocity = _velocity(score, note, passage) + chance.uniform(-UNEVEN_VELOCITY, UNEVEN_VELOCITY)
        yield start, bytes([NOTE_ON | channel, note.pitch, round(velocity)])
        yield end, bytes([NOTE_OFF | channel, note.pitch, 0])
        if isinstance(passage.part, Tune) and not instrument.rings:
            yield from _swell(start, end, channel)


def _swell(start: int, end: int, channel: int) -> Iterator[Message]:
    """A long note of a tune grows and fades; a short one is level."""
    levels = SWELL if end - start > 1000 * LONG_NOTE else (116,)
    for time in range(start, end - SWELL_STEP, SWELL_STEP):
        level = np.interp(time, np.linspace(start, end, len(levels)), levels)
        yield time, bytes([CONTROL | channel, EXPRESSION, round(level)])


def _sounding(score: Score, note: Note, passage: Passage) -> float:
    """Seconds. A harp rings until the chord changes, a bowed figure is detached, and all else is legato."""
    if passage.part.instrument.rings and isinstance(passage.part, Figure):
        return (score.meter - note.start % score.meter) * score.eighth
    return note.length * score.eighth * (0.7 if isinstance(passage.part, Figure) else 1.0)


def _velocity(score: Score, note: Note, passage: Passage) -> float:
    marks = [VELOCITIES[mark] for mark in passage.part.dynamics.split()]
    level = np.interp((note.start - passage.start) / passage.length, np.linspace(0, 1, len(marks)), marks)
    accent = 4 if note.start % score.meter == 0 else 0 if note.start % score.beat == 0 else -5
    return float(level) + accent * (2 if isinstance(passage.part, Figure) else 1)


def _delay(ticks: int) -> bytes:
    """Seven bits to a byte, with the top bit set in all but the last."""
    shifts = range(7 * (max(ticks.bit_length() - 1, 0) // 7), -1, -7)
    return bytes(ticks >> shift & 0x7F | 0x80 * bool(shift) for shift in shifts)
