"""Steel: every kind of question in an exchange, and the panels around it."""

from collections.abc import Callable, Iterator

from asharena.game.battle.screens.hand_over import HandOver
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.steel.declaring import QUESTIONS, Declaration
from asharena.packs import load_content
from asharena.records import Recording
from docs.tools.staging import Places, fought, placed
from docs.tools.studio import StagingError
from docs.tools.tour.tourist import Tourist
from sim.battle import Battle
from sim.combat_models.steel.view import Prompt, fighter_view
from sim.specs.content import Content

SEEDS = 60
# Aldous meets two of the River Watch in the ford, where the footing is bad.
FORD: Places = {"aldous": (1290, 1290, 0), "osric": (1255, 1345, 150), "brann": (1335, 1375, 210)}


def visit(tourist: Tourist) -> None:
    unasked = set(QUESTIONS)
    _questions(tourist, tourist.content, "steel_duel", "random", unasked, leaving={"terrain", "slip"})
    _questions(tourist, _ford("rulesets.steel.melee.pure=true"), "ford", "veteran", unasked, leaving=set())
    for part in (_disarmed, _in_a_battle, _two_people):
        part(tourist)


def _ford(*settings: str) -> Content:
    content = load_content(settings=[*settings, "scenarios.ford.phase_limit=4"], scenario="ford", ruleset="steel")
    return placed(content, FORD, "ford", alone=True)


def _prompt(battle: Battle) -> Prompt | None:
    return battle.view("blue").prompt if battle.deciding == "blue" and not battle.over else None


def _fights(content: Content, scenario: str, level: str, until: Callable[[Battle], object]) -> Iterator[Recording]:
    """Fight after fight, stopping whenever `until` holds."""
    for seed in range(SEEDS):
        recording = Recording.start(content, scenario, seed, {"red": "recruit"})
        while not fought(recording, {"blue": level, "red": level}, until).battle.over:
            yield recording
    raise StagingError(f"{SEEDS} fights in {scenario} did not come to what was wanted")


def _questions(
    tourist: Tourist, content: Content, scenario: str, level: str, unasked: set[str], leaving: set[str]
) -> None:
    """Take each of the `unasked` kinds of question as it comes, until only those of `leaving` are left."""
    fights = _fights(content, scenario, level, lambda battle: (prompt := _prompt(battle)) and prompt.kind in unasked)
    while unasked - leaving:
        tourist.app.open_battle(next(fights))
        draft = tourist.until_in(Declaration).draft
        assert draft is not None
        unasked.remove(draft.prompt.kind)
        tourist.take(draft.prompt.kind)


def _disarmed(tourist: Tourist) -> None:
    def is_disarmed(battle: Battle) -> bool:
        fighter = fighter_view(battle.view("blue").board, "bron")
        return bool(_prompt(battle) and fighter and fighter.state.grip == "dropped")

    tourist.app.open_battle(next(_fights(tourist.content, "steel_duel", "random", is_disarmed)))
    tourist.until_in(Declaration)
    tourist.take("disarmed")


def _in_a_battle(tourist: Tourist) -> None:
    tourist.app.open_battle(Recording.start(_ford(), "ford", 1, {"red": "recruit"}))
    tourist.press("enter")
    tourist.until_in(CommandView)
    tourist.peek("swordplay", "i")
    tourist.press("enter")
    tourist.until_in(MoveMode)
    tourist.peek("target", "f")
    tourist.press("f", "enter")
    tourist.until(lambda: tourist.app.match and not tourist.app.match.playback.busy)
    tourist.wait(1)
    tourist.take("after-an-exchange")
    tourist.peek("blows", "j")


def _two_people(tourist: Tourist) -> None:
    tourist.app.open_battle(Recording.start(tourist.content, "steel_duel", 1))
    tourist.wait(1)
    tourist.take("briefing")
    while not isinstance(tourist.app.mode, HandOver) or not tourist.mode(HandOver).match.shown.exchange:
        tourist.press("enter")
    tourist.take("curtain")
