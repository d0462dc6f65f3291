"""Raw file data: strings, lists and mappings that record the source location of each entry.

Every scalar stays a string until a model field parses it, so `No` can be a name and `08` a number. Nodes
are not mutated after construction, so scenarios can share common subtrees.
"""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any

from sim import limits
from sim.content.parsing.quoting import split_items
from sim.errors import InputError
from sim.i18n.message import Message

KeyPath = tuple[str | int, ...]
OVERRIDE_LOCATION = Message(t"(setting)")  # the source location of a value that came from `Scenario.set`


class CellLocation(Message):
    """The source location of a spreadsheet cell."""


class Sentinel(Enum):
    """Special values that an override can put in the raw data and that a file cannot express."""

    REMOVED = "removed"  # like null, but not an error when the base has no such key


class LocatedDict(dict[str, Any]):
    """A dict that records the source location of each key.

    Attributes:
        locations: The source location of each key.
        replaces_base: If true, `merge_mappings` replaces the base mapping instead of merging into it.
    """

    def __init__(self) -> None:
        self.locations: dict[str, str] = {}
        self.replaces_base = False

    def put(self, key: str, value: Any, location: str) -> None:
        self[key] = value
        self.locations[key] = location

    def copy(self) -> LocatedDict:
        clone = LocatedDict()
        clone.update(self)
        clone.locations, clone.replaces_base = dict(self.locations), self.replaces_base
        return clone

    def with_item(self, key: str, value: Any, location: str = "") -> LocatedDict:
        """Return a copy with `key` set to `value`. An empty `location` keeps the key's existing location."""
        clone = self.copy()
        clone.put(key, value, location or self.locations.get(key, ""))
        return clone

    def drop_keys(self, *keys: str) -> LocatedDict:
        """Return a copy without `keys`."""
        clone = self.copy()
        for key in keys:
            clone.pop(key, None)
        return clone


class LocatedList(list[Any]):
    """A list that records the source location of each item in `locations`."""

    def __init__(self, values: Iterable[Any] = (), locations: Iterable[str] = ()) -> None:
        super().__init__(values)
        self.locations = list(locations)


class AnnotatedStr(str):
    """A value, with the free-text `annotation` and the damage `element` that were written next to it."""

    annotation: str
    element: str

    def __new__(cls, value: str, annotation: str = "", element: str = "") -> AnnotatedStr:
        instance = super().__new__(cls, value)
        instance.annotation, instance.element = annotation, element
        return instance


class SignedReplacement(AnnotatedStr):
    """A scalar with a leading plus that was merged over a base, to whose value it seems to be added."""


def get_mapping(data: Any, *keys: str) -> LocatedDict:
    """Return the mapping at `keys` in `data`, or an empty one if that value is missing or not a mapping."""
    for key in keys:
        data = data.get(key) if isinstance(data, LocatedDict) else None
    return data if isinstance(data, LocatedDict) else LocatedDict()


def find_location(data: Any, keys: Sequence[str | int], nearest: str = "") -> str:
    """Return the source location of the value at `keys`, else of its closest ancestor, else `nearest`."""
    for key in keys:
        if isinstance(data, LocatedDict) and key in data:
            nearest, data = data.locations[str(key)] or nearest, data[str(key)]
        elif isinstance(data, LocatedList) and str(key).isdecimal() and int(key) < len(data):
            nearest, data = data.locations[int(key)] or nearest, data[int(key)]
        else:
            break
    return nearest


def merge_mappings(base: LocatedDict, overlay: LocatedDict, *, keep_nulls: bool = False) -> LocatedDict:
    """Return `overlay` merged into `base`: mappings merge by key, lists and scalars replace, null deletes.

    A null that deletes nothing is retained, so that an unknown key is still reported. With `keep_nulls`, all
    nulls and sentinels are retained.
    """
    result = base.copy()
    for key, value in overlay.items():
        if not keep_nulls and (value is Sentinel.REMOVED or (value is None and base.get(key) is not None)):
            result.pop(key, None)
        elif isinstance(value, LocatedDict):
            nested_base = LocatedDict() if value.replaces_base else get_mapping(base, key)
            result.put(key, merge_mappings(nested_base, value, keep_nulls=keep_nulls), overlay.locations[key])
            result[key].replaces_base |= value.replaces_base
        elif base and isinstance(value, str) and value.startswith("+"):
            result.put(
                key, SignedReplacement(value, getattr(value, "annotation", "")), overlay.locations[key]
            )
        else:
            result.put(key, value, overlay.locations[key])
    return result


def as_list(value: Any) -> Any:
    """Split a comma-separated string such as `a, b` into a list. Return any other value unchanged."""
    return split_items(value) if isinstance(value, str) else value


def extract_strings(value: Any) -> list[str]:
    """Return the string items of an unvalidated list or comma-separated string; [] for any other value."""
    items = as_list(value)
    return [item for item in items if isinstance(item, str)] if isinstance(items, list) else []


def to_source_nodes(
    value: Any, location: str = "", convert_object: Callable[[Any], Any] = lambda part: part
) -> Any:
    """Convert Python data to located nodes with string scalars, as if it had been read from a file.

    Args:
        value: The data to convert.
        location: The source location assigned to every entry.
        convert_object: Applied to each node first, to convert custom objects to built-in types.

    Raises:
        InputError: If the data exceeds the limit on size or nesting depth.
    """
    remaining_count = limits.SHEET_CELLS

    def convert_node(node: Any, depth: int) -> Any:
        """Convert `node` to located data recursively, enforcing the size and nesting limits."""
        nonlocal remaining_count
        remaining_count -= 1
        if remaining_count < 0 or depth > limits.YAML_NESTING:
            raise InputError(
                t"the data has over {limits.SHEET_CELLS:,} values, or nests over {limits.YAML_NESTING} deep."
            )
        node = convert_object(node)
        if isinstance(node, Mapping):
            mapping = LocatedDict()
            for key, child in node.items():
                mapping.put(_format_scalar(key).strip(), convert_node(child, depth + 1), location)
            return mapping
        if isinstance(node, list | tuple | range):
            items = [convert_node(child, depth + 1) for child in node]
            return LocatedList(items, [location] * len(items))
        return None if node is None else _format_scalar(node)

    return convert_node(value, 0)


def _format_scalar(scalar: Any) -> str:
    if isinstance(scalar, int) and scalar.bit_length() > 64:
        raise InputError(t"a number may be at most {limits.NUMBER:,}.")
    return str(scalar).lower() if isinstance(scalar, bool) else unicodedata.normalize("NFC", str(scalar))
