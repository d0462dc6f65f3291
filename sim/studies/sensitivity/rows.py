"""Row types of the tables of the `sensitivity` study."""

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class ChangeRow(Row):
    """The effect of one change.

    Attributes:
        kind: "stat" or "ruling".
        side: Whose stat it is: "party", "foes", or "both" for a shared weapon or part. Empty for a ruling.
        who: The hero, weapon, foe or part that has the stat. Empty for a ruling.
        what: Name of the stat or ruling.
        path: Override path.
        before: The scenario's value, as text.
        after: The value tried, as text.
        basis: Source of a ruling: "monsterslayer", "twisted-terra" or "ours". Empty for a stat.
        win: Win rate with the change.
        gain: Change in the win rate.
        phases_gain: Change in the mean number of Phases.
        hp_gain: Change in the party's mean HP at the end.
    """

    kind: str
    side: str
    who: str
    what: str
    path: str
    before: str
    after: str
    basis: str
    win: Estimate
    gain: Estimate
    phases_gain: Estimate
    hp_gain: Estimate
