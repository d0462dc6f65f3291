"""Row types of the tables of the `campaign` study."""

from typing import Annotated

from sim.results.table_schema import NO_PREFIX, Row
from sim.statistics.confidence_intervals import Estimate


class DayRow(Row):
    """The state at the end of one day, over all campaigns, including ended ones.

    Attributes:
        day: Day number, from 1.
        running: Proportion of campaigns that are still running.
        wins: Mean number of battles won so far.
        battles: Mean number of battles fought so far.
    """

    day: int
    running: Estimate
    wins: Estimate
    battles: Estimate


class DailyUses(Row):
    """Mean Mystery uses on one day, over all campaigns.

    Attributes:
        allowance: Mean daily uses available.
        spent: Mean uses spent.
        idle: Mean uses left unspent.
    """

    allowance: Estimate
    spent: Estimate
    idle: Estimate


class Percentiles(Row):
    """Percentiles of a count over all campaigns.

    Attributes:
        q10: 10th percentile over all campaigns.
        q50: Median over all campaigns.
        q90: 90th percentile over all campaigns.
    """

    q10: int
    q50: int
    q90: int


class UsePercentiles(Row):
    """Percentiles of the Mystery uses on one day.

    Attributes:
        allowance: Daily uses available.
        spent: Uses spent.
        idle: Uses left unspent.
    """

    allowance: Percentiles
    spent: Percentiles
    idle: Percentiles


class HeroDayRow(Row):
    """One hero's uses of all its Mysteries on one day.

    Attributes:
        day: Day number, from 1.
        hero: Hero name.
        uses: Means.
        survivors_allowance: Mean daily uses available, in the campaigns that are still running.
        running: Proportion of campaigns that are still running.
        percentiles: Percentiles.
    """

    day: int
    hero: str
    uses: Annotated[DailyUses, NO_PREFIX]
    survivors_allowance: Estimate
    running: Estimate
    percentiles: Annotated[UsePercentiles, NO_PREFIX]


class MysteryDayRow(Row):
    """One hero's uses of one Mystery on one day.

    Attributes:
        day: Day number, from 1.
        hero: Hero name.
        mystery: Mystery name.
        uses: Means.
        opened: Proportion of campaigns in which the Mystery is unlocked.
        percentiles: Percentiles.
    """

    day: int
    hero: str
    mystery: str
    uses: Annotated[DailyUses, NO_PREFIX]
    opened: Estimate
    percentiles: Annotated[UsePercentiles, NO_PREFIX]


class CapDayRow(Row):
    """When a hero reaches the cap on uses. A day after the campaign's last is NaN.

    Attributes:
        hero: Hero name.
        milestone: "first_cap" (any Mystery is at the cap) or "all_caps" (all are).
        reached: Proportion of campaigns in which the hero reaches it.
        day: Median day on which it is reached.
        day_q10: 10th percentile of that day.
        day_q90: 90th percentile of that day.
    """

    hero: str
    milestone: str
    reached: Estimate
    day: Estimate
    day_q10: float
    day_q90: float


class NewUseRow(Row):
    """The utilization of the uses gained on one day.

    Attributes:
        day: The day on which the uses were gained, from 1.
        hero: Hero name; empty for the party.
        spent: Proportion of later battle days on which they were spent.
    """

    day: int
    hero: str
    spent: Estimate


class SaturationRow(Row):
    """The day from which new uses go unspent.

    Attributes:
        hero: Hero name; empty for the party.
        last_day: The last day that was measured.
        day: First day from which all new uses are rarely spent; NaN if there is none.
    """

    hero: str
    last_day: int
    day: Estimate


class MysteryKey(Row):
    """The columns that identify a hero's Mystery.

    Attributes:
        hero: Party entry.
        mystery: Mystery name.
    """

    hero: str
    mystery: str


class MarginalUseRow(MysteryKey):
    """The value of each daily use in a range, with scripted play and growth disabled.

    Attributes:
        uses: Daily uses at the start of the range.
        to: Daily uses at the end of the range.
        gain: Gain in the proportion of battles won, per added use.
        spent: Additional uses spent per battle day, per added use.
        count: Number of campaigns at each level of uses.
    """

    uses: int
    to: int
    gain: Estimate
    spent: Estimate
    count: int | None = None


class MysteryValueRow(MysteryKey):
    """The value of a Mystery's uses, with scripted play and growth disabled.

    Attributes:
        start: Initial daily uses; 0 if it unlocks during the campaign.
        count: Number of campaigns per variant.
        first: Gain in the proportion of battles won from the first daily use.
        rest: That gain from the other uses, up to the cap.
        growth: That gain from raising the uses from `start` to the cap.
        spent: Mean uses spent per battle day at the cap.
    """

    start: int
    count: int
    first: Estimate
    rest: Estimate
    growth: Estimate
    spent: Estimate


class CappedWinRateRow(Row):
    """One encounter's win rate before and at the cap, with scripted play and growth disabled.

    Attributes:
        encounter: Encounter name; empty for all battles together.
        count: Number of campaigns per variant.
        start: Win rate with the initial uses.
        capped: Win rate with every initial Mystery at the cap.
        all_open: Win rate with the Mysteries that unlock during the campaign at the cap too.
    """

    encounter: str
    count: int
    start: Estimate
    capped: Estimate
    all_open: Estimate | None = None


class AllocationRow(Row):
    """The best allocation of a hero's new uses, with scripted play.

    Attributes:
        hero: Party entry; empty for all the changed allocations together.
        growth: A strategy name, "as written", or "order" for a priority order.
        first: The first Mystery of `order`.
        order: The Mysteries by priority, separated by commas, if `growth` is "order".
        count: Number of campaigns per variant.
        gain: Gain in the proportion of campaigns with no defeat, over the scenario's allocation.
        wins_gain: Gain in the proportion of battles won.
    """

    hero: str
    growth: str
    first: str
    order: str
    count: int
    gain: Estimate
    wins_gain: Estimate


class StrategyRow(Row):
    """One growth strategy for the whole party. The first row is the scenario's own.

    Attributes:
        growth: Strategy name.
        win: Proportion of campaigns with no defeat.
        wins: Mean number of battles won.
        gain: `win` minus that of the first row.
        wins_gain: `wins` minus that of the first row.
    """

    growth: str
    win: Estimate
    wins: Estimate
    gain: Estimate
    wins_gain: Estimate


class NoGrowthDayRow(Row):
    """The state at the end of one day with growth disabled.

    Attributes:
        day: Day number, from 1.
        running: Proportion of campaigns that are still running.
        wins: Mean number of battles won so far.
        running_gain: Gain in `running` from growth.
        wins_gain: Gain in `wins` from growth.
    """

    day: int
    running: Estimate
    wins: Estimate
    running_gain: Estimate
    wins_gain: Estimate
