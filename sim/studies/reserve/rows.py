"""Row types of the tables of the `reserve` study."""

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class TrialRow(Row):
    """One candidate policy at one cap, on the battles used for policy selection.

    Attributes:
        cap: Reserve cap.
        policy: The party's policy.
        win: Win rate.
    """

    cap: int
    policy: str
    win: Estimate


class CapRow(Row):
    """One reserve cap, with its best policy.

    Attributes:
        cap: Reserve cap.
        policy: The best candidate policy at that cap.
        win: Win rate.
        gain: `win` minus that of the first cap.
    """

    cap: int
    policy: str
    win: Estimate
    gain: Estimate


class TechniqueCost(Row):
    """The cost of one hero's Time technique.

    Attributes:
        hero: Party entry.
        technique: Technique name.
        source: The technique's `source`, such as "invented"; empty if it has none.
        cost: Cost in AP.
        in_hand: The hero's AP per turn; 0 for a reaction.
        least_cap: The smallest cap at which the hero can pay.
    """

    hero: str
    technique: str
    source: str
    cost: int
    in_hand: int
    least_cap: int


class AffordabilityRow(TechniqueCost):
    """Whether a hero needs the reserve to pay for a Time technique.

    Attributes:
        payable: "anyway" (at the low cap), "by_reserve" (only at the studied cap) or "never".
    """

    payable: str


class HeroAblationRow(Row):
    """The effect of removing one hero's Time techniques.

    Attributes:
        hero: Party entry.
        policy: The best script without them.
        worth: The part of the reserve's scripted gain that depends on them.
    """

    hero: str
    policy: str
    worth: Estimate


class TechniqueAblationRow(Row):
    """The effect of removing one Time technique.

    Attributes:
        technique: Technique name.
        policy: The best script without it.
        worth: The part of the reserve's scripted gain that depends on it.
    """

    technique: str
    policy: str
    worth: Estimate


class CarryOverRow(Row):
    """One duration of the reserve, in a campaign.

    Attributes:
        lasts: The value of `rules.reserve_lasts`: "battle", "day" or "forever".
        policy: The best script for that duration.
        win: Proportion of campaigns with no defeat.
        gain: `win` minus that of "battle".
    """

    lasts: str
    policy: str
    win: Estimate
    gain: Estimate
