"""Measure how run time scales with a tenfold workload: `python -m benchmarks.scaling`."""

from time import perf_counter

import sim


def load_bestiary(size):
    monsters = "".join(f"  m{n}: {{hp: {n % 30 + 1}, attack: {{damage: d4}}}}\n" for n in range(size))
    return sim.loads(f"party: {{hero: {{hp: 9}}}}\nfoes: {{m0: {{}}}}\nmonsters:\n{monsters}")


def run_campaigns(day_count):
    scenario = sim.load("goblin-ambush").as_campaign(day_count).set({"campaign.on_defeat": "continue"})
    return sim.campaign(scenario, campaigns=500, full=False)


WORKLOADS = {
    "battles": (50_000, lambda count: sim.run("goblin-ambush", count, keep_battles=False)),
    "cells": (40, lambda count: sim.sweep("goblin-ambush", {"foes.serpent.hp": range(1, count + 1)}, 500)),
    "days": (100, run_campaigns),
    "monsters in a bestiary": (1_000, load_bestiary),
}

if __name__ == "__main__":
    sim.run("goblin-ambush", 100)
    for name, (count, work) in WORKLOADS.items():
        seconds = []
        for size in (count, 10 * count):
            started = perf_counter()
            work(size)
            seconds.append(perf_counter() - started)
        print(f"| {name} | {count:,} | {seconds[0]:.2f} s | {seconds[1]:.2f} s |")
