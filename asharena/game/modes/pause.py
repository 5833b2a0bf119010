"""The auto-pause: when a reaction fires, the game stops and says who fired, and why the others did not."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from asharena.game.controls.bindings import Binding
from asharena.game.controls.camera import Pose, sighting
from asharena.game.hud.ground import halo
from asharena.game.hud.tags import alert_icon
from asharena.game.hud.theme import BLOOD, CREAM, FADED, FLAME, GOLD, INK, mix
from asharena.game.hud.widgets import MIDDLE, Box, Column, Gap, Panel, Row, Text, Widget, sheet
from asharena.game.mode import Sketch, sketch
from asharena.game.modes.base import BattleMode
from asharena.game.picture import ALERTS, Event
from asharena.game.settings import Settings
from asharena.records.account import ROLES, burst_words, verdict_words, watchers_in_order

if TYPE_CHECKING:
    from asharena.game.match import Match

DEAF_TICKS = 25  # a key pressed this soon was meant for the soldier
FRAMING_TICKS = 35
SLOW_MOTION = 0.45
PAGE = 6
WIDTH = 430
COLUMNS = (("Watcher", 128), ("Exposure", 68), ("Count", 56), ("Role", 88), ("Rating", 50))
LEGEND = (
    "Exposure is the share of the body in view, and count the exposed tests in a row. "
    "Among equal roles, the lowest rating fires first."
)


class PausePolicy:
    """Picks the reactions that stop the game. A shooter is new once in each activation."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._shooters: set[str] = set()

    def forget(self) -> None:
        self._shooters.clear()

    def wants(self, shots: Sequence[Event]) -> bool:
        new = {shot["unit"] for shot in shots} - self._shooters
        self._shooters |= new
        hit = any(shot["hit"] for shot in shots)
        return {"every": bool(shots), "new_shooter": bool(new), "hits": hit, "never": False}[self._settings.pause]


class AutoPause(BattleMode):
    """Opens just before the exposure test `test` is shown, and plays its `shots` slowly."""

    def __init__(self, match: "Match", test: Event) -> None:
        super().__init__(match)
        self.test = test
        self.shots = match.playback.volley()
        self.watchers = watchers_in_order(test)
        self.shooter, self.mover = self.shots[0]["unit"], test["mover"]
        self._ticks = 0
        self._page = 0
        match.playback.advance(0, self._is_past_the_test)
        self.field.tags.named = (self.mover, *(shot["unit"] for shot in self.shots))

    def bindings(self) -> list[Binding]:
        bindings = [Binding("space", "Continue", self.app.pop, also=("enter",), lit=True)]
        if len(self.watchers) > PAGE:
            bindings.append(Binding("tab", "More watchers", self._turn_page))
        return [*bindings, *self.menu_bindings()]

    def accepts(self, key: str) -> bool:
        return self._ticks >= DEAF_TICKS

    def tick(self) -> None:
        self._ticks += 1
        playback = self.match.playback
        showing = playback.current or next(iter(playback.queue), None)
        if self._ticks > FRAMING_TICKS and showing and not self._is_past_the_volley(showing):
            playback.advance(SLOW_MOTION, self._is_past_the_volley)

    def panels(self) -> list[Panel]:
        name = self.match.name
        verb = "strikes at" if self.shots[0]["weapon"] == "melee" else "fires at"
        bursts = [burst_words(list(burst), name) for _, burst in groupby(self.shots, lambda shot: shot["unit"])]
        falls = f" {name(self.mover)} falls." if self.shots[-1]["health"] <= 0 else ""
        rows = [self.row(watcher) for watcher in self.watchers[self._page * PAGE :][:PAGE]]
        heads = (Text(title, 13, "italic", FADED, width) for title, width in COLUMNS)
        card = sheet(
            Text(f"{name(self.shooter)} {verb} {name(self.mover)}", 23, "bold", width=WIDTH),
            Text(" ".join(bursts) + falls, 16, colour=BLOOD, width=WIDTH, lines=3),
            Row(Gap(30), *heads, gap=0),
            Column(*rows, gap=3),
            Text(LEGEND, 13, "italic", FADED, WIDTH, 2),
            Box(Text("Continue", 17, "bold", align=MIDDLE), "card", GOLD, key="space"),
        )
        return [Panel("right", card)]

    def row(self, watcher: Event) -> Widget:
        fired, rating = watcher["verdict"] == "fired", watcher["anti_reaction"]
        cells = (
            self.match.name(watcher["unit"]),
            f"{watcher['exposure']:.0%}",
            f"{watcher['count']} of {watcher['needed']}",
            ROLES[watcher["role"]],
            f"{rating:.1f}" if watcher["weapon"] else "–",
        )
        figures = (
            Text(cell, 15, "bold" if title == "Watcher" else "plain", width=width)
            for cell, (title, width) in zip(cells, COLUMNS, strict=True)
        )
        words = verdict_words(watcher, self.match.name(self.mover))
        lines = Column(Row(*figures, gap=0), Text(words, 15, "italic", BLOOD if fired else INK, WIDTH - 40), gap=-1)
        icon = alert_icon(ALERTS.get(watcher["verdict"], "spotted"), 20)
        return Box(Row(icon, lines, gap=5), "card", mix(CREAM, FLAME, 0.16) if fired else CREAM, (5, 3))

    def sketches(self) -> list[Sketch]:
        units = self.match.picture.units
        starts, ends = (tuple(tuple(shot[end]) for shot in self.shots) for end in ("from", "to"))
        rings = [halo(units[shot["unit"]], FLAME) for shot in self.shots]
        return [halo(units[self.mover]), *rings, sketch("lines", starts, ends, FLAME, width=2.5)]

    def pose(self) -> Pose:
        """From behind whichever of the two is the viewer's, turned so that both stand left of the panel."""
        ours = self.match.picture.units[self.mover].side == self.match.viewer
        near, far = (self.mover, self.shooter) if ours else (self.shooter, self.mover)
        pose = sighting(self.field.feet(near), self.field.feet(far))
        return replace(pose, yaw=pose.yaw + 5, pitch=pose.pitch + 3, distance=pose.distance * 1.35, side=pose.side + 28)

    def close(self) -> None:
        self.field.tags.named = ()

    def _is_past_the_test(self, event: Event) -> bool:
        return event["seq"] >= self.shots[0]["seq"]

    def _is_past_the_volley(self, event: Event) -> bool:
        return event["seq"] > self.shots[-1]["seq"] and event["event"] != "fall"

    def _turn_page(self) -> None:
        self._page = self._page + 1 if (self._page + 1) * PAGE < len(self.watchers) else 0
