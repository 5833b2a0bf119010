import pytest

from asharena.records import first_difference, read_record


def test_an_untouched_save_has_no_difference(saved):
    assert first_difference(read_record(saved)) is None


def test_the_first_of_several_differences_is_named_with_its_command_event_and_field(recording, edited):
    def raise_the_damage(plain):
        for event in plain["events"]:
            if event["event"] == "shot":
                event["damage"] += 100

    shot = next(event for event in recording.events if event["event"] == "shot")
    assert first_difference(read_record(edited(raise_the_damage))) == (
        f'at command 2, {{"move": {{"to": [440.0, 500.0]}}}}, event {shot["seq"]} (shot):'
        f" damage was recorded as {shot['damage'] + 100} and is now {shot['damage']}"
    )


def _lose_the_last_event(plain):
    plain["events"].pop()
    plain["event_counts"][-1] -= 1


def _invent_an_event(plain):
    plain["events"].append({"event": "fall"})
    plain["event_counts"][-1] += 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda plain: plain["events"][0].update(facing=1), "at the start, event"),
        (lambda plain: plain["commands"].__setitem__(1, {"activate": "sentry"}), "which is now forbidden: "),
        (lambda plain: plain["snapshots"][1].update(state=plain["state"]), "before command 6"),
        (lambda plain: plain.update(state=plain["snapshots"][1]["state"]), "after the last command, the state: "),
        (lambda plain: plain["closing"].update(state_hash="0"), 'state_hash was recorded as "0"'),
        (_lose_the_last_event, "now happens but was not recorded"),
        (_invent_an_event, "no longer happens"),
    ],
)
def test_every_part_of_a_save_is_compared(edited, change, words):
    assert words in first_difference(read_record(edited(change)))
