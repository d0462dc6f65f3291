"""Tests of map parsing and starting cell assignment."""

import pytest

from sim.content import load
from tests.content.helpers import get_error_message


def load_encounter(rows, party=None, **foes):
    sides = {"party": party or {"hero": {}}, "foes": foes or {"rat": {}}}
    data = {
        side: {name: {"hp": 1, **extra_fields} for name, extra_fields in members.items()}
        for side, members in sides.items()
    }
    return load(data if rows is None else data | {"map": rows}).encounters["battle"]


def get_starting_cells(*arguments, **foes):
    return {name: list(cells) for (_, name), cells in load_encounter(*arguments, **foes).cells.items()}


def test_marks_are_assigned_row_major_in_entry_order():
    cells_by_entry = get_starting_cells([".HM", "MHM"], {"b": {}, "a": {}}, rat={"count": 2}, bat={})
    assert cells_by_entry == {"b": [(1, 0)], "a": [(1, 1)], "rat": [(2, 0), (0, 1)], "bat": [(2, 1)]}


def test_cyrillic_marks_are_accepted_and_stripped_from_map():
    assert (load_encounter("Н#М").map, get_starting_cells("Н#М")) == (
        (".#.",),
        {"hero": [(0, 0)], "rat": [(2, 0)]},
    )


def test_explicit_cell_takes_precedence_over_marks():
    assert get_starting_cells("H.MM", rat={}, bat={"at": [2, 0]}) == {
        "hero": [(0, 0)],
        "rat": [(3, 0)],
        "bat": [(2, 0)],
    }


def test_extra_copies_take_nearest_cells_without_crossing_walls():
    assert get_starting_cells(["H.#M", "..#.", "..#.", "...."], rat={"count": 4})["rat"] == [
        (3, 0),
        (3, 1),
        (3, 2),
        (3, 3),
    ]


def test_copies_are_placed_around_explicit_cell():
    assert get_starting_cells("H......", rat={"at": [4, 0], "count": 3})["rat"] == [(4, 0), (3, 0), (5, 0)]


def test_default_map_places_sides_six_cells_apart():
    cells_by_entry = get_starting_cells(None, {"hero": {"count": 2}}, rat={"count": 2})
    assert [(x + 6, y) for x, y in cells_by_entry["hero"]] == cells_by_entry["rat"]
    assert load_encounter(None).map == ("." * 12,) * 12


@pytest.mark.slow
def test_adding_copy_does_not_move_others():
    for count in range(1, 30):
        assert (
            get_starting_cells(None, rat={"count": count + 1})["rat"][:-1]
            == get_starting_cells(None, rat={"count": count})["rat"]
        )


def test_large_creature_covers_its_start_cell_without_overlap():
    cells_by_entry = get_starting_cells(["H...M", "....M", "....M"], ogre={"size": 2}, rat={})
    assert (cells_by_entry["ogre"], cells_by_entry["rat"]) == ([(3, 0)], [(4, 2)])


def test_an_entry_with_no_copies_has_no_cells():
    assert get_starting_cells("HM", rat={"count": 0}, bat={}) == {
        "hero": [(0, 0)],
        "rat": [],
        "bat": [(1, 0)],
    }


@pytest.mark.parametrize(
    ("rows", "rat", "expected_message"),
    [
        ("HM", {"count": 2}, "room for only 1 of 2"),
        ("H.M", {"size": 2}, "room for only 0 of 1"),
        ("H..", {}, "no M cell"),
        ("H#M", {"at": [1, 0]}, "in a wall or off the map"),
        ("H.M", {"at": [-1, 0]}, "in a wall or off the map"),
        (["H..", "M."], {}, "row 1 (from 0) has 2 cells"),
        ("HxM", {}, "has 'x'"),
        ("H.. ..M", {}, "map: |"),
        ("", {}, "the map is empty"),
    ],
)
def test_invalid_map_is_rejected(rows, rat, expected_message):
    assert expected_message in get_error_message(lambda: load_encounter(rows, rat=rat))


def test_overlapping_explicit_cells_are_rejected():
    assert "stand on 'rat'" in get_error_message(
        lambda: load_encounter("H..", rat={"at": [2, 0]}, bat={"at": [2, 0]})
    )
