"""Row type of the table of the `toy` study."""

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class BonusRow(Row):
    """The win rate at one HP bonus.

    Attributes:
        bonus: Extra HP for every hero.
        win: Win rate.
    """

    bonus: int
    win: Estimate
