"""Translation of an experiment's variants into jobs for the workers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce
from operator import add

from sim.compiler import CompiledScenario, compile_scenario
from sim.content import Scenario
from sim.experiments import batches
from sim.experiments.metrics import CollectionSpec, RunAggregate
from sim.experiments.session import Session, get_sample_unit
from sim.experiments.stopping_rule import StoppingRule
from sim.experiments.training_scheduler import PendingTraining
from sim.experiments.variant import Variant, VariantResult
from sim.runner.battle import compile_for_python
from sim.runner.chunk import CancellationToken
from sim.runner.parallel import Job
from sim.runner.python_policy import run_python_chunk, validate_python_policies
from sim.runner.training.spec import TrainingSpec

type _ChunkRunner = Callable[[int, int, CancellationToken], RunAggregate]


@dataclass(kw_only=True)
class VariantJob(Job[RunAggregate]):
    """The job that simulates one variant."""

    variant: Variant
    compiled: CompiledScenario

    def build_result(self) -> VariantResult:
        return VariantResult(self.variant, self.compiled, self.completed_count, self.summary)


def create_job(
    session: Session,
    variant: Variant,
    stopping_rule: StoppingRule,
    spec: CollectionSpec,
    seed: int | None = None,
    training_run: int = 0,
) -> VariantJob:
    """Create the job for `variant`. `training_run` distinguishes independent trainings of its heroes."""
    scenario, compiled = variant.scenario, variant.compiled
    session.record_played(scenario)
    battle_seed = session.seed if seed is None else seed
    session.progress.unit = get_sample_unit(scenario)

    def bind_weights(trained: CompiledScenario) -> _ChunkRunner:
        return partial(spec.play, replace(compiled, trained_weights=trained.trained_weights), battle_seed)

    run_chunk: _ChunkRunner
    if policies := variant.python_policies:
        validate_python_policies(scenario, compiled, policies)
        compiled = session.compile_with_weights(scenario, compile_for_python(scenario, policies))
        run_chunk = partial(_run_python_policies, variant, compiled, spec, battle_seed)
    elif compiled.training_budget:
        source = variant.training_scenario
        training_spec = TrainingSpec(
            compile_scenario(source) if source else compiled, session.seed, training_run
        )
        run_chunk = PendingTraining(source or scenario, training_spec, bind_weights)
    else:
        run_chunk = bind_weights(compiled)
    return VariantJob(
        variant=variant,
        compiled=compiled,
        run_chunk=run_chunk,
        first_index=variant.first_index,
        label=variant.label,
        target_count=stopping_rule.first_goal,
        get_next_target=stopping_rule.compute_next_goal,
        row_bytes=8 * len(compiled.columns) + 4 * compiled.day_count * len(compiled.day_columns),
        kind=repr(
            (compiled.day_count, _sum_lookahead(scenario), compiled.training_budget > 0, spec.needs_logs)
        ),
    )


def _run_python_policies(
    variant: Variant,
    compiled: CompiledScenario,
    spec: CollectionSpec,
    seed: int,
    first_index: int,
    count: int,
    _: CancellationToken,
) -> RunAggregate:
    """Simulate and aggregate `count` battles from `first_index`, calling the variant's Python policies."""

    def run_batch(indices: range) -> RunAggregate:
        """Play the battles at `indices` with the variant's Python policies, and aggregate them."""
        chunk = run_python_chunk(
            variant.scenario,
            compiled,
            variant.python_policies or {},
            seed,
            indices.start,
            len(indices),
            spec.needs_logs,
        )
        return spec.aggregate_chunk(
            compiled, chunk, (batches.Batch(indices.start, len(indices), chunk.counters),)
        )

    return reduce(add, map(run_batch, batches.split_into_batches(first_index, count)))


def _sum_lookahead(scenario: Scenario) -> int:
    """Return the party's total lookahead, which distinguishes slow jobs from fast ones."""
    policies = (hero.policy for hero in scenario.party.values())
    return sum(
        (scenario.library.policies[policy] if isinstance(policy, str) else policy).lookahead
        for policy in policies
    )
