"""Screen every build of a hero with a small number of battles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sim.compiler import CompiledScenario
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import USED, AbilityUsage, compute_usage, merge_usages
from sim.errors import InputError
from sim.experiments.experiment import stream_experiment
from sim.experiments.metrics import CollectionSpec, get_column
from sim.experiments.session import Session
from sim.experiments.stopping_rule import StoppingRule
from sim.experiments.variant import Variant, VariantResult
from sim.layout.enums import Outcome
from sim.runner.chunk import Chunk
from sim.statistics.histograms import Samples
from sim.studies.builds.search_space import Build, BuildSpace, list_choices


@dataclass
class ScreeningResult:
    """Each build's wins in two halves of its battles, so that hypotheses from one are tested on the other."""

    battles_per_half: int
    wins: dict[Build, tuple[int, int]] = field(default_factory=dict)
    timeout_rates: dict[Build, float] = field(default_factory=dict)
    usage: AbilityUsage = field(default_factory=dict)  # of the choices' abilities, merged over all builds
    invalid_builds: dict[Build, str] = field(default_factory=dict)  # build -> error message


def screen_builds(
    session: Session, space: BuildSpace, builds: Sequence[Build], battles_per_half: int
) -> ScreeningResult:
    """Play each build on independent random numbers, so that sampling noise averages out over builds."""
    result = ScreeningResult(battles_per_half)
    battle_count = 2 * battles_per_half

    def iter_variants() -> Iterator[Variant]:
        for index, build in enumerate(builds):
            try:
                variant = Variant(space.build_scenario(build)).start_at(index * battle_count)
            except InputError as error:
                result.invalid_builds[build] = str(error)
            else:
                yield variant

    def record_build(played: VariantResult) -> None:
        """Add the wins, timeouts and ability usage of one played build to `result`."""
        build = builds[played.variant.first_index // battle_count]
        outcome = played.aggregate.concatenate_samples("outcome")
        won = outcome == Outcome.WIN
        result.wins[build] = int(won[:battles_per_half].sum()), int(won[battles_per_half:].sum())
        result.timeout_rates[build] = played.timeout_rate
        abilities = (
            ability_key for choice in list_choices(build) for ability_key in space.list_abilities(choice)
        )
        if unused_groups := ability_diff.make_singleton_groups(
            ability_key for ability_key in abilities if result.usage.get(ability_key) != USED
        ):
            result.usage = merge_usages(
                [result.usage, compute_usage(played.compiled, played.counters, unused_groups)]
            )

    spec = CollectionSpec(_extract_outcome, keep_samples=True)
    stream_experiment(
        session,
        iter_variants(),
        len(builds),
        StoppingRule(battle_count),
        record_build,
        spec,
        seed=session.derive_seed("screening"),
    )
    return result


def _extract_outcome(compiled: CompiledScenario, chunk: Chunk) -> Samples:
    return {"outcome": get_column(compiled, chunk, "outcome")}
