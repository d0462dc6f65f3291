"""Compare `balanced` with `casual` on paired dice: `python -m benchmarks.balanced [SCALE]`.

Runs every bundled scenario and campaign encounter, and fails if `balanced` is significantly worse (95%
interval) on any. SCALE multiplies the run counts.
"""

import sys
from math import sqrt
from time import process_time

from sim.compiler import compile_scenario
from sim.content import load
from sim.content.bundled import list_bundled_scenarios
from sim.layout.enums import Outcome
from sim.runner.chunk import run_chunk

SEED = 2
RUN_COUNTS = {"horde": 1000, "first-week": 2000, "hundred-days": 200}
DEFAULT_RUN_COUNT = 10_000


def iter_cases():
    for name in list_bundled_scenarios():
        scenario = load(name)
        yield name, scenario, RUN_COUNTS.get(name, DEFAULT_RUN_COUNT)
        for encounter in scenario.encounters if scenario.campaign else ():
            yield f"{name}: {encounter}", scenario.encounter(encounter), DEFAULT_RUN_COUNT


def measure_policy(scenario, policy, run_count, seed=SEED):
    """Return the win flag of each run and the CPU seconds per turn."""
    compiled = compile_scenario(scenario.with_policy(policy))
    start_time = process_time()
    rows = run_chunk(compiled, seed, 0, run_count).rows
    seconds = process_time() - start_time
    won = rows[:, compiled.columns.index("outcome")] == Outcome.WIN
    return won.astype(int), seconds / rows[:, compiled.columns.index("turns")].sum()


def main(scale):
    measure_policy(load("corridor"), "casual", 1)  # loads the engine
    regressions = []
    print(f"{'fight':28} {'runs':>6} {'casual':>7} {'balanced':>8} {'difference':>14} {'time a turn':>12}")
    for name, scenario, run_count in iter_cases():
        run_count = round(run_count * scale)
        (casual_wins, casual_time), (balanced_wins, balanced_time) = (
            measure_policy(scenario, policy, run_count) for policy in ("casual", "balanced")
        )
        differences = balanced_wins - casual_wins
        margin = 1.96 * differences.std(ddof=1) / sqrt(run_count)
        regressions += [name] * bool(differences.mean() + margin < 0)
        rates = f"{casual_wins.mean():7.1%} {balanced_wins.mean():8.1%} "
        rates += f"{100 * differences.mean():+8.2f} ±{100 * margin:.2f}"
        print(f"{name:28} {run_count:6} {rates} {balanced_time / casual_time:11.2f}x", flush=True)
    return f"worse on: {', '.join(regressions)}" if regressions else 0


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if sys.argv[1:] else 1))
