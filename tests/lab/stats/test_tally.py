"""The sums of the log's rows agree with a plain count of its events."""

import math
from collections import Counter

import pytest

from asharena import load_content
from asharena.lab.stats.heatmap import HeatmapGrid
from asharena.lab.studies.matchup import Matchup
from tests.lab.helpers import yard


@pytest.fixture(scope="module", params=[("skirmish", 1), ("arena", 2), ("last_stand", 3)], ids=str)
def fought(request):
    scenario, seed = request.param
    matchup = Matchup(load_content(scenario=scenario), scenario).checked()
    recording = matchup.recording(seed)
    units = {soldier.id: (side, soldier.class_id) for side, soldier in matchup.spec.roster()}
    return matchup(seed), recording, units


def events_of(recording, kind):
    return [event for event in recording.events if event["event"] == kind]


def counted(row, group, count):
    return {name: counts[count] for name, counts in row["counts"][group].items() if count in counts}


def test_the_outcome_and_length(fought):
    row, recording, _ = fought
    (end,) = events_of(recording, "end")
    assert (row["winner"], row["ending"], row["state_hash"]) == (end["winner"], end["reason"], end["state_hash"])
    whole = row["counts"]["battle"][""]
    assert [whole[name] for name in ("phases", "activations", "fell", "tests")] == [
        len(events_of(recording, kind)) for kind in ("phase", "activation", "fall", "exposure_test")
    ]


def test_damage_by_class_weapon_and_gait(fought):
    row, recording, units = fought
    shots = [shot for shot in events_of(recording, "shot") if units[shot["unit"]][0] != units[shot["target"]][0]]
    reaction, taken = Counter(), Counter()
    for shot in shots:
        reaction[units[shot["unit"]][1]] += shot["health_lost"] * (shot["kind"] == "reaction")
    for event in events_of(recording, "shot"):
        taken[units[event["target"]][1]] += event["health_lost"]
    for event in events_of(recording, "health"):
        taken[units[event["unit"]][1]] += max(0, -event["change"])
    assert counted(row, "classes", "reaction_damage") == +reaction
    assert counted(row, "classes", "taken") == +taken
    assert sum(counted(row, "gaits", "reaction_damage").values()) == reaction.total() > 0
    assert sum(counted(row, "weapons", "damage").values()) == sum(shot["health_lost"] for shot in shots)
    rolled = sum(counted(row, "classes", "damage").values()) - sum(counted(row, "classes", "other_damage").values())
    assert rolled == sum(shot["health_lost"] for shot in shots)


def test_kills_and_survival(fought):
    row, recording, units = fought
    falls = events_of(recording, "fall")
    slain = [fall for fall in falls if fall["by"] and units[fall["by"]][0] != units[fall["unit"]][0]]
    kills = Counter(counted(row, "classes", "kills"))
    assert kills >= Counter(units[fall["by"]][1] for fall in slain)  # a fire's victims have no `by`
    assert kills.total() <= len(falls)
    standing = {event["unit"] for event in events_of(recording, "arrive")} - {fall["unit"] for fall in falls}
    assert counted(row, "classes", "survived") == Counter(units[unit][1] for unit in standing)


def test_verdicts_and_distance(fought):
    row, recording, _ = fought
    verdicts = Counter(each["verdict"] for test in events_of(recording, "exposure_test") for each in test["watchers"])
    assert counted(row, "verdicts", "count") == verdicts
    distance = Counter()
    for move in events_of(recording, "move"):
        distance[move["gait"]] += math.dist(move["from"][:2], move["to"][:2])
    assert counted(row, "gaits", "distance") == pytest.approx(dict(distance), abs=0.01)


def test_deaths_are_mapped_where_they_happened(fought):
    row, recording, _ = fought
    width, columns, _ = HeatmapGrid.over(recording.battle.layout.size)
    places = [fall["position"] for fall in events_of(recording, "fall")]
    assert row["ground"]["deaths"] == [int(y // width) * columns + int(x // width) for x, y, _ in places]


def test_the_seed_says_what_is_swapped():
    content = yard("scenarios.yard.sides.red.units.zak.class=yard_giant")
    matchup = Matchup(content, "yard", {"red": "recruit"}, ("squads", "opening", "players")).checked()
    seen = set()
    for seed in range(8):
        seating = matchup.seating(seed)
        sides = seating.content.scenarios["yard"].sides
        (giant,) = (name for name, side in sides.items() if side.units[1].class_id == "yard_giant")
        assert seating.squads[giant] == "red"
        seen.add((next(iter(sides)), seating.players["blue"], giant))
    assert len(seen) == 8


def test_a_guest_takes_each_place_in_turn():
    matchup = Matchup(yard(), "yard", guest="yard_giant").checked()
    taken = []
    for seed in range(4):
        seating = matchup.seating(seed)
        roster = seating.content.scenarios["yard"].roster()
        ((side, guest),) = ((side, unit) for side, unit in roster if unit.class_id == "yard_giant")
        assert (side, guest.items) == (seating.host, ())
        taken.append(guest.id)
    assert sorted(taken) == ["abe", "ann", "zak", "zoe"]
