"""Tests of terrain, parts and arrivals in files: errors, warnings, overrides and spreadsheets."""

import random

import pytest

from sim import InputError, limits
from sim.content.exporting import export_pack
from sim.content.models.kinds import KINDS
from tests.content.helpers import get_load_error, load_scenario, summarize_definitions
from tests.oracle.terrain_generator import TerrainScenarioGenerator

FIRE_TERRAIN_YAML = 'terrain: {fire: {mark: "~", each_turn: [{damage: 1}]}}'
BLOB_MONSTER_YAML = "monsters: {blob: {hp: 3, attack: {damage: 1}}}"


def make_splitting_foe_yaml(summon_fields):
    split = f"{{when: out, effects: [{{summon: blob, {summon_fields}}}]}}"
    return f"{BLOB_MONSTER_YAML}\nfoes: {{ooze: {{hp: 1, actions: {{split: {split}}}}}}}"


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        (
            "map: H~M",
            "has '~'; a map may contain only . # H and M. Any other must be the `mark` of a terrain",
        ),
        (
            "terrain: {fire: {mark: M, each_turn: [{damage: 1}]}}",
            "terrain.fire.mark: a mark is one character",
        ),
        (
            f'map: H~M\n{FIRE_TERRAIN_YAML[:-1]}, ice: {{base: fire, mark: "~"}}}}',
            "the mark of both 'fire' and 'ice'",
        ),
        ("terrain: {fire: {phases: 2}}", "terrain.fire: this does nothing"),
        ("terrain: {fire: {single_use: true, on_end: [{damage: 1}]}}", "single_use: has no effect"),
        (
            f"{FIRE_TERRAIN_YAML}\ntricks: {{torch: {{effects: [{{terrain: fier}}]}}}}",
            "no terrain 'fier'. Did you mean 'fire'",
        ),
        (
            make_splitting_foe_yaml("joins: true, turns: 2"),
            "a summon that `joins` stays until it is defeated",
        ),
        (make_splitting_foe_yaml("part: true, joins: true"), "joins: has no effect on a part"),
        (
            "foes: {imp: {hp: 1, arrives: 2, ambush: true}}",
            "ambush: has no effect on a creature that `arrives`",
        ),
        ("foes: {imp: {hp: 1, arrives: 10001}}", "foes.imp.arrives"),
    ],
)
def test_invalid_encounter_feature_is_rejected(text, expected_message):
    with pytest.raises(InputError, match=expected_message):
        load_scenario(text)


def test_terrain_count_over_limit_is_rejected():
    marks = [chr(ord("ぁ") + number) for number in range(limits.TERRAINS + 1)]
    terrains = ", ".join(f"t{ord(mark)}: {{mark: {mark}, on_enter: [{{damage: 1}}]}}" for mark in marks)
    with pytest.raises(InputError, match="terrain: 33 are in play; the limit is 32"):
        load_scenario(f"map: HM{''.join(marks)}\nterrain: {{{terrains}}}")


@pytest.mark.parametrize(
    ("text", "expected_warning"),
    [
        (
            f"{BLOB_MONSTER_YAML}\nfoes: {{blob: {{arrives: 51}}}}\nrules: {{max_phases: 50}}",
            "so it never arrives",
        ),
        (
            f"{BLOB_MONSTER_YAML}\nfoes: {{blob: {{vital: true}}}}",
            "vital: has no effect on a creature that is not a part",
        ),
        (f"map: H~M\n{FIRE_TERRAIN_YAML.replace('each_turn', 'on_end')}", "on_end: never happens"),
    ],
)
def test_suspicious_encounter_feature_warns(text, expected_warning):
    [warning] = load_scenario(text).warnings
    assert expected_warning in warning


def test_on_out_summon_without_joins_is_rejected():
    assert "the battle is won with 'blob' still standing" in get_load_error(make_splitting_foe_yaml(""))


@pytest.mark.parametrize("summon_fields", ["joins: true", "joins: false", "turns: 2"])
def test_on_out_summon_with_explicit_fields_does_not_warn(summon_fields):
    assert load_scenario(make_splitting_foe_yaml(summon_fields)).warnings == ()


def test_map_terrain_affects_digest_and_accepts_overrides():
    loaded = load_scenario(f"map: H~.M\n{FIRE_TERRAIN_YAML}")
    changes = ({}, {"terrain.fire.each_turn.0.damage": 2}, {"map": "H.~M"}, {"map": "H..M"})
    assert len({loaded.set(change).digest for change in changes}) == len(changes)
    assert loaded.set({"map": "H..M"}).digest == load_scenario("map: H..M").digest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "suffix", "language"), [(1, "xlsx", "ru"), (2, "csv", "ru"), (3, "csv", "en")]
)
def test_encounter_features_round_trip_through_spreadsheet(tmp_path, seed, suffix, language):
    pack = {
        kind: section
        for kind, section in TerrainScenarioGenerator(random.Random(seed)).generate_scenario().items()
        if kind in KINDS
    }
    pack["monsters"]["whelp"] |= {"arrives": 2, "missing_hp": 1, "surprised": True}
    pack["monsters"]["limb"] |= {"detached": True, "vital": True, "shares_wounds": 50, "ambush": True}
    pack["terrain"] |= {
        f"pit{number}": {"mark": mark, "hits": "maker", "hidden": True, "lures": True, "phases": 2}
        for number, mark in enumerate("=+-'\"1,я")
    }
    assert summarize_definitions(
        export_pack(pack, tmp_path / f"out.{suffix}", language)
    ) == summarize_definitions(pack)
