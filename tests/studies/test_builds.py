"""`builds` detects injected effects, and reports none where there are none."""

from functools import cache
from itertools import product

import numpy as np
import pytest

import sim
from sim.i18n import use_language
from sim.rendering import plots
from sim.rendering.summaries import summarize_result
from sim.statistics.confidence_intervals import Estimate
from sim.statistics.multiple_comparisons import apply_bonferroni
from sim.studies.builds import interactions
from sim.studies.builds.study import classify_agreement
from tests.studies.helpers import get_cautions, is_within_tolerance

pytestmark = pytest.mark.slow

BASIC_WEAPON = {"damage": "d4+1"}
SALVE = {"target": "self", "effects": [{"temp_hp": 2}]}


def make_duel(weapons=None, mysteries=None, policy=None, **extra_sections):
    """Return a duel with three identical weapons and three identical Mysteries, plus the given ones."""
    mysteries = dict.fromkeys(("salve", "balm", "ward"), SALVE) | (mysteries or {})
    hero = {
        "hp": 12,
        "weapon": "sword",
        "mysteries": {"salve": 1},
        "policy": policy or [*mysteries, "attack"],
    }
    return {
        "map": "HM",
        "weapons": dict.fromkeys(("sword", "mace", "flail"), BASIC_WEAPON) | (weapons or {}),
        "mysteries": mysteries,
        "party": {"mira": hero | {"aliases": ["Мира"]}},
        "foes": {"brute": {"hp": 21, "attack": {"damage": "d4"}}},
    } | extra_sections


@cache
def run_study_with_known_effects():
    """Run `builds` where the maul is too strong, the trinket has no effect, and oil helps only the torch."""
    flame = {"damage": "d4 + 1 + stacks('oiled') * 2"}
    scenario = make_duel(
        {"maul": {"damage": "d4+3"}, "torch": flame},
        {
            "oil": {"target": "self", "aura": "oiled"},
            "trinket": {"target": "self", "aura": "shiny"},
            "dud": {"target": "self", "only": "self.hp > 99", "effects": [{"temp_hp": 9}]},
        },
        auras={"oiled": {}, "shiny": {}},
    )
    return sim.builds(scenario, "Мира", 1000, vary={"weapon": None, "mysteries": None}, training=0)


def get_verdicts(result):
    return dict(zip(result.choices["choice"], result.choices["verdict"], strict=True))


def list_strong_pairs(result):
    rows = [] if result.pairs is None else result.pairs.query("strong").to_dict("records")
    return [(row["first_choice"], row["second_choice"]) for row in rows]


def test_overpowered_weapon_is_detected():
    result = run_study_with_known_effects()
    assert len(result.table) == 30
    assert result.ends.iloc[0]["weapon"] == "maul"
    assert get_verdicts(result)["maul"] == "strong"
    assert "above the average of their alternatives: maul by" in summarize_result(result).points[0]


def test_only_interacting_pair_is_reported_strong():
    assert list_strong_pairs(run_study_with_known_effects()) == [("torch", "oil")]
    assert "would suggest: torch + oil." in " ".join(summarize_result(run_study_with_known_effects()).points)
    assert "torch + oil" in plots.render_image(run_study_with_known_effects(), "pairs", "svg").decode()


def test_ineffective_mystery_is_distinguished_from_unused_and_interacting_ones():
    verdict_by_choice = get_verdicts(run_study_with_known_effects())
    assert [name for name in verdict_by_choice if verdict_by_choice[name] == "no_difference"] == ["trinket"]
    assert [name for name in verdict_by_choice if verdict_by_choice[name] == "never_used"] == ["dud"]
    assert get_cautions(run_study_with_known_effects()) == {("never_used", "mira.dud")}


def test_best_build_and_choice_effect_match_direct_runs():
    result = run_study_with_known_effects()
    scenario, best = result.provenance.played, result.ends.iloc[0]

    def measure_win_rate(weapon, mysteries, battles):
        return sim.run(
            scenario.set({"party.mira.weapon": weapon, "party.mira.mysteries": mysteries}), battles
        ).win

    assert measure_win_rate(best["weapon"], {best["mysteries"]: 1}, 1000) == Estimate.at(best, "win")
    gains = [
        measure_win_rate(weapon, {"balm": 1}, 5000).value - measure_win_rate(weapon, {}, 5000).value
        for weapon in scenario.library.weapons
    ]
    assert is_within_tolerance(
        Estimate.at(result.choices.set_index("choice").loc["balm"], "adds"), np.mean(gains)
    )


def test_identical_choices_stay_within_false_positive_rate():
    scenario, vary = sim.load(make_duel()), {"weapon": None, "mysteries": None}
    results = [sim.builds(scenario, battles=4, vary=vary, training=0, seed=seed) for seed in range(8)]
    assert sum(bool(list_strong_pairs(result)) for result in results) <= 1
    assert sum(bool({"strong", "weak"} & set(get_verdicts(result).values())) for result in results) <= 1
    assert not any(result.spread.low > 0 for result in results)
    assert "The builds for mira are tied: none clearly beats another" in summarize_result(results[0]).lead


def test_ineffective_dimension_is_reported_and_excluded_from_extremes():
    result = sim.builds(make_duel(), battles=500, vary={"hp": [10, 14], "archetype": None}, training=0)
    assert result.alike == ("archetype",)
    assert list(result.ends["hp"]) == ["14", "10"]


def test_unused_choice_is_not_reported_as_no_difference():
    certain_win = {"foes.brute.hp": 1, "party.mira.mp": 1}
    scenario = make_duel(policy=["attack"], gear={"ring": {"techniques": ["blast"]}, "cloak": {}})
    scenario["techniques"] = {"blast": {"aspect": "mana", "cost": 1, "damage": 11}}
    result = sim.builds(
        sim.load(scenario).set(certain_win), battles=20, vary={"gear": None, "mysteries": None}, training=0
    )
    assert (get_verdicts(result)["ring"], get_verdicts(result)["cloak"]) == ("never_used", "no_difference")
    assert result.alike == ()


def test_additive_effects_rarely_give_false_interactions():
    rng = np.random.default_rng(1)
    builds = np.array(list(product(range(11), range(11, 23), range(23, 27))))
    has_choice = np.eye(27, dtype=bool)[builds].any(axis=1)
    false_positives = 0
    for _ in range(60):
        probabilities = 1 / (1 + np.exp(-has_choice.astype(float) @ rng.normal(0.2, 0.5, 27)))
        detected_pairs = interactions.find_interactions(
            *(interactions.BuildOutcomes(has_choice, rng.binomial(50, probabilities), 50) for _ in range(2))
        )
        false_positives += any(
            apply_bonferroni(pair.synergy, len(detected_pairs)).low > 0 for pair in detected_pairs
        )
    assert false_positives <= 3


def test_trained_policy_reverses_ranking_of_build_that_script_cannot_use():
    scenario = make_duel({"rod": {"damage": 1, "techniques": ["blast"]}}, policy=["attack"])
    scenario["techniques"] = {"blast": {"aspect": "mana", "cost": 1, "damage": 11}}
    scenario["party"]["mira"]["mp"] = 2
    result = sim.builds(scenario, battles=300, vary={"weapon": "sword,rod"}, training=0.1)
    assert list(result.ends["weapon"]) == ["sword", "rod"]
    assert set(result.ends["verdict"]) == {"reversed"}
    assert "reverse that order" in summarize_result(result).lead
    assert ("never_used", "mira.blast") in get_cautions(result)
    with use_language("ru"):
        assert "порядок обратный" in str(result)
        assert "побед у обученных" in plots.render_image(result, "ends", "svg").decode()


@pytest.mark.parametrize(
    ("script", "trained", "verdict"),
    [
        ((9, 11), (1, 3), "agree"),
        ((9, 11), (-1, 3), "closed"),
        ((9, 11), (-1, 12), "unsure"),
        ((-1, 1), (1, 3), "unsure"),
    ],
)
def test_agreement_verdict_follows_intervals(script, trained, verdict):
    assert (
        classify_agreement(*(Estimate(sum(bounds) / 2, *bounds) for bounds in (script, trained))) == verdict
    )


def test_mystery_count_defaults_to_heros_and_follows_take():
    scenario = sim.load(make_duel()).set({"party.mira.mysteries": {"salve": 3, "ward": 1}})
    default_result = sim.builds(scenario, battles=8, vary={"Таинства": None}, training=0)
    single_result = sim.builds(
        scenario, battles=8, vary={"mysteries": None}, take={"mysteries": 1}, training=0
    )
    assert (default_result.kinds, default_result.uses) == ({"mysteries": ("mysteries_1", "mysteries_2")}, 2)
    assert sorted(single_result.table["mysteries"]) == ["balm", "salve", "ward"]


def test_invalid_builds_are_skipped_and_easy_encounter_is_cautioned():
    scenario = make_duel(gear={"cap": {"slot": "head"}, "hat": {"slot": "head"}, "cloak": {}})
    vary = {"gear": None, "foes.brute.hp": [1, 2]}
    result = sim.builds(scenario, battles=20, vary=vary, take={"gear": 2}, training=0)
    assert len(result.table) == 4
    assert {caution.kind for caution in result.cautions} == {"skipped", "too_easy"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hero": "mirra"}, "Did you mean 'mira'"),
        ({"vary": {"weapon": "swrod,mace"}}, "no weapon 'swrod'"),
        ({"vary": {"weapon": "mace"}}, "two choices or more"),
        ({"vary": {"hp": None}}, "list its values"),
        ({"vary": {"hp": [5, 0]}}, "With hp=0"),
        ({"vary": {"hp": range(1, 150), "mp": range(150)}}, "22,350 builds"),
        ({"vary": {}}, "Specify what to vary"),
        ({"take": {"weapon": 2}}, "not a varied list"),
        ({"take": {"mysteries": 3}}, "from 1 to 2"),
        ({"policy": "trained"}, "searches with scripts"),
        ({"training": -1}, "training budget must be from 0"),
    ],
)
def test_invalid_arguments_raise(arguments, message):
    with pytest.raises(sim.InputError, match=message):
        sim.builds(make_duel(), **arguments)
