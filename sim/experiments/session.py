"""The state shared by all studies: options, workers and provenance."""

import hashlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, TypedDict, cast

from sim import limits, validation
from sim.compiler import CompiledScenario, compile_scenario
from sim.content import Scenario, load
from sim.diagnostics import ineffective_overrides
from sim.diagnostics.modified_content import find_modifications
from sim.engine.jit.digest import ENGINE_DIGEST
from sim.errors import InputError, suggest_close_match
from sim.experiments.stopping_rule import StoppingRule
from sim.experiments.timeouts import TimeoutLog
from sim.experiments.training_scheduler import TrainingScheduler
from sim.i18n.message import Message
from sim.results.result import AS_WRITTEN, Provenance, Unit
from sim.runner.parallel import Job, WorkerPool
from sim.runner.progress import Progress
from sim.runner.training.spec import TrainingSpec
from sim.runner.training.trainer import Trainer
from sim.version import __version__

ScenarioSource = Scenario | str | Path | Mapping[str, Any]

DEFAULT_SEED = 1
DEFAULT_BATTLES = 10_000
DEFAULT_CAMPAIGNS = 2_000
MAX_EXPERT_BATTLES = 500  # limit on the battles that a study adds for a slow search policy
MAX_JOBS = 1_024
MAX_RECORDED_SHAPES, MAX_RECORDED_PER_SHAPE = 200, 3  # bound the memory and the time of the override check


class Options(TypedDict, total=False):
    """The keyword arguments that every study accepts."""

    seed: int
    jobs: int | None  # worker count; None or -1 uses all cores
    progress: bool | None  # None shows progress only in a terminal or a notebook
    policy: str | None  # applied to the whole party
    encounter: str | None  # selects one encounter of a campaign, with a fresh party


class OptionsWithTraining(Options, total=False):
    """The keyword arguments of a study that trains only if a policy asks for it."""

    training: float | None  # budget of every policy that trains, in millions of simulated actions


class Session:
    """One invocation of a study: its validated options, workers, training scheduler and progress bar."""

    def __init__(self, options: Options) -> None:
        valid_names = sorted(OptionsWithTraining.__optional_keys__)
        for name in options.keys() - valid_names:
            raise InputError(t"Unknown option '{name}'.{suggest_close_match(name, valid_names)}")
        self._options = cast(OptionsWithTraining, options)
        self.seed = validation.validate_seed(options.get("seed", DEFAULT_SEED))
        jobs = options.get("jobs")
        self.progress = Progress(options.get("progress"))
        jobs = None if jobs in (None, -1) else validation.validate_int("jobs", jobs, 1, MAX_JOBS)
        self._workers = WorkerPool(jobs, self.progress)
        self.training_scheduler = TrainingScheduler(Trainer(jobs, options.get("progress")))
        self.timeout_log = TimeoutLog()
        self._played: dict[Hashable, list[Scenario]] = {}

    @property
    def selection_seed(self) -> int:
        """The seed of the battles that select among candidates. Reported estimates use `seed`."""
        return self.derive_seed("choosing")

    def derive_seed(self, purpose: str) -> int:
        """Derive an independent seed for `purpose` from the session's seed."""
        return int.from_bytes(hashlib.sha256(f"{purpose} {self.seed}".encode()).digest()[:7])

    def load_scenario(self, source: object) -> Scenario:
        """Load `source` and apply the options `encounter`, `policy` and `training`."""
        if not isinstance(source, Scenario | str | Path | Mapping):
            raise InputError(t"A scenario is a path, a bundled name or a mapping, not {source!r}.")
        scenario = source if isinstance(source, Scenario) else load(source)
        if (encounter := self._options.get("encounter")) is not None:
            scenario = scenario.encounter(encounter)
        if (policy := self._options.get("policy")) is not None:
            if not isinstance(policy, str):
                raise InputError(
                    t"`policy` is a name. For a function, `run` takes policies={{'hero': function}}."
                )
            scenario = scenario.with_policy(policy)
        if (budget := self._options.get("training")) is not None:
            scenario = scenario.with_training(validation.validate_positive_training_budget(budget))
        return scenario

    def record_played(self, scenario: Scenario) -> None:
        """Remember that `scenario` was played, keeping only a few of those that differ only in values."""
        shape = tuple(
            (method, tuple(value) if method == "set" else value) for method, value in scenario.steps
        )
        similar = self._played.setdefault((scenario.written, shape), [])
        if len(self._played) <= MAX_RECORDED_SHAPES and len(similar) < MAX_RECORDED_PER_SHAPE:
            similar.append(scenario)

    def _iter_played(self, scenario: Scenario) -> Iterator[Scenario]:
        """Yield the recorded scenarios that were derived from `scenario`."""
        for played in chain.from_iterable(self._played.values()):
            prefix = played.steps[: len(scenario.steps)]
            if played.written is scenario.written and list(map(id, prefix)) == list(map(id, scenario.steps)):
                yield played

    def compile_with_weights(
        self, scenario: Scenario, precompiled: CompiledScenario | None = None
    ) -> CompiledScenario:
        """Return `precompiled`, or else the compiled `scenario`, with the weights of its trained heroes."""
        self.record_played(scenario)
        compiled = precompiled or compile_scenario(scenario)
        if not compiled.training_budget:
            return compiled
        [trained] = self.training_scheduler.ensure_trained(
            [(scenario, TrainingSpec(compile_scenario(scenario) if precompiled else compiled, self.seed))]
        )
        return replace(compiled, trained_weights=trained.trained_weights)

    def train(self, jobs: Iterable[Job[Any]]) -> None:
        """Train the heroes that `jobs` need now, in parallel."""
        self.training_scheduler.train(list(jobs))

    def play[JobT: Job[Any]](
        self,
        jobs: Iterable[JobT],
        on_finished: Callable[[JobT], None],
        expected_battles: int,
        *,
        in_process: bool = False,
    ) -> None:
        """Play `jobs` on the workers, training heroes as needed, and call `on_finished` with each job.

        `expected_battles` is added to the progress total. `in_process` bypasses the workers.
        """
        for trained_jobs in self.training_scheduler.iter_ready_batches(jobs):
            self._workers.run_jobs(
                trained_jobs,
                cast(Callable[[Job[Any]], None], on_finished),
                expected_battles,
                in_calling_thread=in_process,
            )
            expected_battles = 0

    def build_provenance(
        self, scenario: Scenario, count: int, variants: Callable[[], Iterable[Scenario]] | None = None
    ) -> Provenance:
        """Return a result's provenance. `variants` yields the scenarios played in place of `scenario`.

        It takes the timeouts of every variant played since the previous call.
        """
        overrides = ineffective_overrides.list_overrides(scenario)
        selected_encounters = (step.argument for step in scenario.steps if step.method == "encounter")
        return Provenance(
            scenario=scenario.name,
            scenario_digest=scenario.digest,
            seed=self.seed,
            count=count,
            unit=get_sample_unit(scenario),
            version=__version__,
            engine_digest=ENGINE_DIGEST,
            rules=scenario.rules.model_dump(),
            policies={name: _get_policy_name(hero.policy) for name, hero in scenario.party.items()},
            warnings=tuple(scenario.warnings),
            encounter=next(selected_encounters, None),
            reached=scenario.reached,
            ahead=scenario.ahead,
            settings=tuple(map(str, overrides)),
            hidden=(
                *ineffective_overrides.find_ineffective_overrides(
                    overrides,
                    lambda: chain(variants() if variants else [scenario], self._iter_played(scenario)),
                ),
                *(ineffective_overrides.find_ineffective_policy(scenario, variants()) if variants else ()),
            ),
            altered={
                ".".join(key): modification.fields
                for key, modification in find_modifications(scenario).items()
            },
            trainings=self.training_scheduler.list_records(scenario),
            timeouts=self.timeout_log.drain(scenario),
            played=scenario,
        )


@contextmanager
def open_session(options: Options) -> Iterator[Session]:
    """Yield a `Session`, and close its progress bar on exit."""
    session = Session(options)
    try:
        yield session
    finally:
        session.progress.close()


def get_sample_unit(scenario: Scenario) -> Unit:
    return "battles" if scenario.campaign is None else "campaigns"


def resolve_run_count(requested_count: int | None, scenario: Scenario, default_divisor: int = 1) -> int:
    """Return the validated `requested_count`, or if it is None the default divided by `default_divisor`."""
    if requested_count is None:
        return (DEFAULT_BATTLES if scenario.campaign is None else DEFAULT_CAMPAIGNS) // default_divisor
    return validation.validate_int(
        Message(t"The number of {get_sample_unit(scenario)}"), requested_count, 1, limits.BATTLES
    )


def create_stopping_rule(
    requested_count: int | None, target_error: float | None, scenario: Scenario
) -> StoppingRule:
    """Return the rule that plays `requested_count` battles, or stops earlier once `target_error` is met."""
    error = validation.validate_target_error(target_error)
    return StoppingRule(
        limits.BATTLES if requested_count is None and error else resolve_run_count(requested_count, scenario),
        error,
    )


def _get_policy_name(policy: object) -> str:
    return policy if isinstance(policy, str) else AS_WRITTEN
