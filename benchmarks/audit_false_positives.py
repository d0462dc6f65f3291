"""Measure the worst-case false positive rate of `audit`: python -m benchmarks.audit_false_positives

The duel's exact win rate lies on the boundary of its target. A copy with a renamed foe has the same win
rate with independent dice.
"""

import sim
from tests.studies.helpers import get_exact_mean, load_case

SEEDS = range(200)
RENAMED_FOE_OVERRIDES = {"foes.twin": {"hp": 14, "speed": 2, "attack": {"damage": "d4"}}, "foes.brute": None}


def main():
    duel = load_case("duel", {"target": [get_exact_mean("duel", "win"), 1]})
    renamed_duel = load_case("duel", RENAMED_FOE_OVERRIDES)
    outside_count = sum(bool(sim.audit(duel, seed=seed).outside) for seed in SEEDS)
    moved_count = sum(bool(sim.audit(renamed_duel, duel, seed=seed).moved) for seed in SEEDS)
    print(
        f"Of {len(SEEDS)} audits, {outside_count} called the duel outside its target, and {moved_count} "
        f"its twin moved."
    )


if __name__ == "__main__":
    main()
