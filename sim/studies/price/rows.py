"""Row types of the tables of the `price` study."""

from typing import Annotated

from sim.results.table_schema import NO_PREFIX, Row
from sim.statistics.confidence_intervals import Estimate


class PriceKey(Row):
    """The columns that identify a technique at one price.

    Attributes:
        player: Player type: "trained" or "script".
        technique: Technique name.
        price: Its cost, in the resource of its Aspect.
    """

    player: str
    technique: str
    price: int


class PriceMetrics(Row):
    """Usage and value of a technique at one price.

    Attributes:
        hero: The hero who uses it most.
        uses: Mean uses per battle.
        share: Its proportion of the actions of `hero`.
        win: Win rate.
        worth: Gain in win rate over not having the technique. NaN for the trained player, unless it was
            retrained or there is only one technique.
        hp: Gain in the party's final HP over not having the technique; NaN when `worth` is.
    """

    hero: str
    uses: Estimate
    share: Estimate
    win: Estimate
    worth: Estimate
    hp: Estimate


class PriceRow(PriceKey):
    """One player's use of one technique at one price.

    Attributes:
        written: Whether this is the current price.
        by: The player type that actually played: "script" if the script replaced the trained player.
        battles: Number of battles or campaigns.
        use: Usage class: "crowds_out", "taken", "unused" or "unclear".
        metrics: Usage and value.
    """

    written: bool
    by: str
    battles: int
    use: str
    metrics: Annotated[PriceMetrics, NO_PREFIX]


class VerdictRow(PriceKey):
    """One player's verdict on one technique at its current price.

    Attributes:
        by: The player type that actually played: "script" if the script replaced the trained player.
        battles: Number of battles or campaigns.
        metrics: Usage and value.
        aspect: The technique's Aspect.
        combat_action: Whether it costs the CA.
        verdict: "too_cheap", "in_use", "too_dear", "never_taken" or "unclear".
        crowds_up_to: The highest price at which it dominates the hero's actions; NaN if there is none.
        unused_from: The price from which it is unused; NaN if there is none.
    """

    by: str
    battles: int
    metrics: Annotated[PriceMetrics, NO_PREFIX]
    aspect: str | None
    combat_action: bool
    verdict: str
    crowds_up_to: float
    unused_from: float
