"""Measure the win rate gain and CPU cost of `lookahead` against `balanced` on paired dice.

python -m benchmarks.lookahead [NAME=COUNT ...]
"""

import sys
import time

import sim
from sim.runner.chunk import warm_up_engine
from tests.studies.helpers import load_case

BATTLE_COUNTS = {
    **{"goblin-ambush": 200, "corridor": 100, "rivals": 100, "first-adventure": 200},
    **{"boss": 24, "horde": 12, "first-week": 40, "hundred-days": 12},
}
SCENARIO_OVERRIDES = {"hundred-days": {"campaign.repeat": 1}}


def format_estimate(estimate):
    return f"{estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def main(counts):
    warm_up_engine()
    for name, count in counts.items():
        scenario = sim.load(name).set(SCENARIO_OVERRIDES.get(name, {}))
        start_time = time.process_time()
        result = sim.compare(
            scenario.with_policy("balanced"), scenario.with_policy("lookahead"), battles=count
        )
        seconds_per_battle = (time.process_time() - start_time) / count
        print(
            f"{name}: {count}, gain {format_estimate(result.difference.win)}, {seconds_per_battle:.2g} s "
            f"each",
            flush=True,
        )
    print(
        "reserve-value:", format_estimate(sim.run(load_case("reserve-value"), 20_000, policy="lookahead").win)
    )


if __name__ == "__main__":
    main(
        {name: int(count) for name, count in (argument.split("=") for argument in sys.argv[1:])}
        or BATTLE_COUNTS
    )
