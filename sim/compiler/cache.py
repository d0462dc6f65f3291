"""Memoization across compilations, for sweeps whose scenarios differ in only a few values."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from sim.compiler.bytecode import get_constant_stats
from sim.compiler.constant_folding import Constants
from sim.compiler.scenario_compiler import IdentityKey, ScenarioCompiler
from sim.content.models.creatures import Creature
from sim.content.models.effects import Effect

_CACHED_SECTIONS = ("abilities", "effects", "lines", "code", "comparisons", "modifiers", "lists")


@lru_cache(maxsize=512)
def _get_cache_slot(key: Hashable) -> list[Any]:
    """Return the mutable LRU cache slot for `key`: a list that is empty or holds one value."""
    return []


class _CompilerDelta(NamedTuple):
    """The result of one compilation step and everything that the step appended to the compiler's state."""

    result: Any
    list_tails: list[list[Any]]
    dict_tails: list[dict[Any, Any]]
    once_a_battle: int


def _get_append_only_collections(compiler: ScenarioCompiler) -> tuple[list[list[Any]], list[dict[Any, Any]]]:
    """Return the lists and dicts of `compiler` that a cached step may append to."""
    names = compiler.names
    lists: list[list[Any]] = [compiler.rows[section] for section in _CACHED_SECTIONS]
    lists += [
        names.abilities,
        names.source_lines,
        names.lines,
        names.amounts,
        names.stat_blocks,
        compiler.stat_block_models,
    ]
    return lists, [
        *(allocator.ids for allocator in compiler.allocators),
        names.expressions,
        compiler.forms,
        compiler.stat_block_indices,
    ]


def _build_state_key(compiler: ScenarioCompiler) -> Hashable:
    """Return a key for all the state that a creature's or aura's records depend on, except its own model."""
    scenario, library = compiler.scenario, compiler.library
    stat_blocks = zip(compiler.names.stat_blocks, compiler.stat_block_models, strict=True)
    return (
        compiler.definitions,
        IdentityKey(*compiler.forms.values()),
        tuple(vars(scenario.rules).values()),
        scenario.campaign is None,
        scenario.place_of(),
        tuple(len(rows) for rows in _get_append_only_collections(compiler)[0]),
        tuple(tuple(allocator.ids) for allocator in compiler.allocators),
        tuple(compiler.forms),
        tuple(compiler.compelled_abilities.items()),
        tuple(compiler.elements),
        tuple(
            (owner, model is library.monsters.get(owner.name))
            for owner, model in stat_blocks
            if owner.side != "party"
        ),
    )


def run_memoized[T](compiler: ScenarioCompiler, key: Hashable, write: Callable[[], T]) -> T:
    """Call `write`, or replay its cached additions to `compiler`, and return its result.

    A cached entry is used only if both `key` and the compiler's state equal those of the earlier call.
    """
    cache_slot = _get_cache_slot((key, _build_state_key(compiler)))
    lists, dicts = _get_append_only_collections(compiler)
    if cache_slot:
        delta: _CompilerDelta = cache_slot[0]
        for rows, tail in zip(lists, delta.list_tails, strict=True):
            rows += tail
        for entries, added_entries in zip(dicts, delta.dict_tails, strict=True):
            entries |= added_entries
        compiler.once_per_battle_mask |= delta.once_a_battle
        return cast(T, delta.result)
    list_lengths, dict_lengths = [len(rows) for rows in lists], [len(entries) for entries in dicts]
    result = write()
    list_tails = [rows[length:] for rows, length in zip(lists, list_lengths, strict=True)]
    dict_tails = [
        dict(islice(entries.items(), length, None))
        for entries, length in zip(dicts, dict_lengths, strict=True)
    ]
    cache_slot.append(_CompilerDelta(result, list_tails, dict_tails, compiler.once_per_battle_mask))
    return result


@lru_cache(maxsize=1024)
def _call_cached(function: Callable[..., Any], effects: IdentityKey, constants: tuple[Any, ...]) -> Any:
    return function(effects.objects, dict(constants))


def cache_by_effects[T](
    function: Callable[[Sequence[Effect], Constants], T],
) -> Callable[[Sequence[Effect], Creature | None], T]:
    """Decorate `function(effects, constants)` as a memoized function of `(effects, creature)`.

    The cache key is the identity of the effects plus the creature's constant stats.
    """
    return lambda effects, creature: _call_cached(
        function, IdentityKey(*effects), tuple(get_constant_stats(creature).items())
    )


def convert_rows_to_array(section: str, rows: list[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """Return `rows` as a read-only array, reusing the previous array of `section` if the rows are equal.

    They usually are, and comparing is faster than converting.
    """
    cache_slot = _get_cache_slot(section)
    for last_rows, array in cache_slot[:1]:
        if last_rows == rows:
            return cast(NDArray[Any], array)
    array = np.zeros(len(rows), dtype)  # zero the padding too: the digest hashes the raw bytes
    array[:] = rows
    array.flags.writeable = False
    cache_slot[:] = [(rows, array)]
    return array
