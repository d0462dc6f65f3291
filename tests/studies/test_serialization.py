import csv
import json
import math
import sys
from dataclasses import dataclass, field, replace
from functools import partial

import openpyxl
import pandas as pd
import pyarrow.parquet as pq
import pytest

import sim
from sim import atomic_io, load_result, run
from sim.cli.app import run_command_line
from sim.errors import InputError
from sim.results import migration, parquet_file, spreadsheets
from sim.results.migration import migrate_format_1
from sim.studies import registry
from sim.studies.sensitivity import study
from tests.studies.helpers import CASES_DIRECTORY, ROOT, load_case, spawn_python
from tests.studies.registered_studies import run_tiny_study

pytestmark = pytest.mark.slow

FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
# Every registered study that can be loaded. The entries below replace or add to the default samples.
STUDIES = {
    entry.key: partial(run_tiny_study, entry.key) for entry in registry.STUDIES if entry.get_result_types()
} | {
    "run": lambda: run(load_case("d20-table"), 30),
    "encounters": lambda: run(load_case("night"), 30),
    "reserve": lambda: sim.reserve(load_case("reserve-value"), battles=30, quick=True),
    "campaign": lambda: sim.campaign(load_case("night"), 30),
    "no mysteries": lambda: sim.campaign(load_case("duel"), 30, days=2),
    "compare": lambda: sim.compare(load_case("duel"), vs={"party.hero.policy": ["unarmed"]}, battles=30),
    "compared campaigns": lambda: sim.compare(load_case("night"), vs={"party.mage.hp": 6}, battles=30),
    "audit": lambda: sim.audit(load_case("duel", {"target": "0.4..0.6"}), load_case("elements"), 30),
    "feel": lambda: sim.feel(load_case("night"), 30),
    "run by feel": lambda: run(load_case("d20-table"), 3, feel=True),
    "price": lambda: sim.price(load_case("reserve-value"), battles=30, quick=True),
    "sweep": lambda: sim.sweep(load_case("duel"), {"foes.brute.attack": [{"damage": 2}, None]}, 30),
    "tune": lambda: sim.tune(load_case("duel"), {"weapons.sword.damage": [2, "d6"]}, 0.5, battles=30),
    "sensitivity": lambda: sim.sensitivity(load_case("duel"), 30),
    "builds": lambda: sim.builds(load_case("duel"), battles=9, vary={"hp": [8, 9], "mp": [0, 1]}, training=0),
    "compose": lambda: sim.compose(load_case("duel"), 0.5, 30, training=0),
    "rank": lambda: sim.rank(load_case("reserve-value"), 30),
}


@pytest.mark.parametrize("study", STUDIES)
def test_every_result_saves_in_every_format(tmp_path, study):
    result = STUDIES[study]()
    main_table = next(iter(result.tables.values()))
    for name in ("итог.parquet", "итог.json"):
        loaded = load_result(result.save(tmp_path / name))
        assert type(loaded) is type(result)
        assert json.dumps(loaded.to_json(), allow_nan=False) == json.dumps(result.to_json())
        assert next(iter(loaded.tables.values())).equals(main_table)
    assert pd.read_parquet(tmp_path / "итог.parquet").equals(main_table)
    assert pd.read_csv(result.save(tmp_path / "a.csv")).shape == main_table.shape
    workbook = pd.read_excel(result.save(tmp_path / "a.xlsx"), sheet_name=None)
    assert {name: len(workbook[name]) for name in result.tables} == {
        n: len(t) for n, t in result.tables.items()
    }
    assert result.provenance.scenario_digest in set(workbook["provenance"]["value"])
    for path in list(tmp_path.iterdir()):
        result.save(path)
    assert list(tmp_path.glob("*.old.*")) == []


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ExtendedResult(study.SensitivityResult):
    """A result with fields that a later version might add."""

    unknown: sim.Estimate | None = None
    by_day: dict[int, tuple[str, ...]] = field(default_factory=dict)
    extra: pd.DataFrame | None = None


@pytest.mark.parametrize("name", ["a.json", "a.parquet"])
def test_new_field_is_saved_and_defaults_in_older_files(tmp_path, monkeypatch, name):
    before = STUDIES["sensitivity"]()
    before.save(tmp_path / name)
    monkeypatch.setattr("sim.studies.sensitivity.SensitivityResult", ExtendedResult)
    older = load_result(tmp_path / name)
    assert (older.win, older.unknown, older.by_day, older.extra) == (before.win, None, {}, None)

    extra = pd.DataFrame({"hero": ["Мира"], "day": [math.nan]})
    newer = replace(older, unknown=sim.Estimate(math.nan, 0, math.inf), by_day={3: ("NaN",)}, extra=extra)
    loaded = load_result(newer.save(tmp_path / name))
    assert math.isnan(loaded.unknown.value)
    assert loaded.unknown.high == math.inf
    assert loaded.by_day == {3: ("NaN",)}
    assert loaded.extra.equals(extra)


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (lambda saved: saved["fields"]["win"].update(low="much"), r"win\.low: .*valid number"),
        (lambda saved: saved["fields"].update(luck=1), "newer version .luck: "),
        (lambda saved: saved["fields"].pop("win"), "win: Field required"),
        (lambda saved: saved.update(study="luck"), "not a saved study"),
        (lambda saved: saved.update(kind="Scenario"), "not a saved study"),
    ],
)
def test_invalid_saved_field_is_named_in_error(tmp_path, corrupt, message):
    path = STUDIES["run"]().save(tmp_path / "a.json")
    data = json.loads(path.read_text(encoding="utf-8"))
    corrupt(data["monstroboy"]["result"])
    path.write_text(json.dumps(data))
    with pytest.raises(InputError, match=message):
        load_result(path)


@pytest.mark.parametrize(("case", "kind"), [("duel", "main"), ("night", "encounters")])
def test_saved_file_names_registry_key_and_result_kind(tmp_path, case, kind):
    text = run(load_case(case), 3).save(tmp_path / "a.json").read_text(encoding="utf-8")
    saved = json.loads(text)["monstroboy"]["result"]
    assert saved | {"fields": None} == {"study": "run", "kind": kind, "fields": None}


def test_migration_step_receives_tables_and_skips_newer_files(tmp_path, monkeypatch):
    def drop_ledger_rows(saved):
        return saved | {"fields": saved["fields"] | {"ledger": saved["fields"]["ledger"].head(0)}}

    monkeypatch.setattr(migration, "MIGRATION_STEPS", [*migration.MIGRATION_STEPS, (3, drop_ledger_rows)])
    assert load_result(FIXTURES / "study-run.parquet").ledger.empty
    assert len(load_result(run(load_case("duel"), 3).save(tmp_path / "a.parquet")).ledger) == 1


def test_large_payload_is_stored_outside_parquet_footer(tmp_path, monkeypatch):
    footer_limit = 20_000
    monkeypatch.setattr(parquet_file, "MAX_FOOTER_PAYLOAD_BYTES", footer_limit)
    result = run(load_case("night"), 500)
    path = result.save(tmp_path / "a.parquet")
    assert pd.read_parquet(path, thrift_string_size_limit=footer_limit).equals(result.table)
    loaded = load_result(path)
    assert loaded.battles.equals(result.battles)
    assert loaded.to_json() == result.to_json()

    data = bytearray(path.read_bytes())
    data[-pq.read_metadata(path).serialized_size - 100] ^= 0xFF
    path.write_bytes(data)
    with pytest.raises(InputError, match="damaged"):
        load_result(path)


def test_earlier_file_with_footer_over_pyarrow_limit_loads(tmp_path):
    table, path = pq.read_table(FIXTURES / "study-run.parquet"), tmp_path / "a.parquet"
    payload = table.schema.metadata[b"monstroboy"].ljust(76_000_000)  # over 100 MB in base64
    pq.write_table(table.replace_schema_metadata({"monstroboy": payload}), path)
    with pytest.raises(OSError, match="size limit"):
        pd.read_parquet(path)
    assert load_result(path).to_json() == load_result(FIXTURES / "study-run.parquet").to_json()
    path.unlink()


def test_campaign_run_saves_row_for_each_battle(tmp_path):
    path = tmp_path / "a.csv"
    arguments = ["run", "first-week", "-n", "7", "-o", str(path), "--table", "battles"]
    assert run_command_line(arguments) == 0
    rows = pd.read_csv(path)
    assert list(zip(rows["encounter"], rows["battle"], strict=True)) == [
        (encounter, battle) for encounter in sim.load("first-week").encounters for battle in range(7)
    ]


def test_user_text_is_not_saved_as_formula(tmp_path):
    hero = {"hp": 5, "policy": ["unarmed"]}
    result = run({"map": "HHM", "party": {"=1+1": hero, "Мира": hero}, "foes": {"x": {"hp": 3}}}, 5)
    workbook = openpyxl.load_workbook(result.save(tmp_path / "a.xlsx"))
    cells = [cell for sheet in workbook for row in sheet for cell in row if "=1+1" in str(cell.value)]
    assert {"=1+1", "=1+1.hp"} <= {cell.value for cell in cells}
    assert {cell.data_type for cell in cells} == {"s"}
    for table in ("battles", "ledger"):
        with result.save(tmp_path / "a.csv", table).open(encoding="utf-8-sig", newline="") as file:
            texts = [text for row in csv.reader(file) for text in row]
        assert any(text.startswith("'=1+1") for text in texts)
        assert any(text.startswith("Мира") for text in texts)
        assert not any(text.startswith("=") for text in texts)


def test_negative_numbers_are_not_escaped_and_excess_rows_raise(tmp_path):
    spreadsheets.write_csv(tmp_path / "a.csv", pd.DataFrame({"gain": [-0.5]}))
    assert pd.read_csv(tmp_path / "a.csv")["gain"].item() == -0.5
    with pytest.raises(InputError, match="too many for Excel"):
        spreadsheets.write_xlsx(
            tmp_path / "a.xlsx", {"battles": pd.DataFrame({"x": range(spreadsheets.MAX_SHEET_ROWS)})}
        )


FULL_DISK_SCRIPT = """
import resource, signal, sys
from pathlib import Path
from sim.errors import InputError
from sim import run, sweep

result, folder = run(sys.argv[1], 3000), Path(sys.argv[2])
out = folder / "sweep"
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))
for path in [*sorted(folder.iterdir()), None]:
    try:
        result.save(path) if path else sweep(sys.argv[1], {"foes.brute.hp": "9..12"}, 50, out=out)
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on the size of a file")
def test_full_disk_preserves_old_files_and_leaves_no_partial_file(tmp_path):
    names = ["a.csv", "a.json", "a.parquet", "a.xlsx"]
    for name in names:
        (tmp_path / name).write_text("old")
    with spawn_python("-c", FULL_DISK_SCRIPT, CASES_DIRECTORY / "duel.yaml", tmp_path) as process:
        stdout, stderr = process.communicate()
    assert stdout.count("cannot write it") == 5
    assert "Traceback" not in stderr
    assert sorted(path.name for path in tmp_path.rglob("*")) == [*names, "manifest.json", "sweep"]
    assert {(tmp_path / name).read_text() for name in names} == {"old"}
    assert (
        len(sim.sweep(load_case("duel"), {"foes.brute.hp": "9..12"}, 50, out=tmp_path / "sweep").table) == 4
    )


def test_interrupted_write_leaves_no_file(tmp_path):
    with pytest.raises(KeyboardInterrupt), atomic_io.atomic_write(tmp_path / "a.txt") as temp_path:
        temp_path.write_text("half")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.parquet", b"PAR1", "damaged"),
        ("a.json", b"[1, 2]", "damaged"),
        ("a.json", b'{"monstroboy": {"format": 1, "result": {"class": "Path", "fields": {}}}}', "damaged"),
        ("a.json", b'{"monstroboy": {"format": 99}}', "format 99"),
        ("a.json", None, "no such file"),
        ("a.csv", b"win", r"\.parquet or \.json"),
    ],
)
def test_invalid_result_file_raises(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_result(tmp_path / name)


def test_format_1_migration_handles_user_keys_equal_to_type_tags():
    changes = {"mapping": {"fields": {"tuple": [1, [2]]}, "body": True, "table": {"mapping": {"tuple": 3}}}}
    assert migrate_format_1({"class": "CompareResult", "fields": {"changes": changes}}) == {
        "study": "compare",
        "class": "CompareResult",
        "fields": {"changes": {"fields": [1, [2]], "body": True, "table": {"tuple": 3}}},
    }


def test_format_1_studies_load():
    swept = load_result(FIXTURES / "study")
    assert swept.axes == {"foes.brute.hp": (12, 14, 16), "rules.monster_ties": ("after", "before")}
    assert swept.table["win"].iloc[2] == pytest.approx(0.515, abs=0.05)
    assert len(swept.to_json()["cells"]) == 6

    saved = load_result(FIXTURES / "study-run.parquet")
    assert saved.win.value == (saved.battles["outcome"] == "win").mean()
    assert (
        sim.compare(FIXTURES / "study-run.parquet", load_case("duel", {"foes.brute.hp": 30})).verdict.kind
        == "lower"
    )
