"""Train the heroes of a study's scenarios on demand, and record the outcomes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from sim.compiler import CompiledScenario
from sim.content import Scenario
from sim.diagnostics import ineffective_overrides
from sim.layout.enums import Side
from sim.results.result import Training
from sim.runner.chunk import CancellationToken
from sim.runner.parallel import Job
from sim.runner.training.spec import TrainingResult, TrainingSpec
from sim.runner.training.trainer import Trainer

DEFAULT_TRAINING_RUNS = 3  # independent trainings of each variant in a comparison


@dataclass(frozen=True)
class PendingTraining:
    """Placeholder for a job's `run_chunk` callable until `spec` has been trained."""

    scenario: Scenario
    spec: TrainingSpec
    bind_weights: Callable[[CompiledScenario], Callable[[int, int, CancellationToken], Any]]

    def __call__(self, first_battle: int, count: int, cancel_token: CancellationToken) -> Any:
        raise AssertionError("a job with trained heroes is played through its session")


class TrainingScheduler:
    """Trains heroes before their jobs run, and records each training for the provenance."""

    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self._records: dict[str, tuple[tuple[str, ...], list[Training]]] = {}

    def ensure_trained(self, requests: Sequence[tuple[Scenario, TrainingSpec]]) -> list[CompiledScenario]:
        """Train or load the weights for each of `requests`, and return its compiled scenario with them."""
        results = self.trainer.load_or_train([spec for _, spec in requests])
        for (scenario, spec), trained in zip(requests, results, strict=True):
            self._records.setdefault(
                spec.cache_key, (_describe_derivation(scenario), list(_iter_training_records(spec, trained)))
            )
        return [
            replace(spec.compiled, trained_weights=result.trained_weights)
            for (_, spec), result in zip(requests, results, strict=True)
        ]

    def train(self, jobs: Sequence[Job[Any]]) -> None:
        """Replace each `PendingTraining` in `jobs`, in place, with a callable that uses trained weights."""
        untrained = [(job, job.run_chunk) for job in jobs if isinstance(job.run_chunk, PendingTraining)]
        compiled_scenarios = self.ensure_trained(
            [(pending.scenario, pending.spec) for _, pending in untrained]
        )
        for (job, pending), compiled in zip(untrained, compiled_scenarios, strict=True):
            job.run_chunk = pending.bind_weights(compiled)

    def iter_ready_batches(self, jobs: Iterable[Job[Any]]) -> Iterator[Iterator[Job[Any]]]:
        """Yield `jobs` in batches that need no further training.

        Training runs between batches, so that Ctrl-C can interrupt it.
        """
        remaining = iter(jobs)
        blocked: list[Job[Any]] = []

        def iter_until_untrained(trained_jobs: list[Job[Any]]) -> Iterator[Job[Any]]:
            yield from trained_jobs
            for job in remaining:
                if isinstance(job.run_chunk, PendingTraining):
                    blocked.append(job)
                    return
                yield job

        yield iter_until_untrained([])
        while blocked:
            batch = [blocked.pop(), *islice(remaining, self.trainer.batch_size - 1)]
            self.train(batch)
            yield iter_until_untrained(batch)

    def list_records(self, scenario: Scenario) -> tuple[Training, ...]:
        """Return the trainings so far of `scenario` and of the variants derived from it."""
        base_steps = set(_describe_derivation(scenario)) if self._records else set()
        return tuple(
            replace(record, variant=", ".join(step for step in derivation if step not in base_steps))
            for derivation, records in self._records.values()
            if _extract_paths(base_steps) <= _extract_paths(derivation)
            for record in records
        )


def _describe_derivation(scenario: Scenario) -> tuple[str, ...]:
    """Return the scenario's name, its selected encounter and its overrides, as strings."""
    selected_encounters = (step.argument for step in scenario.steps if step.method == "encounter")
    return (scenario.name, *selected_encounters, *map(str, ineffective_overrides.list_overrides(scenario)))


def _extract_paths(derivation: Iterable[str]) -> set[str]:
    return {step.partition("=")[0] for step in derivation}


def _iter_training_records(spec: TrainingSpec, trained: TrainingResult) -> Iterator[Training]:
    """Yield one provenance record for each side that was validated in `trained`."""
    for validation in trained.validations:
        yield Training(
            variant="",
            side=Side(validation.side).name.lower(),
            run=spec.run_index,
            battles=trained.battle_count,
            budget_spent=trained.budget_exhausted,
            trial_battles=validation.battles,
            win=validation.wins / validation.battles,
            script_win=validation.script_wins / validation.battles,
            played=validation.passed,
            unit="campaigns" if spec.compiled.day_count else "battles",
        )
