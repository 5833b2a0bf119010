"""Compiling the kernels ahead of play, in steps that a progress bar can follow.

A kernel is compiled, or loaded from the cache, when it is first called, so the steps play a small battle.
"""

from collections.abc import Callable, Iterator

from sim import commands
from sim.battle import Battle
from sim.forecast import danger_of, forecast, lookout
from sim.specs.content import Content

_REHEARSAL = {
    "rulesets": {"standard": {}},
    "weapons": {"bow": {"magazine": 9}, "sword": {"kind": "melee"}, "pot": {"kind": "thrown", "blast": 64}},
    "classes": {"soldier": {"health": 10_000, "weapon": "bow", "sidearm": "sword", "thrown": "pot"}},
    "maps": {"yard": {"size": [1024, 1024], "solids": [{"shape": "box", "at": [300, 200], "size": [32, 200, 100]}]}},
    "scenarios": {
        "rehearsal": {
            "map": "yard",
            "sides": {
                "blue": {"command_points": 20, "units": [{"id": "a", "class": "soldier", "at": [100, 200]}]},
                "red": {"units": [{"id": "b", "class": "soldier", "at": [600, 700], "facing": "south"}]},
            },
        }
    },
}


def steps() -> Iterator[tuple[str, Callable[[], object]]]:
    """Labelled steps, to be called in order."""
    content = Content.model_validate(_REHEARSAL)
    battles: list[Battle] = []

    def play(*script: commands.Command) -> Callable[[], object]:
        return lambda: [battles[0].apply(command) for command in script]

    def look_ahead() -> None:
        view = battles[0].view("blue")
        view.route(commands.Move(to=(700, 300)))
        view.attacks()
        view.region()
        view.throw((600, 700))

    def foresee() -> None:
        view = battles[0].view("blue")
        forecast(view, commands.Move(to=(700, 300)))
        danger_of(view)
        lookout(view, (700, 300))

    yield "Rays", lambda: battles.append(Battle(content, "rehearsal"))
    yield "Spotting and reaction fire", play(commands.Activate(unit="a"))
    yield "Paths", lambda: battles[0].why_not(commands.Move(to=(600, 200)))
    yield "The clock", play(commands.Move(to=(600, 200)), commands.Look())
    yield "Previews", look_ahead
    yield "Forecasts", foresee
    yield "Attacks", play(commands.Attack(target="b"), commands.EndActivation(), commands.EndPhase())
