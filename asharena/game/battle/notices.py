"""The lines at the top of the screen that announce a battle's events."""

from asharena.explain.mission_words import evade_words, trap_words
from asharena.explain.reaction_words import opportunity_words
from asharena.game.battle.cards import goals
from asharena.game.battle.casualties import casualty_notice
from asharena.game.battle.match import Match
from asharena.game.battle.sky_words import sky_words
from asharena.packs.titles import title_of
from sim.events import Event


def announce_begun(match: Match, event: Event) -> None:
    app = match.app
    if event["event"] == "shot" and event["opportunity"]:
        app.notify(f"{opportunity_words(event, match.cast)} {app.inputs.cap('y')} shows why.")
    elif event["event"] == "trap" and match.shown.phase:
        app.notify(trap_words(event, match.cast))
    elif event["event"] == "evade":
        app.notify(evade_words(event, match.cast))
    elif event["event"] == "order":
        side, orders, order = match.field.appearance.side_name(event["side"]), match.content.orders, event["order"]
        app.notify(f"{side} order “{title_of(orders, order)}”. {orders[order].description}")


def announce_shown(match: Match, event: Event) -> None:
    if words := casualty_notice(match, event):
        match.app.notify(words)
    elif event["event"] == "sky":
        match.app.notify(sky_words(match))
    elif event["event"] == "objectives" and event["side"] == match.viewer:
        match.app.notify(f"New objective: {goals(match, match.viewer)}")
