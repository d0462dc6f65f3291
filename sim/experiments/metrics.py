"""Extract per-battle samples from chunks of battles, and estimate metrics from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.experiments import batches
from sim.experiments.batches import Batch
from sim.experiments.encounter_counts import count_encounters
from sim.layout.enums import Outcome
from sim.results.result import METRIC_NAMES
from sim.runner.chunk import CancellationToken, Chunk, run_chunk
from sim.runner.counters import Counters
from sim.runner.logs import run_logged_chunk
from sim.statistics.clustered_proportions import compute_cross_products
from sim.statistics.confidence_intervals import Estimate
from sim.statistics.histograms import Histograms, Samples

PROPORTION_METRICS = ("win", "loss", "timeout", "any_down")

SampleExtractor = Callable[[CompiledScenario, Chunk], Samples]


@dataclass(frozen=True)
class RunAggregate:
    """The data collected from some battles under a `CollectionSpec`. Aggregates of consecutive chunks add.

    Attributes:
        histograms: The distribution of each sample; empty with `keep_samples`.
        counters: The engine's counters, summed over all battles.
        encounter_products: For each encounter, the input of `ClusteredProportions` for its win rate.
        timeout_count: The number of battles that timed out, or of campaigns first stopped by a timeout.
        counter_batches: The same counters per batch, with `batch_counters`.
        raw_samples: The samples or rows of each chunk, with `keep_samples` or `keep_rows`.
    """

    histograms: Histograms
    counters: Counters
    encounter_products: NDArray[np.float64]
    timeout_count: int
    counter_batches: tuple[Batch, ...] = ()
    raw_samples: tuple[Samples, ...] = ()

    def __add__(self, other: RunAggregate) -> RunAggregate:
        counter_batches = batches.merge_batches(self.counter_batches + other.counter_batches)
        return RunAggregate(
            self.histograms + other.histograms,
            self.counters + other.counters,
            self.encounter_products + other.encounter_products,
            self.timeout_count + other.timeout_count,
            counter_batches,
            self.raw_samples + other.raw_samples,
        )

    @property
    def samples(self) -> Samples:
        """All raw samples, each as one array over all battles."""
        return {name: self.concatenate_samples(name) for name in self.raw_samples[0]}

    def concatenate_samples(self, name: str) -> NDArray[Any]:
        """Return the raw sample `name` as one array over all battles."""
        return np.concatenate([chunk_samples[name] for chunk_samples in self.raw_samples])


@dataclass(frozen=True)
class CollectionSpec:
    """Specifies the data to collect from each chunk, on the worker that played it."""

    extract_samples: SampleExtractor
    batch_counters: bool = False
    keep_rows: bool = False
    keep_samples: bool = False  # instead of building histograms
    needs_logs: bool = False  # `extract_samples` reads the event logs

    def aggregate_chunk(
        self, compiled: CompiledScenario, chunk: Chunk, counter_batches: tuple[Batch, ...] = ()
    ) -> RunAggregate:
        """Reduce `chunk` to histograms and counters, or keep its raw samples if `keep_samples`."""
        samples = self.extract_samples(compiled, chunk)
        counts = count_encounters(compiled.names.encounters, compiled, chunk)
        products = compute_cross_products(counts["won"], counts["fought"])
        timeout_count = int((get_column(compiled, chunk, "outcome") == Outcome.TIMEOUT).sum())
        if self.keep_samples:
            copies = {name: np.array(sample) for name, sample in samples.items()}
            return RunAggregate(
                Histograms({}), chunk.counters, products, timeout_count, counter_batches, (copies,)
            )
        raw_samples = ({"rows": chunk.rows},) if self.keep_rows else ()
        return RunAggregate(
            Histograms.from_samples(samples),
            chunk.counters,
            products,
            timeout_count,
            counter_batches,
            raw_samples,
        )

    def play(
        self,
        compiled: CompiledScenario,
        seed: int,
        first_battle: int,
        count: int,
        cancel_token: CancellationToken,
    ) -> RunAggregate:
        """Play `count` battles, starting at index `first_battle`, and return their aggregate."""
        if self.needs_logs:
            return self.aggregate_chunk(
                compiled, run_logged_chunk(compiled, seed, first_battle, count, cancel_token)
            )
        if self.batch_counters:
            return self.aggregate_chunk(
                compiled, *batches.play_batched(compiled, seed, first_battle, count, cancel_token)
            )
        return self.aggregate_chunk(compiled, run_chunk(compiled, seed, first_battle, count, cancel_token))


def get_column(compiled: CompiledScenario, chunk: Chunk, name: str) -> NDArray[Any]:
    """Return the column `name` of the chunk's rows, with shape [battle]."""
    return chunk.rows[:, compiled.columns.index(name)]


def get_hero_columns(compiled: CompiledScenario, chunk: Chunk, name: str) -> NDArray[Any]:
    """Return the column `name` of every hero, with shape [battle, hero]."""
    return chunk.rows[:, [compiled.columns.index(f"{hero}.{name}") for hero in compiled.heroes]]


def get_daily_column(compiled: CompiledScenario, chunk: Chunk, name: str) -> NDArray[Any]:
    """Return the value of `name` at the end of each day, with shape [campaign, day]."""
    return chunk.day_rows[:, :, compiled.day_columns.index(name)]


def extract_outcomes(compiled: CompiledScenario, chunk: Chunk) -> Samples:
    """Return one sample array for each metric in `METRIC_NAMES`."""
    return build_outcome_samples(
        get_column(compiled, chunk, "outcome"),
        get_column(compiled, chunk, "phases"),
        get_hero_columns(compiled, chunk, "down"),
        get_hero_columns(compiled, chunk, "hp"),
    )


OUTCOMES = CollectionSpec(extract_outcomes)


def extract_encounter_samples(names: Sequence[str], compiled: CompiledScenario, chunk: Chunk) -> Samples:
    """Return the samples of `extract_outcomes` and of `count_encounters`."""
    return {**extract_outcomes(compiled, chunk), **count_encounters(names, compiled, chunk)}


def build_outcome_samples(
    outcome: NDArray[Any], phases: NDArray[Any], down: NDArray[Any], hp: NDArray[Any]
) -> Samples:
    """Return the samples of `METRIC_NAMES`.

    `outcome` and `phases` are indexed by [battle]; `down` and `hp` by [battle, hero].
    """
    downs = down.sum(axis=1)
    return {
        **{kind.name.lower(): outcome == kind.value for kind in (Outcome.WIN, Outcome.LOSS, Outcome.TIMEOUT)},
        "phases": phases,
        "any_down": downs > 0,
        "downs": downs,
        "hp": hp.sum(axis=1),
    }


def estimate_metric(histograms: Histograms, metric: str) -> Estimate:
    """Estimate `metric` as a proportion if it is in `PROPORTION_METRICS`, or else as a non-negative mean."""
    histogram = histograms.get_histogram(metric)
    return (
        histogram.estimate_proportion()
        if metric in PROPORTION_METRICS
        else histogram.estimate_nonnegative_mean()
    )


def estimate_all_metrics(histograms: Histograms) -> dict[str, Estimate]:
    return {name: estimate_metric(histograms, name) for name in METRIC_NAMES}
