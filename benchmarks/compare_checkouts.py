"""Compare scripted speed with another checkout: `python -m benchmarks.compare_checkouts OTHER [SCENARIO]`.

The two alternate on short runs through the public API, so that any release can be the other and host load
affects both equally. Each loads its own copy of a bundled SCENARIO; pass a file to give both the same one.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles

ROUND_COUNT = 60
BATTLE_COUNT = 10_000

# Reads one seed per line, and prints the turn count and CPU seconds of a run with that seed.
WORKER_SCRIPT = """
import sys, time
import sim

scenario, battle_count = sim.load(sys.argv[1]), int(sys.argv[2])
sim.run(scenario, 1, progress=False)  # loads the engine
for seed in sys.stdin:
    start_time = time.process_time()
    result = sim.run(scenario, battle_count, seed=int(seed), jobs=1, progress=False)
    seconds = time.process_time() - start_time
    print(result.battles["turns"].sum(), seconds, flush=True)
"""


def start_worker(checkout, scenario):
    venv_python = checkout / ".venv/bin/python"
    python = venv_python if venv_python.exists() else sys.executable
    return subprocess.Popen(
        [python, "-c", WORKER_SCRIPT, scenario, str(BATTLE_COUNT)],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def measure_run(worker, seed):
    """Return (turn count, turns per CPU second) of one run of `worker`."""
    print(seed, file=worker.stdin, flush=True)
    turn_count, seconds = map(float, worker.stdout.readline().split())
    return turn_count, turn_count / seconds


def main(other_checkout, scenario="goblin-ambush"):
    if Path(scenario).is_file():
        scenario = Path(scenario).resolve()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with (
        start_worker(Path.cwd(), scenario) as current_worker,
        start_worker(Path(other_checkout).resolve(), scenario) as other_worker,
    ):
        runs = [
            (measure_run(current_worker, seed), measure_run(other_worker, seed))
            for seed in range(ROUND_COUNT)
        ]
    if any(current_turns != other_turns for (current_turns, _), (other_turns, _) in runs):
        print("The turn counts differ, so the checkouts do not play the same battles.")
    pairs = [(current_rate, other_rate) for (_, current_rate), (_, other_rate) in runs]
    low, middle, high = quantiles(current_rate / other_rate for current_rate, other_rate in pairs)
    current_rate, other_rate = map(median, zip(*pairs, strict=True))
    print(f"{current_rate:,.0f} turns a second against {other_rate:,.0f}")
    print(f"{middle:.3f} times as fast (quartiles {low:.2f} and {high:.2f})")


if __name__ == "__main__":
    main(*sys.argv[1:])
