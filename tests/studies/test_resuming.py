"""After any edit to the scenario, a resumed sweep either equals a fresh one or is rejected."""

import random
from copy import deepcopy

import pytest

import sim
from sim.errors import InputError

pytestmark = pytest.mark.slow

SCENARIO_DATA = {
    "map": "H.M",
    "rules": {"reserve_cap": 12, "unarmed_ap": 3, "uses_per_win": 1},
    "weapons": {"sword": {"damage": 3}, "axe": {"damage": 4}},
    "techniques": {"zap": {"aspect": "mana", "cost": 1, "range": 3, "damage": 2, "aura": "burn"}},
    "auras": {"burn": {"turns": 2, "each_turn": [{"damage": 1}]}},
    "policies": {
        "plain": ["attack", "approach"],
        "keen": [{"do": "zap", "if": "phase > 0"}, "attack", "unarmed", "approach"],
    },
    "monsters": {
        "rat": {"hp": 6, "attack": {"damage": "d4"}},
        "wolf": {"hp": 12, "attack": {"damage": "d6"}},
        "bear": {"hp": 20, "note": "a", "attack": {"damage": "d6"}},
    },
    "party": {"h": {"hp": 9, "mp": 2, "weapon": "sword", "techniques": ["zap"], "policy": "plain"}},
    "foes": {"x": {"base": "rat", "count": 1}},
}
AXES = {
    "foes.x.base": ["rat", "wolf"],
    "party.h.policy": ["plain", "keen"],
    "party.h.weapon": ["sword", "axe"],
    "party.h.techniques": [[], ["zap"]],
    "party.h.hp": [5, 12],
}
STRING_REPLACEMENTS = {
    "d4": "d8",
    "d6": "d2",
    "phase > 0": "phase > 2",
    "attack": "unarmed",
    "a": "b",
    "H.M": "H...M",
}


def iter_editable_leaves(data):
    """Yield the container and key of each value that `make_edited_data` can change."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            yield from iter_editable_leaves(value)
        elif key != "count" and (isinstance(value, int) or value in STRING_REPLACEMENTS):
            yield data, key


def make_edited_data(leaf_index):
    data = deepcopy(SCENARIO_DATA)
    container, key = list(iter_editable_leaves(data))[leaf_index]
    container[key] = STRING_REPLACEMENTS.get(container[key]) or container[key] + 5
    return data


def to_comparable_json(result):
    return {key: value for key, value in result.to_json().items() if key != "resumed"}


def test_resumed_sweep_equals_fresh_sweep_or_raises_after_any_edit(tmp_path):
    rng, outcomes = random.Random(11), []
    for trial, leaf_index in enumerate(2 * list(range(len(list(iter_editable_leaves(SCENARIO_DATA)))))):
        vary, output_directory = dict(rng.sample(sorted(AXES.items()), 2)), tmp_path / str(trial)
        sim.sweep(SCENARIO_DATA, vary, 20, out=output_directory, jobs=1)
        if rng.random() < 0.4:  # simulate an interruption
            rng.choice(sorted(output_directory.glob("cells-*"))).unlink()
        try:
            resumed = sim.sweep(make_edited_data(leaf_index), vary, 20, out=output_directory, jobs=1)
        except InputError as error:
            outcomes.append("refused" if "cannot be mixed" in str(error) else str(error))
        else:
            outcomes.append("resumed")
            fresh = to_comparable_json(sim.sweep(make_edited_data(leaf_index), vary, 20, jobs=1))
            assert (
                to_comparable_json(resumed) == fresh == to_comparable_json(sim.load_result(output_directory))
            ), (leaf_index, vary)
    assert set(outcomes) == {"refused", "resumed"}


def test_edit_to_definition_used_by_one_cell_prevents_resume(tmp_path):
    def make_scenario_data(wolf_hp):
        monsters = {
            name: {"hp": monster_hp, "attack": {"damage": 1}}
            for name, monster_hp in (("rat", 3), ("wolf", wolf_hp))
        }
        return {"monsters": monsters, "party": {"h": {"hp": 9}}, "foes": {"x": {"base": "rat"}}}

    vary = {"foes.x.base": ["rat", "wolf"]}
    sim.sweep(make_scenario_data(3), vary, 20, out=tmp_path)
    assert sim.sweep(make_scenario_data(3), vary, 20, out=tmp_path).resumed == 2
    with pytest.raises(InputError, match=r"foes\.x\.base=wolf has changed"):
        sim.sweep(make_scenario_data(300), vary, 20, out=tmp_path)


def test_resumed_sweep_keeps_training_records(tmp_path):
    trained = sim.load(SCENARIO_DATA).with_policy("trained").set({"policies.trained.training": 0.01})
    fresh, resumed = (sim.sweep(trained, {"party.h.hp": [50, 60]}, 5, out=tmp_path) for _ in range(2))
    assert {"one_training", "script_played"} <= {caution.kind for caution in fresh.cautions}
    assert (
        to_comparable_json(fresh)
        == to_comparable_json(resumed)
        == to_comparable_json(sim.load_result(tmp_path))
    )
