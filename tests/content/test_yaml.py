"""Tests of YAML parsing: scalars, encodings, anchors and syntax errors."""

import shutil
import unicodedata

import pytest

from sim.content import load, loads
from sim.content.bundled import BUNDLED_ROOT
from sim.content.models.dice import Dice
from sim.content.models.expressions import Number, Operation
from tests.content.helpers import (
    add_default_sides,
    get_load_error,
    load_scenario,
    summarize_definitions,
)

RUSSIAN_YAML = add_default_sides("name: Засада\nparty:\n  Фрай: {hp: 10, policy: [end]}\n")


def load_attack(fields):
    return load_scenario(f"foes: {{rat: {{hp: 3, attack: {{{fields}}}}}}}").get("foes.rat.attack")


def make_roll_actions_yaml(*face_ranges):
    actions = "".join(
        f"      act{n}: {{roll: {face_range}, damage: 1}}\n" for n, face_range in enumerate(face_ranges)
    )
    return f"foes:\n  rat:\n    hp: 3\n    actions:\n{actions}"


def test_duplicate_key_is_rejected_with_both_lines():
    message = get_load_error("party:\n  hero:\n    hp: 5\n    speed: 2\n    hp: 6")
    assert message == "<text>:5: hp: duplicate key, here and at <text>:3. Keep one."


@pytest.mark.parametrize(("text", "hp"), [("08", 8), ("010", 10), ("'7'", 7), ("+7", 7), ("7.0", 7)])
def test_numbers_are_parsed_in_base_10(text, hp):
    assert load_scenario(f"party: {{hero: {{hp: {text}}}}}").party["hero"].hp == hp


@pytest.mark.parametrize("text", ["yes", "0x10", "1:30", "2.5", "1_0", ".inf", "'1,000'", "1.000", "[3]"])
def test_non_decimal_integer_forms_are_rejected(text):
    assert "party.hero.hp" in get_load_error(f"party: {{hero: {{hp: {text}}}}}")


@pytest.mark.parametrize("name", ["No", "null", "007", "on", "1e3", "Да", "=1+1", "$x^$"])
def test_names_are_always_parsed_as_strings(name):
    assert list(load_scenario(f"party:\n  {name}: {{hp: 3}}").party) == [name]


@pytest.mark.parametrize(("text", "value"), [("yes", True), ("Да", True), ("нет", False), ("No", False)])
def test_flags_are_read_in_both_languages(text, value):
    assert load_scenario(f"rules: {{hidden_stats: {text}}}").rules.hidden_stats is value


@pytest.mark.parametrize("text", ["2d6", "2к6", "2д6", "2D6", "2 d 6", "2К6"])
def test_localized_dice_are_normalized_and_names_are_preserved(text):
    loaded = load_scenario(f"foes: {{rat: {{hp: 3, actions: {{Укус: {{roll: 1, damage: {text}}}}}}}}}")
    assert loaded.encounters["battle"].foes["rat"].actions["Укус"].damage.tree == Dice(2, 6)


@pytest.mark.parametrize("minus", "-−–")
def test_minus_sign_variants_parse_as_minus(minus):
    loaded = load_scenario(
        f"weapons: {{stick: {{damage: d4{minus}3}}}}\nparty: {{hero: {{hp: 1, body: {minus}2}}}}"
    )
    assert loaded.library.weapons["stick"].damage.tree == Operation("-", (Dice(1, 4), Number(3)))
    assert loaded.party["hero"].body == -2


@pytest.mark.parametrize("text", ["01–05", "1-5", "[1, 5]", "1 — 5", "1..5"])
def test_face_range_includes_both_endpoints(text):
    assert load_scenario(make_roll_actions_yaml(text)).encounters["battle"].foes["rat"].actions[
        "act0"
    ].roll == (1, 5)


@pytest.mark.parametrize(
    ("face_ranges", "expected_message"),
    [
        (["1-10", "10-20"], "<text>:6: foes.rat.actions.act1.roll: face 10 already belongs to 'act0'"),
        (["15-21"], "no face 21"),
        (["0"], "no face 0"),
        (["7-4"], "write 4-7"),
        (["[1, 3, 5]"], "two bounds"),
        (["05.янв"], "looks like a date"),
        (["2024-01-05"], "looks like a date"),
    ],
)
def test_invalid_face_range_is_rejected(face_ranges, expected_message):
    assert expected_message in get_load_error(make_roll_actions_yaml(*face_ranges))


@pytest.mark.parametrize(
    ("text", "expected"), [("3", 3), ("4-7", [4, 7]), ("[4, 7]", [4, 7]), ("2+level", "2+level")]
)
def test_distance_range_notations_are_parsed(text, expected):
    assert load_attack(f"damage: 1, range: {text}")["range"] == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_common_encodings_load_from_cyrillic_directory(tmp_path, encoding, newline):
    path = tmp_path / "Мои бои" / "бой.yaml"
    path.parent.mkdir()
    path.write_bytes(RUSSIAN_YAML.replace("\n", newline).encode(encoding))
    assert (load(path).name, list(load(path).party)) == ("Засада", ["Фрай"])


def test_cp1251_is_detected_from_one_cyrillic_letter(tmp_path):
    (tmp_path / "a.yaml").write_bytes(add_default_sides("map: HМ").encode("cp1251"))
    assert load(tmp_path / "a.yaml").digest == load_scenario("map: HM").digest


@pytest.mark.slow
def test_starter_pack_loads_as_cp1251_with_crlf(tmp_path):
    packs = shutil.copytree(BUNDLED_ROOT / "scenarios" / "packs", tmp_path / "packs")
    for path in packs.rglob("*.yaml"):
        path.write_text(path.read_text(encoding="utf-8"), "cp1251", "replace", newline="\r\n")
    assert [definition[:5] for definition in summarize_definitions(packs / "starter.yaml")] == [
        definition[:5] for definition in summarize_definitions("starter")
    ]


def test_nfd_text_and_non_breaking_spaces_are_normalized():
    denormalized = unicodedata.normalize("NFD", RUSSIAN_YAML).replace(" ", "\u00a0")
    assert loads(denormalized).digest == loads(RUSSIAN_YAML).digest


def test_anchors_and_merge_keys_are_resolved():
    party = load_scenario("party:\n  a: &one {hp: 4, mp: 2}\n  b: *one\n  c: {<<: *one, hp: 9}").party
    assert [(hero.hp, hero.mp) for hero in party.values()] == [(4, 2), (4, 2), (9, 2)]


@pytest.mark.parametrize("anchor", ["крепыш", "big.one", "one-2"])
def test_yaml_anchor_accepts_any_name(anchor):
    party = load_scenario(f"party:\n  a: &{anchor} {{hp: 4}}\n  b: *{anchor}\n  c: {{<<: *{anchor}}}").party
    assert [hero.hp for hero in party.values()] == [4, 4, 4]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (r'{note: "\ud83d\udc3a"}', "🐺"),
        (r"{note: '\ud83d\udc3a'}", r"\ud83d\udc3a"),
        (r'{note: "\\\ud83d\udc3a"}', "\\🐺"),
        ("{note: см. ниже:}", "см. ниже:"),
        ("{note: :-)}", ":-)"),
        ('{note: "очень *злой* &быстрый"}', "очень *злой* &быстрый"),
        ("\n    note: one\u2028two", "one\u2028two"),
        ("\n    note:\tafter a tab\t", "after a tab"),
    ],
)
def test_text_is_read_as_written(text, note):
    assert load_scenario(f"gear:\n  hat: {text}").library.gear["hat"].note == note


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("weapons: {axe: {damage: 1, note: heavy, slow}}", "put that text in quotes"),
        ("weapons: {axe: {damage:1}}", "a colon and then a space"),
        ("party:\n\thero: {hp: 1}", "<text>:2: this is not valid YAML"),
        ("party:\n\thero: {hp: 1}", "not tabs"),
        ("name: x\nparty: {hero: {hp: 1}", "<text>:2:"),
        ("name: Засада\nnote: @я", "<text>:2: this is not valid YAML: found character '@'"),
        ("party:\n  a: {hp: 1}\n b: {hp: 1}", "Check the indentation of this line"),
        ("name: Засада в лесу\nnote: \x07\n\n\n", "<text>:2: there is a control character"),
        (r'name: "\ud83d"', "not a valid character"),
        ("name: *имя", "no complete anchor &имя"),
        ("map: #H.M#", "after a space as a comment"),
        ("name: !!python/object/apply:os.getcwd []", "tags are not supported"),
        ("name: a\n---\nname: b", "second document"),
        ("rules: &self {a: *self}", "no complete anchor &self"),
        ("format: 2\nfuture: yes", "reads format 1, not '2'"),
        ("party:\n  - hero", "no dashes"),
        ("party: {hero: {hp: 1, defence: {mana}}}", "not an empty value"),
    ],
)
def test_syntax_errors_have_explanatory_messages(text, expected_message):
    assert expected_message in get_load_error(text)


def test_error_message_contains_no_terminal_escape():
    assert "\x1b" not in get_load_error('party: {hero: {hp: "\\e[2J"}}')
