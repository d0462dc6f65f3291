"""Sequential stopping rule based only on the width of the win rate's confidence interval."""

from dataclasses import dataclass

from sim.experiments.metrics import RunAggregate, estimate_metric

FIRST_CHECK_BATTLES = 1_000
MIN_STEP_BATTLES = 250


@dataclass(frozen=True)
class StoppingRule:
    """Play `max_battles` battles, or stop once the win rate's margin of error is at most `target_error`."""

    max_battles: int
    target_error: float | None = None

    @property
    def first_goal(self) -> int:
        return self.max_battles if self.target_error is None else min(FIRST_CHECK_BATTLES, self.max_battles)

    def compute_next_goal(self, aggregate: RunAggregate, played_count: int) -> int:
        """Return the total battle count for the next check, or `played_count` to stop."""
        if (
            self.target_error is None
            or estimate_metric(aggregate.histograms, "win").error <= self.target_error
        ):
            return played_count
        # Steps of about 10% limit both the number of checks and the excess battles.
        return min(
            self.max_battles,
            played_count + MIN_STEP_BATTLES * max(1, played_count // (10 * MIN_STEP_BATTLES)),
        )
