"""Row types of the tables of the `tune` study."""

from typing import Any

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class CandidateRow(Row):
    """One point that the search evaluated.

    Attributes:
        params: A column for each varied path, with its value; as text unless all its values are numbers.
        battles: Number of battles or campaigns in the search.
        value: The tuned metric on those battles.
        chosen: Whether this is the best point found.
    """

    params: dict[str, Any]
    battles: int
    value: Estimate
    chosen: bool
