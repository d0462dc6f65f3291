"""Expand a file's shorthand forms, so that inheritance, paths and source locations see a single structure."""

from collections.abc import Callable
from typing import Any

from sim.content.models.kinds import KINDS, SIDES
from sim.content.parsing.quoting import strip_quotes
from sim.content.parsing.source_nodes import LocatedDict, LocatedList, as_list


def expand_shorthand(tree: LocatedDict) -> LocatedDict:
    """Return `tree` with its shorthand forms expanded.

    A bare `name:` becomes `{}`, a list of lines becomes a policy, and a verb becomes a line.
    """
    tree = tree.copy()
    for key in (*KINDS, *SIDES):
        if key in tree:
            tree[key] = _map_values(tree[key], expand_policy if key == "policies" else expand_definition)
    if "encounters" in tree:
        tree["encounters"] = _map_values(tree["encounters"], _expand_encounter)
    return tree


def expand_tag_list(tree: LocatedDict) -> LocatedDict:
    """Return `tree` with a list of declared tags converted to a mapping, like every other definition kind."""
    names = as_list(tree.get("tags"))
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        return tree
    tags = LocatedDict()
    for name in names:
        tags.put(strip_quotes(name), LocatedDict(), tree.locations["tags"])
    return tree.with_item("tags", tags, tree.locations["tags"])


def expand_definition(value: Any) -> Any:
    """Expand the shorthand forms in the definition or entry `value`."""
    if value is None:
        return LocatedDict()
    if isinstance(value, LocatedDict) and isinstance(value.get("policy"), LocatedDict | LocatedList):
        policy = expand_policy(value["policy"])
        return value if policy is value["policy"] else value.with_item("policy", policy)
    return value


def expand_policy(value: Any) -> Any:
    """Expand the policy `value` to a mapping with `lines`, in which each line is also a mapping."""
    if isinstance(value, LocatedList):
        value = LocatedDict().with_item("lines", value)
        value.replaces_base = True
    lines = value.get("lines") if isinstance(value, LocatedDict) else None
    if not isinstance(lines, LocatedList) or not any(isinstance(line, str) for line in lines):
        return value
    expanded_lines = [
        LocatedDict().with_item("do", line, location) if isinstance(line, str) else line
        for line, location in zip(lines, lines.locations, strict=True)
    ]
    return value.with_item("lines", LocatedList(expanded_lines, lines.locations))


def _expand_encounter(value: Any) -> Any:
    if isinstance(value, LocatedDict) and "foes" in value:
        return value.with_item("foes", _map_values(value["foes"], expand_definition))
    return value


def _map_values(section: Any, expand: Callable[[Any], Any]) -> Any:
    """Return a copy of `section` with `expand` applied to each value.

    A value without shorthand remains the same object, because unchanged definitions are detected by identity.
    """
    if not isinstance(section, LocatedDict):
        return section
    result = section.copy()
    result.update({name: expand(value) for name, value in section.items()})
    return result
