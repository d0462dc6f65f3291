import math

import pytest
from scipy import stats

from sim import Estimate, campaign
from sim.errors import InputError
from tests.studies.helpers import get_cautions, get_exact_mean, is_within_tolerance, load_case

pytestmark = pytest.mark.slow

CERTAIN_WINS = {"encounters.duel.foes.brute.hp": 1, "rules.mystery_cap": 3, "campaign.repeat": 6}


def get_cap_days(result):
    return result.caps.set_index("milestone")["day"].to_dict()


def test_cap_days_follow_growth_strategy():
    assert get_cap_days(campaign(load_case("growth", CERTAIN_WINS), 20)) == {"first_cap": 3, "all_caps": 4}
    focused = load_case("growth", CERTAIN_WINS | {"party.hero.growth": "focus"})
    assert get_cap_days(campaign(focused, 20)) == {"first_cap": 2, "all_caps": 4}


def test_all_caps_day_waits_for_locked_mystery():
    locked_mystery = {"party.hero.mysteries": {"healing": 1}, "party.hero.unlocks": ["smite"]}
    assert (
        get_cap_days(
            campaign(load_case("growth", CERTAIN_WINS | locked_mystery | {"rules.unlock_every": 4}), 20)
        )["all_caps"]
        == 5
    )
    assert get_cap_days(campaign(load_case("growth", CERTAIN_WINS | locked_mystery), 20))["all_caps"] == 2


def test_unreached_cap_has_no_day():
    result = campaign(load_case("growth", {"campaign.repeat": 3}), 50)
    assert (result.caps["reached"] == 0).all()
    assert math.isnan(get_cap_days(result)["first_cap"])
    assert result.to_json()["caps"][0]["day"] == {"value": None, "low": None, "high": None}


def test_allowance_quantiles_match_binomial_wins():
    day = campaign(load_case("growth", {"campaign.repeat": 12}), 5000, full=False).heroes.iloc[-1]
    wins = stats.binom(12, get_exact_mean("growth", "days.0.wins"))
    assert [day[f"allowance_q{p}"] for p in (10, 50, 90)] == [2 + wins.ppf(p / 100) for p in (10, 50, 90)]


def test_allowance_averages_all_campaigns_and_reports_survivors_separately():
    day = campaign(load_case("long-days"), 5000, full=False).heroes.iloc[-1]
    assert is_within_tolerance(
        Estimate.at(day, "allowance"), get_exact_mean("long-days", "days.2.mystery_uses.hero")
    )
    assert is_within_tolerance(Estimate.at(day, "running"), get_exact_mean("long-days", "days.2.running"))
    assert day["survivors_allowance"] == 2 + 6


def test_spent_and_unused_uses_sum_to_allowance():
    result = campaign(load_case("night"), 500, full=False)
    uses = result.mysteries
    assert uses["spent"].sum() > 0
    assert list(uses["spent"] + uses["idle"]) == pytest.approx(list(uses["allowance"]))
    assert result.heroes["spent"].sum() == pytest.approx(uses["spent"].sum())


def test_growth_strategies_are_compared_with_configured_one():
    strategies = campaign(load_case("night"), 10_000).strategies.set_index("growth")
    expected = get_exact_mean("night", "days.1.wins", {"party.mage.growth": "focus"}) - get_exact_mean(
        "night", "days.1.wins"
    )
    assert list(strategies.index) == ["spread", "focus", "most_used"]
    assert is_within_tolerance(Estimate.at(strategies.loc["focus"], "wins_gain"), expected)


def test_growth_gain_equals_difference_in_wins():
    result = campaign(load_case("night"), 4000)
    no_growth = campaign(load_case("night", {"rules.uses_per_win": 0}), 4000, full=False)
    rate_with_growth, rate_without_growth = (study.days["wins"].iloc[-1] / 6 for study in (result, no_growth))
    growth_effect = result.owed
    assert (growth_effect.from_day, growth_effect.win.value, growth_effect.without.value) == pytest.approx(
        (1, rate_with_growth, rate_without_growth)
    )
    assert (
        0
        < growth_effect.gain.low
        < growth_effect.gain.value
        == pytest.approx(rate_with_growth - rate_without_growth)
    )
    assert list(result.without_growth["wins"]) == list(no_growth.days["wins"])


def test_all_wins_give_interval_of_nonzero_width():
    growth_effect = campaign(load_case("growth", CERTAIN_WINS), 1000).owed
    assert (growth_effect.win.value, round(growth_effect.win.low, 4), growth_effect.win.high) == (
        1,
        0.9962,
        1,
    )
    assert growth_effect.gain.low < growth_effect.gain.value == 0 < growth_effect.gain.high


def test_unused_mysteries_give_zero_gain_and_cautions():
    result = campaign(load_case("growth"), 100)
    assert result.owed.gain.value == 0
    assert get_cautions(result) == {
        (kind, name)
        for kind in ("mystery_never_used", "never_used")
        for name in ("hero.healing", "hero.smite")
    }


def test_single_battle_scenario_is_fought_once_per_day():
    result = campaign(load_case("duel"), battles=4000, days=3)
    assert is_within_tolerance(result.win, get_exact_mean("duel", "win") ** 3)
    assert (result.to_json()["campaigns"], get_cautions(result)) == (4000, {("no_mysteries", "")})
    assert len(campaign(load_case("duel"), 10).days) == 30
    with pytest.raises(InputError, match=r"campaign\.repeat"):
        campaign(load_case("night"), days=3)
