"""A private X display with the real game on it, worked by xdotool and read by the texts that it shows.

Run as a module, this is the game, printing one line of JSON whenever what it shows changes.
F12 makes it fail.
"""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 180  # seconds; a first start compiles the kernels


class Desk:
    def __init__(self, screen):
        reader, writer = os.pipe()
        command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{screen}x24", "-nolisten", "tcp", "-noreset"]
        self._processes = [subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL)]
        os.close(writer)
        with os.fdopen(reader) as number:
            self.environment = {**os.environ, "DISPLAY": f":{number.readline().strip()}"}
        self._reports = queue.Queue()
        self.shown = {}

    def run(self, *command):
        words = [str(word) for word in command]
        return subprocess.run(words, env=self.environment, check=True, capture_output=True, text=True).stdout.strip()

    def do(self, *words):
        return self.run("xdotool", *words)

    def open_game(self, mode="Briefing"):
        command = [sys.executable, "-m", __name__]
        self.game = subprocess.Popen(command, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, text=True)
        self._processes.append(self.game)
        threading.Thread(target=self._listen, daemon=True).start()
        self.until(mode=mode)
        self.window = self.do("search", "--name", "Asharena")

    def until(self, condition=lambda shown: True, **wanted):
        deadline = time.monotonic() + PATIENCE
        while not (self.shown and wanted.items() <= self.shown.items() and condition(self.shown)):
            report = self._reports.get(timeout=max(deadline - time.monotonic(), 0))
            assert report is not None, f"the game ended, showing {self.shown}"
            self.shown = report
        return self.shown

    def point(self, x, y):
        self.do("mousemove", "--window", self.window, round(x), round(y))
        self.until(pointer=[round(x), round(y)])

    def click_text(self, words):
        self.point(*self.until(lambda shown: words in shown["texts"])["texts"][words])
        self.do("click", 1)

    def close(self):
        for process in reversed(self._processes):
            process.terminate()
            process.wait()

    def _listen(self):
        with self.game.stdout as lines:
            for line in lines:
                self._reports.put(json.loads(line))
        self._reports.put(None)


def play_and_report():
    from asharena.game import launch
    from asharena.game.shell.app import App
    from asharena.packs import load_content
    from tests.game.player import Player
    from tests.game.yard import PACK, ambush

    step, last = App.step, None

    def step_and_report(app, dt):
        nonlocal last
        if ("f12", True) in app.inputs._strokes:
            app.inputs.blur()
            raise ZeroDivisionError("out of the blue")
        step(app, dt)
        match, scale = app.match, app.canvas.scale
        report = {
            "mode": type(app.mode).__name__,
            "texts": {text: [part * scale for part in rect.centre] for text, rect in reversed(Player(app).labels())},
            "size": app.canvas.size,
            "pointer": app.inputs.pointer,
            "captured": app.base.win.get_properties().cursor_hidden,
            "yaw": getattr(app.mode, "yaw", None),
            "listening": app.mode.accepts("escape"),
            "busy": bool(match and match.playback.busy),
            "commands": match and sorted({command.word for command in match.recording.commands}),
        }
        if report != last:
            print(json.dumps(last := report), flush=True)

    App.step = step_and_report
    launch.play(ambush(load_content([PACK])).content, "yard", seed=1)


if __name__ == "__main__":
    play_and_report()
