"""The tuning of one battle. Changes wait here until nothing on screen depends on the old content."""

from asharena.game.battle.match import Match
from asharena.game.menus.plan import usual_players
from asharena.game.ui.mode import Overlay
from asharena.packs.yaml.dumping import flow
from asharena.records import HUMAN, RecordError, Recording, retry
from sim.commands import IllegalCommand, Tune
from sim.specs.changes import TUNABLE, Changes, changed, difference, leaves, merged, tunable_part
from sim.specs.content import Content

PANEL_KEY = "f2"
MOST_NAMED = 3


class PendingChanges(Overlay):
    def __init__(self, match: Match) -> None:
        self.pending: Changes = {}
        self.comparison: tuple[retry.ReactionTotals, retry.ReactionTotals] | None = (
            None  # of the latest retry: before, and after
        )
        self.edited = False  # in the panel, so that starting again must keep the ruleset
        self.opened = False  # whether the panel has been
        self.exported = ""  # where the latest preset went
        self.place = ("reaction", 0)  # the section and line at which the panel opens
        self.match = match
        self._announce = False
        self._refused: Changes | None = None  # what the battle would not take; it is kept for starting again

    @property
    def rules(self) -> Changes:
        """The battle's ruleset as plain values, with the changes that are waiting."""
        match, name = self.match, self.match.scenario.ruleset
        return merged(
            match.content.rulesets[name].model_dump(mode="json"), self.pending.get("rulesets", {}).get(name, {})
        )

    def propose(self, changes: Changes) -> None:
        self.pending = merged(self.pending, changes)

    def take(self, old: Content, new: Content) -> str | None:
        """Bring in what has changed in the files, and nothing else: the battle's content may be a save's own."""
        match, battle = self.match, self.match.recording.battle
        name = battle.scenario_id
        before, after = tunable_part(old, name), tunable_part(new, name)
        changes = difference(before, after)
        if changes:
            self.propose(_with_definitions(changes, after, battle.content))
        moved = _fixed_parts(old, name) != _fixed_parts(new, name)
        unplayed = all(isinstance(command, Tune) for command in match.recording.commands)
        untouched = unplayed and battle.scenario == old.scenarios.get(name)
        if moved and untouched and self.why_not_restart() is None:
            self.restart()
            return "The battle is set up again from the files."
        news = f"Reloaded: {_summary(before, changes)}." if changes else ""
        if moved and self.why_not_restart():
            return f"{news} The new map or squad will be there when this battle is next begun.".strip()
        if moved:
            key = match.app.inputs.cap(PANEL_KEY)
            return f"{news} A new map or squad needs a new battle: press {key}, and choose to start again.".strip()
        return news or None

    def settle(self) -> None:
        """Apply what is waiting, if this is a moment for it: not in a menu, a review or an exchange."""
        match = self.match
        if not self.pending or self.pending is self._refused or len(match.app.modes) > 1 or match.playback.busy:
            return
        if not match.view.over and not match.view.awaits_answer and self._apply(match.recording):
            match.apply_tuning()

    def frame(self, dt: float) -> None:
        match = self.match
        self.settle()
        if self._announce and not match.playback.busy and self.comparison:
            self._announce = False
            before, after = map(toll_words, self.comparison)
            match.app.notify(f"Before: {before}. Now: {after}.")

    def last_activation(self) -> range | None:
        return retry.last_activation(self.match.recording, self.match.viewer)

    def retry(self, by_hand: bool) -> None:
        """Go back to before the viewer's last activation, keeping the tuning; then repeat it, unless `by_hand`."""
        match, old, activation = self.match, self.match.recording, self.last_activation()
        assert activation is not None
        try:
            new = retry.rewound(old, activation)
            if not self._apply(new):
                return
            start, shown = len(new.commands), len(new.events)
            if not by_hand:
                retry.repeat(old, activation, new)
        except RecordError as error:
            match.app.refuse(str(error))
            return
        tolls = retry.reaction_totals(old, activation), retry.reaction_totals(new, range(start, len(new.commands)))
        self.comparison, self._announce = None if by_hand else tolls, not by_hand
        match.recording = new
        match.apply_tuning()
        match.start(shown)

    def why_not_restart(self) -> str | None:
        if self.match.recording.battle.scenario_id in self.match.app.content.standalone:
            return None
        return "This battle is not one that the files set up by themselves."

    def restart(self) -> None:
        app, old = self.match.app, self.match.recording
        name = old.battle.scenario_id
        usual = usual_players(app.content.scenarios[name])
        players = {
            side: player if player == HUMAN or player in app.content.ai_levels else usual[side]
            for side, player in (usual | dict(zip(usual, old.players.values(), strict=False))).items()
        }
        content, rules = app.content, self.match.scenario.ruleset
        if self.edited:
            content = changed(content, name, {"rulesets": {rules: self.rules}, "scenarios": {name: {"ruleset": rules}}})
        new = Recording.start(content, name, old.battle.seed, players)
        new.practice = old.practice
        app.open_battle(new)
        next(each for each in app.overlays if isinstance(each, PendingChanges)).edited = self.edited
        app.pop(down_to=1)  # the designer knows the briefing

    def _apply(self, recording: Recording) -> bool:
        app, battle = self.match.app, recording.battle
        if changes := difference(tunable_part(battle.content, battle.scenario_id), self.pending):
            try:
                recording.apply(Tune(changes=changes))
            except IllegalCommand as error:
                self._refused = self.pending
                app.refuse(f"{error}. The changes wait: press {app.inputs.cap(PANEL_KEY)} to mend them or start again.")
                return False
        self.pending = {}
        return True


def toll_words(toll: retry.ReactionTotals) -> str:
    tests, rounds = (
        f"{count} {noun}{'s' * (count != 1)}" for count, noun in ((toll.tests, "test"), (toll.rounds, "round"))
    )
    return f"{tests}, {rounds} fired, {toll.hits} hit, {toll.damage} damage"


def _fixed_parts(content: Content, scenario_id: str) -> object:
    """The parts of a scenario that cannot change during a battle."""
    if (scenario := content.scenarios.get(scenario_id)) is None:
        return None
    fixed = difference(tunable_part(content, scenario_id)["scenarios"][scenario_id], scenario.model_dump(mode="json"))
    return fixed, content.maps[scenario.map], content.props


def _with_definitions(changes: Changes, files: Changes, own: Content) -> Changes:
    """The changes, with the whole of each definition that the battle lacks and they might name."""
    lacking = {
        section: {name: plain for name, plain in files[section].items() if name not in getattr(own, section)}
        for section in TUNABLE
    }
    return merged(changes, {section: definitions for section, definitions in lacking.items() if definitions})


def _summary(before: Changes, changes: Changes) -> str:
    words = (
        f"{'.'.join(path[1:])} = {flow(value)}" if path[1] in before.get(path[0], ()) else f"{path[1]} is new"
        for path, value in leaves(changes)
    )
    named = list(dict.fromkeys(words))
    more = f", and {len(named) - MOST_NAMED} more" if len(named) > MOST_NAMED else ""
    return ", ".join(named[:MOST_NAMED]) + more
