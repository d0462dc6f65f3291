"""Engine memory is private to its process, and training reserves little more than it uses."""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import sim
from sim.compiler import compile_scenario
from sim.layout.network import MAX_SAMPLE_FEATURES, MAX_TRAINING_FEATURES
from sim.runner.chunk import CancellationToken
from sim.runner.training import loop
from sim.runner.training.spec import TrainingSpec
from tests.studies.helpers import spawn_python

pytestmark = pytest.mark.slow

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and an address space limit")

FORK_SCRIPT = """
import os, sim
battle, untouched_battle = sim.Battle("corridor"), sim.Battle("corridor")

def play(battle):
    while not battle.over:
        battle.apply(battle.legal_actions()[0])
    return battle.events

if os.fork() == 0:
    play(battle)
    os._exit(0)
print(os.wait()[1], play(battle) == play(untouched_battle))
"""
LIMITED_TRAINING_SCRIPT = """
import resource, sim
resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
scenario = sim.load("corridor").with_policy("trained").set({"policies.trained.training": 0.03})
print(len(sim.sweep(scenario, {"rules.reserve_cap": [0, 3, 6, 9]}, 2, jobs=2).provenance.trainings))
"""


@linux_only
def test_battle_stepped_in_forked_child_is_unchanged_in_parent():
    with spawn_python("-W", "ignore", "-c", FORK_SCRIPT) as process:
        assert process.communicate() == ("0 True\n", "")


@linux_only
def test_four_concurrent_trainings_fit_in_4_gb_of_address_space(tmp_path):
    environment = {"MONSTROBOY_CACHE": str(tmp_path), "OPENBLAS_NUM_THREADS": "1"}
    with spawn_python("-c", LIMITED_TRAINING_SCRIPT, **environment) as process:
        assert process.communicate() == ("4\n", "")


def test_weights_do_not_depend_on_initial_buffer_capacity(monkeypatch):
    scenario = sim.load("corridor").with_policy("trained").set({"policies.trained.training": 0.05})
    spec = TrainingSpec(compile_scenario(scenario), 1)

    def train_weights(feature_capacity):
        monkeypatch.setattr(loop, "INITIAL_FEATURE_CAPACITY", feature_capacity)
        with ThreadPoolExecutor(2) as executor:
            result = loop.train_network(spec, executor, CancellationToken(), lambda count: None)
        return result.trained_weights.weights

    capacity_for_one_sample = MAX_SAMPLE_FEATURES + 1
    assert np.array_equal(train_weights(capacity_for_one_sample), train_weights(MAX_TRAINING_FEATURES))
