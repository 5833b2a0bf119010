"""The words for each verdict, on battles whose outcome can be worked out by hand."""

import pytest

from asharena.explain import reaction_words
from asharena.explain.transcript import explain
from sim.commands import Activate, EndPhase, HoldFire, Move, Stance, Wait
from sim.core.rows import words
from sim.core.tables import Detail
from tests.explain.ambushes import ADA, REX, play
from tests.game.yard import unit

SAM = unit("sam", "archer", 1100, 1200, "south")
TWO_TESTS = Wait(seconds=1.28)


def sentences(case, lineup):
    return {watcher["unit"]: reaction_words.verdict_words(case, watcher, lineup) for watcher in case.watchers}


def test_an_ambush_is_told_test_by_test():
    red = [
        REX,
        SAM,
        unit("tom", "archer", 600, 1300),
        unit("una", "archer", 60, 900, "southeast"),
        unit("vic", "swordsman", 1300, 900, "southwest"),
    ]
    _, (first, second), lineup = play(TWO_TESTS, red=red)
    assert reaction_words.headline(first, lineup) == "Rex fires at Ada"
    assert sentences(first, lineup) == {
        "rex": "Had singled out Ada, and got a clear look.",
        "sam": "Needed 2 clear looks in a row, and had only 1.",
        "tom": "Was facing away from Ada.",
        "una": "Could not see Ada.",
        "vic": "Had nothing to shoot with.",
    }
    assert sentences(second, lineup)["rex"] == "Had already opened fire on Ada, and kept it up."
    assert sentences(second, lineup)["sam"] == "Left Ada to a comrade."
    assert sentences(second, lineup)["vic"] == "Had nothing to shoot with."


def test_a_shield_is_named_with_the_share_that_it_left():
    _, cases, lineup = play(Stance(shield_raised=True), Wait(seconds=0.64))
    assert reaction_words.headline(cases[-1], lineup) == "Nobody fires at Ada"
    assert sentences(cases[-1], lineup) == {
        "rex": "Saw only 40% of Ada past a shield or ward, and needs more than 50%."
    }


@pytest.mark.parametrize(
    ("sam", "settings", "edge"),
    [
        (SAM, ["reaction.reasons=[]", "reaction.counts.free=1"], "having singled out Ada"),
        (SAM, ["reaction.pairing=false", "reaction.counts.free=1"], "being nearer"),
        (SAM, ["reaction.pairing=false", "reaction.counts.free=1", "fire.urgent_range=750"], "being in more danger"),
        (
            unit("sam", "archer", 900, 800, "south") | {"weapon": "musket"},
            ["reaction.pairing=false", "reaction.counts.free=1", "weapons.musket.aim_time=0"],
            "whose weapon is ready again sooner",
        ),
    ],
)
def test_whoever_waits_in_the_queue_is_told_what_put_the_shooter_first(sam, settings, edge):
    _, (case,), lineup = play(Wait(seconds=0.64), red=[REX, sam], settings=tuple(settings))
    assert sentences(case, lineup)["sam"] == f"Was ready, but Rex, {edge}, went first."


def test_a_watcher_that_holds_its_fire_says_so():
    first = (HoldFire(unit="ada"), EndPhase(), Activate(unit="rex"))
    _, (case,), lineup = play(Wait(seconds=0.64), first=first, settings=("reaction.counts.free=1",))
    assert sentences(case, lineup) == {"ada": "Had been told to hold fire."}


def test_every_detail_of_the_rules_has_its_own_sentence():
    assert {detail for _, detail in reaction_words.DETAILS} == set(words(Detail)) - {None}


@pytest.mark.parametrize(
    ("loaded", "rate", "reload", "terms"),
    [
        (30, 10, 2.5, "0 + 0.1 + 0.33 = 0.43"),
        (3, 2, 4, "3 + 0.5 + 1.67 = 5.17"),
        (1, 2, 4, "4 + 4 + 13.33 = 21.33"),
    ],
)
def test_a_rating_is_worked_out_as_in_the_rules(loaded, rate, reload, terms):
    settings = (f"weapons.yard_bow.{key}" for key in (f"magazine={loaded}", f"rate={rate}", f"reload={reload}"))
    _, (case,), lineup = play(Wait(seconds=0.64), settings=tuple(settings))
    assert str(reaction_words.rating_of(case, case.watcher("rex"), lineup)) == terms


def test_a_watcher_that_may_snap_is_said_to_need_the_looks_after_which_it_fires():
    settings = ("reaction.pairing=false", "reaction.counts.free=3", "reaction.snap_penalty=0.2")
    _, (first, second), lineup = play(TWO_TESTS, settings=settings)
    assert sentences(first, lineup) == {"rex": "Needed 2 clear looks in a row, and had only 1."}
    assert sentences(second, lineup)["rex"].endswith("snapped off a shot one look early.")


def test_a_case_holds_every_round_of_its_test_and_no_other():
    settings = ("weapons.yard_bow.burst=2", "reaction.pinning=loiter", "reaction.shooters=2", "reaction.reasons=[]")
    recording, cases, _ = play(Wait(seconds=2), red=[REX, SAM], settings=settings)
    assert [{name: len(shots) for name, shots in case.bursts.items()} for case in cases[:2]] == [{"rex": 2}, {"sam": 2}]
    shots = [event for event in recording.events if event["event"] == "shot"]
    assert [shot for case in cases for shot in case.shots] == shots


def test_a_parting_blow_is_told_by_itself():
    red = [unit("rex", "swordsman", 800, 480, "south")]
    recording, cases, _ = play(Move(to=(800, 100), through=True), red=red)
    assert not any(case.shots for case in cases)
    assert any("Rex strikes a parting blow" in line for line in explain(recording.to_record()))


def test_a_sides_account_leaves_out_the_enemies_that_it_did_not_know():
    recording, *_ = play(TWO_TESTS, blue=[ADA], red=[REX, unit("una", "archer", 60, 900, "southeast")])
    record = recording.to_record()
    assert "Una" in "\n".join(explain(record))
    assert "Una" in "\n".join(explain(record, "red"))
    assert "Una" not in "\n".join(explain(record, "blue"))
