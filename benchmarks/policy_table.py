"""Print the win rate table of docs/policies.md: `python -m benchmarks.policy_table`."""

import sim

POLICIES = ["naive", "brawler", "saver", "archer", "support", "thrifty", "casual", "balanced"]
RUN_COUNTS = {
    "goblin-ambush": 2000,
    "boss": 2000,
    "corridor": 2000,
    "rivals": 2000,
    "horde": 200,
    "first-adventure": 2000,
    "first-week": 1000,
    "long-road": 1000,
    "hundred-days": 200,
}

if __name__ == "__main__":
    for name, runs in RUN_COUNTS.items():
        wins = sim.sweep(name, {"party.*.policy": POLICIES}, runs).table["win"]
        print(f"| `{name}` | {runs} |", *(f"{100 * win:.0f} |" for win in wins))
    print("long-road, trained:", sim.campaign("long-road", 300, policy="trained", full=False).win)
