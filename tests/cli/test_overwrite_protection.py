"""No command or `save` call destroys a user's file."""

import os
import random
from importlib import import_module
from pathlib import Path

import pytest
from openpyxl import load_workbook

import sim
from tests.content.helpers import get_error_message

pytestmark = pytest.mark.slow

SCENARIO_YAML = """use: [packs/mine.yaml]
party: {h: {hp: 9, weapon: club, policy: [attack, approach]}}
foes: {rat: {}}
"""
MONSTERS_CSV = "name,hp,attack.damage,action,roll,damage\nrat,5,1,bite,1-6,2\n"
PACK_PATHS = ("packs/monsters.csv", "packs/deep/weapons.xlsx", "packs/rules.json")
OUTPUT_SUFFIXES = (".csv", ".xlsx", ".json", ".parquet", ".html", ".png")
# (command line, output suffixes, input files other than PACK_PATHS)
COMMANDS = [
    ("run fight.yaml -n 5", OUTPUT_SUFFIXES, ["fight.yaml"]),
    ("compare fight.yaml --vs foes.rat.hp=9 -n 5", OUTPUT_SUFFIXES, ["fight.yaml"]),
    ("compare old.parquet fight.yaml", OUTPUT_SUFFIXES, ["fight.yaml", "old.parquet"]),
    ("compare fight.yaml old.json", OUTPUT_SUFFIXES, ["fight.yaml", "old.json"]),
    ("rank goblin-ambush fight.yaml -n 5", OUTPUT_SUFFIXES, ["fight.yaml"]),
    ("reserve fight.yaml -n 5 --quick", OUTPUT_SUFFIXES, ["fight.yaml"]),
    ("campaign fight.yaml -n 5", OUTPUT_SUFFIXES, ["fight.yaml"]),
    ("sensitivity fight.yaml -n 5", OUTPUT_SUFFIXES, ["fight.yaml"]),
    ("tune fight.yaml --vary foes.rat.hp=1,9 -n 5", OUTPUT_SUFFIXES, ["fight.yaml"]),
    (
        "sweep fight.yaml --vary foes.rat.hp=1,9 -n 5 --out d",
        OUTPUT_SUFFIXES,
        ["d/manifest.json", "d/cells-000000.parquet"],
    ),
    ("report fight.yaml -n 5 --quick", (".html", ".json"), ["fight.yaml"]),
    ("replay fight.yaml", (".html", ".txt", ".json", ".jsonl"), ["fight.yaml"]),
    ("export fight.yaml", (".csv", ".xlsx"), ["fight.yaml"]),
]


@pytest.fixture
def project(command, monkeypatch):
    """Create a scenario with three levels of nested packs in the working directory, which is also HOME."""
    import_module("matplotlib.font_manager")  # import first, or it rebuilds its font cache in the new HOME
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(Path.cwd()))
    sim.export({"weapons": {"club": {"damage": "d4"}}}, PACK_PATHS[1])
    Path("fight.yaml").write_text(SCENARIO_YAML)
    Path("packs/mine.yaml").write_text("use: [monsters.csv, rules.json]\n")
    Path("packs/monsters.csv").write_text(MONSTERS_CSV)
    Path("packs/rules.json").write_text('{"use": ["deep/weapons.xlsx"], "rules": {"max_phases": 9}}')
    return Path.cwd()


def snapshot_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def make_path_alias(rng, name, suffixes, index):
    """Return a random alternative path to the file `name` that ends in one of `suffixes`."""
    path = Path(name)
    link = Path(f"link{index}{rng.choice(suffixes)}")
    variant = rng.randrange(0 if path.suffix in suffixes else 6, 8)
    if variant == 5:
        link.with_suffix("").symlink_to(path.parent.absolute(), target_is_directory=True)
        return link.with_suffix("") / path.name
    if variant > 5:
        (os.symlink if variant == 6 else os.link)(path.absolute(), link)
        return link
    return [name, path.absolute(), f"~/{name}", f"packs/../{name}", f"not-there/../{name}"][variant]


def test_commands_refuse_to_overwrite_their_inputs(command, project):
    for line in ("run fight.yaml -n 5 -o old.json", "run fight.yaml -n 5 -o old.parquet", COMMANDS[9][0]):
        assert command(line).exit_code == 0
    rng = random.Random(11)
    for index, (line, suffixes, input_paths) in enumerate(COMMANDS * 6):
        target = make_path_alias(rng, rng.choice([*input_paths, *input_paths, *PACK_PATHS]), suffixes, index)
        before = snapshot_files()
        cli_result = command(line + " -o {}", target)
        assert (cli_result.exit_code, cli_result.stdout) == (2, ""), (line, target)
        assert "was read as input" in cli_result.stderr, (line, target)
        assert snapshot_files() == before


def test_save_refuses_to_overwrite_inputs(project):
    scenario = sim.load("fight.yaml")
    sim.run(scenario, 5).save("old.json")
    results = [
        (sim.run(scenario, 5), OUTPUT_SUFFIXES[:5], PACK_PATHS),
        (sim.compare("old.json", scenario), OUTPUT_SUFFIXES[:5], ["old.json"]),
        (sim.sweep(scenario, {"foes.rat.hp": [1, 9]}, 5, out="d"), OUTPUT_SUFFIXES[:5], ["d/manifest.json"]),
        (sim.replay(scenario), (".html", ".txt", ".json"), PACK_PATHS),
        (sim.report(scenario, 5, days=2, quick=True), (".json",), PACK_PATHS),
    ]
    rng = random.Random(12)
    for index, (result, suffixes, input_paths) in enumerate(results * 5):
        target = make_path_alias(rng, rng.choice(input_paths), suffixes, index)
        before = snapshot_files()
        assert "was read as input" in get_error_message(result.save, target)
        assert snapshot_files() == before
    assert "was read as input" in get_error_message(sim.export, "fight.yaml", PACK_PATHS[0])


def test_run_can_overwrite_saved_run_used_in_compare(project):
    sim.run("fight.yaml", 5).save("old.json")
    sim.compare("old.json", "fight.yaml")
    sim.run("fight.yaml", 7).save("old.json")
    assert sim.load_result("old.json").provenance.count == 7


def test_export_backs_up_each_file_it_replaces(command, project):
    assert command("export fight.yaml -o b.xlsx").stderr == "Saved b.xlsx\n"
    assert command("export fight.yaml -o b.xlsx").stderr == "Saved b.xlsx\n"  # same content, so no backup
    for backup_name in ("b.old.xlsx", "b.old-2.xlsx"):
        workbook = load_workbook("b.xlsx")
        workbook["monsters"]["B2"] = backup_name
        workbook.save("b.xlsx")
        assert f"kept as {backup_name}" in command("export fight.yaml -o b.xlsx").stderr
    for backup_name in ("b.old.xlsx", "b.old-2.xlsx"):
        assert load_workbook(backup_name)["monsters"]["B2"].value == backup_name
    assert load_workbook("b.xlsx")["monsters"]["B2"].value == 5


def test_python_export_backs_up_previously_loaded_spreadsheet(project, capsys):
    sim.load("fight.yaml")
    sim.export("starter", PACK_PATHS[0])
    assert Path("packs/monsters.old.csv").read_text() == MONSTERS_CSV
    assert "monsters.old.csv" in capsys.readouterr().err


@pytest.mark.parametrize("directory", ["~/deep", "run-12:30", "s3:", "~nobody-here"])
def test_unusual_output_directories_resolve_correctly(project, directory):
    expected_directory = project / directory.removeprefix("~/")
    result = sim.run("fight.yaml", 5)
    saved = [result.save(f"{directory}/r{suffix}") for suffix in OUTPUT_SUFFIXES[:5]]
    saved += [
        sim.replay("fight.yaml").save(f"{directory}/r.txt"),
        sim.export("fight.yaml", f"{directory}/p.csv"),
    ]
    assert {path.absolute() for path in saved} == set(expected_directory.iterdir())
    assert sim.new(f"{directory}/game")[0].absolute() == expected_directory / "game/battle.yaml"
    for resumed in (0, 2):
        assert sim.sweep("fight.yaml", {"foes.rat.hp": [1, 9]}, 5, out=f"{directory}/d").resumed == resumed
    assert len(sim.load_result(f"{directory}/d").table) == 2
    assert sim.load_result(f"{directory}/r.parquet").win == result.win
    assert sim.compare(f"{directory}/r.json", "fight.yaml").paired
    assert sim.check(f"{directory}/p.csv").warnings == ()
    assert not Path("~").exists()


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("fight.yaml/r.csv", "is a file, not a directory"),
        ("x" * 300 + ".csv", "another name"),
        ("d.csv", "a directory"),
    ],
)
def test_unwritable_path_reports_the_specific_cause(command, project, target, cause):
    Path("d.csv").mkdir()
    before = snapshot_files()
    cli_result = command("run fight.yaml -n 5 -o {}", target)
    assert cause in cli_result.stderr
    assert "space" not in cli_result.stderr
    assert snapshot_files() == before


def test_csv_that_excel_would_misread_is_unchanged_and_suggests_xlsx(command, project):
    assert command("run fight.yaml -n 5 -o r.csv").stderr == "Saved r.csv\n"
    original_bytes = Path("r.csv").read_bytes()
    assert "r.xlsx" in command("run fight.yaml -n 5 -o r.csv --lang ru").stderr
    assert Path("r.csv").read_bytes() == original_bytes
    stderr = command("run fight.yaml -n 5 -o r.csv --table bands").stderr
    assert "open 1-6 in this CSV file as a date. For Excel, save it as r.xlsx" in stderr
    assert ",1-6," in Path("r.csv").read_text()
