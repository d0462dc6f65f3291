"""Each study command produces the same result as the function of the same name."""

import json
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest

import sim
from sim.runner import progress
from sim.studies.bench import study
from tests.rendering.sample_results import CASES_DIRECTORY, DUEL_PATH
from tests.studies.helpers import patch_training_budget

pytestmark = pytest.mark.slow

RESERVE, GROWTH = CASES_DIRECTORY / "reserve-value.yaml", CASES_DIRECTORY / "growth.yaml"
HP_PATH = "foes.brute.hp"


@pytest.mark.parametrize(
    ("line", "case", "call"),
    [
        ("run {} -n 50 --seed 7 --jobs 1", DUEL_PATH, lambda scenario: sim.run(scenario, 50, seed=7)),
        ("run {} --target-error 0.02", DUEL_PATH, lambda scenario: sim.run(scenario, target_error=0.02)),
        (
            "run {} -n 9 --skill --policy naive",
            DUEL_PATH,
            lambda scenario: sim.run(scenario, 9, skill=True, policy="naive"),
        ),
        (
            f"run {{}} -n 50 --set {HP_PATH}=9 --set party.*.hp=7",
            DUEL_PATH,
            lambda scenario: sim.run(scenario.set({HP_PATH: 9, "party.*.hp": 7}), 50),
        ),
        (
            f"run {{}} -n 50 --encounter duel --set {HP_PATH}=9",
            GROWTH,
            lambda scenario: sim.run(scenario.encounter("duel").set({HP_PATH: 9}), 50),
        ),
        (
            "reserve {} -n 50 --caps 0,9 --policies saver,brawler --full --lookahead",
            RESERVE,
            lambda scenario: sim.reserve(
                scenario, [0, 9], ["saver", "brawler"], 50, full=True, lookahead=True
            ),
        ),
        ("campaign {} -n 20 --brief", GROWTH, lambda scenario: sim.campaign(scenario, 20, full=False)),
        ("campaign {} -n 20 --days 3", DUEL_PATH, lambda scenario: sim.campaign(scenario, 20, days=3)),
        (
            f"compare {{}} --vs {HP_PATH}=9 -n 50",
            DUEL_PATH,
            lambda scenario: sim.compare(scenario, vs={HP_PATH: 9}, battles=50),
        ),
        (
            f"sweep {{}} --vary {HP_PATH}=9..11 --vary party.hero.hp=5,9 -n 50",
            DUEL_PATH,
            lambda scenario: sim.sweep(scenario, {HP_PATH: [9, 10, 11], "party.hero.hp": [5, 9]}, 50),
        ),
        (
            f"tune {{}} --vary {HP_PATH}=5..9 --target 2 --metric phases -n 50",
            DUEL_PATH,
            lambda scenario: sim.tune(scenario, {HP_PATH: range(5, 10)}, 2, "phases", 50),
        ),
        (
            "sensitivity {} -n 20 --no-stats",
            DUEL_PATH,
            lambda scenario: sim.sensitivity(scenario, 20, stats=False),
        ),
        (
            "rank {} -n 20 --most 2 --no-worth",
            DUEL_PATH,
            lambda scenario: sim.rank(scenario, 20, most=2, worth=False),
        ),
        (
            "builds {} -n 4 --hero hero --vary hp=8,9 --vary archetype --training 0",
            DUEL_PATH,
            lambda scenario: sim.builds(
                scenario, "hero", 4, vary={"hp": [8, 9], "archetype": None}, training=0
            ),
        ),
        (
            "compose {} -n 20 --target 0.5 --monsters brute --training 0",
            DUEL_PATH,
            lambda scenario: sim.compose(scenario, 0.5, 20, monsters=["brute"], training=0),
        ),
        (
            "report {} -n 20 --days 2 --quick",
            RESERVE,
            lambda scenario: sim.report(scenario, 20, days=2, quick=True),
        ),
        (
            "report {} -n 9 --days 1 --training 0.02",
            RESERVE,
            lambda scenario: sim.report(scenario, 9, days=1, training=0.02),
        ),
        (
            "reserve {} -n 9 --brief --quick",
            RESERVE,
            lambda scenario: sim.reserve(scenario, battles=9, full=False, quick=True),
        ),
        (
            "reserve {} -n 9 --caps 0,12 --training 0.02 --trainings 1",
            RESERVE,
            lambda scenario: sim.reserve(scenario, [0, 12], battles=9, training=0.02, trainings=1),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "{}" in value else "",
)
def test_json_output_matches_function_result(command, line, case, call):
    with patch_training_budget():
        assert command(f"{line} --json", case).json == json.loads(json.dumps(call(sim.load(case)).to_json()))


def test_result_goes_to_stdout_and_progress_to_stderr(command, monkeypatch):
    monkeypatch.setattr(progress, "DISPLAY_DELAY_SECONDS", 0)
    result = command("run {} -n 50 --progress", DUEL_PATH)
    assert result.stdout == f"{sim.run(DUEL_PATH, 50)}\n"
    assert "battles/s" in result.stderr


def test_language_is_read_from_any_position_or_the_environment(command, monkeypatch):
    outputs = [
        command(line, DUEL_PATH).stdout for line in ("--lang ru run {} -n 50", "run {} -n 50 --lang ru")
    ]
    monkeypatch.setenv("MONSTROBOY_LANG", "ru")
    assert outputs == [command("run {} -n 50", DUEL_PATH).stdout] * 2
    assert outputs[0].startswith("Отряд побеждает")
    assert command("run {} -n 50 --lang en", DUEL_PATH).stdout.startswith("In 50 battles")


def test_run_by_prints_requested_tables(command):
    def get_table_titles(flags):
        lines = command(f"run {{}} -n 20 {flags}", CASES_DIRECTORY / "d20-table.yaml").stdout.splitlines()
        return [line.split(",")[0] for line in lines if line.startswith("By ")]

    assert get_table_titles("") == []
    assert get_table_titles("--by band,creature") == ["By creature", "By d20 band"]
    assert get_table_titles("--by all") == ["By creature", "By ability", "By policy line", "By d20 band"]


@pytest.mark.parametrize(
    ("name", "read"),
    [("бой.csv", pd.read_csv), ("бой.xlsx", pd.read_excel), ("бой.parquet", pd.read_parquet)],
)
def test_run_saves_battle_rows(command, name, read):
    result = command(f"run {{}} -n 30 -o {name}", DUEL_PATH)
    assert list(read(name)["outcome"]) == list(sim.run(DUEL_PATH, 30).battles["outcome"])
    assert result.stderr == f"Saved {name}\n"


def test_sweep_target_is_marked_in_html_output(command):
    for name, target in (("plain", ""), ("marked", "--target 0.85")):
        command(f"sweep {{}} -n 30 --vary {HP_PATH}=9..11 {target} -o {name}.html", DUEL_PATH)
    assert Path("plain.html").read_text("utf-8") != Path("marked.html").read_text("utf-8")


def test_named_table_html_and_plot_can_be_saved(command):
    command("run {} -n 30 -o t.csv --table creatures", DUEL_PATH)
    command("run {} -n 30 -o p.html", DUEL_PATH)
    command(f"sweep {{}} -n 30 --vary {HP_PATH}=9..11 --target 0.85 -o p.svg --plot line", DUEL_PATH)
    assert list(pd.read_csv("t.csv")["creature"]) == ["hero", "brute"]
    assert "data:image/png" in Path("p.html").read_text("utf-8")
    assert "target 85%" in Path("p.svg").read_text("utf-8")


def test_a_result_is_printed_even_when_its_file_cannot_be_written(command):
    Path("taken.csv").mkdir()
    result = command("run {} -n 30 -o taken.csv", DUEL_PATH)
    assert (result.exit_code, result.stdout[:13]) == (2, "In 30 battles")
    assert "taken.csv: cannot write it" in result.stderr


def test_compare_takes_its_seed_and_count_from_a_saved_run(command):
    command("run {} -n 300 --seed 5 -o old.parquet", DUEL_PATH)
    compared = command(f"compare old.parquet {{}} --set {HP_PATH}=9 --json", DUEL_PATH).json
    direct = command(f"compare {{}} --vs {HP_PATH}=9 -n 300 --seed 5 --json", DUEL_PATH).json
    assert compared["paired"]
    assert compared["difference"] == direct["difference"]
    assert "cannot be changed" in command(f"compare old.parquet old.parquet --set {HP_PATH}=9").stderr


def test_sweep_resumes_from_output_directory(command):
    first, second = (
        command(f"sweep {{}} --vary {HP_PATH}=9..11 -n 30 --out ячейки --json", DUEL_PATH).json for _ in "12"
    )
    assert (first["resumed"], second["resumed"]) == (0, 3)
    assert first["cells"] == second["cells"]


def test_study_runs_inside_cluster_context(command, monkeypatch):
    observations = []

    @contextmanager
    def mock_cluster(address):
        observations.append((address, Path("r.csv").exists()))
        yield
        observations.append((address, Path("r.csv").exists()))

    monkeypatch.setattr("sim.cli_common.options.cluster", mock_cluster)
    command("run {} -n 5 --cluster there -o r.csv", DUEL_PATH)
    assert observations == [("there", False), ("there", True)]


def test_the_report_is_named_after_its_scenario(command):
    result = command("report {} -n 20 --days 2 --quick", RESERVE)
    assert "the party wins" in result.stdout
    assert result.stderr == "Saved reserve-value-report.html\n"
    assert "the party wins" in Path("reserve-value-report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "case", "options"),
    [
        ("--battle 731 --seed 3", DUEL_PATH, {"battle": 731, "seed": 3}),
        ("--battle worst-loss -n 40", DUEL_PATH, {"battle": "worst-loss", "battles": 40}),
        ("--battle 2 --campaign 4", GROWTH, {"battle": 2, "campaign": 4}),
        ("--dice 6,1,4", DUEL_PATH, {"dice": [6, 1, 4]}),
    ],
)
def test_replay_prints_text_log_or_json_lines(command, flags, case, options):
    replay = sim.replay(case, **options)
    assert command(f"replay {{}} {flags}", case).stdout == f"{replay}\n"
    lines = command(f"replay {{}} {flags} --json", case).stdout.splitlines()
    assert list(map(json.loads, lines)) == json.loads(json.dumps(replay.events))


@pytest.mark.parametrize(
    ("flags", "page"),
    [("--html", "duel-replay.html"), ("--html b.html", "b.html"), ("--html -o b.html", "b.html")],
)
def test_replay_html_writes_viewer_and_prints_nothing(command, flags, page):
    result = command(f"replay {{}} {flags}", DUEL_PATH)
    assert (result.exit_code, result.stdout) == (0, "")
    assert Path(page).read_text("utf-8").startswith("<!DOCTYPE html>")


def test_bench_prints_its_speed_and_signature(command, monkeypatch):
    monkeypatch.setitem(study.BATTLE_COUNTS, study.PRIMARY_CASE, 20)
    output = command("bench --json").json
    assert output["turns_per_second"] > 0
    assert output["signature"] in command("bench").stdout
