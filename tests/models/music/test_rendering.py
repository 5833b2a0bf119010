"""The committed files, as Panda3D decodes them."""

from typing import get_args

import numpy as np
import pytest
from panda3d.core import Datagram, Filename, MovieAudio

from asharena.game.ui.music import FOLDER, ONCE, Cue
from models.music.cues import SCORES
from models.music.performance import TAIL, fingerprint
from models.music.rendering import RATE, loudness


def decoded(name):
    cursor = MovieAudio.get(Filename.from_os_specific(str(FOLDER / f"{name}.ogg"))).open()
    assert (cursor.audio_rate(), cursor.audio_channels()) == (RATE, 2)
    cursor.read_samples(round(cursor.length() * RATE), samples := Datagram())
    return np.frombuffer(bytes(samples), "<i2").reshape(-1, 2) / 32768


def test_every_cue_has_a_file_of_its_present_score():
    files = {file.stem: file.read_bytes() for file in FOLDER.glob("*.ogg")}
    assert set(files) == set(SCORES) == set(get_args(Cue))
    assert [name for name, score in SCORES.items() if fingerprint(score).encode() not in files[name]] == []
    assert {name for name, score in SCORES.items() if not score.loops} == set(ONCE)
    assert sum(map(len, files.values())) < 8_000_000


def test_loudness_is_that_of_the_standards_example():
    tone = np.sin(2 * np.pi * 997 * np.arange(RATE) / RATE)
    assert loudness(tone[:, None]) == pytest.approx(-3.01, abs=0.1)


@pytest.mark.parametrize("name", SCORES)
def test_a_file_is_as_long_and_loud_as_its_score_and_ends_without_a_click(name):
    score, sound = SCORES[name], decoded(name)
    assert len(sound) == pytest.approx((score.seconds + TAIL * (not score.loops)) * RATE, abs=1)
    assert loudness(sound) == pytest.approx(score.loudness, abs=0.5)
    assert np.abs(sound).max() < 0.9
    if score.loops:
        steps = np.abs(np.diff(np.concatenate([sound[-800:], sound[:800]]), axis=0)).max(axis=1)
        assert steps[799] < np.delete(steps, 799).max()
    else:
        assert np.abs(sound[-800:]).max() < 0.001
