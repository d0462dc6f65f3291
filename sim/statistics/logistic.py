"""Ridge-penalized logistic regression, fitted by Newton's method."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

FloatArray = NDArray[np.float64]

_MAX_ITERATIONS, _MAX_STEP = 50, 2.0  # the step is in log-odds


class LogisticFit(NamedTuple):
    weights: FloatArray
    covariance: FloatArray


def apply_sigmoid(log_odds: FloatArray) -> FloatArray:
    """Convert `log_odds` to probabilities."""
    probabilities: FloatArray = 1 / (1 + np.exp(-log_odds))
    return probabilities


def fit_logistic_regression(
    features: FloatArray,
    wins: NDArray[Any],
    battle_count: int,
    ridge_penalty: float,
    offset: FloatArray | float = 0,
) -> LogisticFit:
    """Fit a binomial model whose log-odds are `offset + features @ weights`.

    Args:
        features: The design matrix, with shape [row, feature].
        wins: The number of wins of each row.
        battle_count: The number of battles of every row.
        ridge_penalty: The coefficient of the L2 penalty on the weights.
        offset: A fixed term of the log-odds, either per row or common to all.
    """
    weights = np.zeros(features.shape[1])
    for _ in range(_MAX_ITERATIONS):
        probabilities = apply_sigmoid(offset + features @ weights)
        variances = battle_count * probabilities * (1 - probabilities)
        covariance = np.linalg.inv(
            features.T @ (features * variances[:, None]) + ridge_penalty * np.eye(len(weights))
        )
        step = covariance @ (features.T @ (wins - battle_count * probabilities) - ridge_penalty * weights)
        step_size = float(np.abs(features @ step).max(initial=0))
        weights += step / max(1.0, step_size / _MAX_STEP)
        if step_size < 1e-6:
            break
    return LogisticFit(weights, np.asarray(covariance, float))
