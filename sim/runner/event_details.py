"""Details that explain the events of a replay: amount breakdowns, damage reduction and decisions."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sim.compiler.compiled_scenario import AbilityInfo, Owner, SourceLine
from sim.content.models.creatures import Creature
from sim.content.models.expressions import Expression

# "untrained": training did not beat the script. "forced": a trained hero had only one legal action.
PolicyType = Literal["script", "untrained", "forced", "trained", "expert", "lookahead", "python"]


class AmountBreakdown(NamedTuple):
    """Terms of an effect's amount: (rolled + bonus + extra) × times."""

    source: AbilityInfo
    credited: AbilityInfo  # the technique that struck with the weapon `source`; otherwise `source`
    amount: Expression | None
    rolled: int
    bonus: int
    extra: int
    times: int
    maximised: bool
    later_dice: int = 0  # dice rolled between the amount and its event, such as for a duration


class AuraCoverage(NamedTuple):
    """A shared aura of `aura_owner` that applies to the creature `covered`."""

    aura_owner: str
    covered: str
    aura: str


class ActionOption(NamedTuple):
    """A candidate action. `origin` is `move` for movement alone and `end` for ending the turn.

    The field names are JSON keys of a replay's review.
    """

    actor: str
    origin: str
    ability: AbilityInfo | None = None
    target: str | None = None
    item: str | None = None
    to: tuple[int, int] | None = None  # destination cell, if the actor moves first
    chance: float | None = None  # the party's win probability according to the value network


@dataclass(frozen=True)
class Decision:
    """One action choice by a creature that has a policy."""

    number: int  # increases through a battle; in a review it equals `PolicySwitch.decision`
    policy_type: PolicyType
    owner: Owner  # owner of the policy
    taken: ActionOption
    scripted: ActionOption  # the action that the policy's lines chose
    line: SourceLine | None  # the line that fired, if any
    alternative: ActionOption | None = None  # lookahead's last challenger, or a review's best action
    options: tuple[ActionOption, ...] = ()  # best candidates, including `taken` and `scripted`
    candidate_count: int = 0  # number of legal actions
    function_name: str = ""  # set for a Python policy


@dataclass
class EventDetails:
    """Details of one event, filled in while the log is decoded."""

    ability: AbilityInfo | None = None  # of an action or a d20 band
    performed: AbilityInfo | None = None  # the technique that the action copied
    line: SourceLine | None = None
    summoned: Creature | None = None  # model of the summon; a learned one has its stats as a foe
    breakdown: AmountBreakdown | None = None
    immune: bool = False
    unblocked_damage: int = 0  # after defence and resistance
    covers: tuple[AuraCoverage, ...] = ()  # shared auras that affected the hit
    decision: Decision | None = None
