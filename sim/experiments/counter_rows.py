"""Rows of the engine's counters. A column `x` is a total over all battles."""

from typing import Annotated

from sim.results.table_schema import NO_PREFIX, Row
from sim.statistics.confidence_intervals import Estimate


class CreatureKey(Row):
    """The columns that identify a creature.

    Attributes:
        side: "party", "foes", "summoned", or for an ability also "form", "aura" or "terrain".
        creature: Entry name. The copies of an entry are added together.
    """

    side: str
    creature: str


class CreatureRow(CreatureKey):
    """Counters of one creature.

    Attributes:
        damage: Total damage dealt.
        taken: Total damage taken.
        healing: Total HP restored.
        knockouts: Total enemies knocked out.
        downs: Total times knocked out.
        mean_damage: Mean `damage` per battle.
        mean_taken: Mean `taken` per battle.
        mean_healing: Mean `healing` per battle.
        mean_knockouts: Mean `knockouts` per battle.
        mean_downs: Mean `downs` per battle.
    """

    damage: int
    taken: int
    healing: int
    knockouts: int
    downs: int
    mean_damage: Estimate
    mean_taken: Estimate
    mean_healing: Estimate
    mean_knockouts: Estimate
    mean_downs: Estimate


class AbilityRow(CreatureKey):
    """Counters of one creature's ability.

    Attributes:
        ability: Ability name.
        origin: Kind of ability, such as "technique" or "mystery".
        aspect: The ability's Aspect; missing if it has none.
        uses: Total uses.
        damage: Total damage dealt.
        healing: Total HP restored.
        reserve_spent: Total AP paid from the reserve.
        mean_uses: Mean `uses` per battle.
        mean_damage: Mean `damage` per battle.
        mean_healing: Mean `healing` per battle.
        mean_reserve_spent: Mean `reserve_spent` per battle.
    """

    ability: str
    origin: str
    aspect: str | None
    uses: int
    damage: int
    healing: int
    reserve_spent: int
    mean_uses: Estimate
    mean_damage: Estimate
    mean_healing: Estimate
    mean_reserve_spent: Estimate


class LineOutcomes(Row):
    """How often a policy line or d20 band fired, or else the first check that it failed.

    Attributes:
        fired: Times that it fired.
        lacks: Times that the creature did not have the ability.
        no_ca: Times that the creature had no CA left.
        cannot_pay: Times that the cost could not be paid.
        no_target: Times that there was no target.
        condition: Times that its condition was false.
        no_change: Times that the action would have changed nothing.
        out_of_reach: Times that the target was out of reach.
        forbidden: Times that the action was forbidden.
    """

    fired: int
    lacks: int
    no_ca: int
    cannot_pay: int
    no_target: int
    condition: int
    no_change: int
    out_of_reach: int
    forbidden: int


class PolicyLineRow(CreatureKey):
    """Counters of one line of a creature's policy.

    Attributes:
        policy: Policy name.
        line: Line number within the policy, from 1.
        text: The line as written.
        place: The file and line where it is written.
        never: Why the line can never fire for this creature, "lacks" or "condition"; otherwise empty.
        outcomes: Results of its evaluations.
        mean_fired: Mean `fired` per battle, or per campaign in the result of `campaign`.
    """

    policy: str
    line: int
    text: str
    place: str
    never: str
    outcomes: Annotated[LineOutcomes, NO_PREFIX]
    mean_fired: Estimate


class BandRow(CreatureKey):
    """Counters of one band of a monster's d20 table.

    Attributes:
        band: The range of rolls.
        ability: The band's action.
        rolled: Total rolls in the band.
        outcomes: Results of those rolls.
        mean_rolled: Mean `rolled` per battle.
        done: Proportion of the band's rolls whose action was executed.
    """

    band: str
    ability: str
    rolled: int
    outcomes: Annotated[LineOutcomes, NO_PREFIX]
    mean_rolled: Estimate
    done: Estimate


class EncounterCountRow(Row):
    """Counters of one encounter within campaigns.

    Attributes:
        encounter: Encounter name.
        fought: Total battles fought.
        won: Total battles won.
        win: Win rate of those battles.
    """

    encounter: str
    fought: int
    won: int
    win: Estimate
