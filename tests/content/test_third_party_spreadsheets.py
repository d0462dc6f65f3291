"""Tests that third-party spreadsheets load unmodified with a column mapping."""

import csv
import shutil
from pathlib import Path

import jsonschema
import pytest
import yaml
from openpyxl import Workbook, load_workbook

from sim.content import load_pack
from sim.content.exporting import export_pack
from sim.content.models.schema import build_json_schema
from sim.content.models.serialization import to_builtins
from tests.content.helpers import get_error_message, summarize_definitions

TABLES_DIRECTORY = Path(__file__).parent / "tables"


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    shutil.copytree(TABLES_DIRECTORY, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def write_csv(text):
    Path("t.csv").write_text(text, encoding="utf-8")
    return "t.csv"


def get_suggested_mapping(source):
    """Return the `use:` entry suggested by the load error of `source`, parsed from YAML."""
    return yaml.safe_load("use:" + get_error_message(load_pack, source).split("\nuse:")[1])


def load_monsters(source):
    return to_builtins(dict(load_pack(source).library.monsters), defaults=False)


def write_monster_csv(heading, text):
    """Write a one-monster CSV file with `text` in the column `heading`, and return its path."""
    row = {"name": "m", "hp": 1, "attack.effects": "push: 1", heading: text}
    if heading == "attack":
        del row["attack.effects"]
    with Path("t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([row, row.values()])
    return "t.csv"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "columns", "ignore"),
    [
        ("hints-ru.csv", {"Хиты": "hp", "Броня": "defence.physical"}, None),
        ("hints-en.csv", {"Armour": "defence.physical", "atk": "attack.damage"}, ["STR"]),
        (
            "foreign-bestiary.csv",
            {"Тип": "tags", "Хиты всего": "hp", "Броня": "defence.physical"},
            ["Где водится"],
        ),
    ],
)
def test_error_suggests_column_mapping(file, columns, ignore):
    [entry] = get_suggested_mapping(file)["use"]
    assert (entry["file"], entry["columns"], entry.get("ignore")) == (file, columns, ignore)
    assert "Did you mean" not in get_error_message(load_pack, file)
    jsonschema.validate({"use": [entry]}, build_json_schema())


def test_suggested_mapping_loads_table():
    assert load_monsters(get_suggested_mapping("hints-ru.csv")) == {
        "Волк": {"hp": 8, "defence": {"physical": 1}}
    }
    wolf = {"hp": 8, "defence": {"physical": 1}, "attack": {"damage": 3}}
    assert load_monsters(get_suggested_mapping("hints-en.csv")) == {"wolf": wolf}


def test_third_party_bestiary_loads():
    mapping = get_suggested_mapping("foreign-bestiary.csv")
    loaded_monsters = load_monsters(mapping)
    assert {
        name: (monster["hp"], monster["defence"]["physical"], monster["attack"])
        for name, monster in loaded_monsters.items()
    } == {
        "Волк": (8, 0, {"damage": "1к4 + 1", "element": "physical"}),
        "Латник": (14, 2, {"damage": "1к6+1"}),
        "Огневик мл.": ("2к6", 0, {"damage": "2к6kh1", "element": "fire"}),
    }
    assert [
        (monster["speed"], monster["points"], *monster["tags"]) for monster in loaded_monsters.values()
    ] == [
        (4, 10, "зверь"),
        (2, 25, "человек"),
        (3, 15, "дух"),
    ]
    assert load_pack(mapping).warnings == ()


@pytest.mark.parametrize(
    ("headings", "columns"),
    [
        (
            "creature;maxhp;armourvalue;wits",
            {"creature": "name", "maxhp": "hp", "armourvalue": "defence.physical"},
        ),
        ("Кто это;Жизни;КД;Броски", {"Кто это": "name", "Жизни": "hp"}),
        ("name;hp;Hit Dice;AC", None),  # HP is already present, and armor class is not a defence
        ("name;hp;damage;atk", None),
        ("name;hp;sped;amour", None),
        ("name;hp;Урон (огонь);Броня (всего)", {"Броня (всего)": "defence.physical"}),
        ("name;hp;Armor;DEF", {"Armor": "defence.physical"}),
        ("name;hp;a: b, [c];null", None),
    ],
)
def test_suggested_mapping_has_expected_columns_and_loads(headings, columns):
    mapping = get_suggested_mapping(write_csv(f"{headings}\nrat;2;1;1\n"))
    assert mapping["use"][0].get("columns") == columns
    assert load_monsters(mapping)["rat"]["hp"] == 2


def test_suggested_mapping_preserves_existing_entry():
    entry = {"file": "hints-en.csv", "columns": {"armour": "защита маны"}, "ignore": "atk"}
    assert "no column 'STR'" in get_error_message(load_pack, {"use": [entry]})
    assert get_suggested_mapping({"use": [entry]}) == {"use": [entry | {"ignore": ["atk", "STR"]}]}


def test_known_blank_and_duplicate_columns_can_be_mapped():
    write_csv("Name,Size,HP,Сила,Урон,Урон,\nrat,Tiny,2,3,1,d4,x\n")
    entry = {"file": "t.csv", "columns": {"Сила": "body"}, "ignore": ["size", "column E", "column G"]}
    assert load_monsters({"use": [entry]}) == {"rat": {"hp": 2, "body": 3, "attack": {"damage": "d4"}}}


def test_type_row_and_headerless_column_can_be_ignored():
    mapping = get_suggested_mapping(write_csv("creature|maxhp||\nstr|int||\nrat|2||long tail\n"))
    assert mapping["use"][0]["ignore"] == ["column D"]
    assert "cell B2" in get_error_message(load_pack, mapping)
    mapping["use"][0]["ignore"].append("row 2")
    assert load_monsters(mapping) == {"rat": {"hp": 2}}


def test_mapping_applies_to_multi_sheet_workbook():
    book = Workbook()
    book.remove(book.active)
    for title, rows in {
        "Лист1": [["Наши звери"], ["Тварь", "Хиты", "Удар"], ["rat", 2, "d2"]],
        "Лист2": [["Название", "Удар"], ["club", "d6"]],
        "Сессии": [["Дата", "Кто был"], ["вчера", "все"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("b.xlsx")
    mapping = get_suggested_mapping({"use": [{"file": "b.xlsx", "sheets": {"Лист2": "оружие"}}]})
    assert mapping["use"][0]["ignore"] == ["Сессии"]
    library = load_pack(mapping).library
    assert (library.monsters["rat"].attack.damage.text, library.weapons["club"].damage.text) == ("d2", "d6")


@pytest.mark.parametrize(
    ("entry", "expected_message"),
    [
        ({"columns": {"Хиты": "hitz"}}, "no definition has the key 'hitz'"),
        ({"columns": {"Хит": "hp"}}, "a column 'Хит' that this file lacks. Did you mean 'Хиты'?"),
        ({"ignore": ["Шум"]}, "column or sheet 'Шум'"),
        ({"columns": {"Хиты": "hp", "Броня": "hp"}}, "two columns are read as `hp`"),
        ({"columns": {"Хиты": "hp"}, "ignore": ["хиты"]}, "under `ignore` too"),
        ({"columns": {"Хиты": None}}, "name it in `ignore`"),
        ({"columns": ["hp"]}, "expected something like"),
        ({"ignore": [["a"]]}, "expected something like"),
        ({"sheets": {"hints-ru": "dragons"}}, "expected one of heroes"),
        ({"colums": {}}, "unknown key"),
        ({"file": None}, "gives it as `file`"),
        ({"file": "starter", "ignore": ["hp"]}, "for a workbook or a CSV file"),
    ],
)
def test_invalid_use_entry_is_rejected(entry, expected_message):
    assert expected_message in get_error_message(load_pack, {"use": [{"file": "hints-ru.csv"} | entry]})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("heading", "text", "path", "value", "element"),
    [
        ("damage", "7 (2d6)", "attack.damage", "2d6", None),
        ("damage", "2d6+1 (8)", "attack.damage", "2d6+1", None),
        ("damage", "1 (1d4 − 1)", "attack.damage", "1d4 − 1", None),
        ("damage", "1d6 + 2 fire", "attack.damage", "1d6 + 2", "fire"),
        ("damage", "12 (2d6 + 5) bludgeoning damage.", "attack.damage", "2d6 + 5", "physical"),
        ("damage", "к4 + Т урона огнём", "attack.damage", "к4 + Т", "fire"),
        ("damage", "3 (Тьма)", "attack.damage", 3, "dark"),
        ("damage", "1/2/Т/Л, вода", "attack.damage", "1/2/Т/Л", "water"),
        ("damage", "2*(d6)", "attack.damage", "2*(d6)", None),
        ("damage", "max(1, d4)", "attack.damage", "max(1, d4)", None),
        ("attack", "4 (1к6+1) звук", "attack.damage", "1к6+1", "sound"),
        ("defence", "2 (light + shield)", "defence.physical", 2, None),
        ("defence", "2 (armour: hide)", "defence.physical", 2, None),
        ("defence.mana", "1 (амулет)", "defence.mana", 1, None),
        ("damage", "d% fire", "attack.damage", "d%", "fire"),
        ("damage", "4 (2d6kh1) огонь", "attack.damage", "2d6kh1", "fire"),
        ("hp", "45 (6d10 + 12)", "hp", "6d10 + 12", None),
        ("points", "42840", "points", 42840, None),
        ("hp", "8 HP", "hp", 8, None),
        ("mp", "7 (2d6)", "mp", 7, None),
        ("speed", "4 клетки", "speed", 4, None),
        ("range", "2-5 (лук)", "attack.range", [2, 5], None),
        ("range", "Melee", "attack.range", 1, None),
        ("defence", "нет", "defence.physical", 0, None),
        ("defence", "физ.: 1, Мана: 2", "defence", {"physical": 1, "mana": 2}, None),
        ("resist", "огонь: 2, Light: -1", "resist", {"fire": 2, "light": -1}, None),
        ("immune", "Огонь; water, толчок", "immune", ["fire", "water", "push"], None),
        ("only", "target.enemies_within(2)", "attack.only", "target.enemies_within(2)", None),
    ],
)
def test_informal_cell_formats_are_parsed(heading, text, path, value, element):
    actual = load_monsters(write_monster_csv(heading, text))["m"]
    assert actual["attack"].get("element") == element
    for key in path.split("."):
        actual = actual[key]
    assert actual == value
    assert load_pack("t.csv").warnings == ()


@pytest.mark.parametrize(
    ("heading", "text", "expected_message"),
    [
        ("damage", "club (d8)", "is read as d8, and the remark 'club'"),
        ("damage", "d6 (cold)", "the remark 'cold' is ignored"),
        ("damage", "2 (+d4 fire)", "is read as 2"),
        ("defence", "2 (only against arrows)", "is read as 2"),
        ("speed", "2 (fly 6)", "is read as 2"),
    ],
)
def test_significant_cell_annotation_is_rejected(heading, text, expected_message):
    assert expected_message in get_error_message(load_pack, write_monster_csv(heading, text))


@pytest.mark.parametrize(
    ("heading", "text", "expected_message"),
    [
        ("damage", "2 (d8)", "2 is not the average of d8"),
        ("damage", "d6 cold", "force or pure, not 'cold'"),
        ("damage", "d6 + Сила", "unknown word 'Сила'"),
        ("resist", "fire: 1, огонь: 2", "duplicate key"),
        ("hp", "3-8", "write d6+2"),
        ("damage", "1-6 fire", "write d6"),
        ("damage", "d6 fire + d4 dark", "cannot parse"),
        ("damage", "spear (d6), bow (d4)", "'spear (d6), bow (d4)': only numbers"),
        ("heal", "d6 fire", "cannot parse"),
        ("speed", "30 ft.", "expected a whole number"),
    ],
)
def test_unparseable_cell_is_rejected_with_location(heading, text, expected_message):
    message = get_error_message(load_pack, write_monster_csv(heading, text))
    assert ("cell B2" if heading == "hp" else "cell D2") in message
    assert expected_message in message


def test_cell_element_conflicting_with_column_is_rejected():
    assert (
        "cell D2: monsters.m.attack.element: duplicate key, here and at t.csv, cell C2"
        in get_error_message(load_pack, write_csv("name,hp,damage,element\nm,1,d6 fire,water"))
    )


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_mapped_table_exports_only_used_columns(suffix):
    mapping = get_suggested_mapping(write_csv("Name,Hits,Armour,mp,Home\nMr. X,5,2 (hide),,cave\n"))
    assert summarize_definitions(export_pack(mapping, f"out.{suffix}")) == summarize_definitions(mapping)
    if suffix == "xlsx":
        assert [header_cell.value for header_cell in load_workbook("out.xlsx")["monsters"][1]] == [
            "name",
            "hp",
            "defence.physical",
        ]


def test_stat_block_with_named_attack_loads_with_suggested_mapping():
    mapping = get_suggested_mapping(
        write_csv("Name,HP,Attack,Damage,Damage Type\nrat,2,Bite,4 (1d4 + 2),piercing\n")
    )
    assert mapping["use"][0]["ignore"] == ["Attack"]
    assert load_monsters(mapping)["rat"]["attack"] == {"damage": "1d4 + 2", "element": "physical"}


def test_damage_cell_accepts_custom_element():
    pack = {
        "use": [write_monster_csv("attack", "d6 + 1 Ржавчина")],
        "elements": {"Ржавчина": {"defence": "life"}},
    }
    assert load_monsters(pack)["m"]["attack"] == {"damage": "d6 + 1", "element": "Ржавчина"}


def test_aura_name_takes_precedence_over_russian_element_name():
    pack = {"use": [write_monster_csv("immune", "Свет, тьма")], "auras": {"Свет": {"miss": 50}}}
    assert load_monsters(pack)["m"]["immune"] == ["Свет", "dark"]


@pytest.mark.parametrize("element", [{"Fire": {}}, {"Огонь": {}}, {"ice": {"aliases": ["water"]}}])
def test_custom_element_with_builtin_name_is_rejected(element):
    elements = {name: {"defence": "life", **extra_fields} for name, extra_fields in element.items()}
    assert "is a reserved word" in get_error_message(load_pack, {"elements": elements})


def test_ambiguous_sheet_kind_does_not_report_missing_columns():
    entry = {
        "file": write_csv("Spell,School,Damage\nbolt,x,d6\n"),
        "columns": {"Spell": "name"},
        "ignore": "School",
    }
    message = get_error_message(load_pack, {"use": [entry]})
    assert "the columns could be those of" in message
    assert "lacks" not in message
