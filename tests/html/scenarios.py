"""Scenarios shared by the HTML page tests."""

from functools import cache
from pathlib import Path

from sim.content import load
from sim.studies.replay.study import replay

TEST_DIRECTORY = Path(__file__).parent
CASES_DIRECTORY = TEST_DIRECTORY.parent / "cases"
SKIRMISH = load(TEST_DIRECTORY / "skirmish.yaml")

MARKUP_NAMES = ("<script>alert(1)</script>", "=1+1", "[bold]", "$x^$", "<!--<script>", "{actor}")
MARKUP_SCENARIO = load(
    {
        "name": "</title><img src=x>",
        "weapons": {"</script><b>": {"damage": "d4"}},
        "party": {"hero": {"hp": 14, "weapon": "</script><b>", "policy": ["attack", "approach"]}},
        "foes": {
            name: {"hp": 2, "note": "<i>note</i>", "attack": {"damage": "d2-1"}} for name in MARKUP_NAMES
        },
    }
)


def load_duel_with_mistake():
    """Return a duel whose policy wastes the CA on an unarmed attack when the foe has 9 to 12 HP."""
    lines = ["nova", {"do": "unarmed", "pay": "ca", "if": "target.hp <= 12 and target.hp > 8"}, "attack"]
    return load(CASES_DIRECTORY / "reserve-value.yaml").set({"party.hero.policy": {"lines": lines}})


@cache
def get_reviewed_replay():
    return replay(load_duel_with_mistake(), "closest", battles=600, review=True, training=0.3)
