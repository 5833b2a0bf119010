"""What a screen must answer: its keys, panels, marks and camera. An overlay adds to any screen's."""

from asharena.game.scene.sketch import Sketch
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import Pixel
from asharena.game.ui.hud.widgets import Anchor, Panel
from asharena.game.ui.music import Cue
from sim.specs.tutorial import Screen


class Mode:
    """Modes lie on a stack; the top one gets the input and says what to show.

    `bindings`, `panels` and `sketches` are asked again after any key or click, and after `app.refresh()`.
    """

    coach_anchor: Anchor = "top"  # where there is room for a lesson's card

    lesson_screen: Screen | None = None  # what a lesson's steps call it
    shows_combat_log = False  # whether shots and blows are listed beside it as they happen

    leaves_on_question = False  # whether it closes as soon as the battle stops to ask something
    footroom = 0.0  # points that the scene gives up to its panels along the bottom

    hides_field = False  # whether the splash picture hides the field

    music: Cue | None = None  # None leaves it to the mode below, and then to the battle
    ducks_music = False  # whether the music is quieter while it is open

    def bindings(self) -> list[Binding]:
        return []

    def panels(self) -> list[Panel]:
        return []

    def sketches(self) -> list[Sketch] | None:
        """Marks on the field. None leaves it to the mode below."""
        return None

    def pose(self) -> Pose | None:
        """Where the camera belongs this frame. None leaves it to the mode below."""
        return None

    @property
    def steers(self) -> bool:
        """Whether all mouse motion should go to `drag`, with the pointer hidden."""
        return False

    @property
    def in_motion(self) -> bool:
        """Whether an even frame rate matters most, so that marks, panels and keys may be redrawn a frame apart."""
        return False

    def accepts(self, key: str) -> bool:
        """Whether a press of this key should run its binding now."""
        return True

    def tick(self) -> None:
        """Called 75 times a second whatever the frame rate. All that affects a battle by time belongs here."""

    def frame(self, dt: float) -> None:
        """Called once before each frame."""

    def hover(self, pixel: Pixel | None) -> None:
        """The pointer moved over the scene, or left it."""

    def click(self, pixel: Pixel) -> None:
        """A left click on the scene."""

    def drag(self, right: float, down: float) -> None:
        """The mouse moved by this many points, steering or with a button down on the scene."""

    def content_changed(self) -> None:
        """The files have changed, and `app.content` is new. Only the lowest mode hears, and not in a battle."""

    def close(self) -> None:
        """The mode has left the stack for good."""


class Overlay:
    """Something that goes on whatever the mode, such as a lesson. `app.overlays` are asked after the modes."""

    def frame(self, dt: float) -> None:
        """Called once before each frame."""

    def bindings(self, under: list[Binding]) -> list[Binding]:
        """All the keys that work, given those so far."""
        return under

    def pressed(self, key: str) -> None:
        """A binding has been run, by this key of its own."""

    def panels(self, under: list[Panel]) -> list[Panel]:
        """All the panels to show, given those so far."""
        return under

    def sketches(self) -> list[Sketch]:
        return []
