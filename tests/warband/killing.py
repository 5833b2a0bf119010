"""Kills a process that does nothing but save, again and again. Prints how many saves were then missing or stale.

It is a program of its own, since forking a process that has a window or threads is not safe.
"""

import itertools
import os
import random
import signal
import sys
import time
from pathlib import Path

from asharena.records import RecordError, read_record, write_record
from asharena.warband import saves
from asharena.warband.saves import from_plain, read_camp, to_plain, write_camp
from tests.warband.saga import content, saga

BATTLE = read_record(Path(__file__).parents[1] / "data" / "version-1.ashsave")
SUMMARY = BATTLE.summary.model_copy(update={"mission": True})
WARBAND = saga()


def save(path, number):
    warband = WARBAND.but(credits=number)
    if path.suffix == ".ashcamp":
        write_camp(warband, path)
    else:
        write_record(BATTLE.model_copy(update={"warband": to_plain(warband), "summary": SUMMARY}), path)


def number_in(path):
    try:
        if path.suffix == ".ashcamp":
            return read_camp(content(), path).progress.credits
        return from_plain(content(), read_record(path).warband).progress.credits
    except RecordError:
        return None


def survives_a_kill(path, seconds):
    """Whether the file holds the last save that was finished, or the one after it."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            for number in itertools.count():
                save(path, number)
                os.write(writer, b".")
        finally:
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader, "rb") as ticks:
        first = ticks.read(1)
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        finished = len(first + ticks.read())
    number = number_in(path)
    if number is None:
        path.unlink(missing_ok=True)  # or the next save would refuse to replace what is left
    return number in (finished - 1, finished)


def carelessly(path, data):
    with path.open("wb", buffering=0) as stream:
        for start in range(0, len(data), 4):
            stream.write(data[start : start + 4])


if __name__ == "__main__":
    path, kills, luck = Path(sys.argv[1]), int(sys.argv[2]), random.Random(0)
    if "careless" in sys.argv:
        saves.write_whole = carelessly
    save(path, 0)
    number_in(path)
    print(sum(not survives_a_kill(path, luck.uniform(0, 0.01)) for _ in range(kills)))
