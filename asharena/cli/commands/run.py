"""`asharena run`: one battle with no window."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import options
from asharena.cli.battle_summary import summarise
from asharena.cli.console import CommandError, emit, emit_json_lines, refusing, say
from asharena.cli.output_files import Output, require_writable
from asharena.wording import counted
from sim.events import Event

if TYPE_CHECKING:
    from asharena.packs import Loaded
    from asharena.records import Recording

Batches = Iterator[Sequence[Event]]


def run(
    scenario: options.Scenario = options.DEFAULT_SCENARIO,
    seed: Annotated[int, options.seed_option("The battle's luck.")] = 0,
    levels: options.Levels = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the event log, one JSON object a line.")] = False,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the battle in this file.")] = None,
    *,
    content: options.ContentOptions,
) -> None:
    """Fight one battle with no window.

    Plays the scenario's script if it has one, and stops there. Otherwise the computer plays every side.
    """
    from asharena.records import RecordError, Recording
    from asharena.records.storage import require_replaceable

    outputs = [Output("--record", record)] if record else []
    loaded = content.load(scenario, outputs=outputs)
    ((scenario, spec),) = loaded.content.scenarios.items()
    players = options.read_players(levels, loaded.content, scenario, humans=False)
    if record:
        require_writable(record, "--record")
        with refusing(RecordError):
            require_replaceable(record)
    if spec.script and players:
        say("--ai has no effect here, since the scenario has a script.")
    players = {} if spec.script else dict.fromkeys(spec.sides, options.DEFAULT_LEVEL) | players

    from asharena.cli.compiling import compiling

    with compiling():
        recording = Recording.start(loaded.content, scenario, seed, players)
        batches = _play_script(recording, loaded) if spec.script else _play_ai(recording)
        forbidden = _play_out(recording, batches, as_json)
    if not as_json:
        emit(summarise(recording))
    if record:
        with refusing(RecordError):
            recording.save(record)
    if forbidden:
        raise forbidden


def _play_out(recording: "Recording", batches: Batches, as_json: bool) -> "_Forbidden | None":
    """Play as far as the rules allow. The log ends with `end` whatever stops it."""
    show = emit_json_lines if as_json else lambda events: None
    forbidden = None
    show(recording.battle.opening)
    try:
        for events in batches:
            show(events)
    except _Forbidden as error:
        forbidden = error
    if not recording.battle.over:
        show([recording.battle.closing_event()])
    return forbidden


class _Forbidden(CommandError):
    """The rules forbid a command of the script."""


def _play_script(recording: "Recording", loaded: "Loaded") -> Batches:
    from asharena.packs.problems import dotted
    from sim.commands import IllegalCommand, read_command

    battle = recording.battle
    script = battle.scenario.script
    for index, line in enumerate(script):
        if battle.over:  # when that happens depends on luck, so it is no mistake of the script's
            say(f"The battle ended with {counted(len(script) - index, 'command')} of its script left.")
            return
        command = read_command(line)
        try:
            yield recording.apply(command)
        except IllegalCommand as error:
            path = ("scenarios", battle.scenario_id, "script", index)
            raise _Forbidden(f"{loaded.origin(path)}: {dotted(path)}: cannot `{command.word}`: {error}") from None


def _play_ai(recording: "Recording") -> Batches:
    from sim.ai.self_play import decisions

    yield from map(recording.apply, decisions(recording.battle, recording.players))
