"""What holds for every command."""

import os
import re

import numba
import pytest

import asharena as package
from asharena import packs
from asharena.cli.compiling import compiling
from tests.cli.helpers import DRILLS, asharena, asharena_process


def imported_by(*arguments):
    result = asharena_process(*arguments, python_options=["-X", "importtime"])
    assert result.status == 0, result.err[-500:]
    return set(re.findall(r"\| +(\w+)$", result.err, re.MULTILINE))


@pytest.mark.parametrize("arguments", [["--help"], ["check", DRILLS], ["show", "scenario", "skirmish"]])
def test_quick_commands_import_neither_the_compiler_nor_the_renderer(arguments):
    modules = imported_by(*arguments)
    assert "typer" in modules
    assert not modules & {"numba", "panda3d"}


def test_headless_commands_never_import_the_renderer(tmp_path):
    file = tmp_path / "short"
    short = ("--set", "scenarios.skirmish.phase_limit=1")
    for arguments in (["run", *short, "--record", file], ["replay", file, "--verify"]):
        assert imported_by(*arguments) & {"numba", "panda3d"} == {"numba"}
    assert not imported_by("replay", file, "--json") & {"numba", "panda3d"}


def test_every_public_name_can_be_imported():
    assert [getattr(package, name).__name__ for name in package.__all__] == package.__all__
    assert not hasattr(package, "Stage")


def test_the_version_needs_no_installation():
    assert asharena("--version").out == f"asharena {package.__version__}\n"


def test_output_is_utf8_whatever_the_systems_encoding(pack):
    file = pack("weapons: {弓: {}}")
    assert "弓" in asharena_process("show", "weapons", "--content", file, PYTHONIOENCODING="cp1252").out
    assert "Zoë 戦" in asharena_process("check", file.with_name("none"), PYTHONIOENCODING="cp1252").err


def test_a_reader_that_leaves_early_is_no_error_and_costs_no_recording(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = ("run", "drill_open_run", "--content", DRILLS, "--json", "--record", tmp_path / "kept")
    result = asharena_process(*arguments, stdout=writer)
    os.close(writer)
    assert result.status == 0
    assert "pipe" not in result.err.lower()
    assert asharena("replay", tmp_path / "kept", "--verify").status == 0


def test_a_fault_gives_a_report_file_and_no_traceback(monkeypatch, home):
    monkeypatch.setattr(packs, "load", lambda *_, **__: 1 / 0)
    result = asharena("check")
    (report,) = (home / "logs").iterdir()
    assert result.status == 70
    assert "Traceback" not in result.err
    assert str(report) in result.err
    assert "Traceback" in report.read_text(encoding="utf-8")


def test_options_before_the_command_are_not_ignored():
    result = asharena("--content", DRILLS, "run")
    assert (result.status, result.out) == (2, "")
    assert "Options go after the command" in result.err


def test_a_first_start_shows_each_step_and_a_later_one_skips_them(capsys):
    double, triple, done = numba.njit(lambda x: 2 * x), numba.njit(lambda x: 3 * x), []
    steps = [("rays", lambda: double(1)), ("paths", lambda: done.append("paths"))]
    notice = "Compiling the rules for this computer. This is done once."
    with compiling(steps):
        bars = ["[------------------------] 1/2 rays", "[############------------] 2/2 paths"]
        assert capsys.readouterr().err.splitlines() == [notice, *bars]
    with compiling(steps):
        assert (capsys.readouterr().err, done) == ("", ["paths"])
        triple(1)
        assert capsys.readouterr().err.splitlines() == [notice]


def test_a_second_start_is_silent():
    arguments = ("run", "drill_loiter", "--content", DRILLS)
    asharena(*arguments)
    assert asharena_process(*arguments).err == ""
