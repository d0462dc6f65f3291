"""The engine's fast paths give the same results as its general code."""

import inspect
import random
import re

import pytest

from sim import limits
from sim.engine.search import snapshot
from sim.layout.dtypes import build_dtype
from sim.layout.state import AuraState, BattleState, ExtendedState, InventoryState
from tests.rules.test_invariance import mirror_map, play_result_columns


def generate_chase_scenario(seed):
    """Return a scenario with walls and varied speeds and ranges. Every third `seed` has the largest map."""
    rng = random.Random(seed)
    width, height = (limits.MAP_SIDE if seed % 3 == 0 else rng.randint(5, 24) for _ in range(2))
    corners = [(0, 0), (width - 1, height - 1), (0, height - 1), (width - 1, 0)]
    interior_cells = [(x, y) for x in range(1, width - 1) for y in range(1, height - 1)]
    cells = rng.sample(corners + rng.sample(interior_cells, 4), 8)
    rows = (
        "".join(
            "#" if x % 2 and y % 2 and (x, y) not in cells and rng.random() < 0.7 else "."
            for x in range(width)
        )
        for y in range(height)
    )
    fighters = [
        {"at": list(cell), "size": [1, 1], "initiative": index, "hp": 12, "speed": rng.randint(1, 9)}
        for index, cell in enumerate(cells)
    ]
    ranges = [[1, 1], [1, 2], [2, 4], [3, 9]]
    return {
        "map": "\n".join(rows),
        "rules": {"diagonals": ["one", "free", "none", "one"][seed % 4]},
        "weapons": {
            f"w{index}": {"damage": "d6", "range": attack_range} for index, attack_range in enumerate(ranges)
        },
        "party": {
            f"h{index}": fighter | {"weapon": f"w{index}"} for index, fighter in enumerate(fighters[:4])
        },
        "foes": {
            f"f{index}": fighter | {"attack": {"damage": "d6", "range": ranges[index]}}
            for index, fighter in enumerate(fighters[4:])
        },
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_windowed_pathfinding_matches_full_flood_fill(seed):
    """The window is used only with `cell_ties: top_left`, so the mirrored battle uses the full flood fill."""
    expected = play_result_columns(generate_chase_scenario(seed), 20)
    assert play_result_columns(mirror_map(generate_chase_scenario(seed), 0, "top_right"), 20) == expected
    assert min(expected["turns"]) > 8


def find_copied_fields(function, record, destination):
    """Return the fields of `record` that the engine `function` writes through the variable `destination`."""
    source = inspect.getsource(function.py_func)
    fields = set(re.findall(rf"\b{destination}\.(\w+)", source))
    if f"copy_scalar_fields(source, {destination})" in source:
        dtype = build_dtype(record)
        fields |= {name for name in dtype.names if not dtype[name].shape}
    return fields


@pytest.mark.parametrize(
    ("record", "function"),
    [
        (InventoryState, snapshot._copy_inventory_state),
        (AuraState, snapshot._copy_aura_state),
        (ExtendedState, snapshot._copy_extended_state),
    ],
)
def test_snapshot_copies_every_field_of_partially_copied_records(record, function):
    assert find_copied_fields(function, record, "destination") == set(build_dtype(record).names)


def test_snapshot_copies_every_field_of_the_battle_state_that_an_action_can_change():
    copied_fields = find_copied_fields(snapshot.copy_battle_state, BattleState, "target_state")
    copied_fields |= find_copied_fields(snapshot._copy_extended_state, BattleState, "target_state")
    assert set(build_dtype(BattleState).names) - copied_fields == {"turn_order", "floor"}
