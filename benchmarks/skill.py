"""Reproduce the measurements in docs/skill.md: `python -m benchmarks.skill [PART…]`.

A PART is a key of `PARTS`. All parts take about 8 minutes.
Training starts from an empty cache and uses the scenarios of `bench`.
"""

import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import sim
from sim.compiler import compile_scenario
from sim.layout.enums import Outcome, ResultColumn
from sim.runner.chunk import run_chunk, warm_up_engine
from sim.runner.training.trainer import compile_with_weights
from sim.statistics.confidence_intervals import compute_wilson_interval
from sim.studies.bench.study import load_bench_scenario
from tests.training.duels import DUELS, compare_with_inert_item

EIGHT_GOBLINS = {"foes.goblin.count": 8}
CASES = {
    "goblin-ambush": ("goblin-ambush", {}, 10_000),
    "with no reserve": ("goblin-ambush", {"rules.reserve_cap": 0}, 10_000),
    "with 8 goblins": ("goblin-ambush", EIGHT_GOBLINS, 10_000),
    "boss": ("boss", {}, 2_000),
    "first-week": ("first-week", {}, 1_000),
}


def load_with_policy(policy, name, overrides):
    """Load a scenario of `bench`. `trained` and `expert` use current parameters over its own `balanced`."""
    scenario = load_bench_scenario(name).set(overrides)
    if policy in ("trained", "expert"):
        current_policy = sim.load("goblin-ambush").library.policies[policy]
        policy = {
            "base": "balanced",
            "training": current_policy.training,
            "lookahead": current_policy.lookahead,
        }
    return scenario.set({"party.*.policy": policy})


def format_estimate(win):
    return f"{win.value:.1%} ({win.low:.1%} to {win.high:.1%})"


def measure_win_rate(compiled, count):
    """Return the win rate over `count` runs. Unlike `sim.run`, it does not also train for each encounter."""
    with ThreadPoolExecutor(2) as executor:
        chunks = executor.map(
            lambda first_index: run_chunk(compiled, 1, first_index, 100), range(0, count, 100)
        )
        wins = sum(int((chunk.rows[:, ResultColumn.OUTCOME] == Outcome.WIN).sum()) for chunk in chunks)
    return compute_wilson_interval(wins, count)


def measure_win_rates():
    for label, (name, overrides, count) in CASES.items():
        start = time.perf_counter()
        compiled = compile_with_weights(load_with_policy("trained", name, overrides), 1)
        seconds = time.perf_counter() - start
        script = measure_win_rate(compile_scenario(load_with_policy("balanced", name, overrides)), count)
        trained = measure_win_rate(compiled, count)
        print(f"{label}: script {script.value:.1%}, trained {format_estimate(trained)} after {seconds:.1f} s")


def measure_costs():
    """Print the CPU time per battle. The policies alternate, so that host load affects them equally."""
    for label, overrides in (("goblin-ambush", {}), ("with 8 goblins", EIGHT_GOBLINS)):
        counts = {"trained": 200, "expert": 20, "lookahead": 10}
        compiled_by_policy = {
            policy: compile_with_weights(load_with_policy(policy, "goblin-ambush", overrides), 1)
            for policy in counts
        }
        seconds_by_policy = dict.fromkeys(counts, 0.0)
        for round_index in range(20):
            for policy, count in counts.items():
                start = time.thread_time()
                run_chunk(compiled_by_policy[policy], 1, round_index * count, count)
                seconds_by_policy[policy] += (time.thread_time() - start) / count / 20
        for policy, seconds in seconds_by_policy.items():
            speedup = seconds_by_policy["lookahead"] / seconds
            print(f"{label}, {policy}: {1000 * seconds:.2f} ms, {speedup:.1f} times as quick as lookahead")


def measure_searches():
    for policy, count in (("expert", 2_000), ("lookahead", 400)):
        result = sim.run(load_with_policy(policy, "goblin-ambush", EIGHT_GOBLINS), count, progress=False)
        print(f"with 8 goblins, {policy}: {format_estimate(result.win)}")


def measure_duels():
    for name, duel in DUELS.items():
        result = sim.run(duel.build_scenario(), 200_000, policy="trained", keep_battles=False, progress=False)
        print(
            f"{name}: perfect {duel.compute_optimal_win_probability():.2%}, trained {result.win.value:.2%} "
            f"± {result.win.error:.2%}"
        )


def measure_false_positives():
    results = compare_with_inert_item(range(100), 0.06, 3_000)
    print(
        "called different:", sum(result.verdict.kind in ("higher", "lower") for result in results), "of 100"
    )


def measure_calibration():
    print(sim.review(load_bench_scenario("goblin-ambush"), 6_000, progress=False).calibration.round(3))


PARTS = {
    "wins": measure_win_rates,
    "costs": measure_costs,
    "searches": measure_searches,
    "duels": measure_duels,
    "false-positives": measure_false_positives,
    "calibration": measure_calibration,
}

if __name__ == "__main__":
    warm_up_engine(lambda: None)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["MONSTROBOY_CACHE"] = cache
        for name in sys.argv[1:] or PARTS:
            PARTS[name]()
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
