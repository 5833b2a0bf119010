"""The menus in which the player chooses keys, and a gamepad's buttons."""

from functools import partial

from asharena.game.ui.app import AppMode
from asharena.game.ui.controls import pad
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.keymap import FIXED, USES, meant_by, rebound
from asharena.game.ui.hud.widgets import MIDDLE, Panel, Text, sheet
from asharena.game.ui.menu import Entry, Menu

WIDTH = 480
PAD_USES = {
    name: {**USES, "escape": "Back; menu", pad.MORE: "More keys"}[key] for name, (key, _) in pad.BUTTONS.items()
}


class Keys(Menu):
    title = "Keys"
    width = WIDTH
    note_lines = 2

    def entries(self) -> list[Entry]:
        app, note = self.app, "Choose it, then press the key that you want. A key that is in use swaps with this one."
        usual = None if app.settings.keys else "All the keys are the usual ones."
        return [
            *(
                Entry(use, partial(self._ask, key), app.inputs.key_cap(key), note=note, is_key=True)
                for key, use in USES.items()
            ),
            Entry("Put back the usual keys", lambda: app.prefer(keys={}), why_not=usual),
            Entry("Done", self.back),
        ]

    def _ask(self, key: str) -> None:
        self.app.push(AwaitKey(self, key))


class Buttons(Menu):
    title = "Gamepad buttons"
    width = WIDTH
    note_lines = 2

    def entries(self) -> list[Entry]:
        app, own = self.app, self.app.settings.buttons
        note = "Choose it, then press the button that you want. That button’s use swaps with this one."
        usual = None if own else "All the buttons are the usual ones."
        return [
            *(
                Entry(use, partial(self._ask, name), pad.BUTTONS[own.get(name, name)][1], note=note, is_key=True)
                for name, use in PAD_USES.items()
            ),
            Entry("Put back the usual buttons", lambda: app.prefer(buttons={}), why_not=usual),
            Entry("Done", self.back),
        ]

    def _ask(self, button: str) -> None:
        self.app.push(AwaitButton(self, button))


class _Awaiting(AppMode):
    """Stands in the place of its menu until something is pressed."""

    def __init__(self, menu: Menu, request: str, use: str) -> None:
        super().__init__(menu.app)
        self._anchor, self._request, self._use = menu.place(), request, use

    def panels(self) -> list[Panel]:
        request = Text(self._request, 18, "italic", width=WIDTH, align=MIDDLE)
        return [Panel(self._anchor, sheet(request, Text(self._use, 26, "bold", align=MIDDLE), pad=(22, 30)))]

    def close(self) -> None:
        self.app.inputs.listener = self.app.inputs.pad_listener = None


class AwaitKey(_Awaiting):
    def __init__(self, menu: Menu, key: str) -> None:
        super().__init__(menu, "Press a key for", USES[key])
        self._key = key
        self.app.inputs.listener = self._take

    def bindings(self) -> list[Binding]:
        return [Binding("escape", "Cancel", self.app.pop)]

    def _take(self, pressed: str) -> None:
        app, keys = self.app, self.app.settings.keys
        if pressed in FIXED and pressed != "escape":
            app.refuse(f"{pressed.capitalize()} keeps its own use. Press another key.")
            return
        app.pop()
        if pressed != "escape":
            displaced = meant_by(keys, pressed)
            app.prefer(keys=rebound(keys, self._key, pressed))
            if displaced != self._key and displaced in USES:
                app.notify(f"“{USES[displaced]}” is now on {app.inputs.key_cap(displaced)}.")


class AwaitButton(_Awaiting):
    """Any button may be chosen, so on a pad the way out is to press the one that it has."""

    def __init__(self, menu: Menu, button: str) -> None:
        super().__init__(menu, "Press a button of the gamepad for", PAD_USES[button])
        self._button = button
        self.app.inputs.pad_listener = self._take

    def bindings(self) -> list[Binding]:
        key = pad.BUTTONS[self._button][0] if self.app.on_pad else "escape"
        return [Binding(key, "Leave it as it is", self.app.pop, also=("escape",))]

    def _take(self, pressed: str) -> None:
        app, buttons = self.app, self.app.settings.buttons
        displaced, freed = meant_by(buttons, pressed), buttons.get(self._button, self._button)
        app.pop()
        app.prefer(buttons=rebound(buttons, self._button, pressed))
        if displaced != self._button:
            app.notify(f"“{PAD_USES[displaced]}” is now on {pad.BUTTONS[freed][1]}.")
