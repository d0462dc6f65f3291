"""Measure the variance reduction from pairing, for +1 HP on one goblin: python -m benchmarks.pairing"""

from sim import compare
from sim.content import load


def compare_one_tougher_goblin(battles):
    ambush = load("goblin-ambush")
    count, hp = ambush.get("foes.goblin.count"), ambush.get("foes.goblin.hp")
    single_goblin = {key: ambush.get(f"foes.goblin.{key}") for key in ("speed", "targeting")}
    single_goblin |= {
        "base": "goblin",
        "hp": hp,
        "attack": {"damage": ambush.get("foes.goblin.attack.damage")},
    }
    split_scenario = ambush.set({"foes.goblin.count": count - 1, "foes.single": single_goblin})
    return compare(split_scenario, vs={"foes.single.hp": hp + 1}, battles=battles)


if __name__ == "__main__":
    result = compare_one_tougher_goblin(200_000)
    print(f"Win rate {result.first.win.value:.1%}, changed by {result.difference.win.value:+.2%}.")
    print(f"Pairing needs {result.pairing_ratio:.3f} of the battles that independent runs need.")
