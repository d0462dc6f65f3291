"""Row types of the tables of the `run` study."""

from typing import Annotated

from sim.results.result import Metrics
from sim.results.table_schema import NO_PREFIX, Row
from sim.statistics.confidence_intervals import Estimate


class MetricRow(Row):
    """One metric of the party or of a hero.

    Attributes:
        figure: Metric name: an attribute of `Metrics` for the party, or of `HeroMetrics` for a hero.
        hero: Hero name; empty for the party.
        value: The metric's mean or proportion.
    """

    figure: str
    hero: str
    value: Estimate


class BattleRow(Row):
    """One battle.

    Attributes:
        battle: Zero-based index, by which `replay` selects the battle.
        outcome: "win", "loss" or "timeout".
        phases: Number of Phases.
        turns: Number of creature turns.
        foes_hp: Total HP of the foes at the end.
        heroes: Columns named HERO.NAME for each hero: `hp`, `mp`, `sp`, `reserve` and `down` at the end;
            `reserve_start`; the reserve AP `banked`, `spent` and `lost`; and its Mystery `uses`.
    """

    battle: int
    outcome: str
    phases: int
    turns: int
    foes_hp: int
    heroes: dict[str, int]


class HistogramRow(Row):
    """The frequency of one value of a per-battle quantity.

    Attributes:
        figure: The quantity: "phases", "hp", "downs" or "foes_hp".
        value: Its value at the end of a battle.
        battles: Number of battles with that value.
    """

    figure: str
    value: int
    battles: int


class LedgerRow(Row):
    """One hero's mean reserve AP per battle or campaign.

    Attributes:
        hero: Hero name.
        start: AP in the reserve at the start.
        banked: AP added to the reserve.
        spent: AP paid from the reserve.
        lost: Spare AP that did not fit under the cap.
        left: `start` plus `banked` minus `spent`, including AP that expired between battles.
    """

    hero: str
    start: Estimate
    banked: Estimate
    spent: Estimate
    lost: Estimate
    left: Estimate


class SkillRow(Row):
    """The win rate at one skill level.

    Attributes:
        policy: The party's policy: "naive", "balanced", "trained" or "expert".
        battles: Number of battles.
        win: Win rate.
    """

    policy: str
    battles: int
    win: Estimate


class EncounterRow(Row):
    """One encounter of a campaign, fought by a fresh party.

    Attributes:
        encounter: Encounter name.
        battles: Number of battles.
        metrics: Outcome metrics.
    """

    encounter: str
    battles: int
    metrics: Annotated[Metrics, NO_PREFIX]


class EncounterBattleRow(Row):
    """One battle of one encounter of a campaign, fought by a fresh party.

    Attributes:
        encounter: Encounter name.
        battle: The battle's own columns.
    """

    encounter: str
    battle: Annotated[BattleRow, NO_PREFIX]
