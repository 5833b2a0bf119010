"""Steel through the game's own input: the decision panel, preferences, the review and the curtain."""

import random
from functools import cache

import pytest

from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.battle.screens.hand_over import HandOver
from asharena.game.battle.screens.result import Result
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.steel.blow_review import BlowReview
from asharena.game.steel.declaring import Declaration
from asharena.game.steel.odds import percent
from asharena.game.ui.controls.inputs import LEFT
from asharena.game.ui.hud.widgets import Box
from asharena.packs import load_content
from asharena.records import Recording, save_path
from sim.combat_models.steel.fighters import state_of
from sim.combat_models.steel.view import fighter_view
from sim.commands import Declare, Prefer
from tests.game.pupil import KeyboardPupil
from tests.game.shell.test_layout import assert_tidy
from tests.game.yard import HOT_SEAT, PACK, ambush, unit, yard

STURDY = "{strength: 1, toughness: 10, agility: 5, wit: 5, perception: 4, proficiency: 9, wears: [mail_gloves]}"


@cache
def steel(*settings):
    """The duel and the yard, with fighters whom no blow puts out."""
    sturdy = [f"classes.{name}.steel={STURDY}" for name in ("knight", "dimochai")]
    foe = "scenarios.steel_duel.sides.red.units.0.class=dimochai"
    return load_content([PACK], [*sturdy, foe, *settings], ruleset="steel")


def duel(player, players=None, seed=1):
    player.app.open_battle(Recording.start(steel(), "steel_duel", seed, players or {"red": "recruit"}))
    player.wait()
    player.choose("To battle")


def question(player, kind=None):
    """Take the advice until this kind of question comes."""
    for _ in range(40):
        player.until(lambda: isinstance(player.mode, Declaration) and player.mode.draft)
        player.wait()
        if kind in (None, player.mode.draft.prompt.kind):
            return player.mode.draft
        if (kind, player.mode.draft.prompt.kind) == ("defence", "colour"):
            pick(player, "White: defend")
        player.use("Declare")
    raise AssertionError(f"no {kind} was asked for")


def pick(player, label):
    if hasattr(player, "_cycle"):
        player._cycle("arrow_down", lambda: player.texts().count(label) == 2)  # in the list, and as the heading
    else:
        player.click_text(label, in_bar=False)


def dice_of_the_slider(player):
    leaf = player.app.canvas.panels.leaves["bottom", 0]
    return [part.rect for part in leaf.placed() if isinstance(part.widget, Box) and part.widget.hover]


def pixel(player, rect):
    return [part * player.app.canvas.scale for part in rect.centre]


def test_an_attack_is_put_together_with_keys_and_its_odds_follow(player):
    duel(player)
    draft = question(player, "attack")
    pick(player, "Thrust")
    dice, aim = draft.answer.dice, draft.answer.aim
    player.press("arrow_left", "e")
    assert (draft.answer.dice, draft.answer.aim != aim) == (dice - 1, True)
    assert percent(draft.prompt.odds(draft.answer).dealt[0].hit) in player.texts()
    assert_tidy(player)
    player.press("r")
    assert draft.answer == draft.advice
    pick(player, "Kick")
    wanted = draft.answer.command
    player.use("Declare")
    assert wanted in player.commands(Declare)


def test_the_mouse_drags_the_slider_and_picks_the_zone_on_the_body(mouse):
    duel(mouse)
    draft = question(mouse, "attack")
    pick(mouse, "Cut")
    dice = dice_of_the_slider(mouse)
    assert len(dice) == draft.prompt.pool
    mouse.inputs.point(tuple(pixel(mouse, dice[1])))
    mouse.wait()
    mouse.inputs.press(LEFT)
    mouse.wait()
    assert draft.answer.dice == 2
    mouse.inputs.point(tuple(pixel(mouse, dice[4])))
    mouse.wait(0.2)
    mouse.inputs.release(LEFT)
    mouse.wait()
    assert draft.answer.dice == 5
    parts = mouse.app.canvas.panels.leaves["bottom", 0].placed()
    mouse.click(pixel(mouse, next(part.rect for part in parts if getattr(part.widget, "tip", "").startswith("Leg,"))))
    assert draft.answer.aim == "I"
    mouse.click_text("Arms")
    mouse.click_text("Declare", in_bar=False)
    assert (
        mouse.commands(Declare)[-2:].count(
            Declare(choice="cut", dice=5, aim="VII", target="bron", extra=draft.answer.extra)
        )
        == 1
    )


def test_the_box_for_buying_swaps_the_defences_for_attacks(either):
    duel(either)
    draft = question(either, "defence")
    while not draft.can_buy:
        either.use("Declare")
        draft = question(either, "defence")
    assert (either.sees("Parry"), either.sees("to be wounded")) == (True, True)
    assert_tidy(either)
    if not draft.buying:
        either.use("Buy initiative")
    assert (either.sees("Parry"), either.sees("to land first"), either.sees("Buy the initiative for 4")) == (
        False,
        True,
        True,
    )
    assert_tidy(either)
    either.use("Declare")
    assert any(event["buy"] for event in either.events("declare"))


def test_whatever_is_pressed_the_answer_is_legal_and_the_duel_ends(player):
    luck, kinds = random.Random(1), set()
    content = load_content(
        settings=["scenarios.steel_duel.sides.blue.units.0.class=dimochai", "scenarios.steel_duel.phase_limit=6"],
        scenario="steel_duel",
    )
    player.app.open_battle(Recording.start(content, "steel_duel", 2, {"red": "random"}))
    player.wait()
    player.choose("To battle")
    while not isinstance(player.mode, Result):
        player.until(
            lambda: isinstance(player.mode, Result) or (isinstance(player.mode, Declaration) and player.mode.draft)
        )
        if isinstance(player.mode, Declaration):
            for key in luck.choices(
                ["arrow_up", "arrow_up", "arrow_left", "arrow_right", "e", ",", ".", "v", "b"], k=12
            ):
                player.press(key)
                assert player.match.view.why_not(player.mode.draft.answer.command) is None
            kinds.add(player.mode.draft.prompt.kind)
            player.press("enter")
    assert {"stance", "attack"} <= kinds


def test_the_exchange_is_acted_out_told_with_its_dice_and_reviewed(player):
    duel(player)
    question(player, "attack")
    pick(player, "Cut")
    player.use("Declare")
    while not player.events("blow"):
        question(player)
        player.use("Declare")
    player.until(lambda: (event := player.match.playback.current) and event["event"] == "blow")
    clips = [player.app.field.actors.soldiers[name]._act.clip for name in ("ada", "bron")]
    assert (clips[0].partition("_")[0] in ("swing", "thrust"), clips[1].startswith("parry")) == (True, True)
    roll = [event for event in player.match.shown.exchange if event["event"] == "roll"][-1]
    assert player.sees(f"needing {roll['target_number']}")
    assert {str(face) for face in roll["dice"]} <= set(player.texts())
    question(player)
    shown = player.match.shown.copy()
    player.use("Blows")
    while player.mode.index:
        player.press("arrow_left")
    assert (isinstance(player.mode, BlowReview), player.sees("First exchange: "), player.sees("Ada: Cut (")) == (
        True,
        True,
        True,
    )
    assert_tidy(player)
    player.wait(4)
    player.use("Back")
    assert (player.match.shown, question(player) is not None) == (shown, True)
    player.match.open_replay()
    player.until(lambda: player.sees("Ada attacks, needing"))
    assert_tidy(player)


def test_an_exchanges_dice_stay_on_show_and_under_review_until_the_next_has_its_own(player):
    duel(player)
    while not (player.events("roll") and not any(each["event"] == "roll" for each in player.match.shown.exchange)):
        question(player)
        player.use("Declare")
        question(player)
    assert player.sees(", needing ")
    player.use("Blows")
    assert player.sees(", needing ")


def test_a_defence_names_the_blow_that_it_must_meet(player):
    duel(player)
    question(player, "defence")
    blow = [event for event in player.events("declare") if event["unit"] == "bron"][-1]
    threat = next(text for text in player.texts() if text.startswith("Against "))
    assert steel().manoeuvres[blow["choice"]].name in threat and f", {blow['dice'] + blow['bonus']} di" in threat


def test_two_people_hand_over_for_each_choice_and_neither_sees_the_others_colour(player):
    duel(player, HOT_SEAT)
    chosen = []
    while len(chosen) < 2:
        player.until(
            lambda: isinstance(player.mode, HandOver) or (isinstance(player.mode, Declaration) and player.mode.draft)
        )
        player.wait()
        if isinstance(player.mode, HandOver):
            assert player.texts() == [text for text in player.texts() if "Red" not in text and " dice" not in text]
            player.choose("I am ready")
            continue
        if player.mode.draft.prompt.kind == "colour":
            shown = [event for event in player.match.shown.exchange if event.get("question") == "colour"]
            assert (shown, player.sees("shows")) == ([], False)
            chosen.append(player.match.viewer)
            pick(player, "Red: attack")
        player.use("Declare")
    player.until(HandOver)
    player.choose("I am ready")
    player.until(lambda: player.sees("shows red, "))
    assert sorted(chosen) == ["blue", "red"]


def test_a_save_in_the_middle_of_an_exchange_opens_at_the_same_question(player):
    duel(player)
    before = question(player, "defence")
    texts = player.texts()
    player.match.saves.save("Mid-exchange", quietly=True)
    player.app.open_battle(Recording.load(save_path("Mid-exchange")))
    assert (question(player).prompt.question, player.texts()) == (before.prompt.question, texts)


def skirmish(player, **changes):
    blue, red = (
        unit(name, "hero", 800, y, facing) | {"class": "knight"}
        for name, y, facing in (("ada", 600, "north"), ("rex", 700, "south"))
    )
    player.start(yard(steel(), [blue], [red], ruleset="steel", **changes))


def test_in_a_battle_a_soldier_fights_by_preference_until_told_to_ask(player):
    skirmish(player)
    player.use("Swordplay")
    assert_tidy(player)
    player.adjust("Attack")
    player.adjust("First exchange")
    player.choose("Done")
    assert player.commands(Prefer)[-1] == Prefer(unit="ada", attack="cut", share=0.25)
    player.activate("ada")
    player.use("Attack")
    assert (player.sees("your dice"), player.sees("Fought by this soldier’s preferences")) == (True, True)
    assert_tidy(player)
    player.use("Attack")
    player.settle()
    assert (isinstance(player.mode, MoveMode), player.commands(Declare), player.sees("attacks, needing")) == (
        True,
        [],
        True,
    )
    assert_tidy(player)
    player.use("Why?")
    assert isinstance(player.mode, BlowReview)

    skirmish(player)
    player.activate("ada")
    player.use("Attack")
    player.use("Choose each blow")
    player.use("Attack")
    assert question(player).prompt.unit == "ada"


def test_a_mover_who_walks_into_a_holders_reach_is_stopped_and_asked_under_pure(player):
    blue, red = unit("ada", "hero", 800, 500), unit("rex", "hero", 800, 700, "south") | {"class": "knight"}
    content, players = steel("rulesets.steel.melee.pure=true"), HOT_SEAT | {"red": "recruit"}
    player.start(yard(content, [blue], [red], players, ruleset="steel"))
    player.app.settings.pause = "never"
    player.activate("ada")
    player.use("Run through")
    player.inputs.press("w")
    player.until(Declaration)
    player.inputs.release("w")
    assert question(player).prompt.unit == "ada"
    while not isinstance(player.mode, MoveMode):
        player.use("Declare")
        player.until(lambda: isinstance(player.mode, MoveMode) or getattr(player.mode, "draft", None))
    assert player.events("exchange")[0]["cause"] == "reaction"


def test_a_stance_is_left_on_a_soldier_who_finishes_at_leisure(player):
    player.start(yard(steel(), [unit("ada", "hero", 800, 400)], [unit("rex", "archer", 800, 1300)], ruleset="steel"))
    player.activate("ada")
    player.use("Finish")
    player.use("Stance: neutral")
    player.use("Finish")
    player.until(CommandView)
    assert fighter_view(player.match.view.board, "ada").state.stance == "defensive"


def test_the_review_of_reaction_fire_tells_of_wounds_and_not_of_damage(player):
    player.app.settings.pause = "hits"
    player.start(ambush(steel(), ruleset="steel"))
    player.activate("ada")
    player.inputs.press("space")
    player.until(AutoPause)
    player.inputs.release("space")
    player.wait()
    assert (player.sees("wound"), player.sees(" damage (")) == (True, False)
    assert_tidy(player)


def test_one_who_is_prone_and_disarmed_is_shown_so_until_it_recovers(player):
    recording = yard(
        steel(),
        [unit("ada", "hero", 800, 400) | {"class": "knight"}],
        [unit("rex", "archer", 800, 1300)],
        HOT_SEAT | {"red": "camper"},
        ruleset="steel",
    )
    player.app.settings.pause = "never"
    player.start(recording)
    state_of(recording.battle._board).fighters["ada"].prone = True
    state_of(recording.battle._board).fighters["ada"].grip = "dropped"
    soldier = player.app.field.actors.soldiers["ada"]
    player.end_phase()
    player.until(lambda: soldier.is_fallen and soldier.is_disarmed)
    player.until(CommandView)
    player.wait()
    assert (soldier.is_fallen, soldier.is_disarmed) == (False, False)


def test_a_duel_starts_from_the_title_menu(either):
    either.app.open_title()
    either.wait()
    either.choose("Duel")
    either.adjust("You")
    assert_tidy(either)
    either.choose("Fight")
    either.choose("To battle")
    assert question(either).prompt.unit == "ada"
    assert (
        either.match.shown.units["ada"].class_id
        != either.app.content.scenarios["steel_duel"].sides["blue"].units[0].class_id
    )


@pytest.mark.parametrize("chance", [0.004, 0.996])
def test_only_what_is_certain_is_shown_as_certain(chance):
    assert (percent(chance) in ("<1%", ">99%"), percent(round(chance)) in ("0%", "100%")) == (True, True)


def test_the_lesson_is_finished_by_doing_what_it_says(app):
    app.open_lesson("steel")
    pupil = KeyboardPupil(app)
    pupil.take_lesson(lambda: assert_tidy(pupil))
    assert pupil.match.coach.step is None
    blows = [(blow["unit"], blow["manoeuvre"], blow["defence"], blow["result"]) for blow in pupil.events("blow")]
    assert blows == [("ged", "bash", "parry", "defended"), ("aldous", "bash", "parry", "hit")]
    assert [(wound["unit"], wound["level"] > 0) for wound in pupil.events("wound")] == [("ged", True)]


def test_choosing_red_in_the_lesson_is_explained_and_taken_back(app):
    app.open_lesson("steel")
    pupil = KeyboardPupil(app)
    pupil.until(lambda: pupil.sees("Press [Space] to go on."))
    while not pupil.sees("White: defend"):
        pupil.wait(1)
        pupil.press("enter")
        pupil.settle()
    pupil.press("arrow_up", "enter")
    pupil.take_lesson()
    assert pupil.sees("Choose white this time.")
    pupil.choose("Try that again")
    pupil.take_lesson()
    assert pupil.sees("Well done")
