"""Adapts the scene's resolution at low quality, to keep the frame rate up."""

import statistics

USUAL_PIXELS = 1280 * 720
STEPS = (1.0, 0.7, 0.55)
EVERY_PIXEL = -1  # the step above those, for a graphics card in a large window
SLOW, QUICK, EFFORTLESS = 1 / 16, 1 / 30, 1 / 55  # seconds a frame; far enough apart that a step does not undo itself
SAMPLE = 24  # frames


class Sharpness:
    def __init__(self) -> None:
        self.step = 0
        self._tried_every_pixel = False
        self._frames: list[float] = []

    def note_frame(self, seconds: float) -> None:
        """Goes by the middle frame of several, so that a hitch changes nothing."""
        self._frames.append(seconds)
        if len(self._frames) < SAMPLE:
            return
        usual, self._frames = statistics.median(self._frames), []
        if self.step == EVERY_PIXEL:
            self.step += usual > QUICK
        elif self.step == 0 and usual < EFFORTLESS and not self._tried_every_pixel:
            self.step, self._tried_every_pixel = EVERY_PIXEL, True
        else:
            self.step = min(max(self.step + (usual > SLOW) - (usual < QUICK), 0), len(STEPS) - 1)

    def size_for(self, window: tuple[int, int]) -> tuple[int, int]:
        if self.step == EVERY_PIXEL:
            return window
        share = min((USUAL_PIXELS / (window[0] * window[1])) ** 0.5, 1) * STEPS[self.step]
        # Enlarging takes time too, and is not worth it for a few pixels.
        return window if share > 0.85 else (max(round(window[0] * share), 1), max(round(window[1] * share), 1))
