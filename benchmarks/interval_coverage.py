"""Measure the coverage of the 95% intervals: python -m benchmarks.interval_coverage [SEEDS]"""

import sys
from collections import Counter

import joblib

from sim import compare, run
from tests.studies.helpers import get_exact_mean, load_case

SEED_COUNT = 2_000  # seeds 0 to 1,999
BATTLE_COUNT = 1_000
TARGET_ERROR = 0.02
MIN_COVERAGE = 0.93

RUN_CASES = ["duel", "elements"]  # win rates of 51% and 99%
COMPARE_CASES = [("duel", {"rules.monster_ties": "before"}), ("d20-table", {"rules.failed_roll": "attack"})]
METRICS = {"win": "win", "phases": "phases", "hp": "heroes.hero.hp"}


def iter_cases():
    """Yield (title, function of the seed, exact value by metric) for each case."""
    for name in RUN_CASES:
        scenario, exact_values = (
            load_case(name),
            {metric: get_exact_mean(name, key) for metric, key in METRICS.items()},
        )
        yield f"run {name}", lambda seed, s=scenario: run(s, BATTLE_COUNT, seed=seed), exact_values
        yield (
            f"target error {name}",
            lambda seed, s=scenario: run(s, target_error=TARGET_ERROR, seed=seed),
            exact_values,
        )
    for name, overrides in COMPARE_CASES:
        pair = load_case(name), load_case(name, overrides)
        exact_values = {
            metric: get_exact_mean(name, key, overrides) - get_exact_mean(name, key)
            for metric, key in METRICS.items()
        }
        yield (
            f"compare {name}",
            lambda seed, p=pair: compare(*p, BATTLE_COUNT, seed=seed).difference,
            exact_values,
        )


def main(seed_count=SEED_COUNT):
    min_coverage = 1
    print(f"| {seed_count:,} seeds | {' | '.join(METRICS)} |")
    for title, study, exact_values in iter_cases():
        covered_counts = Counter()
        with joblib.parallel_config(backend="sequential"):
            for result in map(study, range(seed_count)):
                covered_counts.update(
                    name
                    for name, exact_value in exact_values.items()
                    if getattr(result, name).covers(exact_value)
                )
        print(
            f"| {title} | {' | '.join(f'{covered_counts[name] / seed_count:.1%}' for name in METRICS)} |",
            flush=True,
        )
        min_coverage = min(min_coverage, *(covered_counts[name] / seed_count for name in METRICS))
    return min_coverage < MIN_COVERAGE


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
