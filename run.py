"""Start Asharena from a checkout, setting up its virtual environment first if that is needed.

python run.py                 the game
python run.py run skirmish    any arguments of `asharena`
python run.py test            the tests, on every core; further arguments go to pytest
"""

from __future__ import annotations

import hashlib
import os
import platform
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
OLDEST_MACOS, OLDEST_GLIBC = "12", "2.27"  # for which numba, SciPy and Panda3D all publish wheels

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "asharena-installed.txt"  # written last, so an interrupted install leaves none


class SetupError(Exception):
    """The environment cannot be set up; the text says what to do."""


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        check_python(sys.version_info[:2])
        prepare(development=testing)
    except SetupError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        say("Setup was interrupted. Run the same command again to finish it.")
        return 130
    if testing:
        return hand_over(["-m", "pytest", "-n", "auto", *arguments[1:]], folder=ROOT)
    # -P: a file in the caller's folder, such as sim.py, must not stand in for the game's own modules.
    return hand_over(["-P", "-m", "asharena", *arguments])


def check_python(version: tuple[int, int]) -> None:
    if not OLDEST_PYTHON <= version <= NEWEST_PYTHON:
        oldest, newest, this = (".".join(map(str, each)) for each in (OLDEST_PYTHON, NEWEST_PYTHON, version))
        example = f"py -{newest}" if os.name == "nt" else f"python{newest}"
        raise SetupError(
            f"Asharena needs Python {oldest} to {newest}, and this is Python {this}.\n"
            f"Install one of those and start it by name, for example: {example} run.py"
        )


def check_platform() -> None:
    """Without wheels, pip would try to compile the dependencies, and fail long afterwards."""
    if need := unmet_need():
        raise SetupError(f"Asharena cannot be installed here: the libraries that it uses need {need}.")


def unmet_need() -> str | None:
    machine = platform.machine()
    if sys.maxsize < 2**32:
        return "a 64-bit Python, and this one is 32-bit"
    if platform.system() == "Windows":
        if sysconfig.get_platform() != "win-amd64":
            return "a Python for x64, and this one is for ARM. Windows 11 on ARM can run Python's x64 installer"
    elif platform.system() == "Darwin":
        if machine != "arm64":
            return "a Mac with Apple silicon and a Python built for it, and this Python is for Intel"
        if is_older(version := platform.mac_ver()[0], OLDEST_MACOS):
            return f"macOS {OLDEST_MACOS} or later, and this is macOS {version}"
    elif platform.system() == "Linux":
        library, version = platform.libc_ver()
        if machine not in ("x86_64", "aarch64"):
            return f"an x86-64 or ARM64 processor, and this one is {machine}"
        if library != "glibc":
            return "a Linux with glibc, and this one has another C library, such as Alpine's musl"
        if is_older(version, OLDEST_GLIBC):
            return f"glibc {OLDEST_GLIBC} or later, and this Linux has {version}"
    else:
        return f"Linux, Windows or macOS, and this is {platform.system()}"
    return None


def is_older(version: str, than: str) -> bool:
    return [int(part) for part in version.split(".")[:2]] < [int(part) for part in than.split(".")]


def prepare(development: bool) -> None:
    """Leave the project installed in the virtual environment, with the development tools if they are asked for."""
    receipt = RECEIPT.read_text(encoding="utf-8").split() if RECEIPT.is_file() and PYTHON.exists() else []
    current = fingerprint()
    if current in receipt and ("dev" in receipt or not development):
        return
    check_platform()
    development = development or "dev" in receipt
    if not has_pip():
        create_environment()
    RECEIPT.unlink(missing_ok=True)
    say("Installing Asharena into .venv. This is done once and may take a few minutes.")
    if not succeeds([str(PYTHON), "-m", "pip", "install", "--editable", ".[dev]" if development else "."]):
        raise SetupError("The installation failed; pip's messages above say why. Run the same command to try again.")
    RECEIPT.write_text(f"{current} dev" if development else current, encoding="utf-8")


def fingerprint() -> str:
    """Changes with the dependencies, and when the checkout moves: an editable install remembers its place."""
    return hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()


def has_pip() -> bool:
    try:
        return subprocess.run([str(PYTHON), "-m", "pip", "--version"], capture_output=True).returncode == 0
    except OSError:
        return False


def create_environment() -> None:
    if not os.access(ROOT, os.W_OK):
        raise SetupError(f"{ROOT} is read-only. Copy the folder to a place where you can write.")
    if not succeeds([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        raise SetupError(
            "Python could not create a virtual environment; its messages above say why.\n"
            "If the venv or ensurepip module is missing, on Debian or Ubuntu run: sudo apt install python3-venv"
        )


def succeeds(command: list[str]) -> bool:
    """Run a step of the setup. Its output goes to standard error, leaving standard output to the game's results."""
    environment = {**os.environ, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    return subprocess.call(command, cwd=ROOT, env=environment, stdout=sys.stderr) == 0


def hand_over(arguments: list[str], folder: Path | None = None) -> int:
    """Run the environment's Python in place of this one, which leaves signals and the exit status to it."""
    if folder:
        os.chdir(folder)
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches the child too, so this one only has to keep waiting.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
