import pytest

from sim import Estimate, compare, reserve, run
from sim.compiler import compile_scenario
from sim.runner.chunk import run_chunk
from tests.studies.helpers import get_cautions, is_within_tolerance, load_case

pytestmark = pytest.mark.slow

SCRIPTS = ["saver", "brawler"]


def test_reserve_gains_4_9_points_over_punching_without_it():
    result = reserve(load_case("reserve-value"), [0, 12], SCRIPTS, 200_000)
    no_reserve, with_reserve = result.to_json()["caps"]
    assert [(row["cap"], row["policy"]) for row in (no_reserve, with_reserve)] == [
        (0, "brawler"),
        (12, "saver"),
    ]
    assert no_reserve["win"]["value"] == pytest.approx(0.3356, abs=0.005)
    assert with_reserve["win"]["value"] == pytest.approx(0.3844, abs=0.005)
    assert no_reserve["gain"] == {"value": 0, "low": 0, "high": 0}
    assert with_reserve["gain"]["value"] == result.gain.value == pytest.approx(0.0488, abs=0.005)
    assert (result.policies, result.cautions, result.heroes) == (("saver", "brawler"), (), None)


def test_policy_selection_and_reporting_use_different_battles():
    result = reserve(load_case("reserve-value"), "0,12", "saver,brawler", 4000)
    reported = run(load_case("reserve-value"), 4000)
    assert result.caps["win"].iloc[1] == reported.win.value
    assert result.trials.query("cap == 12 and policy == 'saver'")["win"].item() != reported.win.value
    assert result.ledger.equals(reported.ledger)


def test_full_study_attributes_gain_to_hero_and_technique():
    unused_technique = {"aspect": "time", "cost": 6, "damage": 1}
    scenario = load_case(
        "reserve-value", {"techniques.idle": unused_technique, "party.hero.techniques": ["nova", "idle"]}
    )
    result = reserve(scenario, [0, 12], SCRIPTS, 10_000, full=True)
    gains = result.techniques.set_index("technique")["worth"]
    assert gains["nova"] == result.heroes["worth"].item() == result.gain.value > 0
    assert gains["idle"] == 0
    assert get_cautions(result) == {("technique_never_used", "idle"), ("never_used", "hero.idle")}


def test_starting_ap_is_valued_in_win_rate_and_hp():
    scenario = load_case("reserve-value", {"party.hero.reserve": 2})
    ap_value = reserve(scenario, [0, 12], ["saver"], 5000, full=True).starting_ap
    ap, hp = (
        compare(scenario, vs={f"party.hero.{stat}": value}, battles=5000)
        for stat, value in (("reserve", 3), ("hp", 14))
    )
    assert (ap_value.gain, ap_value.hp_saved, ap_value.hp_gain) == (
        ap.difference.win,
        ap.difference.hp,
        hp.difference.win,
    )
    assert (
        ap_value.in_hp.low
        < ap_value.in_hp.value
        == ap_value.gain.value / ap_value.hp_gain.value
        < ap_value.in_hp.high
    )


def test_reserve_carryover_gain_matches_exact_value():
    result = reserve(load_case("long-days"), [0, 12], ["as written"], 10_000, full=True)
    carryover = result.carrying.set_index("lasts")
    assert is_within_tolerance(Estimate.at(carryover.loc["forever"], "gain"), 0.549194 - 0.357966)
    assert result.carrying_days is None


def test_zero_gain_is_explained_by_caution():
    assert get_cautions(reserve(load_case("reserve-value"), [0, 12], ["brawler"], 200)) == {
        ("reserve_unused", ""),
        ("never_used", "hero.nova"),
    }
    assert get_cautions(reserve(load_case("duel"), battles=200)) == {("no_time_technique", "")}
    weak = load_case("reserve-value", {"techniques.nova.damage": 1})
    assert get_cautions(reserve(weak, [0, 12], SCRIPTS, 500)) == {("best_ignores_reserve", "brawler")}


def test_lookahead_gain_matches_paired_compare():
    scenario = load_case("reserve-value")
    lookahead_result = reserve(scenario, [0, 12], SCRIPTS, 50, lookahead=True).second_opinion
    direct = compare(scenario.set({"rules.reserve_cap": 0}), scenario, 50, policy="lookahead")
    assert (lookahead_result.without, lookahead_result.gain) == (direct.first.win, direct.difference.win)


def test_default_study_of_bundled_party_has_every_section():
    result = reserve("goblin-ambush", battles=60, quick=True)
    assert list(result.caps["cap"]) == [0, 3, 6, 9, 12, 18, 24]
    assert result.policies == ("balanced", "saver", "brawler")
    assert min(len(result.heroes), len(result.techniques)) >= 2
    assert list(result.carrying["lasts"]) == ["battle", "day", "forever"]


@pytest.mark.parametrize("lasts", ["forever", "day", "battle"])
@pytest.mark.parametrize("start", [0, 9])
def test_campaign_ledger_balances(lasts, start):
    overrides = {"rules.reserve_lasts": lasts, "party.hero.reserve": start, "party.hero.hp": 99}
    week = load_case("reserve-value", overrides).as_campaign(7)
    ledger = reserve(week, [0, 12], ["saver"], 50).ledger.iloc[0]
    assert ledger["spent"] > 0
    compiled = compile_scenario(week.with_policy("saver"))
    final_reserves = run_chunk(compiled, 1, 0, 50).rows[:, compiled.columns.index("hero.reserve")]
    assert ledger["left"] >= final_reserves.mean() - 1e-9
    assert lasts != "forever" or ledger["left"] == pytest.approx(final_reserves.mean())
    assert ledger["start"] + ledger["banked"] - ledger["spent"] == pytest.approx(ledger["left"])
