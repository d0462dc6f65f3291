"""Tests of `compose`, and of monster groups in `compose` and `rank`."""

from functools import cache
from itertools import combinations

import pytest
import yaml

import sim
from sim.i18n import use_language
from sim.rendering.summaries import summarize_result
from sim.statistics.confidence_intervals import Estimate
from tests.studies.helpers import get_cautions, is_within_tolerance

pytestmark = pytest.mark.slow

MONSTERS = {
    "rat": {"hp": 3, "attack": {"damage": "d4"}, "aliases": ["Крыса"]},
    "wasp": {"hp": 1, "attack": {"damage": "d6"}},
    "wolf": {"hp": 7, "attack": {"damage": "d6"}},
    "slug": {"hp": 12, "attack": {"damage": "d2"}},
    "ogre": {"hp": 22, "attack": {"damage": "d8"}},
    "dragon": {"hp": 300, "attack": {"damage": 30}},
    "statue": {"hp": 999, "attack": {"damage": 0}},
    "werewolf": {"hp": 9, "attack": {"damage": "d6"}, "tags": ["form"]},
}
YARD = {
    "map": "....\nH..M\n....",
    "rules": {"max_phases": 30},
    "weapons": {"sword": {"damage": "d10"}},
    "monsters": MONSTERS,
    "party": {"mira": {"hp": 60, "weapon": "sword", "policy": ["attack", "approach"]}},
    "foes": {"wolf": {"base": "wolf", "hp": 8}},
}


def run_compose(scenario=YARD, target=0.7, battles=400, **arguments):
    return sim.compose(
        scenario, target, battles, **{"training": 0, "lineups": 1, "tolerance": 0.1} | arguments
    )


@cache
def run_three_lineup_search():
    return run_compose(battles=3000, lineups=3, tolerance=0.04)


def test_lineup_patches_reproduce_win_rate_on_another_seed():
    result = run_three_lineup_search()
    assert len(result.table) == 3
    assert list(result.table["verdict"][:2]) == ["reached"] * 2
    for patch, foes, row in zip(result.paste, result.foes, result.table.to_dict("records"), strict=True):
        patched = sim.loads(yaml.safe_dump({key: YARD[key] for key in YARD if key != "foes"}) + patch)
        assert {name: foe.count for name, foe in patched.encounters["battle"].foes.items()} == foes
        assert sim.run(patched, 3000).win == Estimate.at(row, "win")
        independent_rate = sim.run(patched, 10_000, seed=77).win.value
        assert is_within_tolerance(Estimate.at(row, "win"), independent_rate)
        assert abs(independent_rate - 0.7) < (0.04 if row["verdict"] == "reached" else 0.06)


def test_lineups_are_distinct_and_exclude_forms_and_stalemates():
    assert all(
        first.keys() != second.keys() for first, second in combinations(run_three_lineup_search().foes, 2)
    )
    assert not {"werewolf", "statue", "dragon"} & set().union(*run_three_lineup_search().foes)


def test_single_monster_gives_single_lineup():
    result = run_compose(monsters="wasp", target=0.95, lineups=3, tolerance=0.3)
    assert (len(result.table), get_cautions(result)) == (1, {("few_lineups", "")})


def test_groups_keep_their_ratio_and_always_is_in_every_lineup():
    result = run_compose(monsters=[{"rat": 2, "wasp": 1}, "slug"], always="wolf", lineups=2, tolerance=0.29)
    assert all(foes["wolf"] == 1 for foes in result.foes)
    assert all(foes.get("rat", 0) == 2 * foes.get("wasp", 0) for foes in result.foes)
    assert any("rat" in foes for foes in result.foes)


@pytest.mark.parametrize(
    ("monster", "expected_text"), [("dragon", "too hard: dragon"), ("wasp", "too easy: wasp ×2")]
)
def test_unreachable_target_is_reported(monster, expected_text):
    result = run_compose(monsters=monster, most=2, target=0.5, battles=2000)
    assert list(result.table["verdict"]) == ["missed"]
    assert expected_text in summarize_result(result).lead


def test_campaign_patch_is_nested_under_encounter():
    encounter = {key: YARD[key] for key in ("map", "foes")} | {"target": "0.5..0.7"}
    week = {key: YARD[key] for key in YARD if key not in encounter}
    week |= {"encounters": {"yard": encounter}, "campaign": {"days": [["yard"]]}}
    with pytest.raises(sim.InputError, match=r"--encounter.*yard"):
        run_compose(week)
    result = run_compose(week, None, encounter="yard", monsters="rat,wolf")
    assert result.target == 0.6
    patched = sim.load(week | yaml.safe_load(result.paste[0])).encounter("yard")
    assert sim.run(patched, 400).win == Estimate.at(result.table.iloc[0], "win")


def test_bestiary_restricts_monsters_and_must_be_loaded(tmp_path):
    file = tmp_path / "bestiary.yaml"
    file.write_text("monsters: {imp: {hp: 4, attack: {damage: d4}}}", encoding="utf-8")
    with pytest.raises(sim.InputError, match=r"no monster 'imp'\. Add"):
        run_compose(bestiary=file)
    assert run_compose(YARD | {"use": [str(file)]}, bestiary=file).foes[0].keys() == {"imp"}


def test_trained_win_rate_is_reported_with_scripted_one():
    scenario = sim.load(YARD | {"items": {"bomb": {"damage": 30, "range": 3}}})
    result = run_compose(
        scenario.set({"party.mira.inventory.bomb": 2}),
        monsters="wolf",
        training=0.1,
        tolerance=0.3,
        battles=2000,
    )
    [row] = result.table.to_dict("records")
    assert row["trained_low"] > row["win_high"]
    assert {training.run for training in result.provenance.trainings} == {0, 1, 2}
    assert "Briefly trained heroes win" in summarize_result(result).lead


def test_rank_counts_copies_of_groups():
    result = sim.rank(YARD, 2000, monsters="rat,Крыса*2,2 rat + wasp", worth=False)
    rows = result.table.set_index("monster")
    mixed = rows.loc["2 rat + wasp"]
    foes = {"rat": {"count": 2 * int(mixed["count"])}, "wasp": {"count": int(mixed["count"])}}
    assert sim.run(YARD | {"foes": foes}, 2000).win == Estimate.at(mixed, "win")
    assert rows.loc["2 rat", "even"] == pytest.approx(rows.loc["rat", "even"] / 2, abs=0.2)
    with use_language("ru"):
        assert "группа «Крыса ×2 + wasp»" in str(result)


@pytest.mark.parametrize(
    ("arguments", "expected_text"),
    [
        ({"target": 80}, "80% as 0.8"),
        ({"monsters": "rat+"}, "lacks a name"),
        ({"monsters": "0 rat"}, "number of rat"),
        ({"monsters": "2 ratt"}, "Did you mean 'rat'"),
        ({"monsters": "5 rat", "most": 4}, "Raise `most`"),
        ({"monsters": "12 rat"}, "room for only"),
        ({"monsters": "rat", "bestiary": "starter"}, "not both"),
        ({"policy": "trained"}, "searches with scripts"),
    ],
)
def test_invalid_arguments_raise(arguments, expected_text):
    with pytest.raises(sim.InputError, match=expected_text):
        run_compose(**arguments)
