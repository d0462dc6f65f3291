import math

import pytest

from sim import Estimate, compare, limits, rank, run, sensitivity
from sim.content import load, queries
from sim.content.models.rules import Rules
from sim.errors import InputError
from sim.experiments import ablations
from tests.studies.helpers import get_exact_mean, is_within_tolerance, load_case

pytestmark = pytest.mark.slow


def test_stats_are_ranked_by_gain_per_increment():
    result = sensitivity(load_case("duel"), 2000, rulings=False)
    gains = result.stats.set_index("path")
    assert result.table["gain"].abs().is_monotonic_decreasing
    for path, value in {"party.hero.hp": 11, "foes.brute.attack.damage": "d4+1"}.items():
        direct = compare(load_case("duel"), vs={path: value}, battles=2000)
        assert Estimate.at(gains.loc[path], "gain") == direct.difference.win
    higher_damage = compare(load_case("duel"), vs={"weapons.sword.damage": "d4+2"}, battles=2000)
    assert gains.loc["weapons.sword.bonus.damage", "gain"] == higher_damage.difference.win.value
    assert gains.loc["party.hero.mind", "gain"] == 0


def test_each_ruling_is_toggled_and_reports_its_basis():
    rulings = sensitivity(load_case("duel"), 3000, stats=False).rulings
    top = rulings.iloc[0]
    assert (top["what"], top["after"], top["basis"]) == ("monster_ties", "before", "monsterslayer")
    assert is_within_tolerance(
        Estimate.at(top, "gain"),
        get_exact_mean("duel", "win", {top["path"]: "before"}) - get_exact_mean("duel", "win"),
    )
    night = load_case("night").set({"ladders.steps": {"hp": [10, 12]}, "rules.ladder": "steps"})
    assert set(sensitivity(night.set({"rules.max_phases": 50}), 10).rulings["what"]) == set(
        Rules.model_fields
    )


def test_invalid_change_is_skipped_with_caution():
    result = sensitivity(load_case("duel", {"party.hero.speed": limits.SPEED}), 10)
    skipped = {caution.subject.partition("=")[0] for caution in result.cautions}
    assert skipped == {"party.hero.speed", "foes.brute.count"}


def test_increment_applies_to_each_of_four_damage_values():
    scenario = load_case("duel", {"foes.brute.attack.damage": "1/2/3/body"})
    after = sensitivity(scenario, 10, rulings=False).table.set_index("path")["after"][
        "foes.brute.attack.damage"
    ]
    rows = [
        run(scenario.set({"foes.brute.attack.damage": damage}), 200).battles for damage in (after, "2/3/4/1")
    ]
    assert rows[0].equals(rows[1])


ARENA = {
    "name": "arena",
    "monsters": {
        "rat": {"hp": 3, "attack": {"damage": "d2"}},
        "dragon": {"hp": 90, "attack": {"damage": 9}},
        "fly": {"hp": 1, "attack": {"damage": 0}},
    },
    "weapons": {"sword": {"damage": "d4+1", "techniques": ["bolt"]}},
    "techniques": {"bolt": {"aspect": "mana", "cost": 1, "damage": 9, "range": 9}},
    "items": {"pebble": {"cost": 3, "damage": 1}},
    "mysteries": {"mending": {"heal": 3}},
    "policies": {"plain": ["bolt", "mending", "attack", "approach"]},
    "heroes": {"guard": {"hp": 9, "mp": 1, "weapon": "sword", "policy": "plain"}},
    "party": {
        "guard": {},
        "monk": {"base": "guard", "mysteries": {"mending": 2}, "inventory": {"pebble": 1}},
    },
    "foes": {"rat": {"count": 7}},
}


def test_monsters_are_ranked_by_break_even_count():
    table = rank(ARENA, 1000, most=12, worth=False).table
    assert list(table["monster"]) == ["dragon", "rat", "fly"]
    assert list(table["bound"]) == ["fewer", "", "more"]
    rats = table.iloc[1]
    lower_count = math.floor(rats["even"])
    wins = [
        run(load(ARENA).set({"foes.rat.count": n}), 1000).win.value for n in (lower_count, lower_count + 1)
    ]
    assert wins[0] > 0.5 >= wins[1]
    assert rats["win"] == min(wins, key=lambda win: abs(win - 0.5))
    assert rats["even_low"] < rats["even"] < rats["even_high"]


def test_rank_accepts_multiple_scenarios():
    stronger = load(ARENA).set({"party.guard.hp": 30})
    table = rank([ARENA, stronger], 200, monsters=["rat"], worth=False).table
    assert list(table["scenario"]) == ["arena (1)", "arena (2)"]
    with pytest.raises(InputError, match="Did you mean 'rat'"):
        rank(ARENA, 10, monsters=["rats"])


def test_ablation_gain_matches_direct_comparison():
    gains = rank(ARENA, 1000, monsters=["fly"], most=1).worth.set_index(["kind", "name"])["worth"]
    ablations = {
        ("hero", "guard"): {"party.guard": None},
        ("technique", "bolt"): {"party.*.mp": 0},
        ("mystery", "mending"): {"policies.plain": ["bolt", "attack", "approach"]},
    }
    for component, overrides in ablations.items():
        assert gains[component] == -compare(ARENA, vs=overrides, battles=1000).difference.win.value > 0
    assert gains["item", "pebble"] == 0 < gains["item", "sword"]


def test_removing_technique_from_one_hero_keeps_it_for_other_weapon_owner():
    ablated = ablations.remove_techniques(load(ARENA), ["bolt"], ["monk"])
    assert [queries.list_techniques(ablated, hero) for hero in ablated.party.values()] == [["bolt"], []]


def test_all_bundled_monsters_can_be_ranked():
    result = rank("goblin-ambush", 8)
    assert set(result.table["monster"]) >= set(load("goblin-ambush").library.monsters)
    assert set(result.worth["kind"]) == {"hero", "technique", "item", "mystery"}


def test_uniformly_weak_monsters_are_not_ranked():
    output = str(rank(ARENA, 50, monsters=["rat", "fly"], most=2, worth=False))
    assert output.startswith("None of these monsters makes an even fight")


def test_monster_can_be_selected_by_alias():
    by_alias = rank("goblin-ambush", 20, monsters=["Гоблин", "Медведь", "bear"], most=2, worth=False)
    by_name = rank("goblin-ambush", 20, monsters=["goblin", "bear"], most=2, worth=False)
    assert by_alias.table.equals(by_name.table)
