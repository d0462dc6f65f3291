"""Analysis of the build screening: main effects of choices and pairwise interactions."""

from collections.abc import Iterable
from itertools import compress
from typing import Literal

import numpy as np

from sim.diagnostics.ability_usage import USED
from sim.experiments.timeouts import TimeoutMargins
from sim.statistics.confidence_intervals import (
    NAN_ESTIMATE,
    Estimate,
    compute_wilson_interval,
    estimate_unpaired_difference,
)
from sim.statistics.multiple_comparisons import apply_bonferroni
from sim.studies.builds import interactions
from sim.studies.builds.interactions import BuildOutcomes
from sim.studies.builds.rows import BuildRow, Choice, ChoiceRow, PairRow
from sim.studies.builds.screening import ScreeningResult
from sim.studies.builds.search_space import Build, BuildChoice, BuildSpace, list_choices, remove_choice

NEGLIGIBLE_EFFECT = 0.015  # win-rate differences below this are treated as zero

ChoiceVerdict = Literal[
    "strong",  # significantly above the other choices of its kind, by more than NEGLIGIBLE_EFFECT
    "weak",
    "no_difference",  # removing it changes the win rate by less than NEGLIGIBLE_EFFECT
    "never_used",  # the script never used it, so its effect is unmeasured
    "",
]


class ScreeningAnalysis:
    """Effect estimates over the complete (non-ablated) builds that were screened."""

    def __init__(self, choices: BuildSpace, builds: list[Build], screening: ScreeningResult) -> None:
        self._choices, self._screening = choices, screening
        self.builds = [build for build in builds if build in screening.wins]
        choice_sets = [set(list_choices(build)) for build in self.builds]
        self._all_choices = sorted(set().union(*choice_sets))
        design_matrix = np.array(
            [[choice in choice_set for choice in self._all_choices] for choice_set in choice_sets]
        )
        first_half_wins, second_half_wins = np.array(
            [screening.wins[build] for build in self.builds], float
        ).T
        self.trials = BuildOutcomes(
            design_matrix, first_half_wins + second_half_wins, 2 * screening.battles_per_half
        )
        self._pairs = interactions.find_interactions(
            BuildOutcomes(design_matrix, first_half_wins, screening.battles_per_half),
            BuildOutcomes(design_matrix, second_half_wins, screening.battles_per_half),
        )
        strong_pairs = filter(self._is_strong, self._pairs)
        self._synergistic_choices = {
            self._all_choices[index] for pair in strong_pairs for index in (pair.first, pair.second)
        }
        rank_order = np.argsort(-interactions.estimate_shrunken_rates(self.trials), kind="stable")
        self._ranked = [self.builds[index] for index in rank_order]
        self._main_effects = {
            choice: self._compute_margins(
                compress(self.builds, ~has_choice), compress(self.builds, has_choice)
            ).widen(
                estimate_unpaired_difference(
                    self.trials.select(~has_choice).estimate_win_rate(),
                    self.trials.select(has_choice).estimate_win_rate(),
                )
            )
            for choice, has_choice in zip(self._all_choices, design_matrix.T, strict=True)
            if not has_choice.all()
        }

    def tabulate_builds(self) -> list[BuildRow]:
        """Return one row per build, by descending estimated strength."""
        battles = self.trials.battle_count
        return [
            BuildRow(
                build=self._choices.format_cells(build),
                win=compute_wilson_interval(sum(self._screening.wins[build]), battles),
            )
            for build in self._ranked
        ]

    def tabulate_pairs(self) -> list[PairRow]:
        """Return one row per candidate interaction, by descending synergy."""
        return [
            PairRow(
                first=self._describe_choice(self._all_choices[pair.first]),
                second=self._describe_choice(self._all_choices[pair.second]),
                strong=self._is_strong(pair),
                win=pair.win,
                expected=pair.expected,
                synergy=pair.synergy,
            )
            for pair in sorted(self._pairs, key=lambda pair: -pair.synergy.value)
        ]

    def tabulate_choices(self) -> list[ChoiceRow]:
        """Return one row per choice, grouped by kind and by descending main effect within a kind."""
        rows = []
        for choice in sorted(
            self._main_effects,
            key=lambda candidate: (candidate.dimension_index, -self._main_effects[candidate].value),
        ):
            choice_trials = self.trials.select(self.trials.has_choice[:, self._all_choices.index(choice)])
            ablation_gain = self._estimate_ablation_gain(choice)
            rows.append(
                ChoiceRow(
                    **vars(self._describe_choice(choice)),
                    verdict=self._classify_choice(choice, ablation_gain),
                    win=choice_trials.estimate_win_rate(),
                    worth=self._main_effects[choice],
                    adds=ablation_gain,
                )
            )
        return rows

    def find_equivalent_kinds(self) -> list[int]:
        """Return the indices of kinds whose choices were all used and have negligible effects."""
        untried_kinds = {choice.dimension_index for choice in self._all_choices if self._is_unused(choice)}
        return [kind for kind in self._find_negligible_kinds() if kind not in untried_kinds]

    def _find_negligible_kinds(self) -> list[int]:
        """Return the indices of kinds with negligible main effects and no strong interaction."""
        relevant_kinds = {
            choice.dimension_index
            for choice, effect in self._main_effects.items()
            if not _is_negligible(effect)
        }
        relevant_kinds |= {choice.dimension_index for choice in self._synergistic_choices}
        return [kind for kind in range(len(self._choices.dimensions)) if kind not in relevant_kinds]

    def select_shortlists(self, length: int) -> tuple[list[Build], list[Build]]:
        """Return up to `length` of the best builds and of the worst, the most extreme first.

        Builds that differ only in kinds with negligible effects are deduplicated.
        """
        negligible_kinds = self._find_negligible_kinds()
        relevant_kinds = [
            kind for kind in range(len(self._choices.dimensions)) if kind not in negligible_kinds
        ] or negligible_kinds
        distinct: dict[Build, Build] = {}
        for build in self._ranked:
            distinct.setdefault(tuple(build[kind] for kind in relevant_kinds), build)
        ranked = list(distinct.values())
        half_count = (len(ranked) + 1) // 2
        return ranked[:half_count][:length], ranked[half_count:][::-1][:length]

    def _describe_choice(self, choice: BuildChoice) -> Choice:
        kind = self._choices.dimensions[choice.dimension_index].name
        return Choice(kind=kind, choice=self._choices.format_choice(choice))

    def _is_strong(self, pair: interactions.Interaction) -> bool:
        """Return whether `pair` beats the mean build and has significant synergy (Bonferroni-corrected)."""
        has_pair = self.trials.has_choice[:, [pair.first, pair.second]].all(axis=1)
        margins = self._compute_margins(compress(self.builds, ~has_pair), [])
        is_significant = (
            margins.widen(apply_bonferroni(pair.synergy, len(self._pairs))).low > NEGLIGIBLE_EFFECT
        )
        return is_significant and pair.win.low > self.trials.estimate_win_rate().value

    def _estimate_ablation_gain(self, choice: BuildChoice) -> Estimate:
        """Estimate the win-rate gain of `choice` over an empty slot.

        The gain is unknown if no such build was screened.
        """
        wins = self._screening.wins
        build_pairs = [
            (build, remove_choice(build, choice))
            for build in self.builds
            if choice.value_index in build[choice.dimension_index]
        ]
        build_pairs = [(build, ablated) for build, ablated in build_pairs if ablated in wins]
        if not build_pairs:
            return NAN_ESTIMATE
        battles = len(build_pairs) * self.trials.battle_count
        wins_with, wins_without = (
            sum(sum(wins[build]) for build in arm) for arm in zip(*build_pairs, strict=True)
        )
        gain = estimate_unpaired_difference(
            compute_wilson_interval(wins_without, battles), compute_wilson_interval(wins_with, battles)
        )
        complete_builds, ablated_builds = zip(*build_pairs, strict=True)
        return self._compute_margins(ablated_builds, complete_builds).widen(gain)

    def allow_for_timeouts(self, average: Estimate) -> Estimate:
        """Widen `average`, the win rate of all builds, as if their timeouts could have been wins."""
        return self._compute_margins([], self.builds).widen(average)

    def _compute_margins(self, first: Iterable[Build], second: Iterable[Build]) -> TimeoutMargins:
        """Return the effect of timeouts on the win rate of the builds `second` minus that of `first`."""
        rates = ([self._screening.timeout_rates[build] for build in builds] for builds in (first, second))
        return TimeoutMargins(*(sum(side_rates) / max(1, len(side_rates)) for side_rates in rates))

    def _is_unused(self, choice: BuildChoice) -> bool:
        """Return whether the script never used `choice`, or a technique that it grants."""
        return any(
            self._screening.usage.get(ability_key, USED) != USED
            for ability_key in self._choices.list_abilities(choice)
        )

    def _classify_choice(self, choice: BuildChoice, ablation_gain: Estimate) -> ChoiceVerdict:
        has_passive_effect = self._choices.dimensions[choice.dimension_index].name in ("weapon", "gear")
        adds_nothing = _is_negligible(ablation_gain) and choice not in self._synergistic_choices
        if self._is_unused(choice) and (adds_nothing or not has_passive_effect):
            return "never_used"
        if adds_nothing:
            return "no_difference"
        effect = apply_bonferroni(self._main_effects[choice], len(self._main_effects))
        return (
            "strong" if effect.low > NEGLIGIBLE_EFFECT else "weak" if effect.high < -NEGLIGIBLE_EFFECT else ""
        )


def _is_negligible(difference: Estimate) -> bool:
    return difference.low > -NEGLIGIBLE_EFFECT and difference.high < NEGLIGIBLE_EFFECT
