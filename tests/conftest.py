"""Settings that every test shares."""

import os

import pytest
from hypothesis import settings

from asharena.paths import HOME_VARIABLE

# Property tests draw the same examples on every run, and a first call may have to compile a kernel.
settings.register_profile("asharena", derandomize=True, deadline=None, database=None)
settings.load_profile("asharena")


def pytest_xdist_setupnodes():
    """Compile the kernels before the workers start, which then only load them."""
    from sim.warmup import steps

    for _, step in steps():
        step()


@pytest.fixture(scope="session", autouse=True)
def _session_home(tmp_path_factory):
    """Keep wider-scoped fixtures, too, away from the real saves and settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(HOME_VARIABLE, str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty folder that stands for the player's saves and settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    return folder


def _fail_a_skip_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A skip counts as a failure in CI. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))
