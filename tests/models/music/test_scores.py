"""The scores keep the rules that can be checked on paper."""

from collections import defaultdict
from itertools import combinations, pairwise

import pytest

from models.music.battle import COMMAND, CONTACT
from models.music.cues import SCORES
from models.music.harmony import has_parallels, lead_voices
from models.music.instruments import FLUTE
from models.music.notation import Note, pitch
from models.music.score import Tune

TOGETHER = {name: [score] for name, score in SCORES.items()} | {"contact": [COMMAND, CONTACT]}


def pitched_notes(*scores):
    passages = [each for score in scores for each in score.passages() if each.part.instrument.pitched]
    return [note for passage in passages for note in passage.notes]


def test_a_line_is_read_as_written_and_a_short_bar_is_named():
    notes = Tune(FLUTE, "p", "C4:2 r:1 Bb3:3 | F#4:6", octaves=1).notes([(), ()], 6)
    assert list(notes) == [Note(0, 2, 72), Note(3, 3, 70), Note(6, 6, 78)]
    with pytest.raises(ValueError, match="bar 2, 'D4:5', does not hold 6"):
        list(Tune(FLUTE, "p", "C4:6 | D4:5").notes([(), ()], 6))


def test_chords_a_step_apart_are_joined_by_contrary_motion():
    f_major = tuple(map(pitch, ("F2", "A3", "C4", "F4")))
    assert has_parallels(f_major, tuple(each + 2 for each in f_major))
    first, second = lead_voices(("F", "G"))
    assert second[0] > first[0] and sum(second[1:]) < sum(first[1:])


@pytest.mark.parametrize("name", SCORES)
def test_every_note_can_be_played_and_no_inner_voice_leaps_past_a_fifth(name):
    for passage in SCORES[name].passages():
        assert all(note.pitch in passage.part.instrument.compass for note in passage.notes), passage.part
    for before, after in pairwise(SCORES[name].chords):
        assert not has_parallels(before, after)
        assert max(abs(old - new) for old, new in zip(before[1:], after[1:], strict=True)) <= 7


@pytest.mark.parametrize("name", SCORES)
def test_no_semitone_or_minor_ninth_sounds_on_a_strong_beat(name):
    meter = SCORES[name].meter
    strong, sounding = meter if meter == 6 else meter // 2, defaultdict(set)
    for note in pitched_notes(*TOGETHER[name]):
        for time in range(note.start, note.start + note.length):
            sounding[time].add(note.pitch)
    clashes = [
        (time // meter + 1, low, high)
        for time, pitches in sounding.items()
        for low, high in combinations(sorted(pitches), 2)
        if time % strong == 0 and (high - low) % 12 == 1
    ]
    assert clashes == []


def test_the_layers_of_a_battle_have_the_same_bars():
    assert (CONTACT.chords, CONTACT.seconds) == (COMMAND.chords, COMMAND.seconds)
