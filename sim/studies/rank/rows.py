"""Row types of the tables of the `rank` study."""

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class MonsterRow(Row):
    """The difficulty of one monster or group on one map.

    Attributes:
        scenario: Scenario name.
        encounter: The first encounter on the map.
        monster: Monster name, or a group such as "3 goblin + serpent", which is counted in whole groups.
        bound: "fewer" if one is already too many, "more" if the maximum tried is too few, otherwise empty.
        count: The integer count nearest to `even`.
        even: Interpolated count at which the party's win rate is 50%.
        win: The party's win rate against `count` of them.
    """

    scenario: str
    encounter: str
    monster: str
    bound: str
    count: int
    even: Estimate
    win: Estimate


class ComponentRow(Row):
    """The effect of removing one component of the party.

    Attributes:
        scenario: Scenario name.
        kind: "hero", "technique", "item" or "mystery".
        name: Name of the component.
        win: Win rate without it.
        worth: Win rate lost without it.
        unused: Whether it is an ability that the party never used.
    """

    scenario: str
    kind: str
    name: str
    win: Estimate
    worth: Estimate
    unused: bool = False
