import json
from dataclasses import replace

import pytest

from benchmarks.pairing import compare_one_tougher_goblin
from sim import Estimate, campaign, compare, run
from sim.errors import InputError
from tests.studies.helpers import get_cautions, get_exact_mean, is_within_tolerance, load_case

pytestmark = pytest.mark.slow

TIE_OVERRIDE = {"rules.monster_ties": "before"}


def test_identical_scenarios_differ_by_exactly_zero():
    result = compare("goblin-ambush", "goblin-ambush", 200)
    assert set(vars(result.difference).values()) == {Estimate(0, 0, 0)}
    assert result.verdict.kind == "same"


def test_ineffective_change_has_nonzero_bound():
    result = compare("goblin-ambush", vs={"rules.max_phases": 9999, "rules.uses_per_win": 2}, battles=700)
    assert {estimate.value for estimate in vars(result.difference).values()} == {0}
    assert result.verdict.kind == "no_difference"
    assert 0.003 < result.verdict.bound < 0.005


def test_difference_is_second_minus_first():
    result = compare(load_case("duel"), vs=TIE_OVERRIDE, battles=20_000)
    for metric in ("win", "loss", "phases"):
        assert is_within_tolerance(
            getattr(result.difference, metric),
            get_exact_mean("duel", metric, TIE_OVERRIDE) - get_exact_mean("duel", metric),
        )
    assert result.verdict.kind == "lower"
    assert compare(load_case("duel", TIE_OVERRIDE), load_case("duel"), 2000).verdict.kind == "higher"
    assert result.to_json()["difference"]["win"]["high"] < 0


def test_pairing_reduces_variance_at_least_fivefold_for_small_change():
    result = compare_one_tougher_goblin(10_000)
    independent = result.first.win.error**2 + result.second.win.error**2
    assert result.pairing_ratio == pytest.approx(result.difference.win.error**2 / independent, rel=0.05)
    assert 0 < result.pairing_ratio <= 0.2


@pytest.mark.parametrize("name", ["yesterday.parquet", "yesterday.json"])
def test_saved_run_is_paired_per_battle(tmp_path, name):
    saved = run(load_case("duel"), 1500, seed=9).save(tmp_path / name)
    live = compare(load_case("duel"), load_case("duel", TIE_OVERRIDE), 1500, seed=9)
    expected = live.to_json() | {"edits": None}  # a saved run does not hold its scenario
    assert compare(saved, load_case("duel", TIE_OVERRIDE)).to_json() == expected
    assert compare(load_case("duel"), saved).verdict.kind == "same"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_printed_json_is_compared_unpaired_with_caution(tmp_path, encoding):
    path = tmp_path / "printed.json"
    path.write_text(json.dumps(run(load_case("duel"), 5000).to_json()), encoding=encoding)
    result = compare(path, load_case("duel", TIE_OVERRIDE))
    assert (result.paired, get_cautions(result)) == (False, {("unpaired", "")})
    assert is_within_tolerance(
        result.difference.win, get_exact_mean("duel", "win", TIE_OVERRIDE) - get_exact_mean("duel", "win")
    )
    assert result.difference.win.error > 0.019


def test_result_from_other_engine_is_cautioned():
    old = run(load_case("duel"), 100)
    old = replace(old, provenance=replace(old.provenance, engine_digest="older"))
    assert ("other_engine", "") in get_cautions(compare(old, load_case("duel")))


def test_campaign_win_means_no_defeat():
    result = compare(load_case("long-days"), vs={"rules.new_use": "tomorrow"}, battles=5000)
    assert is_within_tolerance(result.difference.win, 0.290837 - 0.549194)
    assert result.provenance.unit == "campaigns"


def test_incompatible_inputs_raise():
    with pytest.raises(InputError, match="campaign and the other a single battle"):
        compare(load_case("duel"), load_case("night"))
    with pytest.raises(InputError, match="Only a run"):
        compare(campaign(load_case("night"), 5), load_case("night"))
    with pytest.raises(InputError, match="cannot be changed"):
        compare(run(load_case("duel"), 5), vs=TIE_OVERRIDE)


@pytest.mark.parametrize("option", [{"policy": "naive"}, {"encounter": "battle"}])
def test_scenario_option_with_two_saved_runs_raises(option):
    saved = run(load_case("duel"), 10)
    with pytest.raises(InputError, match="saved result cannot be changed"):
        compare(saved, saved, **option)
