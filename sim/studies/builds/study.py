"""The `builds` study: rank a hero's builds, and measure each choice and each pairwise interaction."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Unpack, override

import pandas as pd

from sim import validation
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import find_unused
from sim.diagnostics.milestone_replacements import record_replacements
from sim.errors import InputError
from sim.experiments import trained_validation
from sim.experiments.contrasts import Contrast
from sim.experiments.experiment import Experiment, run_experiment
from sim.experiments.session import Options, ScenarioSource, Session, open_session, resolve_run_count
from sim.experiments.successive_halving import SuccessiveHalving
from sim.experiments.timeouts import TimeoutMargins
from sim.i18n.message import Message
from sim.results.result import Caution, Result, SharedCaution
from sim.statistics.confidence_intervals import Estimate, compute_wilson_interval
from sim.statistics.multiple_comparisons import compute_clopper_pearson_interval
from sim.studies.builds.rows import BuildRow, ChoiceRow, FinalistRow, PairRow
from sim.studies.builds.screening import ScreeningResult, screen_builds
from sim.studies.builds.screening_analysis import NEGLIGIBLE_EFFECT, ScreeningAnalysis
from sim.studies.builds.search_space import Build, BuildSpace, create_build_space, list_choices, remove_choice

SAMPLE_SIZE_DIVISOR = 5
# Screening budgets, in multiples of the confirmation sample size: in total, and at most for one build.
SCREENING_BUDGET_FACTOR, MAX_BUILD_BUDGET_FACTOR = 200, 25
MIN_HALF_SIZE = 10  # battles in each half of a build's screening sample
SHORTLIST_SIZE, FINALIST_COUNT = 48, 5  # builds at each end of the ranking
SATURATION_MARGIN = 0.05  # a mean win rate this close to 0 or 1 leaves the choices little effect

Agreement = Literal[
    "agree",  # with trained heroes, the build's gap to the other end is still significant
    "reversed",  # with trained heroes, the gap is significant in the opposite direction
    "closed",  # with trained heroes, the gap may be zero and is significantly smaller than with scripts
    "unsure",
]

OwnCaution = Literal["too_easy", "too_hard"]  # the encounter is too one-sided to distinguish builds


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BuildsResult(Result):
    """Result of `builds`. In every table, a build is described by the columns listed in `kinds`.

    Attributes:
        table: Screening result of every build, by descending estimated strength.
        hero: The party entry whose builds were compared.
        kinds: Column names for each dimension of the search space.
        uses: Daily uses of each chosen Mystery; None if Mysteries were not varied.
        screened: Number of battles behind each row of `table`.
        before: Win rate with the unmodified hero.
        average: Mean win rate over all builds.
        ends: The best and worst builds, by descending win rate on all their battles.
        spread: Held-out win rate of the first row of `ends` minus that of the last.
        gap: Mean difference between the two ends' builds selected for training, under scripted play.
        trained_gap: The same difference under trained play. Both are None without training.
        choices: The main effect of each choice.
        pairs: Candidate interactions, re-estimated on held-out battles.
        alike: Kinds in which no choice differs from the others by `slight` or more.
        slight: Win-rate difference below which an effect is negligible.
        training: Budget of each training; 0 if there was none.
    """

    study = "builds"
    tries_other_content = True
    needs_scripts = True

    table: Annotated[pd.DataFrame, BuildRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    hero: str
    kinds: dict[str, tuple[str, ...]]
    uses: int | None
    screened: int
    before: Estimate
    average: Estimate
    ends: Annotated[pd.DataFrame, FinalistRow]
    spread: Estimate
    gap: Estimate | None
    trained_gap: Estimate | None
    choices: Annotated[pd.DataFrame, ChoiceRow]
    pairs: Annotated[pd.DataFrame | None, PairRow]
    alike: tuple[str, ...]
    slight: float
    training: float


def builds(
    scenario: ScenarioSource,
    hero: str | None = None,
    battles: int | None = None,
    *,
    vary: Mapping[str, Iterable[Any] | str | None] | None = None,
    take: Mapping[str, int] | None = None,
    confirm: int = 2,
    training: float = trained_validation.DEFAULT_VALIDATION_BUDGET,
    **options: Unpack[Options],
) -> BuildsResult:
    """Rank every combination of a hero's weapon, starting Mysteries and archetype, or of `vary`.

    All builds are screened with the party's scripts. The best and worst are then confirmed with heroes
    trained for each build.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        hero: The party entry to vary.
        battles: Number of battles behind each confirmed estimate.
        vary: Values for each hero field or override path; None as a value means all that are defined.
        take: Number of Mysteries, techniques, Tricks or pieces of gear in a build, by field. Defaults to
            as many as the hero has.
        confirm: Number of builds at each end of the ranking to train heroes for.
        training: Budget of each training, in millions of simulated actions; 0 disables training.
        **options: `seed`, `jobs`, `progress`, `policy` and `encounter`; see `run`.

    Returns:
        A `BuildsResult` with the ranking, the effect of each choice and the interactions found.
    """
    budget = validation.validate_training_budget(training)
    confirm = validation.validate_int("confirm", confirm, 1, FINALIST_COUNT)
    with open_session(options) as session:
        base_scenario = session.load_scenario(scenario)
        count, cautions = (
            resolve_run_count(battles, base_scenario, SAMPLE_SIZE_DIVISOR),
            list[Caution[SharedCaution]](),
        )
        choices = create_build_space(base_scenario, hero, vary, take, cautions)
        all_builds = choices.list_builds()
        screening = _screen_builds(session, choices, all_builds, count, cautions)
        analysis = ScreeningAnalysis(choices, all_builds, screening)

        halving = _PooledHalving(session, choices, screening)
        top_shortlist, bottom_shortlist = analysis.select_shortlists(SHORTLIST_SIZE)
        best = halving.find_nearest(top_shortlist, 1, FINALIST_COUNT, max(1, count // 8), count)
        worst = halving.find_nearest(bottom_shortlist, 0, FINALIST_COUNT, max(1, count // 8), count)
        finalists = _Finalists(
            session, choices, halving, [*best, *reversed(worst)], count, len(analysis.builds)
        )
        if budget:
            finalists.train(min(confirm, len(worst)), budget)

        average, pairs = analysis.trials.estimate_win_rate(), analysis.tabulate_pairs()
        abilities = dict.fromkeys(
            ability_key for choice in choices for ability_key in choices.list_abilities(choice)
        )
        provenance = session.build_provenance(base_scenario, count, lambda: finalists.scenarios)
        return BuildsResult(
            provenance=record_replacements(
                provenance, base_scenario, choices.iter_choice_scenarios(analysis.builds)
            ),
            table=BuildRow.to_table(analysis.tabulate_builds()),
            cautions=(*cautions, *_get_saturation_cautions(analysis.allow_for_timeouts(average))),
            unused=find_unused(ability_diff.make_singleton_groups(abilities), [screening.usage]),
            hero=choices.hero,
            kinds={kind.name: kind.column_names for kind in choices.dimensions},
            uses=next(
                (
                    kind.uses
                    for kind in choices.dimensions
                    if kind.has_definitions and kind.name == "mysteries"
                ),
                None,
            ),
            screened=2 * screening.battles_per_half,
            before=finalists.before,
            average=average,
            ends=FinalistRow.to_table(finalists.rows),
            spread=finalists.spread,
            gap=finalists.gap,
            trained_gap=finalists.trained_gap,
            choices=ChoiceRow.to_table(analysis.tabulate_choices()),
            pairs=PairRow.to_table(pairs) if pairs else None,
            alike=tuple(choices.dimensions[kind].name for kind in analysis.find_equivalent_kinds()),
            slight=NEGLIGIBLE_EFFECT,
            training=budget,
        )


def _screen_builds(
    session: Session,
    choices: BuildSpace,
    all_builds: list[Build],
    count: int,
    cautions: list[Caution[SharedCaution]],
) -> ScreeningResult:
    """Screen `all_builds` and their one-slot ablations, which measure what each choice adds.

    Invalid builds are appended to `cautions`.
    """
    ablated_builds = (
        remove_choice(build, choice)
        for build in all_builds
        for choice in list_choices(build)
        if choices.dimensions[choice.dimension_index].has_definitions
    )
    # Sorted, because compilation is faster after a similar build.
    candidates = sorted({*all_builds, *ablated_builds})
    battles_per_build = min(
        SCREENING_BUDGET_FACTOR * count // len(candidates), MAX_BUILD_BUDGET_FACTOR * count
    )
    screening = screen_builds(session, choices, candidates, max(MIN_HALF_SIZE, battles_per_build // 2))
    if impossible := [build for build in all_builds if build in screening.invalid_builds]:
        build_label = ", ".join(choices.format_cells(impossible[0]).values())
        first_failure = t"{build_label}: {screening.invalid_builds[impossible[0]]}"
        if len(all_builds) - len(impossible) < 2:
            raise InputError(t"Fewer than two of these builds are possible. With {first_failure}")
        cautions.append(Caution("skipped", Message(t"{len(impossible)}/{len(all_builds)}, {first_failure}")))
    return screening


def _get_saturation_cautions(average: Estimate) -> list[Caution[OwnCaution]]:
    """Return a caution if the mean win rate is significantly within `SATURATION_MARGIN` of 0 or 1."""
    if average.low > 1 - SATURATION_MARGIN:
        return [Caution("too_easy")]
    return [Caution("too_hard")] if average.high < SATURATION_MARGIN else []


class _PooledHalving(SuccessiveHalving[Build]):
    """Successive halving whose win rates include each build's screening battles."""

    def __init__(self, session: Session, choices: BuildSpace, screening: ScreeningResult) -> None:
        super().__init__(session, choices.build_scenario)
        self._screening = screening

    def count_wins(self, build: Build) -> tuple[int, int]:
        """Return the wins and the battles of `build` in the screening and the rounds so far."""
        histogram = self._histograms[build].get_histogram("win")
        return (
            sum(self._screening.wins[build]) + histogram.total,
            2 * self._screening.battles_per_half + histogram.count,
        )

    @override
    def estimate_metric(self, candidate: Build, name: str) -> Estimate:
        if name == "win":
            return compute_wilson_interval(*self.count_wins(candidate))
        return super().estimate_metric(candidate, name)


class _Finalists:
    """The best and worst of `build_count` builds, played on held-out battles and ranked on all battles."""

    def __init__(
        self,
        session: Session,
        choices: BuildSpace,
        halving: _PooledHalving,
        finalists: list[Build],
        count: int,
        build_count: int,
    ) -> None:
        scenarios = {build: choices.build_scenario(build) for build in finalists}
        *variants, unmodified = run_experiment(
            session, [*scenarios.values(), choices.scenario], count, ()
        ).variants
        held_out = dict(zip(finalists, variants, strict=True))

        def estimate_overall(build: Build) -> Estimate:
            win_count, battle_count = halving.count_wins(build)
            win_count += held_out[build].histograms.get_histogram("win").total
            estimate = compute_clopper_pearson_interval(win_count, battle_count + count, build_count)
            return TimeoutMargins(0, held_out[build].timeout_rate).widen(estimate)

        ranked = sorted(finalists, key=lambda build: -estimate_overall(build).value)
        self._session, self._ranked, self._count = session, ranked, count
        self.scenarios = [*(scenarios[build] for build in ranked), choices.scenario]
        extremes = run_experiment(session, [scenarios[ranked[-1]], scenarios[ranked[0]]], count)
        self.before, self.spread = unmodified.win, extremes.estimate_win_rate_delta(1)
        self.gap: Estimate | None = None
        self.trained_gap: Estimate | None = None
        self.rows = [
            FinalistRow(
                end="best" if 2 * index < len(ranked) else "worst",
                build=choices.format_cells(build),
                win=held_out[build].win,
                overall=estimate_overall(build),
            )
            for index, build in enumerate(ranked)
        ]

    def train(self, builds_per_end: int, budget: float) -> None:
        """Compare scripted with trained play for the outermost `builds_per_end` builds at each end."""
        indices = [*range(builds_per_end), *range(len(self._ranked) - builds_per_end, len(self._ranked))]
        scripted_scenarios = [self.scenarios[index] for index in indices]
        contrasts = _build_gap_contrasts(builds_per_end)
        scripted_runs = run_experiment(self._session, scripted_scenarios, self._count, contrasts)
        trained_win_rates, trained_runs = trained_validation.play_trained(
            self._session, scripted_scenarios, budget, self._count, contrasts
        )

        def estimate_gap(experiment: Experiment, index: int) -> Estimate:
            return experiment.differences[index].estimate_fraction("win", builds_per_end)

        for position, index in enumerate(indices):
            gap, trained_gap = estimate_gap(scripted_runs, position), estimate_gap(trained_runs, position)
            self.rows[index] = replace(
                self.rows[index],
                verdict=classify_agreement(gap, trained_gap),
                gap=gap,
                trained=trained_win_rates[position],
                trained_gap=trained_gap,
            )
        self.gap, self.trained_gap = (
            estimate_gap(scripted_runs, len(indices)),
            estimate_gap(trained_runs, len(indices)),
        )


def _build_gap_contrasts(builds_per_end: int) -> Sequence[Contrast]:
    """Return contrasts of each build against the other end's mean, then of the two means.

    All are multiplied by `builds_per_end`, so that the weights are integers.
    """
    best, worst = (
        dict.fromkeys(range(builds_per_end), 1),
        dict.fromkeys(range(builds_per_end, 2 * builds_per_end), -1),
    )
    return [
        *({index: builds_per_end} | worst for index in best),
        *(best | {index: -builds_per_end} for index in worst),
        best | worst,
    ]


def classify_agreement(scripted_gap: Estimate, trained_gap: Estimate) -> Agreement:
    """Classify whether `trained_gap` confirms `scripted_gap`; both are the better end minus the worse."""
    if scripted_gap.low <= 0:
        return "unsure"
    if trained_gap.low > 0:
        return "agree"
    if trained_gap.high < 0:
        return "reversed"
    return "closed" if trained_gap.high < scripted_gap.low else "unsure"
