"""Tests of spreadsheet import and export."""

import datetime
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from sim.content import load, load_pack
from sim.content.exporting import export_pack
from sim.content.models.kinds import KINDS
from sim.content.spreadsheets.columns import find_column, format_header, get_section_columns
from tests.content.helpers import add_default_sides, get_error_message, summarize_definitions

WOLF = {
    "hp": 8,
    "speed": 4,
    "defence": {"physical": 1},
    "attack": {"damage": "d4+1"},
    "actions": {
        "Укус": {"roll": "1-5", "damage": "2d6", "element": "fire", "chance": 50},
        "Вой": {"roll": 20, "damage": 1},
    },
}
BESTIARY = {"monsters": {"Волк": WOLF, "Крыса": {"hp": 2, "attack": {"damage": 1}}}}
CLEAN_CSV = """name,hp,speed,defence.physical,attack.damage,action,roll,damage,element,chance
Волк,8,4,1,d4+1,Укус,1-5,2d6,fire,50
Волк,,,,,Вой,20,1,,
Крыса,2,,,1,,,,,
"""
MESSY_CSV = """Мой бестиарий;;;;;;;;;;;
;;;;;;;;;;;
№; ИМЯ ;Здоровье (ОЗ);скорость;Физическая защита;Урон атаки;Действие;к20;Урон;Стихия;Шанс, %;# моё
1;Волк ;8,0;4;1;к4+1;Укус;="01–05";2к6;Огонь;50%;злой
;;;;;;Вой;20;1;;;

2;"Крыса" ;2;—;;1;;;;;;
"""
ROWS = [line.split(",") for line in CLEAN_CSV.splitlines()]


def write_text_file(directory, text, name="data.csv", encoding="utf-8"):
    (directory / name).write_bytes(text.encode(encoding))
    return directory / name


def write_workbook(directory, rows, merges=(), **cells):
    book = Workbook()
    for row in rows:
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    for cell, value in cells.items():
        book.active[cell] = value
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(directory / "book.xlsx")
    return directory / "book.xlsx"


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN_CSV,
        MESSY_CSV,
        "sep=;\n" + MESSY_CSV,
        MESSY_CSV.replace(";", "\t"),
        MESSY_CSV.replace("\n", "\r\n"),
    ],
    ids=["clean", "messy", "sep", "tabs", "crlf"],
)
def test_csv_dialects_and_encodings_load_identically(tmp_path, text, encoding):
    assert summarize_definitions(write_text_file(tmp_path, text, encoding=encoding)) == summarize_definitions(
        BESTIARY
    )


def test_integers_with_decimal_point_are_accepted(tmp_path):
    text = (
        "section,name,hp,size,stacks,value,remarks\nmonsters,a,8.0,2.0\nauras,b,,,3.0\nabout,format,,,,1.0,ok"
    )
    library = load_pack(write_text_file(tmp_path, text)).library
    assert (library.monsters["a"].hp, library.monsters["a"].size, library.auras["b"].stacks) == (8, (2, 2), 3)


def test_notes_across_monster_rows_are_concatenated(tmp_path):
    path = write_text_file(tmp_path, "name,hp,action,roll,damage,note\nrat,2,,,1,Small.\n,,bite,1,2,Check.")
    assert load_pack(path).library.monsters["rat"].note == "Small.\nCheck."


def test_decimal_comma_is_accepted_only_for_floats(tmp_path):
    path = write_text_file(
        tmp_path, "имя;параметры;делать;если\nосторожная;low: 0,5;end;hp < low\n", "тактики.csv"
    )
    assert load_pack(path).library.policies["осторожная"].params == {"low": 0.5}
    assert "expected a whole number, not '0,5'" in get_error_message(
        load_pack, write_text_file(tmp_path, "имя;оз\nА;0,5\n")
    )


def test_scenario_loads_workbook_pack_with_cell_locations(tmp_path):
    write_workbook(tmp_path, ROWS)
    loaded = load(
        write_text_file(tmp_path, add_default_sides("use: [book.xlsx]\nfoes: {Волк: {}}"), "fight.yaml")
    )
    assert loaded.get("foes.Волк.actions.Укус.roll") == "1-5"
    assert loaded.place_of("foes", "Волк", "speed") == "book.xlsx, sheet 'Sheet', cell C2"


def test_merged_name_cell_applies_to_all_its_rows(tmp_path):
    rows = [
        ["name", "hp", "action", "roll", "damage"],
        *(["", "", f"a{n}", str(n), "1"] for n in range(1, 6)),
    ]
    pack = load_pack(write_workbook(tmp_path, rows, ["A2:A6", "B2:B6"], A2="hydra", B2=30))
    assert list(pack.library.monsters["hydra"].actions) == ["a1", "a2", "a3", "a4", "a5"]


def test_two_row_header_and_merged_captions_are_parsed(tmp_path):
    rows = [
        ["Монстр"],
        ["Имя", "ОЗ", "Защита", ""],
        ["", "", "физ.", "мана"],
        ["Уровень 1"],
        ["Волк", "8", "1", "2"],
    ]
    pack = load_pack(write_workbook(tmp_path, rows, ["A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:D4"]))
    assert {name: monster.defence for name, monster in pack.library.monsters.items()} == {
        "Волк": {"physical": 1, "mana": 2}
    }


@pytest.mark.parametrize(
    "date", [datetime.date(2024, 1, 5), datetime.datetime(2024, 5, 1), "05.янв", "1-May", "05.01.2024", 45296]
)
def test_roll_converted_to_date_is_rejected_with_cell_and_hint(tmp_path, date):
    message = get_error_message(load_pack, write_workbook(tmp_path, ROWS, G2=date))
    assert message.startswith("book.xlsx, sheet 'Sheet', cell G2")
    assert "Format the cell as Text" in message


def test_formula_requires_cached_value(tmp_path):
    path = write_workbook(tmp_path, ROWS, C2="=2+2", C4='=""')
    assert "cell C2: this formula has no stored value" in get_error_message(load_pack, path)
    with zipfile.ZipFile(path) as unsaved, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as saved:
        for name in unsaved.namelist():
            part = unsaved.read(name).replace(b"<f>2+2</f><v />", b"<f>2+2</f><v>4</v>")
            saved.writestr(name, part.replace(b'<c r="C4">', b'<c r="C4" t="str">'))
    assert summarize_definitions(tmp_path / "saved.xlsx") == summarize_definitions(BESTIARY)


def test_all_errors_are_listed_at_once_by_sheet_and_cell(tmp_path):
    lines = get_error_message(
        load_pack, write_workbook(tmp_path, ROWS, C1="sped", B4="two", G3="21", D2="#REF!")
    ).splitlines()
    assert [line.split("cell ")[1][:2] for line in lines[1:5]] == ["C1", "D2", "G3", "B4"]
    assert (lines[0], lines[-1]) == ("4 problems:", "    ignore: [sped]")


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("name,hp\nrat,1\nrat,2", "cell B3: 'rat' already has another `hp`, at data.csv, cell B2"),
        ("name,hp\nrat,1\n,2", "this row has no name"),
        ("name,hp,note\nrat,1,small, grey", "cell D2: 'grey' has no heading"),
        ("name,hp,hp\nrat,1,2", "two columns are headed 'hp'"),
        ("name,hp,roll,damage\nrat,1,1-5,2", "action has no name"),
        ("name,hp,damage,action,roll,heal\nrat,1,2,rest,3,1", "the attack's or the action's?"),
        ("name,hp,Урон (огонь)\nrat,1,2", "no column 'Урон (огонь)'"),
        ("name,cost,heal\npotion,2,3", "Name the sheet or file"),
        ('name,hp\n"rat,1\nbat,2', "Check its quotes"),
        ("rat,1\nbat,2", "no heading"),
        ("name,hp\n", "no rows"),
        ("section,name,value\nabout,format,2", "reads format 1"),
    ],
)
def test_ambiguous_file_is_rejected_with_reason(tmp_path, text, expected_message):
    assert expected_message in get_error_message(load_pack, write_text_file(tmp_path, text))


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls", "a.ods"])
def test_unreadable_format_error_suggests_xlsx(tmp_path, name):
    assert (
        ".xlsx"
        in get_error_message(load_pack, write_text_file(tmp_path, "not a workbook", name)).partition(":")[2]
    )


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("section", [*KINDS, "about"])
def test_every_header_round_trips_to_its_column(section, language):
    for keys, column in get_section_columns(section).items():
        assert find_column(section, format_header(keys, language)) == column


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_starter_pack_round_trips(tmp_path, suffix, language):
    assert summarize_definitions(
        export_pack("starter", tmp_path / f"out.{suffix}", language)
    ) == summarize_definitions("starter")


@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_unusual_content_round_trips(tmp_path, suffix):
    names = [
        "=1+1",
        "'=2",
        "[bold]",
        "<script>alert(1)</script>",
        "@a",
        "007",
        "null",
        "name",
        "a, b",
        "-",
        "#N/A",
    ]
    pack = {
        "rules": {"reserve_cap": 3},
        "party": {"Фрай": {"hp": 4}},
        "monsters": {
            **{
                name: {"hp": 1, "note": f"{name}\nmore", "tags": [name], "aliases": [name + "!"]}
                for name in names
            },
            "Волк": WOLF,
            "мирный": {
                "base": "Волк",
                "attack": None,
                "actions": {"Вой": None},
                "defence": {"physical": None},
            },
            "умный": {"hp": 1, "policy": ["атака"], "actions": {"атака": {"damage": 1}}},
        },
        "policies": {"a": ["end"], "b": {"base": "a", "lookahead": 2}, "c": [{"do": "end", "if": "hp < 3"}]},
        "gear": {"nothing": {}},
    }
    path = export_pack(pack, tmp_path / f"out.{suffix}")
    assert summarize_definitions(path) == summarize_definitions(pack)
    loaded = load({"use": [str(path)], "foes": {"Волк": {}}})
    assert (loaded.rules.reserve_cap, list(loaded.party)) == (3, ["Фрай"])


def test_a_formula_like_name_stays_text(tmp_path):
    pack = {"monsters": {"=1+1": WOLF}}
    book = load_workbook(export_pack(pack, tmp_path / "out.xlsx"))
    assert (book["monsters"]["A2"].value, book["monsters"]["A2"].data_type) == ("=1+1", "s")
    assert [cell.value for cell in book["about"][2]] == ["format", "1"]
    text = export_pack(pack, tmp_path / "out.csv").read_text(encoding="utf-8")
    assert ",'=1+1," in text
    assert ",1–5," in text


def test_export_rejects_unknown_suffix(tmp_path):
    assert ".xlsx or .csv" in get_error_message(export_pack, BESTIARY, tmp_path / "out.ods")
    assert not list(tmp_path.iterdir())


def test_readme_sheet_and_total_row_are_skipped_and_remarks_are_merged(tmp_path):
    rows = [["name", "hp", "note", "Remarks"], ["rat", "2", "Small.", "Check."], ["bat", "3"], ["Итого", "5"]]
    book = load_workbook(write_workbook(tmp_path, rows))
    book.create_sheet("Read me", 0).append(["Saved on Friday"])
    book.create_sheet("# sums").append(["anything", 1])
    book.save(tmp_path / "book.xlsx")
    monsters = load_pack(tmp_path / "book.xlsx").library.monsters
    assert {name: monster.note for name, monster in monsters.items()} == {
        "rat": "Small.\nCheck.",
        "bat": None,
    }


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "name", ["null", "-", "—", "2026-05-01", "май 5", "Итого", "# x", "name", '"null"', '"Boss"', "'1-5", "~"]
)
def test_special_looking_name_round_trips_in_every_position(tmp_path, name, suffix):
    actions = {name: {"roll": 1, "damage": 1}}
    pack = {
        "name": name,
        "monsters": {"first": {"hp": 3}, name: {"hp": 3}, "heir": {"base": name, "actions": actions}},
        "gear": {"ring": {}, name + "!": {}},
        "auras": {name: {"miss": 5, "note": name}},
        "weapons": {name: {"aura": name, "slot": name}},
        "policies": {name: ["end"]},
        "heroes": {"h": {"hp": 1, "weapon": name, "auras": [name], "policy": name, "inventory": {name: 1}}},
    }
    path = export_pack(pack, tmp_path / f"out.{suffix}")
    assert summarize_definitions(path) == summarize_definitions(pack)
    assert load_pack(path).name == name
