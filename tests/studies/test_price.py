"""`price` detects underpriced and overpriced techniques, and separates cost effects from script effects."""

from functools import cache

import numpy as np
import pytest
from matplotlib.figure import Figure

import sim
from sim.compiler.feature_indices import get_training_budget
from sim.i18n import use_language
from sim.rendering.summaries import summarize_result
from sim.statistics.multiple_comparisons import compute_poisson_upper_bound
from sim.studies.price.cost_sweep import MIN_USES_PER_BATTLE, UNAFFORDABLE_PRICE
from tests.studies.helpers import flatten_overrides, get_cautions, load_case

pytestmark = pytest.mark.slow

# Nova equals about three sword hits. At Speed 3 it is castable every turn for 3 AP, and never above 15.
DUEL = sim.loads("""
map: HM
weapons: {sword: {damage: d4+1}}
techniques:
  nova: {aspect: time, cost: 6, damage: 2d4+6, aliases: [Вспышка]}
  spark: {aspect: mana, cost: 2, damage: d4+4}
party:
  hero: {hp: 17, weapon: sword, techniques: [nova], policy: [nova, attack]}
foes:
  brute: {hp: 48, speed: 2, attack: {damage: d4}}
""")


@cache
def run_price_study(cost, quick=True):
    options = {} if quick else {"training": 0.3}
    return sim.price(DUEL.set({"techniques.nova.cost": cost}), battles=200, quick=quick, **options)


def get_verdict_and_bounds(result):
    return tuple(result.table.loc[0, ["verdict", "crowds_up_to", "unused_from"]])


@pytest.mark.parametrize(("cost", "expected"), [(2, "too_cheap"), (6, "in_use"), (40, "too_dear")])
def test_verdict_depends_on_cost_but_bounds_do_not(cost, expected):
    assert get_verdict_and_bounds(run_price_study(cost)) == (expected, 3, 16)
    assert ("script_only", "") in get_cautions(run_price_study(cost))


@pytest.mark.parametrize(("cost", "expected"), [(2, "too_cheap"), (40, "too_dear")])
def test_trained_policy_detects_mispricing_and_banks_for_higher_costs(cost, expected):
    result = run_price_study(cost, quick=False)
    verdict_name, dominant_up_to, unused_from = get_verdict_and_bounds(result)
    assert (result.player, verdict_name, dominant_up_to) == ("trained", expected, 3)
    assert 12 < unused_from <= 16
    assert f"nova is too {expected[4:]}" in summarize_result(result).lead
    with use_language("ru"):
        assert "«Вспышка» слишком" in str(result)


def test_fair_cost_is_not_flagged():
    results = [sim.price(DUEL, battles=40, quick=True, seed=seed) for seed in range(3)]
    assert {get_verdict_and_bounds(result)[0] for result in results} == {"in_use"}


def make_one_hit_scenario(casts_per_twenty, cost=1):
    """Return a one-hit battle whose script casts nova in `casts_per_twenty` of 20 battles if `cost` <= 1."""
    lines = [{"do": "nova", "if": f"target.hp <= {casts_per_twenty}"}, "attack"]
    overrides = {"party.hero.policy": lines, "foes.brute.hp": "d20", "weapons.sword.damage": 99}
    overrides |= {"techniques.nova": {"aspect": "time", "cost": cost, "damage": 99}}
    return flatten_overrides(DUEL.set(overrides | {"rules.reserve_cap": 0, "party.hero.speed": 1}))


@pytest.mark.parametrize(
    ("casts_per_twenty", "battles", "seeds", "false_verdict"),
    [(1, 80, range(20, 40), "never_taken"), (15, 40, range(20), "too_cheap")],
)
def test_usage_exactly_at_threshold_is_rarely_flagged(casts_per_twenty, battles, seeds, false_verdict):
    scenario = make_one_hit_scenario(casts_per_twenty)
    verdicts = [
        get_verdict_and_bounds(sim.price(scenario, battles=battles, quick=True, seed=seed))[0]
        for seed in seeds
    ]
    assert verdicts.count(false_verdict) <= 1
    assert set(verdicts) <= {"unclear", "in_use", false_verdict}


@pytest.mark.parametrize("cluster_size", [1, 3])
@pytest.mark.parametrize("battles", [80, 200, 640])
def test_poisson_upper_bound_keeps_error_rate(battles, cluster_size):
    rng = np.random.default_rng(1)
    samples = cluster_size * rng.poisson(MIN_USES_PER_BATTLE * battles / 40 / cluster_size, (1000, 40))
    # A sample without events has no information about dispersion.
    bounds = [
        compute_poisson_upper_bound(totals, [battles // 40] * 40)
        for totals in samples.tolist()
        if any(totals)
    ]
    assert np.mean(np.array(bounds) < MIN_USES_PER_BATTLE) <= 0.03


@pytest.mark.parametrize(("casts_per_twenty", "expected"), [(1, "unclear"), (10, "too_dear")])
def test_overpriced_verdict_requires_significant_use_at_lower_cost(casts_per_twenty, expected):
    assert (
        get_verdict_and_bounds(
            sim.price(make_one_hit_scenario(casts_per_twenty, cost=2), battles=200, quick=True)
        )[0]
        == expected
    )


def test_technique_granted_by_milestone_is_priced():
    milestone_overrides = {
        "party.hero.techniques": [],
        "milestones.lore": {"party": {"hero": {"techniques": ["nova"]}}},
    }
    scenario = DUEL.as_campaign(1)
    scenario = scenario.set(
        milestone_overrides | {"rules.reserve_cap": 3, "campaign.days": [["lore", *scenario.encounters]]}
    )
    assert sim.price(scenario, battles=20, quick=True).table["uses"].item() > 1


def test_training_budget_applies_to_foes_and_preserves_policy_name():
    foe = {"kind": "hero", "hp": 20, "weapon": "sword", "policy": {"base": "trained", "training": 0.05}}
    scenario = DUEL.set({"foes": {"rival": foe}, "rules.reserve_cap": 0, "techniques.nova.cost": 3})
    provenance = sim.price(scenario, battles=5, training=0.01).provenance
    assert (get_training_budget(provenance.played), provenance.policies) == (0.01, {"hero": "trained"})


def test_uses_and_gain_match_run_and_compare():
    [row] = run_price_study(6).prices.query("price == 9").to_dict("records")
    higher_cost = DUEL.set({"techniques.nova.cost": 9})
    assert row["uses"] == sim.run(higher_cost, 200).abilities.set_index("ability").loc["nova", "mean_uses"]
    difference = sim.compare(DUEL.set({"party.hero.techniques": []}), higher_cost, 200).difference
    assert [sim.Estimate.at(row, "worth"), sim.Estimate.at(row, "hp")] == [difference.win, difference.hp]


def test_technique_missing_from_script_is_not_attributed_to_cost():
    attack_only = DUEL.set({"party.hero.policy": ["attack"]})
    result = sim.price(attack_only, battles=200, training=0.3)
    assert dict(zip(result.table["player"], result.table["verdict"], strict=True)) == {
        "trained": "in_use",
        "script": "never_taken",
    }
    assert (
        "about that script than about the prices: nova goes unused at any price"
        in summarize_result(result).points[-1]
    )
    assert [
        unused_ability.reason for unused_ability in sim.price(attack_only, battles=100, quick=True).unused
    ] == ["no_line"]


def test_trained_gain_requires_training_without_technique():
    variants = {training.variant for training in run_price_study(2, quick=False).provenance.trainings}
    assert f"techniques.nova.cost={UNAFFORDABLE_PRICE}" in variants
    assert run_price_study(2, quick=False).table["worth"].notna().all()
    two_techniques = {"party.hero.mp": 2, "party.hero.techniques": ["nova", "spark"], "rules.reserve_cap": 3}
    result = sim.price(DUEL.set(two_techniques), ["nova", "spark"], 100, training=0.05)
    assert list(result.table["worth"].isna()) == list(result.table["player"] == "trained")
    assert "With the party's own script, having it at today's price changes the win rate" in " ".join(
        summarize_result(result).points
    )
    assert "nan" not in str(result)
    assert len(result.plot("worth", ax=Figure().subplots()).collections) == 1


def test_retrain_trains_at_every_cost():
    small = DUEL.set({"rules.reserve_cap": 1, "techniques.nova.cost": 4})
    result = sim.price(small, battles=100, training=0.05, retrain=True)
    tested_costs = set(result.prices.query("player == 'trained' and not written")["price"])
    assert {f"techniques.nova.cost={price}" for price in tested_costs} < {
        training.variant for training in result.provenance.trainings
    }


def test_any_technique_can_be_selected_by_name_or_alias():
    mage = DUEL.set({"party.hero.mp": 4, "party.hero.techniques": ["nova", "spark"]})
    result = sim.price(
        mage.set({"party.hero.policy": ["spark", "nova", "attack"]}), ["spark", "Вспышка"], 100, quick=True
    )
    assert list(result.table["technique"]) == ["spark", "nova"]
    assert get_verdict_and_bounds(result) == ("in_use", 0, 5)
    assert "At its price of 2\N{NO-BREAK SPACE}MP, spark" in " ".join(
        [summarize_result(result).lead, *summarize_result(result).points]
    )


def test_only_action_is_not_flagged_as_too_cheap():
    result = sim.price(DUEL.set({"party.hero.policy": ["nova"]}), battles=100, quick=True)
    assert (result.table["share"].item(), get_verdict_and_bounds(result)[0]) == (1, "in_use")


def test_cost_that_causes_endless_turn_is_skipped():
    free = {"techniques.nova.combat_action": False, "foes.brute.hp": 9999, "foes.brute.attack.damage": 9}
    result = sim.price(DUEL.set(free), battles=100, quick=True)
    assert result.prices["price"].min() == 1
    assert "left out techniques.nova.cost=0" in str(result)


def test_campaign_counts_uses_per_battle():
    result = sim.price(load_case("night"), "spark", 50, quick=True)
    assert 0 < result.table["uses"].item() <= 1  # the mage has MP for one


@pytest.mark.parametrize(
    ("scenario", "arguments", "message"),
    [
        (DUEL, {"techniques": ["novva"]}, "Did you mean 'nova'"),
        (
            DUEL,
            {"techniques": "spark"},
            "Nobody in this party knows the technique 'spark'. The party has: nova",
        ),
        (DUEL, {"techniques": []}, "no values to try"),
        (
            load_case("night"),
            {},
            "knows a Time technique, so name the ones to price. The party has: spark, wail",
        ),
        (DUEL, {"quick": True, "retrain": True}, "cannot retrain"),
    ],
)
def test_invalid_arguments_raise(scenario, arguments, message):
    with pytest.raises(sim.InputError, match=message):
        sim.price(scenario, **arguments)
