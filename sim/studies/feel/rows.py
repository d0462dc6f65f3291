"""Row types of the tables of the `feel` study."""

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class PacingRow(Row):
    """Initiative advantage and comebacks in one encounter.

    Attributes:
        encounter: Encounter name; empty for a single battle.
        win: The party's win rate.
        comebacks: Proportion of decided battles won by the side that was behind at the midpoint.
        rallies: The party's win rate when it was behind at the midpoint.
        win_first: The party's win rate when it has the initiative.
        win_second: The party's win rate when the foes have the initiative.
        initiative: `win_first` minus `win_second`.
    """

    encounter: str
    win: Estimate
    comebacks: Estimate
    rallies: Estimate
    win_first: Estimate
    win_second: Estimate
    initiative: Estimate


class FlagRow(Row):
    """A metric that is significantly past its threshold.

    Attributes:
        encounter: Encounter name; empty for a single battle.
        kind: The metric: "initiative", "comebacks", "idle", "out" or "action".
        hero: The hero concerned; empty for a metric of the whole battle.
        action: The repeated action, if `kind` is "action".
        origin: Kind of `action`, such as "technique".
        value: The metric's value.
    """

    encounter: str
    kind: str
    hero: str
    action: str
    origin: str
    value: Estimate


class HeroTurnsRow(Row):
    """How one hero spends its turns in one encounter.

    Attributes:
        encounter: Encounter name; empty for a single battle.
        hero: Hero name.
        action: Its most frequent action; empty if it took none.
        origin: Kind of `action`, such as "technique".
        idle: Proportion of its turns in which it was standing and took no action.
        walked: Proportion of its turns in which it only moved; these are also `idle`.
        out: Proportion of its turns that it missed because it was out.
        share: `action` as a proportion of the hero's actions.
    """

    encounter: str
    hero: str
    action: str
    origin: str
    idle: Estimate
    walked: Estimate
    out: Estimate
    share: Estimate


class ActionRow(Row):
    """The frequency of one of the party's actions in one encounter.

    Attributes:
        encounter: Encounter name; empty for a single battle.
        action: Action name.
        origin: Kind of `action`, such as "technique".
        share: Its proportion of all the party's actions.
    """

    encounter: str
    action: str
    origin: str
    share: Estimate
