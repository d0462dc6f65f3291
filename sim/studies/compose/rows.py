"""Row types of the tables of the `compose` study."""

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class LineupRow(Row):
    """One lineup, measured on battles held out from the search.

    Attributes:
        lineup: The monsters, such as "3 goblin + serpent".
        verdict: Whether `win` is within the tolerance of the target: "reached", "unsure", "missed", or
            "undecided" if that depends on the battles that timed out.
        win: Win rate of the scripted party.
        trained: Win rate of heroes trained against the lineup.
        phases: Mean number of Phases.
        any_down: Proportion of battles that ended with at least one hero out.
        trained_battles: Number of battles behind `trained`.
    """

    lineup: str
    verdict: str
    win: Estimate
    trained: Estimate | None = None
    phases: Estimate
    any_down: Estimate
    trained_battles: int | None = None
