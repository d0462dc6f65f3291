"""Tests that notation from other games, YAML or spreadsheets is never silently misinterpreted."""

import itertools
import random

import pytest
import xlsxwriter

from sim.content import load_pack
from sim.content.models.bounds import compute_bounds
from sim.content.models.expression_symbols import ExpressionUsage
from sim.content.models.expressions import parse_expression
from sim.content.overrides.syntax import parse_axis
from tests.content.helpers import get_error_message, get_load_error, load_scenario


def make_attack_yaml(amount, extra_fields=""):
    return f'foes: {{imp: {{hp: 3, attack: {{damage: "{amount}"}}, {extra_fields}}}}}'


def write_monster_workbook(directory, heading, write_cell, **options):
    """Write a one-monster workbook and return its path.

    `write_cell(book, worksheet)` fills the last cell.
    """
    with xlsxwriter.Workbook(directory / "monsters.xlsx") as book:
        if "calc_mode" in options:
            book.set_calc_mode(options["calc_mode"])
        worksheet = book.add_worksheet()
        worksheet.write_row(0, 0, ["name", "hp", "attack.effects", heading])
        worksheet.write_row(1, 0, ["imp", 8, "push: 1"])
        write_cell(book, worksheet)
    return directory / "monsters.xlsx"


@pytest.mark.parametrize(
    ("amount", "dice"),
    [
        *(
            (f"1{dash}6", "d6")
            for dash in ("-", " - ", "–", "—", "−", "‑", "‒", "--", "..", "…", "~", " to ")
        ),
        ("от 2 до 12", "2d6"),
        ("3-9", "d7+2"),
        ("0-3", "d4-1"),
        ("1-6+level", "d6"),
        ("2*(1-4)", "d4"),
        ("1/2/2-5/3", "d4+1"),
        ("max(1, 1-8)", "d8"),
        ("1-4 if hp > 2 else 1", "d4"),
    ],
)
def test_range_amount_is_rejected_with_equivalent_dice(amount, dice):
    assert f"To roll it, write {dice}." in get_load_error(make_attack_yaml(amount))


@pytest.mark.parametrize(
    ("text", "expected_hint"),
    [
        ("items: {salve: {heal: 2-8}}", "2d4"),
        ("items: {salve: {heal: 1, cost: 1-3}}", "Give one number"),
        ("items: {salve: {heal: 1, area: {radius: 1-2}}}", "Give one number"),
        ("items: {gust: {effects: [{push: 1-3}]}}", "d3"),
        ("items: {egg: {effects: [{summon: learnt, turns: 2-4}]}}", "d3+1"),
        ("items: {dart: {effects: [{roll: d6}, {damage: 1, if: rolled == 1-3}]}}", "1 <= distance <= 3"),
        ("policies: {p: [{do: attack, if: distance <= 2-4}]}", "2 <= distance <= 4"),
        ("events: {trap: {wound: 1-4}}", "d4"),
        ("foes: {imp: {hp: 3-9}}", "--vary PATH=3..9"),
    ],
)
def test_range_is_rejected_in_any_field(text, expected_hint):
    assert expected_hint in get_load_error(text)


@pytest.mark.parametrize("path", ["foes.rat.attack.damage", "foes.rat.hp", "foes.rat.attack.damage+"])
def test_range_on_axis_is_rejected_with_span_syntax(path):
    path, [value] = parse_axis(f"{path}=3-9")
    assert "PATH=3..9" in get_error_message(load_scenario().set, {path: value})


def test_range_in_spreadsheet_is_rejected_with_cell_location(tmp_path):
    message = get_error_message(
        load_pack,
        write_monster_workbook(tmp_path, "damage", lambda book, worksheet: worksheet.write("D2", "1–6")),
    )
    assert "cell D2" in message
    assert "write d6" in message


@pytest.mark.parametrize(
    "amount",
    [
        "d6-1",
        "2d6 - 3",
        "d 6-2",
        "4-distance",
        "7-2*level",
        "9-2d4",
        "d6*2-3",
        "2d6-level",
        "d6+L",
        "d8-Л",
        "d6-d6",
    ],
)
def test_valid_subtraction_does_not_warn(amount):
    assert load_scenario(make_attack_yaml(amount)).warnings == ()


@pytest.mark.parametrize(
    ("amount", "expected_cause"),
    [
        ("2d6-L", "subtracts the user's level from"),
        ("4к6 – l", "subtracts the user's level from"),
        ("5d10>7", "does not count successes"),
        ("d4 or d6", "evaluates to 1 or 0"),
        ("d66", "one die with that many sides"),
        ("1d4–2d6", "subtracts the second roll from the first"),
        ("6-1", "is a subtraction"),
        ("d4+1-3", "subtracts the next"),
        ("2e1", "decimal digits"),
        ("-2", "at most -2"),
        ("d4-4", "at most 0"),
        ("1-2d6", "at most -1"),
        ("d4-d6-3", "at most 0"),
        ("d3//4", "at most 0"),
        ("0-distance", "at most 0"),
        ("d20kh1", "keeps every die"),
        ("d4/d4/d6/d6", "one of the four"),
        ("3×d6", "multiplies one roll"),
    ],
)
def test_ambiguous_notation_is_rejected_and_its_explicit_spelling_loads(amount, expected_cause):
    message = get_load_error(make_attack_yaml(amount))
    assert f"'{amount}'" in message
    assert expected_cause in message
    explicit = message.rpartition(", write ")[2].removesuffix(".")
    damage = load_scenario(make_attack_yaml(explicit)).encounters["battle"].foes["imp"].attack.damage
    assert damage.tree == parse_expression(amount, ExpressionUsage.AMOUNT).tree


@pytest.mark.parametrize("amount", ["(d4)+(d66)", "(1)+2d6-L"])
def test_parentheses_around_one_term_are_not_explicit(amount):
    assert "If it is meant as it is read" in get_load_error(make_attack_yaml(amount))


@pytest.mark.parametrize(
    ("text", "expected_warning"),
    [
        (make_attack_yaml("0"), "'0' evaluates to at most 0, so it is never above 0"),
        (make_attack_yaml("body"), "'body' evaluates to at most 0"),
        (make_attack_yaml("0/0/Т/Л"), "'0/0/Т/Л' evaluates to at most 0"),
        ("weapons: {fist: {damage: body}}\nparty: {hero: {hp: 5, weapon: fist}}", "'body' of 'fist'"),
    ],
)
def test_zero_amount_with_one_reading_warns(text, expected_warning):
    (warning,) = load_scenario(text).warnings
    assert expected_warning in warning


def test_computed_bounds_match_enumerated_extremes():
    rng = random.Random(3)

    def generate_amount(depth):
        if not depth:
            return rng.choice(["{}", "{}", "1", "3", "level", "-2"])
        template = rng.choice(["(%s+%s)", "(%s-%s)", "(%s*%s)", "min(%s,%s)", "max(%s,%s)", "(%s//3+%s)"])
        return template % (generate_amount(depth - 1), generate_amount(depth - 1))

    for text in (generate_amount(2) for _ in range(200)):
        dice_count = text.count("{}")
        low, high = compute_bounds(
            parse_expression(text.format(*["d3"] * dice_count), ExpressionUsage.AMOUNT).tree, {"level": 2}
        )
        rolls = [
            eval(text.format(*faces), {"level": 2})
            for faces in itertools.product((1, 2, 3), repeat=dice_count)
        ]
        assert (low, high) == (min(rolls), max(rolls)), text


@pytest.mark.parametrize(
    "text",
    [
        "map:\n  #####\n  H...M\n  #...#",
        "map:\n  H...M\n\n  #...#  # the south wall",
        "map: #####\n  H...M",
        "map: | #####\n  H...M",
        "map: |\n    H...M\n  #...#",
        "map: [\n  H...M,\n  #...#,\n  ]",
        "map:\n  #####\n  Н...М",
        "encounters:\n  a:\n    map:\n      H.M\n      #.#\n    foes: {r: {hp: 1}}\ncampaign: {days: [a]}",
    ],
)
def test_map_row_parsed_as_comment_is_rejected(text):
    assert "Write `map: |`" in get_load_error(text)


@pytest.mark.parametrize(
    ("text", "row_count"),
    [
        ("map: |  # a hall\n  #####\n  H...M\n  #####\n#########", 3),
        ("map:\n  # a hall\n  - H...M\n  - '#...#'", 2),
        ("map: H...M  # a hall", 1),
    ],
)
def test_comment_next_to_map_is_ignored(text, row_count):
    assert len(load_scenario(text).encounters["battle"].map) == row_count


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"calc_mode": "manual"}])
@pytest.mark.parametrize("heading", ["speed", "attack.damage", "note"])
def test_formula_without_cached_value_is_rejected(tmp_path, heading, options):
    path = write_monster_workbook(
        tmp_path, heading, lambda book, worksheet: worksheet.write("D2", "=B2/2"), **options
    )
    assert "cell D2: this formula has no stored value" in get_error_message(load_pack, path)


def test_cached_formula_value_and_literal_zero_are_read(tmp_path):
    formula_path = write_monster_workbook(
        tmp_path, "speed", lambda book, worksheet: worksheet.write_formula("D2", "=B2/2", None, 4)
    )
    assert load_pack(formula_path).library.monsters["imp"].speed == 4
    zero_path = write_monster_workbook(tmp_path, "speed", lambda book, worksheet: worksheet.write("D2", 0))
    assert load_pack(zero_path).library.monsters["imp"].speed == 0


def load_formatted_cell(directory, heading, value, number_format):
    path = write_monster_workbook(
        directory,
        heading,
        lambda book, worksheet: worksheet.write("D2", value, book.add_format({"num_format": number_format})),
    )
    return load_pack(path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("value", "number_format", "chance"),
    [
        (1, "0%_)", 100),
        (1, '0%;-0%;"-"', 100),
        (1, "0.00 %", 100),
        (1, "[Red]0%;@", 100),
        (1, '0%" to hit"', 100),
        (1, "%0", 100),
        (0.07, "#,##0.0%_);(#,##0.0%)", 7),
        (50, r"0\%", 50),
        (50, '0" %"', 50),
        (50, "0_%", 50),
        (50, "0;-0%", 50),
        (50, r"[<=1]0%;0\%", 50),
        (0.5, r"[<=1]0%;0\%", 50),
    ],
)
def test_percentage_matches_displayed_number_format(tmp_path, value, number_format, chance):
    assert (
        load_formatted_cell(tmp_path, "chance", value, number_format).library.monsters["imp"].attack.chance
        == chance
    )


@pytest.mark.parametrize(
    ("value", "number_format", "text"), [(6, '"d"0', "d6"), (2, '0"к6"', "2к6"), (3, '0" hp"', "3")]
)
def test_dice_in_number_format_are_parsed_as_dice(tmp_path, value, number_format, text):
    assert (
        load_formatted_cell(tmp_path, "damage", value, number_format)
        .library.monsters["imp"]
        .attack.damage.text
        == text
    )


def test_date_serial_number_is_rejected_unless_marked_as_number(tmp_path):
    message = get_error_message(load_formatted_cell, tmp_path, "damage", 46174, "General")
    assert "cell D2: 46174 may be a date" in message
    assert "write 46174 (number)" in message
    pack = load_formatted_cell(tmp_path, "damage", "46174 (number)", "General")
    assert pack.library.monsters["imp"].attack.damage.text == "46174"


def test_code_fence_is_rejected_in_yaml_and_stripped_in_csv(tmp_path):
    assert "Remove the ``` lines" in get_load_error("```yaml\nname: x\n```")
    (tmp_path / "monsters.csv").write_text("```csv\nname,hp\nrat,2\n```\n")
    assert list(load_pack(tmp_path / "monsters.csv").library.monsters) == ["rat"]


def test_possible_thousands_separator_is_reported():
    assert "could be a thousands" in get_load_error("foes: {giant: {hp: 1.200}}")
