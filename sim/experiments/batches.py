"""Engine counters per batch of battles, from which their variance is estimated.

Batch k starts at battle k × size. The size is a power of two that depends only on the number of battles so
far, so any division into chunks merges into the same batches.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import add

from sim.compiler import CompiledScenario
from sim.runner.chunk import CancellationToken, Chunk, run_chunk
from sim.runner.counters import Counters

MAX_BATCHES = 64


@dataclass(frozen=True)
class Batch:
    """The summed `counters` of `battle_count` consecutive battles, starting at index `first_battle`."""

    first_battle: int
    battle_count: int
    counters: Counters

    def __add__(self, other: Batch) -> Batch:
        return Batch(
            self.first_battle, self.battle_count + other.battle_count, self.counters + other.counters
        )


def split_into_batches(first_battle: int, count: int) -> list[range]:
    """Split `count` battle indices, starting at `first_battle`, into ranges at the batch boundaries."""
    end = first_battle + count
    size = _compute_batch_size(end)
    return [
        range(*bounds)
        for bounds in pairwise([first_battle, *range((first_battle // size + 1) * size, end, size), end])
    ]


def merge_batches(parts: tuple[Batch, ...]) -> tuple[Batch, ...]:
    """Merge consecutive partial batches into batches of the size that their last battle requires."""
    batches: dict[int, Batch] = {}
    size = _compute_batch_size(parts[-1].first_battle + parts[-1].battle_count) if parts else 1
    for part in parts:
        index = part.first_battle // size
        batches[index] = batches[index] + part if index in batches else part
    return tuple(batches.values())


def sum_counters(batches: Iterable[Batch]) -> Counters:
    return reduce(add, (batch.counters for batch in batches))


def play_batched(
    compiled: CompiledScenario, seed: int, first_battle: int, count: int, cancel_token: CancellationToken
) -> tuple[Chunk, tuple[Batch, ...]]:
    """Play a chunk of `count` battles, and return it with its counters per batch."""
    ranges = split_into_batches(first_battle, count)
    chunk = run_chunk(compiled, seed, first_battle, count, cancel_token, ranges)
    ranges_with_counters = zip(ranges, chunk.batch_counters, strict=True)
    return chunk, tuple(
        Batch(battle_range.start, len(battle_range), counters)
        for battle_range, counters in ranges_with_counters
    )


def _compute_batch_size(battle_count: int) -> int:
    """Return the smallest power of two that splits `battle_count` into at most `MAX_BATCHES` batches."""
    return 1 << ((battle_count - 1) // MAX_BATCHES).bit_length()
