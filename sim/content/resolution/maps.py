"""Parse a text map into its walls, terrain and each side's starting cells."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sim import limits
from sim.content.parsing.diagnostics import format_value
from sim.i18n.message import Message

Cell = tuple[int, int]  # column, row
_LOOKALIKES = str.maketrans({**dict.fromkeys("Ннh", "H"), **dict.fromkeys("Ммm", "M"), "…": "..."})
_MAP_SYNTAX_HINT = Message(t"Write `map: |` and the rows below it, or put one row in quotes.")


@dataclass(frozen=True)
class ParsedMap:
    """A parsed battle map."""

    rows: tuple[str, ...]  # contain only . (floor) and # (wall)
    party: tuple[Cell, ...]  # starting cells, in assignment order
    foes: tuple[Cell, ...]
    terrain: tuple[tuple[str, tuple[Cell, ...]], ...] = ()  # each terrain's name and cells


# Ordered from the middle outward, so that adding a creature does not move the others.
_DEFAULT_START_ROWS = (5, 6, 4, 7, 3, 8, 2, 9, 1, 10, 0, 11)
DEFAULT_MAP = ParsedMap(
    ("." * 12,) * 12,
    tuple((3, row) for row in _DEFAULT_START_ROWS),
    tuple((9, row) for row in _DEFAULT_START_ROWS),
)


def parse_map(raw_map: Any, marks: tuple[tuple[str, str], ...] = ()) -> ParsedMap:
    """Parse `raw_map`, a string or a list of rows. `marks` holds (mark, name) for each terrain.

    Raises:
        ValueError: The map is empty, too large or malformed.
    """
    if isinstance(raw_map, list) and all(isinstance(row, str) for row in raw_map):
        raw_map = "\n".join(raw_map)
    if not isinstance(raw_map, str | None):
        raise ValueError(
            Message(t"expected rows of text; a row that starts with # needs quotes. {_MAP_SYNTAX_HINT}")
        )
    if raw_map is None or not raw_map.strip():
        raise ValueError(
            Message(t"the map is empty; YAML reads a # after a space as a comment. {_MAP_SYNTAX_HINT}")
        )
    return _parse_rows(raw_map, tuple((mark, name) for mark, name in marks if mark in raw_map))


@lru_cache(maxsize=256)
def _parse_rows(text: str, marks: tuple[tuple[str, str], ...]) -> ParsedMap:
    """Parse the map `text`, given (mark, terrain name) pairs; raise `ValueError` if it is invalid."""
    name_by_mark: dict[str, str] = {}
    for mark, name in marks:
        if name_by_mark.setdefault(mark, name) != name:
            raise ValueError(
                Message(
                    t"{format_value(mark)} is the mark of both '{name_by_mark[mark]}' and '{name}'. Change "
                    t"one."
                )
            )
    rows = [row.strip() for row in text.translate(_LOOKALIKES).strip().split("\n")]
    if max(len(rows), *map(len, rows)) > limits.MAP_SIDE:
        raise ValueError(
            Message(t"the map is larger than the limit of {limits.MAP_SIDE}×{limits.MAP_SIDE} cells.")
        )
    for row_index, row in enumerate(rows):
        if invalid_character := next(
            (character for character in row if character not in ".#HM" and character not in name_by_mark),
            None,
        ):
            hint = (
                " " + _MAP_SYNTAX_HINT
                if invalid_character == " "
                else Message(t" Any other must be the `mark` of a terrain.")
            )
            if invalid_character == "~":
                hint += Message(t' YAML reads a bare ~ as nothing. Write `mark: "~"`.')
            raise ValueError(
                Message(
                    t"row {row_index} (from 0) has {format_value(invalid_character)}; a map may contain "
                    t"only . # H and M.{hint}"
                )
            )
        if len(row) != len(rows[0]):
            raise ValueError(
                Message(t"row {row_index} (from 0) has {len(row)} cells, but the first has {len(rows[0])}.")
            )

    def find_cells(mark: str) -> tuple[Cell, ...]:
        return tuple(
            (x, y) for y, row in enumerate(rows) for x, character in enumerate(row) if character == mark
        )

    terrain = tuple((name, find_cells(mark)) for mark, name in name_by_mark.items())
    return ParsedMap(
        tuple(re.sub("[^#]", ".", row) for row in rows), find_cells("H"), find_cells("M"), terrain
    )
