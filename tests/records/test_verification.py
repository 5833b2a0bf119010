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


def _shift_an_event(step):
    def change(plain):
        plain["event_counts"][2] += step

    return change


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda plain: plain["events"][0].update(facing=1), "at the start, event"),
        (lambda plain: plain["commands"].__setitem__(1, {"activate": "sentry"}), "which is now forbidden: "),
        (lambda plain: plain["snapshots"][1]["state"]["units"][0].update(health=1), "before command 6"),
        (lambda plain: plain["closing"].update(tick=0), "in the closing event: tick was recorded as 0"),
        (_shift_an_event(-1), "now happens but was not recorded"),
        (_shift_an_event(1), "no longer happens"),
    ],
)
def test_every_part_of_a_save_is_compared(edited, change, words):
    assert words in first_difference(read_record(edited(change)))
