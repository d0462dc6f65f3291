"""Row types of the tables of the `compare` study."""

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class DifferenceRow(Row):
    """One metric in both scenarios.

    Attributes:
        figure: Metric name: an attribute of `Metrics`.
        first: Its value in the first scenario.
        second: Its value in the second scenario.
        difference: `second` minus `first`.
    """

    figure: str
    first: Estimate
    second: Estimate
    difference: Estimate


class WinRatePair(Row):
    """An encounter's win rate in both scenarios. An estimate that was not measured is NaN.

    Attributes:
        first: Win rate in the first scenario.
        second: Win rate in the second scenario.
        difference: The second win rate minus the first.
    """

    first: Estimate
    second: Estimate
    difference: Estimate


class EncounterDifferenceRow(Row):
    """One encounter of the two campaigns.

    Attributes:
        encounter: Encounter name.
        moved: The mode with the clearest significant difference, "met" or "fresh"; empty if there is none.
        met: Measured within full campaigns.
        fresh: Measured with a fresh party.
    """

    encounter: str
    moved: str
    met: WinRatePair
    fresh: WinRatePair

    def get_rates(self, mode: str) -> WinRatePair:
        """Return the win rates of `mode`, which is "met" or "fresh"."""
        return self.met if mode == "met" else self.fresh
