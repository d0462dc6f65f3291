"""Spreadsheet content that is not plain data: struck, hidden, ignored, uncomputed or in a second table."""

import re
import zipfile
from pathlib import Path

import jsonschema
import pytest
import xlsxwriter
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import Table

import sim
from sim.content import load_pack
from sim.content.models.schema import build_json_schema
from tests.content.helpers import get_error_message

BESTIARY_CSV = """name,hp,speed,attack.damage,action,roll,damage
wolf,8,4,d3,bite,1-5,d4
ogre,30,2,d6,smash,1-5,2d6
,,,,stomp,6-20,3d6
rat,3,5,1,,,
"""
ALL_ACTIONS = {"wolf": ["bite"], "ogre": ["smash", "stomp"], "rat": []}
WITHOUT_OGRE = {"wolf": ["bite"], "rat": []}
WITHOUT_STOMP = ALL_ACTIONS | {"ogre": ["smash"]}
STRUCK_FONT = Font(strike=True)


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sheet():
    return create_sheet(BESTIARY_CSV)


def create_sheet(csv_text, book=None, title="monsters"):
    worksheet = book.create_sheet() if book else Workbook().active
    worksheet.title = title
    for line in csv_text.splitlines():
        worksheet.append([int(cell) if cell.isdecimal() else cell or None for cell in line.split(",")])
    return worksheet


def load_file(file_name, **entry):
    return load_pack({"use": [{"file": file_name, **entry}]})


def load_sheet(sheet, **entry):
    sheet.parent.save("book.xlsx")
    return load_file("book.xlsx", **entry)


def load_csv(text, **entry):
    Path("table.csv").write_text(text, encoding="utf-8")
    return load_file("table.csv", **entry)


def list_actions(pack):
    return {name: list(monster.actions) for name, monster in pack.library.monsters.items()}


def strike_cells(sheet, references):
    for reference in references.split():
        sheet[reference].font = STRUCK_FONT


def patch_workbook(pattern, replacement):
    """Apply a regex substitution to each XML part of book.xlsx."""
    with zipfile.ZipFile("book.xlsx") as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(re.search(pattern, xml) for xml in parts.values())
    with zipfile.ZipFile("book.xlsx", "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, re.sub(pattern, replacement, xml))


@pytest.mark.parametrize(
    ("references", "expected"),
    [
        ("A4 B4 C4 D4 E4 F4 G4", WITHOUT_STOMP),
        ("E4", WITHOUT_STOMP),
        ("E3", ALL_ACTIONS | {"ogre": ["stomp"]}),
        ("A3 B3 C3 D3 E3 F3 G3", WITHOUT_OGRE),
        ("A3", WITHOUT_OGRE),
    ],
)
def test_struck_action_or_definition_is_excluded(sheet, references, expected):
    strike_cells(sheet, references)
    assert list_actions(load_sheet(sheet)) == expected


@pytest.mark.parametrize("reference", ["C2", "C1"])
def test_struck_value_or_header_leaves_default_and_check_names_cell(sheet, reference):
    strike_cells(sheet, reference)
    assert load_sheet(sheet).library.monsters["wolf"].speed == 3
    [warning] = sim.check("book.xlsx").to_json()["warnings"]
    assert warning.startswith(f"book.xlsx, sheet 'monsters': struck-through text is left out: {reference}.")


def test_struck_upper_header_excludes_its_columns():
    sheet = create_sheet("name,hp,defence,\n,,physical,mana\nwolf,8,1,2")
    for merged_range in ("A1:A2", "B1:B2", "C1:D1"):
        sheet.merge_cells(merged_range)
    strike_cells(sheet, "C1")
    wolf = load_sheet(sheet).library.monsters["wolf"]
    assert (wolf.defence, wolf.mp) == ({}, 0)


def test_struck_header_row_is_replaced_by_next_header():
    sheet = create_sheet("name,speed,hp\nname,hp,speed\nwolf,8,4")
    strike_cells(sheet, "A1 B1 C1")
    assert load_sheet(sheet).library.monsters["wolf"].hp == 8


def test_entirely_struck_sheet_is_excluded(sheet):
    strike_cells(create_sheet("name,hp\nbat,2", sheet.parent, "old"), "A1 B1 A2 B2")
    pack = load_sheet(sheet)
    assert list_actions(pack) == ALL_ACTIONS
    assert "sheet 'old': struck-through text is left out" in pack.warnings[0]


@pytest.mark.parametrize(
    ("runs", "cell_font"),
    [
        ([TextBlock(InlineFont(strike=True), "12"), "8"], Font()),
        (["12", TextBlock(InlineFont(b=True), "8")], STRUCK_FONT),  # A run without a font has the cell's.
    ],
)
def test_struck_run_of_inline_string_is_excluded(sheet, runs, cell_font):
    sheet["B2"], sheet["B2"].font = CellRichText(runs), cell_font
    pack = load_sheet(sheet)
    assert pack.library.monsters["wolf"].hp == 8
    assert "left out: B2." in pack.warnings[0]


def test_struck_run_of_shared_string_is_excluded():
    with xlsxwriter.Workbook("book.xlsx") as book:
        sheet, struck = book.add_worksheet(), book.add_format({"font_strikeout": True})
        sheet.write_row("A1", ["name", "", "tags"])
        sheet.write_rich_string("B1", struck, "mp ", "hp")
        sheet.write_row("A2", ["wolf", 8])
        sheet.write_rich_string("C2", "beast, ", struck, "undead", ", cold")
    wolf = load_pack("book.xlsx").library.monsters["wolf"]
    assert (wolf.hp, wolf.tags) == (8, ("beast", "cold"))


def test_row_and_column_styles_apply_to_unstyled_cells(sheet):
    sheet.row_dimensions[4].font = sheet.column_dimensions["C"].font = STRUCK_FONT
    pack = load_sheet(sheet)
    assert (list_actions(pack), pack.library.monsters["wolf"].speed) == (WITHOUT_STOMP, 3)
    patch_workbook("<workbookPr", '<fileVersion appName="xl"/><workbookPr')  # Excel omits the default style.
    assert list_actions(load_pack("book.xlsx")) == ALL_ACTIONS


def test_struck_merged_name_excludes_all_its_rows(sheet):
    sheet.merge_cells("A3:A4")
    strike_cells(sheet, "A3")
    assert list_actions(load_sheet(sheet)) == WITHOUT_OGRE


def test_conditional_strikethrough_is_rejected_only_on_cells_that_are_read(sheet):
    sheet.conditional_formatting.add("A2:G5", FormulaRule(["$B2>9"], font=Font(bold=True)))
    sheet.conditional_formatting.add("C2:C5", FormulaRule(["$B2>9"], font=STRUCK_FONT))
    assert "cell C2: a conditional format may strike" in get_error_message(load_sheet, sheet)
    assert list_actions(load_sheet(sheet, ignore=["speed"])) == ALL_ACTIONS


def test_combining_strikethrough_in_csv_is_excluded():
    text = re.sub("stomp", lambda match: "".join(f"{letter}\u0336" for letter in match[0]), BESTIARY_CSV)
    text = text.replace(",8,", ",1\u03362\u03368,")
    pack = load_csv(text)
    assert (list_actions(pack), pack.library.monsters["wolf"].hp) == (WITHOUT_STOMP, 8)


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_hidden_sheet_is_read_only_if_named(sheet, state):
    create_sheet("name,hp\nbat,2", sheet.parent, "draft").sheet_state = state
    pack = load_sheet(sheet, hidden="read")
    assert list_actions(pack) == ALL_ACTIONS
    assert "sheet 'draft': this sheet is hidden, so it is not read" in pack.warnings[0]
    assert load_sheet(sheet, ignore=["draft"]).warnings == ()
    assert load_sheet(sheet, sheets={"draft": "monsters"}).library.monsters["bat"].hp == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "hide_row",
    [
        lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True),
        lambda sheet: setattr(sheet.row_dimensions[3], "height", 0.5),
        lambda sheet: sheet.row_dimensions.group(3, 3, hidden=True),
    ],
    ids=["hidden", "zero_height", "collapsed"],
)
def test_hidden_row_is_rejected_until_entry_decides(sheet, hide_row):
    hide_row(sheet)
    sheet.auto_filter.ref = "A1:G5"  # has no criteria, so it hides nothing
    assert "sheet 'monsters': there is hidden data in row 3." in get_error_message(load_sheet, sheet)
    assert list_actions(load_sheet(sheet, hidden="read")) == ALL_ACTIONS
    assert list_actions(load_sheet(sheet, hidden="skip")) == WITHOUT_OGRE
    assert list_actions(load_sheet(sheet, ignore=["row 3"])) == WITHOUT_OGRE


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hide_speed", "location"),
    [
        (lambda sheet: setattr(sheet.column_dimensions["C"], "hidden", True), "column C"),
        (lambda sheet: setattr(sheet.column_dimensions["C"], "width", 0.1), "column C"),
        (lambda sheet: setattr(sheet["C2"], "number_format", ";;;"), "C2"),
    ],
    ids=["hidden", "zero_width", "blank_format"],
)
def test_hidden_column_or_cell_is_rejected_until_entry_decides(sheet, hide_speed, location):
    hide_speed(sheet)
    assert f"there is hidden data in {location}." in get_error_message(load_sheet, sheet)
    entries = [{"hidden": "read"}, {"hidden": "skip"}, {"ignore": ["speed"]}]
    assert [load_sheet(sheet, **entry).library.monsters["wolf"].speed for entry in entries] == [4, 3, 3]


def test_every_column_of_collapsed_group_is_hidden(sheet):
    sheet.column_dimensions.group("B", "C", hidden=True)
    assert "hidden data in column B, column C." in get_error_message(load_sheet, sheet)


def test_expanded_groups_and_empty_hidden_rows_are_accepted(sheet):
    sheet.row_dimensions.group(3, 4)
    sheet.row_dimensions[9].hidden = sheet.column_dimensions["K"].hidden = True
    assert list_actions(load_sheet(sheet)) == ALL_ACTIONS


@pytest.mark.parametrize("is_table", [False, True])
def test_filtered_rows_are_data(sheet, is_table):
    auto_filter = AutoFilter("A1:G4")
    auto_filter.add_filter_column(0, ["wolf"])
    if is_table:
        sheet.add_table(Table(displayName="beasts", ref="A1:G4", autoFilter=auto_filter))
    else:
        sheet.auto_filter = auto_filter
    sheet.row_dimensions[3].hidden = sheet.row_dimensions[4].hidden = True
    assert list_actions(load_sheet(sheet)) == list_actions(load_sheet(sheet, hidden="skip")) == ALL_ACTIONS
    sheet.row_dimensions[5].hidden = True  # outside the filter's range
    assert "hidden data in row 5." in get_error_message(load_sheet, sheet)


def test_schema_accepts_hidden_and_encoding():
    entry = {"file": "table.csv", "hidden": "skip", "encoding": "cp866"}
    assert jsonschema.Draft202012Validator(build_json_schema()).is_valid({"use": [entry]})


def test_invalid_hidden_value_is_rejected():
    message = get_error_message(load_pack, {"use": [{"file": "book.xlsx", "hidden": "yes"}]})
    assert "use.hidden: expected read or skip, not 'yes'." in message


@pytest.mark.parametrize(
    "load_table", [load_csv, lambda text, **entry: load_sheet(create_sheet(text), **entry)]
)
def test_second_table_is_rejected_until_entry_decides(load_table):
    text = "Bestiary,,,,\nname,hp,,level,points\nwolf,8,,2,10\nrat,3,,3,30"
    assert "columns D to E look like a second table" in get_error_message(load_table, text)
    assert load_table(text, ignore=["level", "points"]).library.monsters["wolf"].level == 1
    assert load_table(text, ignore=["column C"]).library.monsters["wolf"].level == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("level,points,,name,hp\n2,10,,wolf,8", "columns A to B look"),
        ("name,hp,,,name,cost\nwolf,8,,,sword,3", "columns E to F look"),
        ("name,hp,,level\nwolf,8,,2", "column D looks"),
    ],
)
def test_second_table_is_found_on_either_side(text, expected):
    assert expected in get_error_message(load_csv, text)


def test_adjacent_table_objects_are_rejected():
    sheet = create_sheet("name,hp,level,points\nwolf,8,2,10")
    sheet.add_table(Table(displayName="beasts", ref="A1:B2"))
    sheet.add_table(Table(displayName="rewards", ref="C1:D2"))
    assert "columns C to D look like a second table" in get_error_message(load_sheet, sheet)


@pytest.mark.parametrize("text", [",,name,hp\n,,wolf,8", "name,hp,,note,# sum\nwolf,8,,grey,4"])
def test_margins_and_notes_are_not_a_second_table(text):
    assert load_csv(text).library.monsters["wolf"].hp == 8


@pytest.mark.parametrize("name", ["", "ogre"])
@pytest.mark.parametrize(("row", "expected"), [("row 3", WITHOUT_OGRE), ("row 4", WITHOUT_STOMP)])
def test_ignoring_definition_also_ignores_its_continuation_rows(name, row, expected):
    text = BESTIARY_CSV.replace(",,,,stomp", f"{name},,,,stomp")
    assert list_actions(load_csv(text, ignore=[row])) == expected


def test_ignoring_definition_also_ignores_its_merged_rows(sheet):
    for merged_range in ("A3:A4", "B3:B4"):
        sheet.merge_cells(merged_range)
    assert list_actions(load_sheet(sheet, ignore=["row 3"])) == WITHOUT_OGRE


def test_ignoring_policy_also_ignores_its_lines():
    text = "section,name,do\npolicies,bold,attack\n,shy,retreat\n,,end"
    assert [line.do for line in load_csv(text, ignore=["row 3"]).library.policies["bold"].lines] == ["attack"]


def test_definition_that_replaces_ignored_one_is_read():
    pack = load_csv("name,hp,action,roll,damage\nogre,30,smash,1,2\nogre,25\n,,stomp,2,3", ignore=["row 2"])
    assert (list_actions(pack), pack.library.monsters["ogre"].hp) == ({"ogre": ["stomp"]}, 25)


def test_ignored_row_still_starts_its_section():
    pack = load_csv("section,name,hp\nmonsters,wolf,8\nheroes,old,9\n,new,10", ignore=["row 3"])
    assert (list(pack.library.monsters), list(pack.library.heroes)) == (["wolf"], ["new"])


def test_totals_include_ignored_and_struck_rows():
    sheet = create_sheet("name,hp\nwolf,8\nogre,30\nrat,3\nTotal,41")
    strike_cells(sheet, "A3 B3")
    assert list_actions(load_sheet(sheet, ignore=["row 4"])) == {"wolf": []}


def write_formulas(formulas, number_format="General"):
    """Write book.xlsx as XlsxWriter does, with a (formula, cached value) for each cell in `formulas`."""
    with xlsxwriter.Workbook("book.xlsx") as book:
        sheet = book.add_worksheet("monsters")
        sheet.write_row("A1", ["name", "hp", "damage", "defence", "# sum"])
        sheet.write_row("A2", ["wolf", 8, 1])
        for reference, (formula, value) in formulas.items():
            write = sheet.write_array_formula if ":" in reference else sheet.write_formula
            write(reference, formula, book.add_format({"num_format": number_format}), value)


@pytest.mark.parametrize("number_format", ['"d4+"0', "0%", "yyyy-mm-dd", "0.00"])
def test_uncomputed_formula_is_rejected_under_any_number_format(number_format):
    write_formulas({"C2": ("=2+4", 0), "E2": ("=1+1", 2)}, number_format)
    assert "cell C2: this formula has no stored value" in get_error_message(load_pack, "book.xlsx")


@pytest.mark.parametrize("reference", ["D2", "C2:D2", "D1"])
def test_resaved_workbook_whose_formulas_all_store_zero_is_rejected(reference):
    write_formulas({reference: ("=2+3", 0)})
    patch_workbook(' fullCalcOnLoad="1"', "")
    message = get_error_message(load_pack, "book.xlsx")
    assert f"cell {reference[-2:]}: every formula in this workbook stores 0" in message
    assert "Ctrl+Shift+F9" in message


def test_zero_result_is_read_if_another_formula_was_computed():
    write_formulas({"D2": ("=B2-8", 0), "E2": ("=B2*2", 16)})
    patch_workbook(' fullCalcOnLoad="1"', "")
    assert load_pack("book.xlsx").library.monsters["wolf"].defence == {"physical": 0}


def test_uncomputed_formulas_outside_the_data_are_accepted():
    write_formulas({"E2": ("=B2*2", 0), "B3": ("=SUM(B2:B2)", 0), "A3": ('="Total"', "Total")})
    assert list_actions(load_pack("book.xlsx")) == {"wolf": []}


@pytest.mark.parametrize("formula", ["=C1", "=LOWER(A2)", "=СТРОЧН(A2)"])
def test_formula_text_in_csv_is_rejected(formula):
    message = get_error_message(load_csv, f"name,hp,tags\nwolf,8,{formula}")
    assert "cell C2: this formula has no stored value" in message
