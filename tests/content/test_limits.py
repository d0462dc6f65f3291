"""Tests that input exceeding a limit is rejected within small memory and CPU time budgets."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from sim import limits
from sim.content import load
from tests.content.helpers import add_default_sides, get_error_message, load_scenario

pytestmark = pytest.mark.slow

RESOURCE_LIMITED_SCRIPT = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (700 << 20, 700 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from sim.content import load_any
from sim.content.overrides.syntax import parse_axis
from sim.errors import InputError
try:
    (parse_axis if "=" in sys.argv[1] else load_any)(sys.argv[1])
except InputError as error:
    print(error)
"""
BILLION_LAUGHS_YAML = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}x]\n" for n in range(30)
)
DEEP_ALIAS_YAML = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000))
DEEP_INHERITANCE_YAML = "monsters:\n" + "".join(f"  m{n}: {{base: m{n + 1}}}\n" for n in range(2000))
UNKNOWN_BASES_YAML = "monsters:\n" + "".join(f"  m{n}: {{base: nobody{n}}}\n" for n in range(3000))

YAML_CASES = {
    "size": ("#" * (limits.YAML_BYTES + 1), "larger than the limit"),
    "aliases": (BILLION_LAUGHS_YAML, "aliases repeat more than the limit"),
    "nesting": ("a: " + "[" * 100_000, "nested deeper"),
    "nesting by aliases": (DEEP_ALIAS_YAML, "nested deeper"),
    "bases": (DEEP_INHERITANCE_YAML, "chain of bases is longer"),
    "errors": (UNKNOWN_BASES_YAML, "The first 100 problems"),
    "count": ("foes: {rat: {hp: 1, count: 1000000000}}", "at most 64"),
    "creatures": ("foes: {rat: {hp: 1, count: 40}, bat: {hp: 1, count: 24}}", "the limit is 64"),
    "map": ("map: H" + "." * 500_000 + "M", "60×60"),
    "dice": ("weapons: {x: {damage: 999999999d6}}", "1 to 100 dice"),
    "number": ("rules: {reserve_cap: " + "9" * 5000 + "}", "expected a whole number"),
    "power": ("weapons: {x: {damage: 9**9**9**9}}", "only numbers"),
    "expression": ("weapons: {x: {damage: " + "(" * 200 + "1" + "+1)" * 200 + "}}", "500 characters"),
    "policy": ("policies: {x: [" + "end, " * 201 + "]}", "the limit of 200"),
    "phases": ("rules: {max_phases: 10001}", "at most 10,000"),
    "days": ("campaign: {days: [[battle], []], repeat: 5001}", "10,000 days"),
}


def run_with_resource_limits(argument, directory):
    """Load the file or axis `argument` in a resource-limited subprocess, and return the printed error."""
    pytest.importorskip("resource")
    environment = {
        "OPENBLAS_NUM_THREADS": "1",
        "PYTHONUTF8": "1",
        "PYTHONPATH": str(Path(__file__).parents[2]),
    }
    command = [sys.executable, "-c", RESOURCE_LIMITED_SCRIPT, argument]
    process = subprocess.run(command, cwd=directory, env=environment, capture_output=True, encoding="utf-8")
    assert (process.returncode, process.stderr) == (0, "")
    return process.stdout


def write_patched_workbook(directory, old, new):
    """Write a workbook with the bytes `old` replaced by `new` in its XML, and return its file name."""
    book = Workbook()
    book.active.append(["name", "hp"])
    book.active.append(["rat", 1])
    book.save(directory / "small.xlsx")
    with (
        zipfile.ZipFile(directory / "small.xlsx") as original,
        zipfile.ZipFile(directory / "big.xlsx", "w") as patched,
    ):
        for name in original.namelist():
            patched.writestr(name, original.read(name).replace(old, new), zipfile.ZIP_DEFLATED)
    return "big.xlsx"


@pytest.mark.parametrize("case", YAML_CASES)
def test_yaml_over_limit_is_rejected(tmp_path, case):
    text, expected_message = YAML_CASES[case]
    (tmp_path / "big.yaml").write_text(add_default_sides(text), encoding="utf-8")
    assert expected_message in run_with_resource_limits("big.yaml", tmp_path)


SHEET_DATA_END_TAG = b"</sheetData>"
WORKBOOK_CASES = {
    "unpacked": (lambda: b" " * limits.UNPACKED_WORKBOOK_BYTES + SHEET_DATA_END_TAG, "decompresses to more"),
    "merge": (
        lambda: SHEET_DATA_END_TAG + b'<mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>',
        "1,000,000 cells",
    ),
    "far row": (
        lambda: b'<row r="999999999999"><c><v>1</v></c></row>' + SHEET_DATA_END_TAG,
        "1,000,000 cells",
    ),
    "wide rows": (
        lambda: b'<row><c r="XFD1"><v>1</v></c></row>' * 10_000 + SHEET_DATA_END_TAG,
        "1,000,000 cells",
    ),
}


@pytest.mark.parametrize("case", WORKBOOK_CASES)
def test_workbook_over_limit_is_rejected(tmp_path, case):
    make_xml_suffix, expected_message = WORKBOOK_CASES[case]
    assert expected_message in run_with_resource_limits(
        write_patched_workbook(tmp_path, SHEET_DATA_END_TAG, make_xml_suffix()), tmp_path
    )


@pytest.mark.parametrize(
    ("comma_count", "expected_message"), [(limits.SHEET_CELLS, "cells"), (limits.SHEET_BYTES, "bytes")]
)
def test_csv_over_limit_is_rejected(tmp_path, comma_count, expected_message):
    (tmp_path / "big.csv").write_text("name,hp\n" + "," * comma_count)
    assert expected_message in run_with_resource_limits("big.csv", tmp_path)


def test_exponential_use_chain_is_rejected(tmp_path):
    for number in range(40):
        (tmp_path / f"{number}.yaml").write_text(f"use: [{number + 1}.yaml, {number + 1}.yaml]")
    assert "levels of `use`" in run_with_resource_limits("0.yaml", tmp_path)


def test_axis_over_limit_is_rejected(tmp_path):
    assert "limit of 100,000" in run_with_resource_limits("a.b=1..999999999999", tmp_path)


def test_a_scenario_at_the_limits_loads():
    rows = ["H" + "." * 58 + "M"] * limits.MAP_SIDE
    lines, dice = ["end"] * limits.POLICY_LINES, f"{limits.DICE}d{limits.DIE_SIDES}"
    largest = load_scenario(f"""
        map: {rows}
        rules: {{max_phases: {limits.PHASES}}}
        party: {{hero: {{hp: {limits.NUMBER}, count: {limits.HEROES}, policy: {lines}}}}}
        foes: {{rat: {{hp: 1, count: 32, size: [6, 6], attack: {{damage: {dice}}}}}}}
        campaign: {{days: [[battle]], repeat: {limits.DAYS}}}
    """)
    assert sum(map(len, largest.encounters["battle"].cells.values())) == limits.CREATURES


def test_docs_list_every_limit_with_its_value():
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    expected_rows = [f"| `{name}` | {value:,} |" for name, value in vars(limits).items() if name.isupper()]
    assert [row for row in expected_rows if row not in page] == []


def make_campaign(encounter_count=3, **sections):
    encounters = {f"e{index}": {"foes": {"rat": {"hp": 1}}} for index in range(encounter_count)}
    campaign = {"days": [list(encounters)]}
    return {"party": {"h0": {"hp": 9}}, "encounters": encounters, "campaign": campaign} | sections


MYSTERY_NAMES = [f"m{index}" for index in range(12)]
SINGLE_ERROR_CASES = {
    "encounters": (make_campaign(limits.ENCOUNTERS + 1), "limit of 128 encounters"),
    "heroes": (make_campaign(party={"h0": {"hp": 9, "count": limits.CREATURES}}), "limit of 32 heroes"),
    "party entries": (
        make_campaign(party={f"h{index}": {"hp": 9} for index in range(limits.CREATURES + 1)}),
        "limit of 64 creatures",
    ),
    "steps": (make_campaign(campaign={"days": [["e0"] * (limits.CAMPAIGN_STEPS + 1)]}), "4,096 steps"),
    "rules": (
        make_campaign(
            rules={"max_phases": limits.PHASES + 1, "mysteries_max": 12},
            mysteries={name: {"cost": 1, "damage": 1} for name in MYSTERY_NAMES},
            party={"h0": {"hp": 9, "mysteries": dict.fromkeys(MYSTERY_NAMES, 1)}},
        ),
        "max_phases: must be at most 10,000",
    ),
    "bases": (
        make_campaign(
            monsters={f"m{index}": {"base": f"m{index + 1}"} for index in range(200)} | {"m200": {"hp": 1}}
        ),
        "chain of bases is longer",
    ),
    "inherited value": (
        make_campaign(
            monsters={"rat": {"hp": limits.NUMBER + 1}},
            encounters={f"e{index}": {"foes": {"rat": {}}} for index in range(3)},
        ),
        "monsters.rat.hp: must be at most 1,000,000",
    ),
}


@pytest.mark.parametrize("case", SINGLE_ERROR_CASES)
def test_exceeded_limit_gives_exactly_one_error(case):
    data, expected_message = SINGLE_ERROR_CASES[case]
    [message] = get_error_message(load, data).splitlines()
    assert expected_message in message
