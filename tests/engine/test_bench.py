"""`bench` with small battle counts, and the engine against its pure-Python baseline.

No timing is asserted.
"""

import json

import numpy as np
import pytest

import sim
from sim.compiler import compile_scenario
from sim.runner.chunk import run_chunk
from sim.studies.bench import python_baseline as baseline
from sim.studies.bench import study
from tests.studies.helpers import get_exact_mean, load_case

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def small_battle_counts(monkeypatch):
    monkeypatch.setattr(study, "BATTLE_COUNTS", dict.fromkeys(study.BATTLE_COUNTS, 20))
    monkeypatch.setattr(study, "SWEEP_AXES", {"foes.goblin.hp": (3, 4), "foes.goblin.count": (3, 4, 5)})
    monkeypatch.setattr(study, "CELL_BATTLES", 10)
    monkeypatch.setattr(study, "BASELINE_BATTLES", 50)


def test_bench_turn_count_matches_run():
    result = sim.bench()
    [row] = result.table.to_dict("records")
    assert row["turns"] == sim.run(study.load_bench_scenario("goblin-ambush"), 20).turns
    assert result.to_json()["turns_per_second"] == row["turns"] / row["seconds"]
    assert result.signature in str(result)


def test_signature_is_deterministic_and_depends_on_seed(monkeypatch):
    signature = sim.bench().signature
    assert sim.bench().signature == signature
    monkeypatch.setattr(study, "SEED", 2)
    assert sim.bench().signature != signature


def test_bench_suite_reports_every_case():
    report = json.loads(json.dumps(sim.bench(suite=True).to_json()))
    cases = {(row["case"], row["cores"]): row for row in report["cases"]}
    assert cases["goblin-ambush", 2]["signature"] == report["signature"]
    assert len({row["signature"] for row in cases.values()}) == len(cases) - 1 == 7
    assert cases["sweep", 1]["battles"] == 60
    assert cases["first-week", 1]["battles"] > 20
    assert report["cell_seconds"] > 0


def test_baseline_scenario_matches_exact_corridor_case():
    baseline_rows, case_rows = (
        run_chunk(compile_scenario(scenario), 1, 0, 50).rows
        for scenario in (sim.load(baseline.CORRIDOR_SCENARIO), load_case("corridor"))
    )
    assert np.array_equal(baseline_rows, case_rows)


def test_engine_and_python_baseline_match_exact_values():
    battle_count = 20_000
    python_columns = dict(
        zip(baseline.BattleRow._fields, np.array(baseline.simulate_battles(1, battle_count)).T, strict=True)
    )
    rows = sim.run(baseline.CORRIDOR_SCENARIO, battle_count).battles
    engine_columns = {
        "win": rows["outcome"] == "win",
        "phases": rows["phases"],
        "turns": rows["turns"],
        "hp": rows["hero.hp"],
    }
    for name, values in python_columns.items():
        assert engine_columns[name].mean() == pytest.approx(
            values.mean(), abs=4 * values.std() * (2 / battle_count) ** 0.5
        )
    for name, metric in {"win": "win", "phases": "phases", "hp": "heroes.hero.hp"}.items():
        values = python_columns[name]
        assert values.mean() == pytest.approx(
            get_exact_mean("corridor", metric), abs=4 * values.std() / battle_count**0.5
        )
