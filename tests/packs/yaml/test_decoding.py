"""Bytes that are not Unicode, and JSON's escapes."""

import json

import pytest

from asharena.packs import load_content

SAVE_IT = "this text is not Unicode; open the file in an editor and save it as UTF-8"
WORDS = {"cp1251": "Мушкет В…", "cp1252": "Fronde d’été", "shift_jis": "つよい表", "gbk": "火枪", "cp1250": "Łuk"}


@pytest.mark.parametrize("encoding", WORDS)
def test_other_bytes_do_no_harm_in_a_comment(loaded, encoding):
    note = b"# " + WORDS[encoding].encode(encoding) + b"\n"
    bow = loaded(note + "weapons:\n  bow:\n    name: Zoë ".encode() + note + b"    damage: 24 " + note).weapons["bow"]
    assert (bow.name, bow.damage) == ("Zoë", 24)


@pytest.mark.parametrize("encoding", WORDS)
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("weapons:\n  bow:\n    name: {0}", 4),
        ("weapons:\n  bow:\n    name: '{0}'", 4),
        ('weapons:\n  bow:\n    name: "# {0}."', 4),
        ("weapons:\n  bow:\n    description: |\n      A bow.\n      # {0}", 6),
        ("weapons:\n  {0}: {{}}\nclasses: {{archer: {{weapon: {0} }}}}", 3),
        ("weapons:\n  bow: &{0}\n    damage: 3", 3),
    ],
)
def test_other_bytes_in_a_key_or_a_value_are_refused_at_their_line(refused, encoding, text, line):
    (message,) = refused(f"# {{0}}\n{text}\n".format(WORDS[encoding]).encode(encoding))
    assert message.startswith(f"pack.yaml:{line}:") and message.endswith(SAVE_IT)


def test_the_column_is_that_of_the_first_bad_byte(refused):
    assert refused("weapons: {bow: {name: café}}".encode("cp1252")) == [f"pack.yaml:1:26: {SAVE_IT}"]


def test_utf16_that_is_cut_inside_a_character_is_refused(refused):
    assert refused("weapons:\n  bow:\n    damage: 24".encode("utf-16")[:-1]) == [f"pack.yaml:3:14: {SAVE_IT}"]


def test_a_replacement_character_that_was_saved_as_unicode_is_text(loaded):
    assert loaded("weapons: {bow: {name: a\ufffd}}").weapons["bow"].name == "a\ufffd"


@pytest.mark.parametrize("value", ["caf\udce9", "'caf\udce9'"])
def test_other_bytes_in_a_setting_are_refused(refused, value):
    assert "this text is not Unicode" in refused(settings=[f"weapons.bow.name={value}"])[0]


@pytest.mark.parametrize("name", ["Bow 🏹", "🏹🏹é", "\\🏹", r"\ud83c\udff9", 'a "𠮷" b'])
def test_what_json_escapes_is_read_as_json_reads_it(loaded, name):
    assert loaded(json.dumps({"weapons": {name: {"name": name}}})).weapons[name].name == name
    assert load_content(settings=[f"weapons.bow.name={json.dumps(name)}"]).weapons["bow"].name == name


@pytest.mark.parametrize("value", [r"\uD83C\udff9", r"'\uD83C\udff9'", "|\n      \\uD83C\\udff9"])
def test_an_escape_outside_double_quotes_stays_as_it_was_typed(loaded, value):
    assert loaded(f"weapons:\n  bow:\n    name: {value}\n").weapons["bow"].name == r"\uD83C\udff9"


@pytest.mark.parametrize("half", [r"\ud83c", r"\udff9\ud83c", r"\ud83c x"])
def test_half_a_pair_is_refused(refused, half):
    (message,) = refused(f'weapons: {{bow: {{name: "{half}"}}}}')
    assert message.startswith("pack.yaml:1:23: ") and "half a character" in message


def test_columns_after_a_pair_are_those_in_the_editor(refused):
    text = r'{"weapons": {"bow": {"name": "\ud83c\udff9", "damge": 3}}}'
    assert refused(text)[0].startswith(f"pack.yaml:1:{text.index('damge')}: ")
