"""How many pixels the scene gets at low quality: all of a small window's, until that makes the game slow."""

import statistics

MOST_PIXELS = 1280 * 720
STEPS = (1.0, 0.7, 0.55)
SLOW, QUICK = 1 / 16, 1 / 30  # seconds a frame; far enough apart that a step does not undo itself
SAMPLE = 24  # frames


class Sharpness:
    def __init__(self) -> None:
        self.step = 0
        self._frames: list[float] = []

    def note_frame(self, seconds: float) -> None:
        """Goes by the middle frame of several, so that a hitch changes nothing."""
        self._frames.append(seconds)
        if len(self._frames) == SAMPLE:
            usual, self._frames = statistics.median(self._frames), []
            self.step = min(max(self.step + (usual > SLOW) - (usual < QUICK), 0), len(STEPS) - 1)

    def size_for(self, window: tuple[int, int]) -> tuple[int, int]:
        share = min((MOST_PIXELS / (window[0] * window[1])) ** 0.5, 1) * STEPS[self.step]
        # Enlarging takes time too, and is not worth it for a few pixels.
        return window if share > 0.85 else (max(round(window[0] * share), 1), max(round(window[1] * share), 1))
