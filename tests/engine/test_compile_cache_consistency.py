"""The scenario compiler caches creatures across scenarios; caching must never change a record."""

import random

import numpy as np
import pytest

import sim
from sim.compiler import cache, compile_scenario

pytestmark = pytest.mark.slow

OVERRIDE_VALUES = {
    "rules.reserve_cap": [0, 5, 12],
    "rules.unarmed_ap": [2, 3],
    "rules.hidden_stats": [False, True],
    "party.*.policy": ["balanced", "brawler", "lookahead"],
    "party.sarmik.level": [1, 3],
    "party.sarmik.hp": [8, 12],
    "party.zario.techniques": [[], ["night_targets"]],
    "techniques.fire_jab.cost": [1, 2],
    "auras.poison.turns": [1, 4],
    "policies.balanced.params.low": [3, 7],
    "monsters.goblin.hp": [3, 40],
    "monsters.goblin.tags": [["goblin"], ["goblin", "green"]],
}


def apply_random_override(scenario, rng):
    path = rng.choice(list(OVERRIDE_VALUES))
    try:
        return scenario.set({path: rng.choice(OVERRIDE_VALUES[path])})
    except sim.InputError:  # the path matches nothing that is currently in play
        return scenario


@pytest.mark.parametrize("name", ["goblin-ambush", "first-week"])
def test_cached_compilation_equals_fresh_compilation(name):
    rng = random.Random(1)
    scenarios = [sim.load(name)]
    for _ in range(60):
        scenarios.append(apply_random_override(rng.choice(scenarios), rng))
    assert len({scenario.digest for scenario in scenarios}) > 20
    cached_results = [compile_scenario(scenario) for scenario in scenarios]
    for scenario, cached in zip(scenarios, cached_results, strict=True):
        cache._get_cache_slot.cache_clear()
        cache._call_cached.cache_clear()
        fresh = compile_scenario(scenario)
        assert cached.names == fresh.names
        for section, rows in fresh.sections.items():
            assert np.array_equal(cached.sections[section], rows), section
