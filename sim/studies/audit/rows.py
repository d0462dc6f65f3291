"""Row types of the tables of the `audit` study."""

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class AuditRow(Row):
    """One encounter. The columns `moved`, `before` and `change` need an old version.

    Attributes:
        encounter: Encounter name.
        battles: Number of battles sampled.
        least: Lower bound of the target win rate; NaN without a target.
        most: Upper bound of the target win rate; NaN without a target.
        verdict: "within", "too_hard", "too_easy", "unclear" or "no_target".
        moved: Classification of `change`: "harder", "easier", "steady", "unclear", "same" (equivalent
            scenarios), "new", or "untried" (steady, but an edited ability was never used).
        win: Win rate.
        before: Win rate in the old version.
        change: `win` minus `before`.
        undecided: Whether `verdict` or `moved` is "unclear" because of the battles that timed out.
    """

    encounter: str
    battles: int
    least: float
    most: float
    verdict: str
    moved: str | None = None
    win: Estimate
    before: Estimate | None = None
    change: Estimate | None = None
    undecided: bool = False
