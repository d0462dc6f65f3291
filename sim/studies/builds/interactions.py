"""Fit an additive model of the win rates of builds, and detect pairs of choices that interact.

Effects add in log-odds. In percentage points, two independent bonuses would look like an interaction
wherever the win rate is low.
"""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.statistics import logistic
from sim.statistics.confidence_intervals import (
    Z_95,
    Estimate,
    compute_wilson_interval,
    estimate_unpaired_difference,
)
from sim.statistics.logistic import FloatArray

BoolArray = NDArray[np.bool_]

RIDGE_PENALTY = 0.01  # keeps an effect finite when its builds always win
MIN_Z_SCORE = 3.0  # deviation from the additive model from which a pair is tested
MAX_CANDIDATE_PAIRS = 16


@dataclass(frozen=True)
class BuildOutcomes:
    """The wins of builds that each played `battle_count` battles on independent random numbers."""

    has_choice: BoolArray  # [build, choice]
    wins: FloatArray  # [build]
    battle_count: int

    def select(self, build_mask: BoolArray) -> BuildOutcomes:
        return BuildOutcomes(self.has_choice[build_mask], self.wins[build_mask], self.battle_count)

    def estimate_win_rate(self) -> Estimate:
        """Estimate the pooled win rate.

        Differences between the builds only make the interval conservative.
        """
        return compute_wilson_interval(float(self.wins.sum()), len(self.wins) * self.battle_count)


class Interaction(NamedTuple):
    """A pair of choice indices, with its observed and expected win rate and their difference, `synergy`."""

    first: int
    second: int
    win: Estimate
    expected: Estimate
    synergy: Estimate


class AdditiveModel:
    """A logistic regression with one main effect per choice."""

    def __init__(self, outcomes: BuildOutcomes) -> None:
        self._effects, self.covariance = logistic.fit_logistic_regression(
            outcomes.has_choice.astype(float), outcomes.wins, outcomes.battle_count, RIDGE_PENALTY
        )

    def predict(self, has_choice: BoolArray) -> FloatArray:
        return logistic.apply_sigmoid(has_choice @ self._effects)

    def estimate_mean_win_rate(self, has_choice: BoolArray) -> Estimate:
        """Predict the mean win rate of the builds `has_choice`, with an interval by the delta method."""
        probabilities = self.predict(has_choice)
        gradient = (probabilities * (1 - probabilities)) @ has_choice / len(has_choice)
        value, error = float(probabilities.mean()), Z_95 * math.sqrt(gradient @ self.covariance @ gradient)
        return Estimate(value, max(0.0, value - error), min(1.0, value + error))


def estimate_shrunken_rates(outcomes: BuildOutcomes) -> FloatArray:
    """Return each build's win rate, shrunk toward the model of its choices and pairs (empirical Bayes)."""
    pair_masks = (
        outcomes.has_choice[:, first] & outcomes.has_choice[:, second]
        for first, second, _ in _find_candidate_pairs(outcomes)
    )
    has_choice = np.column_stack([outcomes.has_choice, *pair_masks])
    probabilities = AdditiveModel(BuildOutcomes(has_choice, outcomes.wins, outcomes.battle_count)).predict(
        has_choice
    )
    residuals = outcomes.wins / outcomes.battle_count - probabilities
    sampling_variance, residual_variance = (
        np.mean(probabilities * (1 - probabilities)) / outcomes.battle_count,
        np.mean(residuals**2),
    )
    rates: FloatArray = probabilities + residuals * (
        1 - sampling_variance / residual_variance if residual_variance > sampling_variance else 0
    )
    return rates


def find_interactions(selection: BuildOutcomes, holdout: BuildOutcomes) -> list[Interaction]:
    """Return the pairs that exceed the additive model in `selection`, with estimates from `holdout`."""
    candidates = _find_candidate_pairs(selection)
    pair_masks = [
        selection.has_choice[:, first] & selection.has_choice[:, second] for first, second, _ in candidates
    ]
    if not candidates:
        return []
    model = AdditiveModel(holdout.select(~np.logical_or.reduce(pair_masks)))
    interactions, explained = [], np.zeros(len(holdout.wins), bool)
    for (first, second, is_positive), pair_mask in zip(candidates, pair_masks, strict=True):
        pair_outcomes = holdout.select(pair_mask & ~explained)
        explained |= pair_mask
        if is_positive:
            win, expected = (
                pair_outcomes.estimate_win_rate(),
                model.estimate_mean_win_rate(pair_outcomes.has_choice),
            )
            interactions.append(
                Interaction(first, second, win, expected, estimate_unpaired_difference(expected, win))
            )
    return interactions


def _find_candidate_pairs(outcomes: BuildOutcomes) -> list[tuple[int, int, bool]]:
    """Return (first, second, is_positive) for the pairs that deviate from the additive model, largest first.

    Each pair's builds are removed before the next search, since they bias the fit for all other pairs.
    """
    candidates: list[tuple[int, int, bool]] = []
    while len(candidates) < MAX_CANDIDATE_PAIRS and (scores := _compute_interaction_scores(outcomes)):
        max_score = max(map(abs, scores.values()))
        if max_score < MIN_Z_SCORE:
            break
        # In a dimension with two values, both values' pairs are equivalent. Report the stronger one.
        tied = {
            (first, second): outcomes.has_choice[:, first] & outcomes.has_choice[:, second]
            for (first, second), score in scores.items()
            if abs(score) >= 0.99 * max_score
        }
        pair, pair_mask = max(tied.items(), key=lambda item: outcomes.wins[item[1]].mean())
        candidates.append((*pair, scores[pair] > 0))
        outcomes = outcomes.select(~pair_mask)
    return candidates


def _compute_interaction_scores(outcomes: BuildOutcomes) -> dict[tuple[int, int], float]:
    """Return the z-score of Rao's score test for each pair whose interaction is identifiable."""
    model = AdditiveModel(outcomes)
    probabilities = model.predict(outcomes.has_choice)
    weights, residuals = (
        outcomes.battle_count * probabilities * (1 - probabilities),
        outcomes.wins - outcomes.battle_count * probabilities,
    )
    scores = {}
    for first, second in combinations(range(outcomes.has_choice.shape[1]), 2):
        pair_indices = np.flatnonzero(outcomes.has_choice[:, first] & outcomes.has_choice[:, second])
        cross_information = weights[pair_indices] @ outcomes.has_choice[pair_indices]
        variance = weights[pair_indices].sum() - cross_information @ model.covariance @ cross_information
        if variance > 10 * RIDGE_PENALTY:  # below this, the main effects alone can fit the pair's builds
            scores[first, second] = float(residuals[pair_indices].sum() / math.sqrt(variance))
    return scores
