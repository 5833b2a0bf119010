import json

import numpy as np
import pytest

from bench import __main__ as runner
from bench import navigation
from bench.measure import Measurement
from bench.peers import PACKET, Bullet, Embree, EmbreeRays
from bench.rays import Workload, agreement


def test_the_chosen_rows_are_printed_as_a_table_or_as_json(monkeypatch, capsys):
    monkeypatch.setattr(navigation, "rows", lambda: [Measurement("route", 6.0, "ms", {"Rival": 2.0})])
    runner.main(["navigation"])
    assert "Rival 2 (x3.0)" in capsys.readouterr().out
    runner.main(["navigation", "--json"])
    rows = json.loads(capsys.readouterr().out)["rows"]
    assert rows == [{"name": "route", "value": 6, "unit": "ms", "peers": {"Rival": 2}, "note": ""}]


def test_an_unknown_group_is_refused(capsys):
    with pytest.raises(SystemExit):
        runner.main(["ray"])
    assert "choose from rays" in capsys.readouterr().err


def test_every_engine_answers_the_same_half_blocked_rays():
    pytest.importorskip("embreex", reason="embreex has no build for this platform")
    work = Workload(times=1, tests=1500)
    embree, clear = Embree(work.layout), work.spot()
    exposed = (work.expose()[:, None] >> np.arange(32) & 1).ravel()
    assert 0.4 < 1 - clear.mean() < 0.6
    for width in (1, PACKET):
        assert (embree.clear(EmbreeRays(work.shuffled, width)) == clear).mean() >= 0.999
        rays = EmbreeRays(work.rays, width)
        assert (embree.clear(rays) == exposed).mean() >= 0.999
        rays.lengths[:] = 0.01  # nothing is kept from the last cast, which would make a timed one cheaper
        assert embree.clear(rays).all()
    assert (Bullet(work.layout).blocked(Bullet.prepare(work.shuffled[:2000])) != clear[:2000]).mean() > 0.98


def test_speeds_are_not_compared_when_the_answers_differ():
    ours = np.ones(2000, bool)
    assert agreement(np.arange(2000) >= 1, ours) == 0.9995
    with pytest.raises(SystemExit, match=r"only 99\.85%"):
        agreement(np.arange(2000) >= 3, ours)
