"""The path by which every study simulates: compile the variants, train, run and compare them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import add

from sim.content import Scenario
from sim.diagnostics.ability_diff import AbilityGroup
from sim.diagnostics.ability_usage import compute_usage, find_unused
from sim.experiments.contrasts import Contrast, PairedDifference, compute_weighted_sum, merge_weights
from sim.experiments.jobs import VariantJob, create_job
from sim.experiments.metrics import OUTCOMES, CollectionSpec, RunAggregate
from sim.experiments.session import Session
from sim.experiments.stopping_rule import StoppingRule
from sim.experiments.timeouts import TimeoutMargins
from sim.experiments.training_scheduler import DEFAULT_TRAINING_RUNS
from sim.experiments.variant import Variant, VariantResult
from sim.results.result import Unused
from sim.statistics.confidence_intervals import Estimate
from sim.statistics.histograms import Histograms, Samples

BLOCK_BYTES = 100_000_000  # of rows; every variant plays a block, which is then compared and discarded

type BlockCallback = Callable[[int, Sequence[Samples]], None]


@dataclass(frozen=True)
class Experiment:
    """The result of `run_experiment`.

    Attributes:
        variants: One result for each variant, in the order given.
        differences: One paired difference for each contrast, in the order given.
    """

    variants: list[VariantResult]
    differences: list[PairedDifference]

    def estimate_win_rate_delta(self, index: int) -> Estimate:
        """Return the win rate difference of the contrast at `index`."""
        return self.differences[index].estimate_metric("win")

    def find_unused(self, groups: Iterable[AbilityGroup]) -> tuple[Unused, ...]:
        """Return the abilities of `groups` that any variant had and did not use."""
        groups = list(groups)
        usages = [compute_usage(result.compiled, result.counters, groups) for result in self.variants]
        return find_unused(groups, usages)


def run_experiment(
    session: Session,
    variants: Iterable[Variant | Scenario],
    count: int | StoppingRule,
    contrasts: Sequence[Contrast] | None = None,
    spec: CollectionSpec = OUTCOMES,
    *,
    seed: int | None = None,
    training_runs: int = DEFAULT_TRAINING_RUNS,
    on_block: BlockCallback | None = None,
) -> Experiment:
    """Simulate `variants` with common random numbers, and record their timeouts in `session`.

    Args:
        session: Provides the workers, the trainings and the default seed.
        variants: The versions to simulate. Identical ones are simulated once.
        count: The number of battles or campaigns per variant. Contrasts require a fixed number.
        contrasts: The weighted sums of variants to compute per battle. By default, each minus the first.
        spec: The data to collect. With contrasts, raw samples are discarded after each block.
        seed: Replaces the session's seed for the battles.
        training_runs: The number of independent trainings if a contrast involves trained heroes. They
            divide the battles equally.
        on_block: Called after each block of battles with the training run's index and every variant's
            samples.
    """
    requested = [variant if isinstance(variant, Variant) else Variant(variant) for variant in variants]
    stopping_rule = count if isinstance(count, StoppingRule) else StoppingRule(count)
    keys = [variant.key for variant in requested]
    distinct = dict(zip(keys, requested, strict=True))
    if contrasts is None:
        contrasts = [{index: 1, 0: -1} if index else {} for index in range(len(requested))]
    weights = [merge_weights(contrast, keys) for contrast in contrasts]
    if not any(weights) and on_block is None:
        jobs = {
            key: create_job(session, variant, stopping_rule, spec, seed) for key, variant in distinct.items()
        }
        _run_jobs(session, list(jobs.values()), stopping_rule.first_goal * len(jobs))
        results = [replace(jobs[variant.key].build_result(), variant=variant) for variant in requested]
        _record_timeouts(session, *results)
        return Experiment(results, [PairedDifference(None)] * len(weights))

    assert stopping_rule.target_error is None, "paired variants must play the same battles"
    battle_count = stopping_rule.max_battles
    is_trained = [any(distinct[key].compiled.training_budget for key in contrast) for contrast in weights]
    run_count = min(training_runs, battle_count) if any(is_trained) else 1
    sample_spec = replace(spec, keep_samples=True)
    jobs_by_run = [
        {
            key: create_job(session, variant, stopping_rule, sample_spec, seed, run)
            for key, variant in distinct.items()
        }
        for run in range(run_count)
    ]
    session.progress.add_to_total(battle_count * len(distinct))
    session.train([job for run_jobs in jobs_by_run for job in run_jobs.values()])
    aggregates: dict[Hashable, RunAggregate] = {}
    contrast_runs: list[dict[int, Histograms]] = [{} for _ in weights]
    for run, run_jobs in enumerate(jobs_by_run):
        indices = range(battle_count * run // run_count, battle_count * (run + 1) // run_count)
        block_size = max(1, BLOCK_BYTES // sum(job.row_bytes for job in run_jobs.values()))
        for offset in range(0, len(indices), block_size):
            samples = _run_block(session, run_jobs, indices[offset : offset + block_size], aggregates)
            if on_block is not None:
                on_block(run, [samples[key] for key in keys])
            for by_run, contrast in zip(contrast_runs, weights, strict=True):
                if contrast:
                    block = Histograms.from_samples(compute_weighted_sum(samples, contrast))
                    by_run[run] = by_run[run] + block if run in by_run else block
    results = [
        VariantResult(variant, jobs_by_run[0][key].compiled, battle_count, aggregates[key])
        for key, variant in zip(keys, requested, strict=True)
    ]
    _record_timeouts(session, *results)
    results_by_key = dict(zip(keys, results, strict=True))
    differences = [
        _build_difference(
            list(by_run.values()),
            [(weight, results_by_key[key]) for key, weight in contrast.items()],
            has_training,
        )
        for by_run, contrast, has_training in zip(contrast_runs, weights, is_trained, strict=True)
    ]
    return Experiment(results, differences)


def run_variant(
    session: Session,
    variant: Variant | Scenario,
    count: int | StoppingRule,
    spec: CollectionSpec = OUTCOMES,
    *,
    seed: int | None = None,
) -> VariantResult:
    """Run an experiment with a single variant. The arguments are those of `run_experiment`."""
    return run_experiment(session, [variant], count, (), spec, seed=seed).variants[0]


def stream_experiment(
    session: Session,
    variants: Iterable[Variant],
    variant_count: int,
    stopping_rule: StoppingRule,
    on_result: Callable[[VariantResult], None],
    spec: CollectionSpec = OUTCOMES,
    *,
    seed: int | None = None,
) -> None:
    """Run an experiment without contrasts in bounded memory, passing each variant's result to `on_result`.

    `variants` is consumed as workers become free. `variant_count` only sizes the progress bar.
    """

    def finish_job(job: VariantJob) -> None:
        result = job.build_result()
        _record_timeouts(session, result)
        on_result(result)

    session.play(
        (create_job(session, variant, stopping_rule, spec, seed) for variant in variants),
        finish_job,
        variant_count * stopping_rule.first_goal,
    )


def _record_timeouts(session: Session, *results: VariantResult) -> None:
    for result in results:
        session.timeout_log.add(result.scenario, result.find_frequent_timeouts(), result.variant.name)


def _build_difference(
    runs: Sequence[Histograms], terms: Sequence[tuple[int, VariantResult]], has_training: bool
) -> PairedDifference:
    """Combine a contrast's histograms by training run. `terms` holds its weights and their variants."""
    if not runs:
        return PairedDifference(None)
    weights = [weight for weight, _ in terms]
    return PairedDifference(
        reduce(add, runs),
        tuple(runs) if has_training else (),
        TimeoutMargins.from_weights((weight, result.timeout_rate) for weight, result in terms),
        TimeoutMargins.from_weights((weight, result.undecided_battle_count) for weight, result in terms),
        (sum(min(weight, 0.0) for weight in weights), sum(max(weight, 0.0) for weight in weights)),
    )


def _run_block(
    session: Session,
    jobs: dict[Hashable, VariantJob],
    indices: range,
    aggregates: dict[Hashable, RunAggregate],
) -> dict[Hashable, Samples]:
    """Play the battles `indices` of each job, add them to `aggregates`, and return their raw samples."""
    block_jobs = {
        key: replace(job, first_index=job.first_index + indices.start, target_count=len(indices))
        for key, job in jobs.items()
    }
    _run_jobs(session, list(block_jobs.values()), expected_battles=0)
    samples = {key: job.summary.samples for key, job in block_jobs.items()}
    for key, job in block_jobs.items():
        block = replace(job.summary, histograms=Histograms.from_samples(samples[key]), raw_samples=())
        aggregates[key] = aggregates[key] + block if key in aggregates else block
    return samples


def _run_jobs(session: Session, jobs: Sequence[VariantJob], expected_battles: int) -> None:
    has_python_policies = any(job.variant.python_policies for job in jobs)
    session.play(jobs, lambda job: None, expected_battles, in_process=has_python_policies)
