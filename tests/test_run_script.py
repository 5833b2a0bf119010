"""run.py, in a stand-in checkout whose build needs no network."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).resolve().parents[1]
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """\
import pathlib, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    here = pathlib.Path.cwd()
    if (here / "fail").exists():
        raise OSError("cut off")
    with zipfile.ZipFile(pathlib.Path(folder, "asharena-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("asharena.py", "import sys; print(ascii(sys.argv[1:])); sys.exit(3)")
        wheel.writestr("pytest.py", "import os, sys; print(os.path.isfile('run.py'), sys.argv[1:])")
        info = "asharena-1.dist-info/"
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: asharena\\nVersion: 1\\n")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(info + "RECORD", "")
    return "asharena-1-py3-none-any.whl"
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "Zoë 戦"
    folder.mkdir()
    shutil.copy(ROOT / "run.py", folder)
    (folder / "pyproject.toml").write_text(PYPROJECT, encoding="utf-8")
    (folder / "backend.py").write_text(BACKEND, encoding="utf-8")
    return folder


@pytest.fixture
def script(checkout):
    spec = importlib.util.spec_from_file_location("run_script", checkout / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_it_installs_when_it_must_and_passes_arguments_and_status_on(checkout):
    def start(*arguments):
        command = [sys.executable, checkout / "run.py", *arguments]
        environment = os.environ | {"PIP_NO_INDEX": "1", "PYTHONUTF8": "1"}
        done = subprocess.run(command, cwd=checkout.parent, env=environment, capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout.strip(), "Installing Asharena" in done.stderr

    assert start("run", "a b", "戦") == (3, ascii(["run", "a b", "戦"]), True)
    assert start() == (3, "[]", False)
    (checkout / "fail").touch()
    assert start("test") == (1, "", True)
    (checkout / "fail").unlink()
    assert start() == (3, "[]", True)  # the failed install may have broken what was there
    assert start("test", "-q") == (0, "True ['-n', 'auto', '-q']", True)
    assert start("test") == (0, "True ['-n', 'auto']", False)
    (checkout / "pyproject.toml").write_text(PYPROJECT + "# edited\n", encoding="utf-8")
    assert start() == (3, "[]", True)
    assert start("test") == (0, "True ['-n', 'auto']", False)


@pytest.mark.parametrize("version", [(3, 10), (3, 15)])
def test_a_wrong_python_is_told_which_will_do(script, monkeypatch, capsys, version):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", version)
        assert script.main([]) == 1
    assert f"needs Python 3.11 to 3.14, and this is Python 3.{version[1]}" in capsys.readouterr().err
    assert not script.VENV.exists()


def pretend(script, system, machine, version="", library="glibc", bits=64):
    script.platform = SimpleNamespace(
        system=lambda: system,
        machine=lambda: machine,
        mac_ver=lambda: (version, ("", "", ""), machine),
        libc_ver=lambda: (library, version),
    )
    script.sysconfig = SimpleNamespace(get_platform=lambda: version)
    script.sys = SimpleNamespace(maxsize=2 ** (bits - 1) - 1, version_info=sys.version_info, stderr=sys.stderr)


@pytest.mark.parametrize(
    ("computer", "cause"),
    [
        (("Darwin", "x86_64", "14.5"), "this Python is for Intel"),
        (("Darwin", "arm64", "11.7.10"), "macOS 12 or later, and this is macOS 11.7.10"),
        (("Windows", "ARM64", "win-arm64"), "this one is for ARM"),
        (("Windows", "AMD64", "win32", "", 32), "this one is 32-bit"),
        (("Linux", "aarch64", "2.36", "glibc", 32), "this one is 32-bit"),
        (("Linux", "x86_64", "", ""), "musl"),
        (("Linux", "x86_64", "1.2.5", "musl"), "musl"),
        (("Linux", "x86_64", "2.9"), "glibc 2.27 or later, and this Linux has 2.9"),
        (("Linux", "riscv64", "2.40"), "this one is riscv64"),
        (("FreeBSD", "amd64"), "this is FreeBSD"),
    ],
)
def test_a_computer_without_wheels_is_told_why_before_anything_is_installed(script, capsys, computer, cause):
    pretend(script, *computer)
    assert script.main([]) == 1
    assert cause in capsys.readouterr().err and not script.VENV.exists()


@pytest.mark.parametrize(
    "computer",
    [
        ("Darwin", "arm64", "12.0"),
        ("Darwin", "arm64", "26.0.1"),
        ("Windows", "AMD64", "win-amd64"),
        ("Windows", "ARM64", "win-amd64"),
        ("Linux", "x86_64", "2.27"),
        ("Linux", "aarch64", "2.41"),
    ],
)
def test_a_computer_with_wheels_is_accepted(script, computer):
    pretend(script, *computer)
    assert script.unmet_need() is None


def test_the_python_versions_are_those_of_the_project(script):
    (major, oldest), (_, newest) = script.OLDEST_PYTHON, script.NEWEST_PYTHON
    stated = f'requires-python = ">={major}.{oldest},<{major}.{newest + 1}"'
    assert stated in (ROOT / "pyproject.toml").read_text(encoding="utf-8")


def test_a_missing_venv_module_is_explained(script, checkout, capfd):
    (checkout / "venv.py").write_text("raise SystemExit('No module named ensurepip')", encoding="utf-8")
    assert script.main([]) == 1
    assert "apt install python3-venv" in capfd.readouterr().err
