"""Calibrate predicted win probabilities against observed outcomes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from sim.statistics import logistic

_RIDGE_PENALTY = 2.0  # shrinks toward the identity, so that the fit exists even if every position was won
_MIN_SLOPE = 0.1  # preserves the order of probabilities


def _to_log_odds(probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(logit(np.clip(probabilities, 1e-4, 1 - 1e-4)))


class Calibration(NamedTuple):
    """Platt scaling (Platt, 1999): a linear map in log-odds.

    Terminal probabilities, 0 and 1, are unchanged.
    """

    slope: float = 1.0
    shift: float = 0.0

    def __call__(self, probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.where(
            (probabilities == 0) | (probabilities == 1),
            probabilities,
            expit(self.slope * _to_log_odds(probabilities) + self.shift),
        )

    @classmethod
    def fit(cls, probabilities: NDArray[np.float64], won: NDArray[np.bool_]) -> Calibration:
        """Fit the map to the predicted `probabilities` and the outcomes `won`."""
        log_odds, ones = _to_log_odds(probabilities), np.ones((len(probabilities), 1))
        slope_offset, _ = logistic.fit_logistic_regression(
            np.column_stack([log_odds, ones]), won, 1, _RIDGE_PENALTY, log_odds
        ).weights
        slope = max(1 + slope_offset, _MIN_SLOPE)
        [shift] = logistic.fit_logistic_regression(ones, won, 1, _RIDGE_PENALTY, slope * log_odds).weights
        return cls(round(float(slope), 3), round(float(shift), 3))
