from asharena.paths import CONTENT
from tests.cli.helpers import DRILLS, asharena


def test_the_built_in_content_and_the_drills_pass():
    for paths in ([], [CONTENT, DRILLS]):
        result = asharena("check", *paths)
        assert (result.status, result.err) == (0, "")
        assert result.out.startswith("No problems")


def test_problems_give_status_1_and_are_counted(pack):
    file = pack("weapons:\n  sling: {damge: 1, '[red]': 2}")
    result = asharena("check", file.parent)
    assert (result.status, result.out) == (1, "")
    first, second, count = result.err.splitlines()
    assert first == f"{file}:2:11: weapons.sling.damge: unknown key; did you mean 'damage'?"
    assert second.startswith(f"{file}:2:21: weapons.sling.[red]: unknown key; expected name, ")
    assert count == "2 problems found."


def test_a_missing_path_is_bad_input(tmp_path):
    result = asharena("check", tmp_path / "nothing.yaml")
    assert result.status == 2
    assert "no such file or folder" in result.err


def test_settings_are_checked_too():
    assert asharena("check", "--set", "reaction.shooters=2").status == 0
    assert asharena("check", "--set", "reaction.shooters=-2").err.endswith("1 problem found.\n")


def test_a_warning_fails_only_a_strict_check(pack):
    file = pack("weapons:\n  sling: {accuracy: 0}")
    result = asharena("check", file)
    assert result.status == 0
    assert result.err == f"{file}:2:21: weapons.sling.accuracy: warning: it can never hit\n1 warning.\n"
    assert asharena("check", file, "--strict").status == 1
