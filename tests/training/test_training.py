"""Training is deterministic, cached on disk, validated against the script, and usable in every study."""

import signal
import sys
from concurrent.futures import Executor
from types import SimpleNamespace

import numpy as np
import pytest

import sim
from sim.compiler import compile_scenario
from sim.errors import InputError
from sim.layout.network import BattleRow
from sim.runner import progress
from sim.runner.chunk import CancellationToken
from sim.runner.training import trainer, weights_cache
from sim.runner.training.spec import TrainingSpec
from tests.scenario_builder import build_scenario
from tests.studies.helpers import get_cautions, load_case, spawn_python
from tests.training.duels import DUELS, compare_with_inert_item

pytestmark = pytest.mark.slow


def make_trained_scenario(scenario=None, budget=0.3):
    """Return `scenario` (by default a duel) with the trained policy and a training budget of `budget`."""
    scenario = scenario or DUELS["a heal"].build_scenario()
    return scenario.with_policy("trained").set({"policies.trained.training": budget})


@pytest.fixture(autouse=True)
def empty_weights_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MONSTROBOY_CACHE", str(tmp_path / "кэш"))


@pytest.fixture
def trained_specs(monkeypatch):
    """The specs that were trained rather than loaded from the cache."""
    specs, train = [], trainer.train_network
    monkeypatch.setattr(
        trainer, "train_network", lambda spec, *args: specs.append(spec) or train(spec, *args)
    )
    return specs


def read_cache_files():
    return {path.name: path.read_bytes() for path in weights_cache.get_cache_directory().iterdir()}


def test_weights_are_independent_of_worker_count(tmp_path, monkeypatch):
    results = []
    for jobs in (1, 3):
        monkeypatch.setenv("MONSTROBOY_CACHE", str(tmp_path / str(jobs)))
        results.append(
            (
                sim.run(make_trained_scenario(sim.load("goblin-ambush")), 50, jobs=jobs).battles,
                read_cache_files(),
            )
        )
    assert results[0][0].equals(results[1][0])
    assert results[0][1] == results[1][1]


class EagerExecutor(Executor):
    """Runs each task as soon as it is submitted."""

    def submit(self, task, *arguments):
        result = task(*arguments)
        return SimpleNamespace(result=lambda: result)

    def map(self, task, *arguments):
        return list(map(task, *arguments, strict=False))


class LazyExecutor(EagerExecutor):
    """Defers a submitted task (the weight update) until its result is requested, after the next round."""

    def submit(self, task, *arguments):
        return SimpleNamespace(result=lambda: task(*arguments))


def train_weights(budget, executor):
    spec = TrainingSpec(compile_scenario(make_trained_scenario(sim.load("goblin-ambush"), budget)), 1)
    return trainer.train_network(
        spec, executor, CancellationToken(), lambda spent: None
    ).trained_weights.weights


def test_weights_are_independent_of_update_timing():
    assert np.array_equal(train_weights(0.15, EagerExecutor()), train_weights(0.15, LazyExecutor()))


def test_single_round_updates_weights():
    assert train_weights(0.0001, EagerExecutor())[BattleRow.BIAS].any()


def test_cache_hits_for_same_spec_and_misses_for_changed_spec(trained_specs):
    first = sim.run(make_trained_scenario(), 200)
    assert sim.run(make_trained_scenario(), 200).battles.equals(first.battles)
    sim.run(make_trained_scenario().with_policy("expert"), 5)
    assert len(trained_specs) == 1
    sim.run(make_trained_scenario(), 5, seed=2)
    sim.run(make_trained_scenario().set({"foes.brute.hp": 24}), 5)
    sim.run(make_trained_scenario(budget=0.2), 5)
    assert len(trained_specs) == len(read_cache_files()) == 4


@pytest.mark.parametrize("corruption", ["emptied", "cut short", "one bit flipped", "another fight's"])
def test_corrupt_or_stale_cache_file_is_retrained(corruption, trained_specs):
    first = sim.run(make_trained_scenario(), 200)
    [(name, original)] = read_cache_files().items()
    sim.run(make_trained_scenario(), 1, seed=2)
    [other_contents] = (data for key, data in read_cache_files().items() if key != name)
    flipped = original[:99] + bytes([original[99] ^ 1]) + original[100:]
    corrupted = {
        "emptied": b"",
        "cut short": original[:-9],
        "one bit flipped": flipped,
        "another fight's": other_contents,
    }
    (weights_cache.get_cache_directory() / name).write_bytes(corrupted[corruption])
    assert sim.run(make_trained_scenario(), 200).battles.equals(first.battles)
    assert len(trained_specs) == 3
    assert read_cache_files()[name] == original


def test_unwritable_cache_only_prints_a_notice(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MONSTROBOY_CACHE", str(tmp_path / "file"))
    assert sim.run(make_trained_scenario(), 5).provenance.trainings
    assert capsys.readouterr().err.startswith("The training is not cached")


def test_cache_evicts_files_beyond_limit(monkeypatch):
    monkeypatch.setattr(weights_cache, "MAX_FILE_COUNT", 2)
    for seed in range(3):
        sim.run(make_trained_scenario(budget=0.01), 1, seed=seed)
    assert len(read_cache_files()) == 2


def make_certain_win_scenario():
    return build_scenario("Ax", A="weapon: club", x="hp: 2")


def test_training_stops_at_budget_or_plateau():
    [short], [longer] = (
        sim.run(make_trained_scenario(budget=budget), 1).provenance.trainings for budget in (0.1, 0.4)
    )
    assert short.budget_spent and longer.budget_spent
    assert 2 * short.battles < longer.battles
    [converged] = sim.run(make_trained_scenario(make_certain_win_scenario(), 10_000), 1).provenance.trainings
    assert not converged.budget_spent


def test_script_plays_with_caution_when_training_does_not_beat_it():
    result = sim.run(make_trained_scenario(make_certain_win_scenario(), 0.01), 20)
    assert ("script_played", "") in get_cautions(result)
    assert "so the script played" in str(result)
    assert result.battles.equals(sim.run(make_certain_win_scenario(), 20, policy="balanced").battles)
    assert "script_played" not in dict(get_cautions(sim.run(make_trained_scenario(), 20)))


def test_training_reports_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "DISPLAY_DELAY_SECONDS", 0)
    sim.run(make_trained_scenario(), 1, progress=True)
    assert "Training" in capsys.readouterr().err


INTERRUPTED_TRAINING_SCRIPT = """
import os, signal, threading
import sim
from sim.runner.progress import Progress

signal.signal(signal.SIGINT, signal.default_int_handler)
def tell(self, count):
    Progress.advance = lambda self, count: None
    os.write(1, b"training\\n")
Progress.advance = tell
try:
    sim.sweep("horde", {"foes.goblin.hp": [6, 7]}, policy="trained")
except KeyboardInterrupt:
    print("stopped", threading.active_count())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="a signal cannot be sent to one process there")
def test_sigint_stops_training_without_caching():
    with spawn_python("-c", INTERRUPTED_TRAINING_SCRIPT) as process:
        assert process.stdout.readline() == "training\n"
        process.send_signal(signal.SIGINT)
        assert process.communicate()[0] == "stopped 1\n"
    assert not weights_cache.get_cache_directory().exists()


def test_sweep_trains_per_cell_and_matches_individual_run(trained_specs):
    result = sim.sweep(
        make_trained_scenario(), {"foes.brute.hp": [20, 25], "party.hero.policy": ["saver", "trained"]}, 300
    )
    assert len(trained_specs) == len(result.provenance.trainings) == 2
    assert ("one_training", "") in get_cautions(result)
    assert result.table["win"].iloc[3] == sim.run(make_trained_scenario(), 300).win.value
    assert len(trained_specs) == 2


def test_training_provenance_round_trips_through_save(tmp_path):
    result = sim.run(make_trained_scenario(), 20)
    assert sim.load_result(result.save(tmp_path / "r.json")).provenance == result.provenance
    result.save(tmp_path / "r.xlsx")


@pytest.mark.parametrize(
    "study",
    [
        lambda s: sim.campaign(s, 5, days=2),
        lambda s: sim.reserve(s, [0, 12], ["trained"], 30),
        lambda s: sim.tune(s, {"foes.brute.hp": [20, 25]}, 0.6, battles=30),
        lambda s: sim.rank(s, 30, most=1, monsters="brute", worth=False),
        lambda s: sim.replay(s, "typical-win", battles=30),
    ],
)
def test_study_reports_its_trainings(study):
    result = study(make_trained_scenario(budget=0.03))
    assert result.provenance.trainings
    assert "trained" in str(result)


def test_one_hero_may_be_trained_beside_a_script_and_a_python_function():
    scenario = sim.load("goblin-ambush").set({"party.zario.policy": {"base": "trained", "training": 0.5}})

    def skip_turn(battle):
        assert battle.hero == "farmael"

    result = sim.run(scenario, 3, policies={"farmael": skip_turn})
    assert len(result.provenance.trainings) == 1
    assert result.abilities.query("creature == 'farmael' and origin == 'attack'")["uses"].sum() == 0
    assert result.abilities.query("creature == 'zario'")["uses"].sum() > 0


def test_a_foe_built_like_a_hero_may_be_trained_and_a_monster_may_not():
    rival = {"kind": "hero", "hp": 16, "weapon": "sword", "policy": {"lines": ["end"], "training": 0.2}}
    scenario = load_case("reserve-value").set({"foes.brute": rival})
    assert sim.run(scenario.set({"foes.brute.policy.training": 0}), 200).win.value == 1
    assert sim.run(scenario, 200).win.high < 0.5
    with pytest.raises(InputError, match="only one built like a hero can be trained"):
        sim.run(load_case("reserve-value", {"foes.brute.policy": "trained"}), 1)


def test_equivalent_scenarios_are_rarely_reported_as_different():
    """A small budget makes training noisy; intervals from dice variance alone would flag far more pairs."""
    results = compare_with_inert_item(range(20), 0.06, 3_000)
    assert np.mean([abs(result.difference.win.value) > 0.002 for result in results]) > 0.4
    assert sum(result.verdict.kind in ("higher", "lower") for result in results) <= 3
