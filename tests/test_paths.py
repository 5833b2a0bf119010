from pathlib import Path

from asharena import paths


def test_a_checkout_uses_the_data_beside_the_package():
    root = Path(__file__).resolve().parents[1]
    assert (root / "content", root / "models") == (paths.CONTENT, paths.MODELS)


def test_the_home_variable_moves_every_user_folder(home):
    assert (paths.saves_folder(), paths.settings_folder()) == (home / "saves", home / "settings")


def test_without_the_variable_the_platforms_folders_are_used(home, monkeypatch):
    monkeypatch.delenv(paths.HOME_VARIABLE)
    for folder in (paths.saves_folder(), paths.settings_folder()):
        assert "asharena" in folder.parts
        assert home not in folder.parents
