"""`reserve` finds known effects of the reserve in small duels."""

import pytest

import sim
from sim.i18n import use_language
from sim.rendering.summaries import summarize_result
from tests.studies.helpers import get_cautions, is_within_tolerance, load_case

pytestmark = pytest.mark.slow

SCRIPTS = ["saver", "brawler"]
SMALL_BUDGET = 0.3  # enough training to beat `balanced` in a duel


def load_duel(overrides=None):
    return load_case("reserve-value", overrides)


def get_summary_text(result):
    return " ".join(summarize_result(result).points)


def test_techniques_that_require_reserve_are_listed():
    costs = {"jab": 4, "doom": 17, "parry": 1}
    overrides = {
        f"techniques.{name}": {"aspect": "time", "cost": cost, "damage": 1} for name, cost in costs.items()
    }
    overrides |= {"techniques.parry.when": "hit", "weapons.sword.bonus": {"speed": 1}}
    result = sim.reserve(
        load_duel(overrides | {"party.hero.techniques": ["nova", *costs]}), [0, 12], SCRIPTS, 50
    )
    table = result.payable.set_index("technique")
    assert table["least_cap"].to_dict() == {"nova": 5, "jab": 0, "doom": 13, "parry": 1}
    assert "at a cap of 12, but not at 0: nova and parry. These need no reserve: jab." in get_summary_text(
        result
    )
    assert "full reserve together: doom." in get_summary_text(result)
    assert "having Time techniques at all" not in get_summary_text(result)
    assert "having Time techniques at all" in get_summary_text(sim.reserve(load_duel(), [0, 12], SCRIPTS, 50))


def test_technique_paid_by_restored_ap_is_not_attributed_to_reserve():
    rush = {"mysteries.rush": {"target": "self", "effects": [{"restore": 9, "resource": "ap"}]}}
    rush |= {"party.hero.mysteries": {"rush": 1}, "policies.saver": ["rush", "nova", "attack"]}
    assert sim.reserve(load_duel(rush), [0, 12], ["saver"], 20).payable["payable"].item() == "anyway"


@pytest.mark.parametrize(("cost", "cap"), [(11, 8), (19, 16), (40, 37)])
def test_smallest_sufficient_cap_is_found(cost, cap):
    overrides = {"techniques.nova": {"aspect": "time", "cost": cost, "damage": 999}, "foes.brute.hp": 999}
    result = sim.reserve(load_duel(overrides | {"party.hero.hp": cost}), battles=200, full=False, quick=True)
    assert (result.enough.cap, result.enough.kept.value) == (cap, 1)
    assert (result.above.low > 0) == (cap > 12)
    assert f"of the reserve's worth by script is {cap}." in get_summary_text(result)


def test_no_cap_is_recommended_if_none_helps():
    assert sim.reserve(load_duel({"techniques.nova.damage": 1}), [0, 6, 12], SCRIPTS, 300).enough is None


def test_gain_without_invented_techniques_matches_party_without_them():
    star = {"aspect": "time", "cost": 6, "damage": 12, "source": "invented"}
    saver = {"policies.saver": [{"role": "damage", "from": ["time"]}, "attack"]}
    invented = {"techniques.star": star, "party.hero.techniques": ["star", "nova"]}
    result = sim.reserve(load_duel(invented | saver), [0, 12], SCRIPTS, 3000)
    published = sim.reserve(load_duel(saver), [0, 12], SCRIPTS, 3000)
    assert result.scripted.without_invented == published.gain
    assert result.gain.low > published.gain.high + 0.3
    assert published.scripted.without_invented is None
    assert "Without the invented techniques (star) the reserve is worth +" in get_summary_text(result)


def test_banked_ap_is_compared_with_punch():
    punch = sim.reserve(load_duel(), [0, 12], SCRIPTS, 4000).punch
    policies = (["attack"], "brawler", "saver")
    wasted, punched, banked = (
        sim.run(load_duel({"party.hero.policy": policy}), 4000).win.value for policy in policies
    )
    assert punch.wasted.value == wasted
    assert (punch.punched.value, punch.banked.value) == pytest.approx((punched - wasted, banked - wasted))
    assert 1 < punch.ratio.low < punch.ratio.value == pytest.approx((banked - wasted) / (punched - wasted))
    weak = sim.reserve(load_duel({"techniques.nova.damage": 5}), [0, 12], SCRIPTS, 1000)
    assert weak.punch.ratio.high < 1


def test_hp_equivalent_detects_double_damage_at_saturated_win_rate():
    double = {
        "weapons.sword.damage": "d8",
        "techniques.nova": {"aspect": "time", "cost": 4, "damage": "2*d8"},
    }
    easy = {"party.hero.hp": 60, "foes.brute.hp": 50, "party.hero.reserve": 99, "rules.reserve_cap": 99}
    result = sim.reserve(load_duel(double | easy), [0, 99], ["saver"], 400, full=True)
    hp_equivalent = result.scripted.margin
    assert result.gain.value == 0
    assert hp_equivalent.foes_hp > 1.5
    assert is_within_tolerance(hp_equivalent.more_hp, 1)
    assert hp_equivalent.more_hp.error < 0.1
    assert "the foes' HP could change by +" in get_summary_text(result)


def test_headline_reports_trained_gain_then_scripted_gain(tmp_path):
    result = sim.reserve(load_duel(), [0, 12], battles=1000, training=SMALL_BUDGET, trainings=1)
    headline = summarize_result(result).lead
    trained_scenario = load_duel().with_policy("trained").set({"policies.trained.training": SMALL_BUDGET})
    direct = [sim.run(trained_scenario.set({"rules.reserve_cap": cap}), 1000).win for cap in (0, 12)]
    assert [result.trained.without, result.trained.win] == direct
    assert result.trained.gain.value == pytest.approx(direct[1].value - direct[0].value)
    assert result.scripted.gain == result.gain != result.trained.gain
    assert f"by {100 * result.trained.gain.value:.1f} points" in headline.partition("is trained")[0]
    assert f"To scripts it is worth {100 * result.gain.value:+.1f} points" in headline
    assert all(phrase in str(result) for phrase in ("still learning", "leaves out the luck of training"))
    assert sim.load_result(result.save(tmp_path / "saved.json")).trained == result.trained
    with use_language("ru"):
        assert "отряд обучен" in summarize_result(result).lead


def test_full_study_trains_ablation_and_hp_equivalent():
    star = {"aspect": "time", "cost": 6, "damage": 9, "source": "invented"}
    scenario = load_duel({"techniques.star": star, "party.hero.techniques": ["star", "nova"]})
    trained_result = sim.reserve(scenario, [0, 12], battles=300, full=True, training=0.1, trainings=1).trained
    assert trained_result.without_invented.high < trained_result.gain.low
    assert 0.1 < trained_result.margin.more_hp.low < trained_result.margin.more_hp.high < 0.5


def test_headline_uses_scripts_if_training_does_not_beat_them():
    certain_win = load_duel({"foes.brute.hp": 1, "party.hero.hp": 99, "foes.brute.initiative": -99})
    result = sim.reserve(certain_win, [0, 12], battles=20, training=0.01, trainings=1)
    assert result.worth is result.scripted
    assert "trained" not in summarize_result(result).lead
    assert "script_played" in dict(get_cautions(result))


def test_trained_policy_is_trained_only_once_per_cap_and_run():
    result = sim.reserve(load_duel(), [0, 6, 12], ["trained"], 30, training=0.02, trainings=2)
    assert len(result.provenance.trainings) == 3 * 2
    assert result.trained.gain == result.gain
    assert "saver" in result.scripted.policies


def test_quick_study_skips_training_of_heroes_and_foes():
    rival = {"kind": "hero", "hp": 9, "weapon": "sword", "policy": "trained"}
    scenario = load_duel({"party.hero.policy": "expert", "foes.brute": rival})
    result = sim.reserve(scenario, [0, 12], battles=20, quick=True)
    assert (result.trained, result.provenance.trainings) == (None, ())
    assert ("foes_scripted", "") in get_cautions(sim.reserve(scenario, [0, 12], ["saver"], 20))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"quick": True, "policies": ["trained"]}, "scripts alone, but 'trained' is trained"),
        ({"quick": True, "training": 1}, "no training to set"),
        ({"policies": ["saver"], "trainings": 2}, "no training to set"),
        ({"training": 0}, "must be above 0"),
        ({"trainings": 0}, "trainings must be a whole number from"),
    ],
)
def test_conflicting_options_raise(options, message):
    with pytest.raises(sim.InputError, match=message):
        sim.reserve(load_duel(), **options)
