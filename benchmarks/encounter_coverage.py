"""Measure the coverage of an encounter's interval: python -m benchmarks.encounter_coverage [SEEDS]

In late-fight.yaml, a few lucky campaigns supply most battles of `road`, so they are clustered.
"""

import sys
from pathlib import Path

import sim
from sim.experiments.experiment import run_variant
from sim.experiments.session import open_session
from sim.studies.report.study import CAMPAIGNS

SCENARIO_PATH = Path(__file__).parents[1] / "tests/cases/late-fight.yaml"
REFERENCE_CAMPAIGNS = 400_000


def estimate_road_win_rate(scenario, seed, campaign_count):
    with open_session({"seed": seed, "progress": False}) as session:
        _, road = run_variant(session, scenario, campaign_count).encounters
    return road.win


def main(seed_count=1_000):
    scenario = sim.load(SCENARIO_PATH)
    reference = estimate_road_win_rate(scenario, 0, REFERENCE_CAMPAIGNS).value
    estimates = [estimate_road_win_rate(scenario, seed, CAMPAIGNS) for seed in range(1, seed_count + 1)]
    coverage = sum(estimate.covers(reference) for estimate in estimates) / seed_count
    print(f"{coverage:.1%} of {seed_count} intervals from {CAMPAIGNS} campaigns cover {reference:.2%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
