"""Measure the peak memory of runs that keep no rows, and of a large sweep: python -m benchmarks.memory

Each case runs in its own process with the engine already cached. Linux and macOS only.
"""

import resource
import sys
import time

from sim import run, sweep
from tests.studies.helpers import load_case, spawn_python

GRID = {"foes.goblin.hp": "3..12", "foes.goblin.count": "3..10", "rules.reserve_cap": "0,3,6,9,12"}
STUDIES = {
    "run, 1 million battles": lambda: run(load_case("duel"), 10**6, keep_battles=False),
    "run, 10 million battles": lambda: run(load_case("duel"), 10**7, keep_battles=False),
    "sweep, 400 cells of 10,000": lambda: sweep("goblin-ambush", GRID, 10_000),
}


def measure_study(title):
    start_time = time.perf_counter()
    STUDIES[title]()
    seconds, usage = time.perf_counter() - start_time, resource.getrusage(resource.RUSAGE_SELF)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"| {title} | {megabytes:.0f} MB | {seconds:.0f} s | {usage.ru_utime:.0f} s of CPU |")


def main():
    for title in ["warm up", *STUDIES]:
        with spawn_python("-m", "benchmarks.memory", title) as process:
            print(*process.communicate(), sep="", end="", flush=True)


if __name__ == "__main__":
    if len(sys.argv) == 1:
        main()
    elif sys.argv[1] in STUDIES:
        measure_study(sys.argv[1])
    else:
        run("goblin-ambush", 1)
