"""Base class and shared types of study results. `table_schema` describes how a result declares its tables."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

import pandas as pd
from pydantic import ConfigDict, Field, with_config

from sim.content import Scenario
from sim.results.display_mixin import Displayable
from sim.results.json_values import to_json_value
from sim.results.message_field import MessageField
from sim.results.study_definition import DisplayNameTable
from sim.results.writing import save_result
from sim.statistics.confidence_intervals import Estimate

Unit = Literal["battles", "campaigns"]
AS_WRITTEN = "as written"  # label for the scenario's own policies or growth strategies if they share no name
# pydantic configuration for saved results: DataFrames are not validated, and unknown fields are errors.
SAVED_RESULT_CONFIG = ConfigDict(arbitrary_types_allowed=True, extra="forbid")


@with_config(SAVED_RESULT_CONFIG)
@dataclass(frozen=True, kw_only=True)
class Training:
    """Record of one training of one side's heroes, and its validation against their scripts.

    Attributes:
        variant: How the trained scenario differs from the result's; empty if it does not.
        side: The side that was trained.
        run: Zero-based index among the independent trainings of this variant.
        battles: Number of training battles or campaigns.
        budget_spent: Whether training stopped at its budget rather than by converging.
        trial_battles: Number of held-out validation battles or campaigns.
        win: The party's validation win rate with the trained policy.
        script_win: The party's validation win rate with the scripts.
        played: False if the trained policy did not beat the scripts, which were then used instead.
        unit: What `battles` and `trial_battles` count.
    """

    variant: str
    side: str
    run: int
    battles: int
    budget_spent: bool
    trial_battles: int
    win: float
    script_win: float
    played: bool
    unit: Unit = "battles"


@dataclass(frozen=True)
class Timeouts:
    """The variants in which an encounter timed out too often.

    Attributes:
        encounter: Encounter name; empty for a single battle.
        variants: The first few, each as its difference from the result's scenario; "" is that scenario.
        variant_count: The number of such variants, including those not listed.
    """

    encounter: str
    variants: tuple[str, ...] = ("",)
    variant_count: int = 1


@with_config(SAVED_RESULT_CONFIG)
@dataclass(frozen=True, kw_only=True)
class Replacement:
    """A Milestone that removes a difference between a study's variants.

    Attributes:
        milestone: Milestone name.
        hero: Party entry.
        field: The hero's field that is varied, such as "weapon".
        before_battles: Whether the Milestone precedes every battle.
    """

    milestone: str
    hero: str
    field: str
    before_battles: bool

    def __str__(self) -> str:
        return f"party.{self.hero}.{self.field} ({self.milestone})"


@with_config(SAVED_RESULT_CONFIG)
@dataclass(frozen=True, kw_only=True)
class Provenance:
    """The inputs needed to reproduce a result.

    Attributes:
        scenario: Scenario name.
        scenario_digest: Hash of the scenario's content.
        seed: Random seed.
        count: Number of battles or campaigns behind each estimate; the maximum, with a target error.
        unit: What `count` counts.
        version: Package version.
        engine_digest: Hash of the engine's source.
        rules: Value of each ruling.
        policies: By party entry: a policy name, `AS_WRITTEN` or "python:FUNCTION".
        warnings: Warnings from loading the scenario.
        encounter: The encounter selected from a campaign, if any.
        reached: Milestones that the party had reached at the start.
        ahead: Milestones scheduled during the campaign.
        settings: The PATH=VALUE overrides, in order of application.
        hidden: The `settings` that had no effect on anything simulated.
        altered: By definition path, the fields that differ from the definition's source.
        trainings: The trainings that were run.
        timeouts: The encounters and variants that timed out in over 1% of their battles or campaigns.
        replacements: The Milestones that replace what the study varies.
        played: The `Scenario` object, for the views. It is not saved.
        saved_names: Display names, which replace `played` in a result loaded from a file.
    """

    scenario: str
    scenario_digest: str
    seed: int
    count: int
    unit: Unit
    version: str
    engine_digest: str
    rules: dict[str, Any]
    policies: dict[str, str]
    warnings: tuple[MessageField, ...] = ()
    encounter: str | None = None
    reached: tuple[str, ...] = ()
    ahead: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    altered: dict[str, tuple[str, ...]] = field(default_factory=dict)
    trainings: tuple[Training, ...] = ()
    timeouts: tuple[Timeouts, ...] = ()
    replacements: tuple[Replacement, ...] = ()
    played: Annotated[Scenario | None, Field(exclude=True)] = field(default=None, compare=False, repr=False)
    saved_names: Annotated[DisplayNameTable, Field(exclude=True)] = field(
        default_factory=dict, compare=False, repr=False
    )

    def add_timeouts(self, *records: Iterable[Timeouts]) -> Provenance:
        """Return a copy whose `timeouts` also has those of `records`."""
        return replace(self, timeouts=tuple(dict.fromkeys(chain(self.timeouts, *records))))

    def reconcile_overrides(self, *others: Provenance) -> Provenance:
        """Return a copy whose `hidden` excludes the overrides that are effective in any of `others`."""
        effective = {
            override for other in others for override in other.settings if override not in other.hidden
        }
        return replace(self, hidden=tuple(override for override in self.hidden if override not in effective))


# Caution kinds shared by several studies. Each study declares its other kinds as `OwnCaution`.
SharedCaution = Literal[
    "few_events",  # subject: a metric ("phases", "Мира.mp") whose interval is based on very few events
    "timeouts",  # subject: "ENCOUNTER: VARIANT", either of which may be absent; see `Provenance.timeouts`
    "undecided",  # subject: a monster or group that is not ranked, because timeouts decide its even fight
    "target_error_missed",  # not reached within the battle limit; subject: empty, or the number of cells
    "skipped",  # subject: an override that is invalid for the scenario, and the reason
    "empty_cells",  # subject: the values of the cells skipped because a side has no creatures
    "hidden_setting",  # subject: a PATH=VALUE override with no effect on anything simulated
    "replaced_at_start",  # subject: "PATH (MILESTONE)"; it replaces a varied value before any battle
    "replaced_later",  # subject: as above; the Milestone replaces it after the first battle
    "script_played",  # training did not beat the script; subject: empty, or the variants
    "foes_scripted",  # foes with a trained policy used their scripts in the scripted measurements
    "one_training",  # each variant was trained once, so the intervals exclude variance between trainings
    "invented_techniques",  # in a report; subject: a Time technique whose `source` is "invented"
    "invented_mysteries",  # likewise, a Mystery
    "adapted_techniques",  # in a report; subject: a Time technique that is `adapted`
    "adapted_mysteries",  # likewise, a Mystery
    "warning",  # subject: a warning from loading the scenario
    "never_used",  # subject: "CREATURE.ABILITY", relevant to the result; `unused` has the reason
]


@dataclass(frozen=True)
class Caution[CautionKindT: str]:
    """A warning about the reliability or interpretation of a result.

    Attributes:
        kind: A value of `SharedCaution` or of the study's `OwnCaution`.
        subject: What the warning refers to; its format depends on `kind`.
    """

    kind: CautionKindT
    subject: MessageField = ""


def get_single_training_cautions(*provenances: Provenance) -> tuple[Caution[SharedCaution], ...]:
    """Return the "one_training" caution if any of `provenances` includes a training, else nothing."""
    return (Caution("one_training"),) if any(provenance.trainings for provenance in provenances) else ()


class AbilityKey(NamedTuple):
    """Identifies one creature's ability, by the key columns of `RunResult.abilities`."""

    side: str
    creature: str
    ability: str
    origin: str


@dataclass(frozen=True)
class Unused:
    """An ability that is relevant to a result but was never used by its creature.

    Attributes:
        side: The creature's side.
        creature: The creature's entry name.
        ability: Ability name.
        origin: Kind of ability, such as "technique" or "mystery".
        reason: An obstacle from the `lines` table, or "no_line", "never_read", "no_trigger",
            "not_chosen" or "unknown".
        idle_in: Number of simulated variants that never used it.
        held_in: Number of simulated variants that had it.
    """

    side: str
    creature: str
    ability: str
    origin: str
    reason: str
    idle_in: int = 1
    held_in: int = 1

    @property
    def held(self) -> AbilityKey:
        """The key that identifies the ability."""
        return AbilityKey(self.side, self.creature, self.ability, self.origin)

    @property
    def everywhere(self) -> bool:
        """Whether no variant used the ability, in which case the result carries no information about it."""
        return self.idle_in == self.held_in


@dataclass(frozen=True, kw_only=True, eq=False)
class Metrics:
    """Outcome metrics of a scenario, or their differences between two scenarios.

    Attributes:
        win: Proportion of wins. A campaign is won if it has no defeat.
        loss: Proportion of losses.
        timeout: Proportion that reached the Phase limit.
        phases: Mean number of Phases.
        any_down: Proportion that ended with at least one hero out.
        downs: Mean number of heroes out at the end.
        hp: Mean total HP of the party at the end.
    """

    win: Estimate
    loss: Estimate
    timeout: Estimate
    phases: Estimate
    any_down: Estimate
    downs: Estimate
    hp: Estimate


METRIC_NAMES = tuple(metric_field.name for metric_field in fields(Metrics))


@with_config(SAVED_RESULT_CONFIG)
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result(Displayable):
    """Base class of study results. Subclass fields are serialized, saved and loaded automatically.

    Attributes:
        tries_other_content: Whether the result names definitions that its scenario does not use.
        needs_scripts: Whether the study rejects trained heroes because it has too many variants.
        optional_tables: Properties that `save` writes only by name, because their tables are very large.
        provenance: The inputs needed to reproduce the result.
        table: The main table; each subclass declares its row type.
        cautions: Warnings about reliability or interpretation.
        unused: Relevant abilities that were never used.
    """

    tries_other_content: ClassVar[bool] = False
    needs_scripts: ClassVar[bool] = False
    optional_tables: ClassVar[tuple[str, ...]] = ()

    provenance: Provenance
    table: pd.DataFrame
    cautions: tuple[Caution[str], ...] = ()
    unused: tuple[Unused, ...] = ()

    def __post_init__(self) -> None:
        """Regenerate the cautions that are derived from `provenances` and `unused`."""
        replacements = self.provenance.replacements
        derived_subjects = {
            "replaced_at_start": [str(item) for item in replacements if item.before_battles],
            "replaced_later": [str(item) for item in replacements if not item.before_battles],
            "hidden_setting": [
                item for provenance in self.provenances.values() for item in provenance.hidden
            ],
            "script_played": [
                item.variant
                for provenance in self.provenances.values()
                for item in provenance.trainings
                if not item.played
            ],
            "never_used": [f"{item.creature}.{item.ability}" for item in self.unused],
            "warning": [item for provenance in self.provenances.values() for item in provenance.warnings],
        }
        if timeouts := [item for provenance in self.provenances.values() for item in provenance.timeouts]:
            derived_subjects["timeouts"] = [
                ": ".join(filter(None, (item.encounter, variant)))
                for item in timeouts
                for variant in item.variants
            ]
        study_cautions = (caution for caution in self.cautions if caution.kind not in derived_subjects)
        derived_cautions = (
            Caution(kind, subject) for kind, subjects in derived_subjects.items() for subject in subjects
        )
        vars(self)["cautions"] = (*study_cautions, *dict.fromkeys(derived_cautions))

    @property
    def provenances(self) -> dict[str, Provenance]:
        """Provenance of each scenario in the result. The key of `provenance` is ""."""
        return {"": self.provenance}

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table by name. CSV and Parquet output defaults to the first; a workbook contains all."""
        return {name: value for name, value in vars(self).items() if isinstance(value, pd.DataFrame)}

    def to_json(self) -> dict[str, Any]:
        """Return the result as JSON-compatible data, as printed by `--json`."""
        return self._serialize_fields()

    def save(self, path: str | Path, table: str | None = None) -> Path:
        """Write the result as HTML, CSV, xlsx, Parquet or JSON. `load_result` reads the last two.

        Args:
            path: Output file, whose suffix selects the format.
            table: Name of the entry of `tables` or `optional_tables` to write, instead of the default.

        Returns:
            The path written.
        """
        return save_result(self, Path(path), table)

    def _serialize_fields(self, *excluded_fields: str) -> dict[str, Any]:
        """Return the JSON data of all fields except `excluded_fields`."""
        values = {name: value for name, value in vars(self).items() if name not in excluded_fields}
        return {"study": self.study, **to_json_value(values)}

    def __repr__(self) -> str:
        provenance = self.provenance
        return f"<{type(self).__name__} of {provenance.scenario!r}: {provenance.count} {provenance.unit}>"
