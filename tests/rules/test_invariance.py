"""Results of generated battles are invariant under reordering, renaming and mirroring of the scenario."""

import json
import random
import re

import numpy as np
import pytest

from sim.compiler import compile_scenario
from sim.content import load
from sim.runner.chunk import run_chunk
from tests.oracle.scenario_generator import DICE_EXPRESSIONS, NAMES, ScenarioGenerator

pytestmark = pytest.mark.slow


class DenseBattleGenerator(ScenarioGenerator):
    """Generator biased toward areas, pushes, traits and reactions, with distinct cells and initiatives."""

    def generate_ability(self, may_strike=True):
        return super().generate_ability(may_strike) | self.sample_fields(50, area=self.generate_area())

    def generate_creature(self, hp):
        return super().generate_creature(hp) | self.sample_fields(
            40, auras=self.sample_subset(NAMES["auras"], 3)
        )

    def generate_monster(self):
        monster = super().generate_monster()
        monster["actions"] |= self.sample_fields(60, gasp=self.generate_reaction())
        return monster

    def generate_battle(self):
        party = {name: self.generate_hero() for name in ("anna", "boris", "vera")}
        foes = {name: {"base": self.pick_name("monsters")} for name in ("gnaw", "fang", "claw", "tusk")}
        cells = self.sample([[x, y] for x in (0, 2, 4) for y in (0, 2, 4)], 7)
        entries = [*party.values(), *foes.values()]
        for entry, cell, initiative in zip(entries, cells, self.sample(range(9), 7), strict=True):
            entry |= {"at": cell, "initiative": initiative, "size": entry.get("size", [1, 1])}
        rows = ["......" + self.pick(".#") for _ in range(6)]
        battle_sections = {"map": "\n".join(rows), "rules": {"max_phases": 4}, "party": party, "foes": foes}
        return json.loads(json.dumps(self.generate_definitions() | battle_sections))


def generate_document(seed):
    return DenseBattleGenerator(random.Random(seed)).generate_battle()


def remove_shared_dice(value):
    """Return `value` without chances, checks and rolled amounts.

    A user's rolls are assigned to its targets in listing order, so reordering would change single battles.
    """
    if isinstance(value, list):
        return [remove_shared_dice(item) for item in value]
    if isinstance(value, dict):
        retained_keys = (key for key in value if key not in ("chance", "check"))
        return {key: remove_shared_dice(value[key]) for key in retained_keys}
    return "2+level" if value in DICE_EXPRESSIONS else value


def reverse_definition_order(document):
    reversed_sections = {key: dict(reversed(document[key].items())) for key in (*NAMES, "party", "foes")}
    for kind in ("party", "monsters"):
        for name, creature in reversed_sections[kind].items():
            reversed_sections[kind][name] = creature | {"auras": creature.get("auras", [])[::-1]}
    return document | reversed_sections


def mirror_map(document, axis, cell_ties):
    """Return `document` flipped horizontally (`axis` 0) or vertically (1), with the rule `cell_ties`."""
    rows = document["map"].split("\n")
    flipped = json.loads(json.dumps(document))
    flipped["map"] = "\n".join(rows[::-1] if axis else [row[::-1] for row in rows])
    flipped["rules"]["cell_ties"] = cell_ties
    for entry in (*flipped["party"].values(), *flipped["foes"].values()):
        entry["at"][axis] = len(rows if axis else rows[0]) - entry["at"][axis] - entry["size"][axis]
    return flipped


def play_result_columns(document, battle_count):
    """Play `battle_count` battles and return the values of each result column."""
    compiled = compile_scenario(load(document))
    return dict(zip(compiled.columns, run_chunk(compiled, 1, 0, battle_count).rows.T.tolist(), strict=True))


@pytest.mark.parametrize("seed", range(40))
def test_the_order_of_entries_definitions_and_traits_changes_no_battle(seed):
    document = remove_shared_dice(generate_document(seed))
    assert play_result_columns(reverse_definition_order(document), 30) == play_result_columns(document, 30)


@pytest.mark.parametrize("seed", range(15))
def test_mirrored_map_with_mirrored_cell_ties_gives_same_results(seed):
    document = generate_document(seed)
    expected = play_result_columns(document, 30)
    assert play_result_columns(mirror_map(document, 0, "top_right"), 30) == expected
    assert play_result_columns(mirror_map(document, 1, "bottom_left"), 30) == expected
    assert play_result_columns(mirror_map(mirror_map(document, 0, ""), 1, "bottom_right"), 30) == expected


@pytest.mark.parametrize("seed", range(12))
def test_random_ties_make_results_statistically_invariant(seed):
    document, battle_count = generate_document(seed), 1500
    document["rules"]["cell_ties"] = "random"
    names = [*document["party"], *document["foes"], *(name for kind in NAMES.values() for name in kind)]
    aliases = {name: f"x{len(names) - index:02}" for index, name in enumerate(sorted(names))}
    text = json.dumps(reverse_definition_order(mirror_map(mirror_map(document, 0, ""), 1, "random")))
    renamed = json.loads(re.sub(rf"\b({'|'.join(names)})\b", lambda match: aliases[match[0]], text))
    before, after = play_result_columns(document, battle_count), play_result_columns(renamed, battle_count)
    for column, values in before.items():
        renamed_values = after[".".join(aliases.get(part, part) for part in column.split("."))]
        standard_error = np.sqrt((np.var(values) + np.var(renamed_values)) / battle_count)
        assert abs(np.mean(values) - np.mean(renamed_values)) <= 4.5 * standard_error, column
