"""Growth ablation for `campaign --full`: compare the growth strategies, and disable growth."""

from dataclasses import dataclass
from typing import NamedTuple

from sim.compiler import CompiledScenario
from sim.content import Scenario
from sim.content.queries import get_active_heroes, get_final_heroes
from sim.experiments.ablations import continue_after_defeat, count_battles_per_day, remove_mystery_unlocks
from sim.experiments.experiment import Experiment, run_experiment
from sim.experiments.metrics import CollectionSpec, extract_outcomes, get_daily_column
from sim.experiments.session import Session
from sim.results.result import AS_WRITTEN
from sim.runner.chunk import Chunk
from sim.statistics.confidence_intervals import Estimate
from sim.statistics.histograms import Samples
from sim.studies.campaign.rows import NoGrowthDayRow, StrategyRow

STRATEGIES = ("spread", "focus", "most_used")


def _disable_new_uses(scenario: Scenario) -> Scenario:
    return scenario.set({"rules.uses_per_win": 0})


def _disable_all_growth(scenario: Scenario) -> Scenario:
    return _disable_new_uses(remove_mystery_unlocks(scenario))


GROWTH_ABLATIONS = {"new_uses": _disable_new_uses, "new_mysteries": remove_mystery_unlocks}


@dataclass(frozen=True, kw_only=True)
class GrowthEffect:
    """Effect of growth on the proportion won of the battles scheduled from `from_day` on.

    Attributes:
        from_day: First day counted, 1-based. It is above 1 only in a result saved in format 1 or 2.
        continues_after_defeat: Whether the party fought every battle. False only in such a result, where a
            battle that was never reached counts as lost.
        win: Proportion won with growth.
        without: Proportion won with neither new uses nor new Mysteries.
        gain: `win` minus `without`.
        new_uses: Loss from disabling only new uses; None unless both kinds of growth are enabled.
        new_mysteries: Loss from disabling only new Mysteries; None under the same condition.
    """

    from_day: int
    continues_after_defeat: bool = False
    win: Estimate
    without: Estimate
    gain: Estimate
    new_uses: Estimate | None = None
    new_mysteries: Estimate | None = None


class GrowthAblation(NamedTuple):
    """Result of `measure_growth_ablation`. `days` describes the campaigns with growth disabled."""

    strategies: list[StrategyRow]
    effect: GrowthEffect
    days: list[NoGrowthDayRow]


def extract_progress_samples(compiled: CompiledScenario, chunk: Chunk) -> Samples:
    """Return each campaign's outcome and, by day, its running flag and cumulative wins and battles."""
    daily_samples = {name: get_daily_column(compiled, chunk, name) for name in ("running", "wins", "battles")}
    outcome_samples = extract_outcomes(compiled, chunk)
    return {"win": outcome_samples["win"], **daily_samples}


def measure_growth_ablation(session: Session, scenario: Scenario, count: int) -> GrowthAblation:
    """Run `count` paired campaigns with each growth strategy and with growth disabled."""
    battles_by_day = count_battles_per_day(scenario)
    last_day, battle_count = len(battles_by_day) - 1, max(1, sum(battles_by_day))
    strategies = _build_strategy_variants(scenario)
    arms = [*strategies.values(), _disable_all_growth(scenario)]
    no_growth_index, growth_index = len(strategies), len(arms)
    contrasts = [{}, *({index: 1, 0: -1} for index in range(1, no_growth_index)), {0: 1, no_growth_index: -1}]

    continuing = continue_after_defeat(scenario)
    has_both_kinds = scenario.rules.uses_per_win and _can_unlock_mysteries(scenario)
    ablations = {"gain": _disable_all_growth} | (GROWTH_ABLATIONS if has_both_kinds else {})
    index_by_gain = {name: index for index, name in enumerate(ablations, growth_index + 1)}
    arms += [continuing, *(ablate(continuing) for ablate in ablations.values())]
    contrasts += [{}, *({growth_index: 1, index: -1} for index in index_by_gain.values())]
    experiment = run_experiment(session, arms, count, contrasts, CollectionSpec(_extract_total_win_samples))

    def estimate_won_proportion(index: int) -> Estimate:
        return (
            experiment.variants[index].histograms.get_histogram("total_wins").estimate_fraction(battle_count)
        )

    return GrowthAblation(
        strategies=[
            _build_strategy_row(experiment, index, name, last_day) for index, name in enumerate(strategies)
        ],
        effect=GrowthEffect(
            from_day=1,
            continues_after_defeat=True,
            win=estimate_won_proportion(growth_index),
            without=estimate_won_proportion(index_by_gain["gain"]),
            **{
                name: experiment.differences[index].estimate_fraction("total_wins", battle_count)
                for name, index in index_by_gain.items()
            },
        ),
        days=[_build_day_row(experiment, no_growth_index, day) for day in range(last_day + 1)],
    )


def _can_unlock_mysteries(scenario: Scenario) -> bool:
    first_stage = scenario.stages[0]
    return any(
        (scenario.rules.unlock_every and hero.unlocks) or hero.mysteries != first_stage[entry].mysteries
        for entry, hero in get_final_heroes(scenario).items()
    )


def _build_strategy_variants(scenario: Scenario) -> dict[str, Scenario]:
    """Map each growth strategy to its scenario variant, starting with the unmodified scenario."""
    party_strategies = {
        hero.growth if isinstance(hero.growth, str) else AS_WRITTEN
        for hero in get_active_heroes(scenario).values()
    }
    baseline_name = party_strategies.pop() if len(party_strategies) == 1 else AS_WRITTEN
    variants = {name: scenario.set({"party.*.growth": name}) for name in STRATEGIES if name != baseline_name}
    return {baseline_name: scenario, **variants}


def _extract_total_win_samples(compiled: CompiledScenario, chunk: Chunk) -> Samples:
    """Return `extract_progress_samples` plus "total_wins": the wins of the whole campaign."""
    samples = extract_progress_samples(compiled, chunk)
    return {**samples, "total_wins": samples["wins"][:, -1]}


def _build_strategy_row(experiment: Experiment, index: int, name: str, last_day: int) -> StrategyRow:
    battle_count = sum(count_battles_per_day(experiment.variants[index].scenario))
    return StrategyRow(
        growth=name,
        win=experiment.variants[index].win,
        wins=experiment.variants[index]
        .histograms.get_histogram("wins", last_day)
        .estimate_nonnegative_mean(),
        gain=experiment.estimate_win_rate_delta(index),
        wins_gain=experiment.differences[index].estimate_win_count(last_day, battle_count),
    )


def _build_day_row(experiment: Experiment, index: int, day: int) -> NoGrowthDayRow:
    return NoGrowthDayRow(
        day=day + 1,
        running=experiment.variants[index].histograms.get_histogram("running", day).estimate_proportion(),
        wins=experiment.variants[index].histograms.get_histogram("wins", day).estimate_nonnegative_mean(),
        running_gain=experiment.differences[index].estimate_metric("running", day, is_proportion=True),
        wins_gain=experiment.differences[index].estimate_metric("wins", day),
    )
