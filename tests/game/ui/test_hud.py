"""Tooltips, the minimap, other scripts, and the settings for text size, colour and motion."""

import re
from pathlib import Path

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from panda3d.core import ConfigVariableBool

import asharena.game
from asharena.game.battle.display.minimap import INSIDE, RANGE, Minimap
from asharena.game.errors import GameError
from asharena.game.scene.chart import chart, span_of
from asharena.game.ui.hud import glossary, lettering, typefaces
from asharena.game.ui.hud.theme import CREAM
from asharena.game.ui.hud.widgets import Icon
from asharena.records import Recording
from sim.specs.measures import to_points
from tests.game.player import is_text
from tests.game.yard import ambush, unit, yard

# Machado, Oliveira and Fernandes (2009), at full severity, for linear red, green and blue.
DEUTERANOPIA = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]
PROTANOPIA = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]


def tooltip(player):
    leaves = player.app.loop.frame_builder.tooltip.layer.leaves.values()
    return next((part.widget.text for leaf in leaves for part in leaf.placed() if is_text(part)), None)


def rest_on(player, rect):
    player.inputs.point(tuple(part * player.app.canvas.scale for part in rect.centre))
    player.wait(0.7)
    return tooltip(player)


def place_of(player, words):
    return next(rect for text, rect in player.labels() if text == words)


def signs(leaf):
    return [part for part in leaf.placed() if isinstance(part.widget, Icon)]


def test_tooltips_explain_labels_signs_greyed_keys_and_cut_names(player, content):
    name = "Ada " + "the Long " * 9
    player.start(yard(content, [unit("ada", "hero", 800, 400) | {"name": name}], [unit("rex", "archer", 800, 1100)]))
    player.activate("ada")
    player.wait(1.5)
    player.inputs.point(place_of(player, "Stamina").centre)
    player.wait(0.2)
    assert tooltip(player) is None
    assert rest_on(player, place_of(player, "Stamina")) == glossary.WORDS["Stamina"]
    assert rest_on(player, place_of(player, name)) == name
    assert rest_on(player, signs(player.app.field.tags.layer.leaves["rex"])[0].rect).startswith("Not watching")
    assert rest_on(player, place_of(player, "Attack")) == glossary.WORDS["Attack"]
    player.use("Attack"), player.use("Attack"), player.settle()
    why_not = next(binding.why_not for binding in player.mode.bindings() if binding.label == "Attack")
    assert rest_on(player, place_of(player, "Attack")) == lettering.sentence(why_not)
    player.inputs.point((640, 500))
    player.wait()
    assert tooltip(player) is None


def test_the_glossary_has_only_words_that_the_game_shows():
    files = (file for file in Path(asharena.game.__file__).parent.rglob("*.py") if file.stem != "glossary")
    shown = {text for file in files for text in re.findall('"([^"\n]*)"', file.read_text(encoding="utf-8"))}
    assert set(glossary.WORDS) - shown == set()


def test_the_minimap_turns_with_the_camera_and_shows_only_known_enemies(player, content):
    red = [unit("rex", "archer", 800, 850), unit("hid", "archer", 100, 800)]
    player.start(yard(content, [unit("ada", "hero", 800, 400)], red))
    player.activate("ada")
    leaves = player.app.canvas.panels.leaves.values()
    placed = next(part for leaf in leaves for part in leaf.parts if isinstance(part.widget, Minimap))
    enemies = [index for index, pip in enumerate(placed.widget.pips) if pip.emblem == "square"]
    assert [placed.widget.pips[index].place for index in enemies] == [(800, 850)]
    sign, out = placed.node.children[2 + enemies[0]], 450 / RANGE * INSIDE
    player.wait(1.5)
    assert (sign.get_x(), sign.get_z()) == pytest.approx((0, out), abs=0.01)
    player.mode.yaw = 90
    player.wait()
    assert (sign.get_x(), sign.get_z()) == pytest.approx((-out, 0), abs=0.01)


def test_the_chart_draws_cover_where_it_stands_until_it_breaks(content):
    layout = yard(content).battle.layout
    corner, span = span_of(layout)

    def is_grass(x, y, broken=()):
        shown = chart(layout, frozenset(broken))
        pixels = np.frombuffer(shown.get_ram_image_as("RGB"), np.uint8).reshape(shown.y_size, -1, 3)
        red, green, _ = pixels[tuple(((np.array([y, x]) - corner) / span * shown.y_size).astype(int))].tolist()
        return green > red + 10

    assert not is_grass(200, 950) and is_grass(950, 200) and is_grass(200, 1050) and is_grass(200, 950, broken=[0])


def test_text_grows_as_far_as_it_fits(player, content):
    player.start(ambush(content))
    for wanted, least, most in ((1.2, 1.2, 1.2), (2, 1.3, 1.9), (0.9, 0.9, 0.9)):
        player.app.settings.text_size = wanted
        player.wait()
        assert least <= player.app.canvas.scale <= most


def test_for_the_colour_blind_sides_differ_in_shape_and_lightness(player, content):
    player.start(yard(content, red=[unit("rex", "archer", 800, 1100)]))
    player.activate("ada")
    player.wait(1.5)
    field = player.app.field
    assert "bo" not in field.tags.layer.leaves
    player.app.settings.colour_blind = True
    player.wait()
    shapes = [signs(field.tags.layer.leaves[name])[0].widget.picture for name in ("bo", "rex")]
    assert shapes == ["disc", "square"]
    colours = [field.actors.soldiers[name]._figure._colour for name in ("bo", "rex")]
    for eyes in (DEUTERANOPIA, PROTANOPIA):
        dark, light = np.power(colours, 2.2) @ np.transpose(eyes) @ (0.2126, 0.7152, 0.0722)
        assert (light + 0.05) / (dark + 0.05) > 2


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_stills_the_water_the_flags_and_rising_numbers(player, content, reduced):
    player.app.settings.reduced_motion = reduced
    player.start(ambush(content))
    player.wait(1.5)
    field = player.app.field
    field.tags.float_text("ada", "−9", CREAM)
    moments = []
    for _ in range(2):
        player.wait(0.4)
        moments.append((field.stage._lighting.frame[0][0], field.tags.layer.leaves[0].rect.y))
    assert [before == pytest.approx(after) for before, after in zip(*moments, strict=True)] == [reduced] * 2


@pytest.fixture
def one_other_font(tmp_path, monkeypatch):
    """The computer has two damaged fonts, and one whose only letter is 戦: a bar, two ems wide."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((0, 500)), pen.lineTo((2000, 500)), pen.lineTo((2000, 0)), pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "bar"])
    builder.setupCharacterMap({ord("戦"): "bar"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "bar": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "bar": (2000, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bar", "styleName": "Regular"})
    builder.save(tmp_path / "bar.ttf")
    with TTFont(tmp_path / "bar.ttf", recalcBBoxes=False) as half_readable:  # lists 戦, but FreeType refuses it
        del half_readable["hhea"]
        half_readable.save(tmp_path / "b.ttf")
    (tmp_path / "a.ttf").write_bytes(b"not a font")
    monkeypatch.setattr(typefaces, "font_folders", lambda: [tmp_path / "missing", tmp_path])
    caches = (typefaces.installed, typefaces.typeface_of, lettering.set_lines, lettering.glyphs)
    [each.cache_clear() for each in caches]
    yield
    [each.cache_clear() for each in caches]


def test_other_scripts_borrow_a_font_or_else_are_spelt_in_latin(one_other_font):
    ((_, plain),), ((text, width),) = (lettering.set_lines(name, "plain", 20, 999, 1) for name in ("Zoë ", "Zoë 戦"))
    assert text == "Zoë 戦" and 40 < width - plain < 48
    assert lettering.glyphs(text, "plain", 20, CREAM).get_bounds().radius > 0.45 * width / 20
    assert lettering.plain("Даша 민준 戦") == "Даша MinJun 戦"


def test_a_font_that_cannot_be_loaded_is_passed_over(one_other_font, tmp_path):
    assert ord("戦") in typefaces.letters_in(tmp_path / "b.ttf")
    assert typefaces.typeface_of("戦") == tmp_path / "bar.ttf"
    (tmp_path / "bar.ttf").unlink()
    assert lettering.font("plain", 20, tmp_path / "bar.ttf").name == lettering.font("plain", 20).name


def test_a_damaged_font_of_the_games_own_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(lettering, "OWN", tmp_path / "own.ttf")
    with pytest.raises(GameError, match=r"Vollkorn-Bold\.ttf is missing or damaged"):
        lettering.font("bold", 20, lettering.OWN)


def test_panda3d_is_told_that_windows_paths_may_be_in_any_case(base):
    assert not ConfigVariableBool("vfs-case-sensitive").value


def test_a_soldiers_card_gives_its_damage_with_its_strength_counted(player, content):
    player.start(Recording.start(content, "skirmish", 1, {"red": "recruit"}))
    player.activate("aldous")
    damage = player.match.cast.profile("aldous")["melee"]["damage"]
    assert damage > content.weapons["sword"].damage and f"{to_points(damage)} damage" in player.texts()
