import json

import numpy as np
import pandas as pd
import pytest

from sim import Estimate, load_result, run, sweep
from sim.errors import InputError
from sim.experiments import session
from sim.studies.sweep import checkpoint
from tests.studies.helpers import (
    CASES_DIRECTORY,
    get_cautions,
    is_within_tolerance,
    load_case,
    spawn_python,
    wait_until,
)

pytestmark = pytest.mark.slow

HP_AXIS = {"foes.brute.hp": [12, 14, 16]}


def test_each_cell_matches_direct_run():
    vary = {
        "foes.brute.hp": np.arange(13, 15),
        "weapons.sword.damage": [3, "d4+1"],
        "rules.monster_ties": "before",
    }
    cells = json.loads(json.dumps(sweep(load_case("duel"), vary, 300).to_json()))["cells"]
    assert [tuple(cell["params"].values())[:2] for cell in cells] == [
        (13, 3),
        (13, "d4+1"),
        (14, 3),
        (14, "d4+1"),
    ]
    for cell in cells:
        assert (cell["battles"], Estimate(**cell["win"])) == (
            300,
            run(load_case("duel", cell["params"]), 300).win,
        )


def test_policies_and_campaigns_can_be_swept():
    policies = sweep(load_case("reserve-value"), {"party.*.policy": ["saver", "brawler"]}, 10_000).table
    assert is_within_tolerance(Estimate.at(policies.iloc[1], "win"), 0.3356)
    campaigns = sweep(load_case("long-days"), {"rules.reserve_lasts": ["battle"]}, 5000).table
    assert is_within_tolerance(Estimate.at(campaigns.iloc[0], "win"), 0.357966)


def test_target_error_sets_battle_count_per_cell():
    table = sweep(load_case("duel"), {"foes.brute.hp": [2, 14]}, target_error=0.02).table
    assert list(table["battles"]) == [1000, 2500]
    capped = sweep(load_case("duel"), {"foes.brute.hp": [2, 14]}, 1500, target_error=0.02)
    assert get_cautions(capped) == {("target_error_missed", "1")}


def test_invalid_value_raises_before_any_output(tmp_path):
    with pytest.raises(InputError, match=r"With foes\.brute\.hp=0"):
        sweep(load_case("duel"), {"foes.brute.hp": [5, 6, 0]}, out=tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_killed_sweep_resumes_to_same_table(tmp_path):
    output_directory, vary = tmp_path / "перебор", {"foes.brute.hp": list(range(5, 45))}
    code = (
        "import sys, threading; from sim import sweep; from sim.studies.sweep import checkpoint as f\n"
        "add = f.SweepCheckpoint.add\n"
        "f.SweepCheckpoint.add = lambda cells, row: add(cells, row) "
        "if row.cell < 20 else threading.Event().wait()\n"
        f"sweep(sys.argv[1], {vary}, 2000, out=sys.argv[2])"
    )
    with spawn_python("-c", code, CASES_DIRECTORY / "duel.yaml", output_directory) as process:
        wait_until(lambda: any(output_directory.glob("cells-*")))
        process.kill()
    (output_directory / ".draft-cut-short.parquet").write_bytes(b"PAR1")
    partial_result = load_result(output_directory)
    assert get_cautions(partial_result) == {("unfinished", str(40 - len(partial_result.table)))}

    resumed = sweep(load_case("duel"), vary, 2000, out=output_directory)
    assert 0 < resumed.resumed == len(partial_result.table) <= 20
    pd.testing.assert_frame_equal(resumed.table, sweep(load_case("duel"), vary, 2000).table, check_exact=True)
    assert load_result(output_directory).table.equals(resumed.table)


def test_interrupt_preserves_finished_cells(tmp_path, monkeypatch):
    add = checkpoint.SweepCheckpoint.add

    def raise_on_last_cell(checkpoint, row):
        if row.cell == 2:
            raise KeyboardInterrupt
        add(checkpoint, row)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(checkpoint.SweepCheckpoint, "add", raise_on_last_cell)
        sweep(load_case("duel"), HP_AXIS, 100, out=tmp_path)
    assert sweep(load_case("duel"), HP_AXIS, 100, out=tmp_path).resumed == 2


@pytest.mark.parametrize(
    ("changed_arguments", "mismatch"),
    [
        ({"seed": 2}, "seed"),
        ({"battles": 101}, "number of battles"),
        ({"target_error": 0.1}, "target error"),
        ({"vary": {"foes.brute.hp": [12, 14]}}, "set of values"),
        ({"policy": "naive"}, "scenario"),
    ],
)
def test_checkpoint_with_different_parameters_raises(tmp_path, changed_arguments, mismatch):
    first = sweep(load_case("duel"), HP_AXIS, 100, out=tmp_path)
    with pytest.raises(InputError, match=f"another {mismatch}"):
        sweep(load_case("duel"), **{"vary": HP_AXIS, "battles": 100, "out": tmp_path} | changed_arguments)
    assert load_result(tmp_path).table.equals(first.table)


def test_checkpoint_from_other_engine_cannot_resume_but_loads(tmp_path, monkeypatch):
    sweep(load_case("duel"), HP_AXIS, 100, out=tmp_path)
    monkeypatch.setattr(session, "ENGINE_DIGEST", "newer")
    with pytest.raises(InputError, match="another engine"):
        sweep(load_case("duel"), HP_AXIS, 100, out=tmp_path)
    assert len(load_result(tmp_path).table) == 3


def test_directory_with_unrelated_files_is_rejected_and_unchanged(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for out in (tmp_path, tmp_path / "notes.txt"):
        with pytest.raises(InputError, match="new or empty directory"):
            sweep(load_case("duel"), HP_AXIS, 100, out=out)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_corrupt_checkpoint_file_is_named_and_its_cells_can_be_rerun(tmp_path):
    first = sweep(load_case("duel"), HP_AXIS, 100, out=tmp_path)
    damaged = tmp_path / "cells-000000.parquet"
    damaged.write_bytes(damaged.read_bytes()[:100])
    with pytest.raises(InputError, match=r"cells-000000\.parquet.*Delete it"):
        sweep(load_case("duel"), HP_AXIS, 100, out=tmp_path)
    damaged.unlink()
    assert sweep(load_case("duel"), HP_AXIS, 100, out=tmp_path).table.equals(first.table)
