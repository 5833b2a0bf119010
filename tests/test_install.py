"""The game works when it is installed away from its checkout. Its dependencies are borrowed from this environment."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from PIL import Image, ImageStat

ROOT = Path(__file__).resolve().parents[1]
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check")


def call(*command, folder, check=True):
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "DISPLAY")}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the working tree as it is now, committed or not."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    folder = tmp_path_factory.mktemp("source") / "Zoë 戦"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__"))
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for arguments in (["init"], ["add", "--all"], [*author, "commit", "--no-verify", "--message", "All"]):
        call("git", *arguments, folder=folder)
    return folder


def wheel_of(repository, folder):
    call(sys.executable, "-m", "pip", "wheel", *OFFLINE, repository, folder=folder)
    return next(folder.glob("*.whl"))


def url_of(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.fixture(scope="module", params=[wheel_of, url_of], ids=["wheel", "git URL"])
def installed(request, repository, tmp_path_factory):
    """The folder of a new environment, and its `asharena` command."""
    folder = tmp_path_factory.mktemp("installed") / "Zoë 戦"
    venv.create(folder, symlinks=os.name != "nt")
    places = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    # A folder named in a .pth file has its own .pth files ignored, so an editable install of the checkout stays out.
    Path(places["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    python = shutil.which("python", path=places["scripts"])
    source = request.param(repository, folder)
    call(python, "-m", "pip", "install", *OFFLINE, "--ignore-installed", source, folder=folder)
    inside = "import sys, asharena.paths; assert str(asharena.paths.CONTENT).startswith(sys.prefix)"
    call(python, "-c", inside, folder=folder)
    return folder, shutil.which("asharena", path=places["scripts"])


def test_an_installed_game_runs_saves_and_loads_a_battle(installed):
    folder, asharena = installed
    assert call(asharena, "--version", folder=folder).stdout.startswith("asharena 0.")
    assert "State hash" in call(asharena, "run", "skirmish", "--record", folder / "戦", folder=folder).stdout
    assert "exactly as recorded" in call(asharena, "replay", "戦", "--verify", folder=folder).stdout


def test_an_installed_game_draws(installed):
    folder, asharena = installed
    done = call(asharena, "play", "skirmish", "--screenshot", "x.png", folder=folder, check=False)
    if done.returncode == 2 and "OpenGL" in done.stderr:
        pytest.skip(done.stderr)
    assert done.returncode == 0, done.stderr
    with Image.open(folder / "x.png") as picture:
        assert picture.size == (1280, 720)
        assert min(ImageStat.Stat(picture).stddev) > 10  # not one flat colour
