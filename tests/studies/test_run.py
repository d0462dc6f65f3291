import json
import sys

import pytest

from sim import campaign, run, sweep
from sim.errors import InputError
from sim.runner import progress
from tests.studies.helpers import (
    ROOT,
    get_cautions,
    get_exact_mean,
    is_within_tolerance,
    load_case,
    patch_training_budget,
    spawn_python,
)

pytestmark = pytest.mark.slow


def test_metrics_match_battle_rows():
    result = run(load_case("duel"), 3000)
    rows = result.battles
    assert list(rows["battle"]) == list(range(3000))
    assert result.win.value == (rows["outcome"] == "win").mean()
    assert result.loss.value == (rows["outcome"] == "loss").mean()
    assert result.phases.value == pytest.approx(rows["phases"].mean())
    assert result.heroes["hero"].hp.value == pytest.approx(rows["hero.hp"].mean())
    assert result.any_down.value == rows["hero.down"].mean()
    assert result.turns == rows["turns"].sum()
    lengths = result.histograms.query("figure == 'phases'")
    assert (
        dict(zip(lengths["value"], lengths["battles"], strict=True))
        == rows["phases"].value_counts().to_dict()
    )


def test_json_includes_provenance():
    scenario = load_case("duel")
    data = json.loads(json.dumps(run(scenario, 100, seed=7).to_json(), allow_nan=False))
    assert data["battles"] == 100
    assert set(data["any_down"]) == {"value", "low", "high"}
    assert set(data["heroes"]["hero"]) == {"hp", "mp", "sp", "reserve", "down"}
    provenance = data["provenance"]
    assert (provenance["seed"], provenance["scenario_digest"], provenance["rules"]["reserve_cap"]) == (
        7,
        scenario.digest,
        12,
    )
    assert provenance["engine_digest"]


def test_keep_battles_false_gives_same_metrics_and_no_rows():
    result = run(load_case("duel"), 500, keep_battles=False)
    assert result.to_json() == run(load_case("duel"), 500).to_json()
    with pytest.raises(InputError, match="keep_battles=True"):
        _ = result.battles


def test_zero_losses_have_positive_upper_bound():
    loss = run(load_case("no-move-after-attack"), 1000).loss
    assert (loss.value, loss.low, round(loss.high, 4)) == (0, 0, 0.0038)


def test_both_outcomes_of_an_even_duel_occur_in_a_run_a_sweep_and_a_campaign():
    duel = load_case("duel")
    assert set(run(duel, 100).battles["outcome"]) == {"win", "loss"}
    assert sweep(duel, {"foes.brute.hp": [13, 14]}, 100).table["win"].between(0.2, 0.8).all()
    assert 0.2 < campaign(duel, 100, days=1).win.value < 0.8


def test_different_seeds_share_no_battles():
    high_variance = load_case(
        "duel", {"party.hero.hp": 10**6, "foes.brute.hp": 10**6, "weapons.sword.damage": "100d1000"}
    )
    high_variance = high_variance.set({"foes.brute.attack.damage": "50d1000"})
    first_values, second_values = (
        set(run(high_variance, 100, seed=seed).battles["hero.hp"]) for seed in (1, 2)
    )
    assert len(first_values) > 95
    assert len(first_values & second_values) < 5


def test_ledger_balances():
    result = run(load_case("reserve-value"), 2000)
    ledger = result.ledger.iloc[0]
    assert ledger["left"] == result.heroes["hero"].reserve.value
    assert ledger["spent"] > 0
    assert ledger["start"] + ledger["banked"] - ledger["spent"] == pytest.approx(ledger["left"])


def test_counters_include_every_battle():
    result = run(load_case("duel"), 1000)
    damage_taken = result.creatures.set_index("creature")["taken"]
    assert damage_taken["hero"] == (10 - result.battles["hero.hp"]).sum()
    assert result.lines["fired"].sum() == result.abilities.query("side == 'party'")["uses"].sum() > 0


def test_stalemate_gives_timeout_caution():
    assert ("timeouts", "") in get_cautions(run(load_case("duel", {"map": "H#M"}), 20))


def test_rare_damage_flags_mean_as_unreliable():
    result = run(load_case("duel", {"foes.brute.attack.chance": "1%"}), 100)
    assert 0 < (result.battles["hero.hp"] < 10).sum() < 10
    assert ("few_events", "hero.hp") in get_cautions(result)
    assert result.to_json()["heroes"]["hero"]["hp"]["shaky"]


def test_campaign_is_reported_per_encounter():
    result = run("first-week", 50)
    name = result.table["encounter"].iloc[-1]
    assert len(result.table) > 1
    assert result.encounters[name].battles.equals(run("first-week", 50, encounter=name).battles)
    assert len(result.battles) == result.to_json()["battles"] == 50 * len(result.table)


def test_policy_option_applies_to_whole_party():
    result = run(load_case("reserve-value"), 20_000, policy="brawler")
    assert is_within_tolerance(result.win, 0.3356)
    assert result.provenance.policies == {"hero": "brawler"}


@patch_training_budget()
def test_skill_spans_novice_to_expert():
    skill = run(load_case("reserve-value"), 60, skill=True).skill.set_index("policy")
    assert list(skill.index) == ["naive", "balanced", "trained", "expert"]
    for policy, row in skill.iterrows():
        assert row["win"] == run(load_case("reserve-value"), 60, policy=policy).win.value


def test_python_policy_controls_hero():
    def choose_attack(battle):
        return next((action for action in battle.legal_actions() if action.origin == "attack"), None)

    result = run(load_case("duel", {"party.hero.policy": ["end"]}), 40, policies={"hero": choose_attack})
    assert result.battles.equals(run(load_case("duel"), 40).battles)
    assert result.provenance.policies == {"hero": "python:choose_attack"}


def test_python_policy_affects_only_its_heros_counters():
    uses = run("goblin-ambush", 3, policies={"zario": lambda battle: None}).abilities.query("uses > 0")
    assert "zario" not in set(uses["creature"])
    assert {"sarmik", "goblin"} <= set(uses["creature"])


def test_target_error_stops_at_first_sufficient_check():
    result = run(load_case("duel"), target_error=0.02)
    assert result.provenance.count == len(result.battles) == 2500
    assert result.win.error <= 0.02 < run(load_case("duel"), 2250).win.error
    assert is_within_tolerance(result.win, get_exact_mean("duel", "win"))
    assert run(load_case("no-move-after-attack"), target_error=0.02).provenance.count == 1000


def test_missed_target_error_is_cautioned():
    result = run(load_case("duel"), 1100, target_error=0.001)
    assert result.provenance.count == 1100
    assert ("target_error_missed", "") in get_cautions(result)


def test_progress_is_silent_for_short_run_and_uses_stderr(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DISPLAY_DELAY_SECONDS", 1e6)
    run(load_case("duel"), 100, progress=True)
    assert "battles" not in capsys.readouterr().err
    monkeypatch.setattr(progress, "DISPLAY_DELAY_SECONDS", 0)
    monkeypatch.setitem(sys.modules, "ipykernel", sys.modules.get("ipykernel"))
    for progress_option, is_visible in ((True, True), (None, True), (False, False)):
        run(load_case("duel"), 100, progress=progress_option)
        captured = capsys.readouterr()
        assert (captured.out, "battles" in captured.err) == ("", is_visible)


def test_run_does_not_import_slow_libraries():
    code = (
        f"import sys; from sim import run; run({str(ROOT / 'tests/cases/duel.yaml')!r}, 1000);"
        "print(sorted({'scipy.stats', 'matplotlib', 'openpyxl', 'distributed'} & set(sys.modules)))"
    )
    with spawn_python("-c", code) as process:
        assert process.communicate()[0] == "[]\n"
