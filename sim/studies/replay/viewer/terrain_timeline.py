"""Track the terrain on a battle's map through the event log."""

from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

from sim.rendering.display_names import DisplayNames
from sim.studies.replay.study import Replay

Cell = tuple[int, int]
_FALLBACK_SYMBOLS = "~^*%&=+"


class TerrainStyle(NamedTuple):
    """A terrain's display name and map symbol. The field names are JSON keys read by the viewer."""

    name: str
    mark: str


def assign_terrain_styles(replay: Replay, names: DisplayNames) -> dict[str, TerrainStyle]:
    """Return the style of each terrain in `replay`. A terrain with no `mark` gets an unused symbol."""
    patches = [*replay.start["terrain"], *(event for event in replay.events if event["event"] == "lay")]
    symbols = {patch["terrain"]: replay.scenario.library.terrain[patch["terrain"]].mark for patch in patches}
    unused_symbols: Iterator[str] = (
        symbol for symbol in chain(_FALLBACK_SYMBOLS, map(str, count())) if symbol not in symbols.values()
    )
    return {
        name: TerrainStyle(names.get_name(name, "terrain"), symbol or next(unused_symbols))
        for name, symbol in symbols.items()
    }


class TerrainTimeline:
    """Forward-only cursor over the terrain events of a replay."""

    def __init__(self, replay: Replay) -> None:
        self._events, self._processed_count = replay.events, 0
        self._patches: dict[tuple[int, str], set[Cell]] = {}

    def advance_to(self, event_count: int) -> dict[str, list[Cell]]:
        """Apply the first `event_count` events and return the sorted cells of each terrain."""
        for event in self._events[self._processed_count : event_count]:
            changed_patches = event["terrain"] if event["event"] == "start" else [event] * ("cells" in event)
            for patch in changed_patches:
                cells = self._patches.setdefault((patch["patch"], patch["terrain"]), set())
                update_cells = cells.difference_update if event["event"] == "clear" else cells.update
                update_cells((column, row) for column, row in patch["cells"])
        self._processed_count = max(self._processed_count, event_count)
        cells_by_terrain: dict[str, set[Cell]] = {}
        for (_, terrain), cells in self._patches.items():
            cells_by_terrain.setdefault(terrain, set()).update(cells)
        return {terrain: sorted(cells) for terrain, cells in cells_by_terrain.items() if cells}
