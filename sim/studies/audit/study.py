"""The `audit` study: check each encounter's win rate against its target and against an older version."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, Unpack

import pandas as pd

from sim import limits, validation
from sim.atomic_io import expand_user_path
from sim.content import Scenario
from sim.content.models.kinds import DEFAULT_ENCOUNTER_NAME
from sim.content.yaml_patch import to_standalone_data
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import find_unused, merge_usages
from sim.diagnostics.milestone_replacements import record_replacements
from sim.errors import InputError
from sim.experiments.scenario_edits import EditRow, build_edit_table
from sim.experiments.session import OptionsWithTraining, ScenarioSource, open_session
from sim.i18n.message import Message
from sim.results.migration import matches_saved_digest, restore_saved_scenario
from sim.results.read_errors import read_json
from sim.results.reading import read_result
from sim.results.result import (
    Caution,
    Provenance,
    Result,
    SharedCaution,
    Unit,
    Unused,
    get_single_training_cautions,
)
from sim.results.serialization import PAYLOAD_KEY
from sim.studies.audit.rows import AuditRow
from sim.studies.audit.sequential_test import AuditCase, EncounterEstimate, run_sequential_test

DEFAULT_MAX_BATTLES = 16_000
DEFAULT_MAX_CAMPAIGNS = 8_000
OUT_OF_TARGET_VERDICTS = ("too_hard", "too_easy")
SIGNIFICANT_CHANGES = ("harder", "easier")

OwnCaution = Literal["other_players"]  # subject: a hero whose policy differs in the old version


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class AuditResult(Result):
    """Result of `audit`. The confidence intervals are simultaneous across all encounters.

    Attributes:
        table: One row per encounter.
        as_met: Whether encounters were measured within full campaigns rather than with a fresh party.
        old_provenance: Provenance of the old version, or None if none was given.
        removed: Encounters that exist only in the old version.
        edits: The values that differ from the old version; None if there are none.
        kept: The audited scenario as a self-contained mapping, which a later audit loads as its baseline.
    """

    study = "audit"

    table: Annotated[pd.DataFrame, AuditRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    as_met: bool = False
    old_provenance: Provenance | None = None
    removed: tuple[str, ...] = ()
    edits: Annotated[pd.DataFrame | None, EditRow] = None
    kept: dict[str, Any] = field(default_factory=dict)

    @property
    def outside(self) -> list[str]:
        """Encounters whose win rate is significantly outside the target range."""
        return list(self.table.loc[self.table["verdict"].isin(OUT_OF_TARGET_VERDICTS), "encounter"])

    @property
    def moved(self) -> list[str]:
        """Encounters that are significantly harder or easier than in the old version."""
        return (
            list(self.table.loc[self.table["moved"].isin(SIGNIFICANT_CHANGES), "encounter"])
            if self.old_provenance
            else []
        )

    @property
    def provenances(self) -> dict[str, Provenance]:
        return {"": self.provenance} | ({"old": self.old_provenance} if self.old_provenance else {})

    def to_json(self) -> dict[str, Any]:
        return self._serialize_fields("kept") | {"outside": self.outside, "moved": self.moved}


def audit(
    scenario: ScenarioSource,
    against: ScenarioSource | Result | None = None,
    battles: int | None = None,
    *,
    as_met: bool = False,
    **options: Unpack[OptionsWithTraining],
) -> AuditResult:
    """Check each encounter's win rate against its `target` and, optionally, against an older version.

    Both versions use the same dice. Sampling of an encounter stops once its verdicts are conclusive.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        against: The old version: a scenario, an earlier audit, or the path of a saved audit.
        battles: Maximum number of battles per encounter, or of campaigns with `as_met`.
        as_met: Measure each encounter within full campaigns rather than with a fresh party.
        **options: `seed`, `jobs`, `progress`, `policy`, `encounter` and `training`; see `run`.

    Returns:
        An `AuditResult` with the win rate and verdicts of each encounter.
    """
    if battles is None:
        battles = DEFAULT_MAX_CAMPAIGNS if as_met else DEFAULT_MAX_BATTLES
    max_count = validation.validate_int(Message(t"The number of battles"), battles, 1, limits.BATTLES)
    saved_result = load_saved_audit(against)
    if saved_result is not None:
        options.setdefault("seed", saved_result.provenance.seed)
    with open_session(options) as session:
        new = session.load_scenario(scenario)
        old = (
            _restore_audited_scenario(saved_result)
            if saved_result
            else None
            if against is None
            else session.load_scenario(against)
        )
        if old and new.picked != DEFAULT_ENCOUNTER_NAME and new.picked in old.encounters:
            old = old.encounter(new.picked)
        cases, removed = _build_campaign_case(new, old) if as_met else _build_encounter_cases(new, old)
        estimates = run_sequential_test(session, cases, max_count)
        count = max(case.run_count for case in cases)
        provenance = session.build_provenance(new, count, lambda: (case.new for case in cases))
        old_provenance = None
        if old is not None:
            provenance = record_replacements(provenance, new, [old, new])
            old_scenarios = [case.old for case in cases if case.old]
            old_provenance = (
                saved_result.provenance
                if saved_result
                else session.build_provenance(old, count, lambda: old_scenarios)
            )
        unit: Unit = "campaigns" if as_met else "battles"
        unused_abilities = _find_unused_abilities(new, cases)
        untried = _find_untried_encounters(cases, unused_abilities)
        return AuditResult(
            provenance=replace(provenance, unit=unit),
            old_provenance=old_provenance and replace(old_provenance, unit=unit),
            table=AuditRow.to_table(
                _build_row(encounter_estimate, encounter_estimate.name in untried, old is not None)
                for encounter_estimate in estimates
            ),
            cautions=_collect_cautions(provenance, old_provenance),
            unused=unused_abilities,
            as_met=as_met,
            removed=removed,
            edits=build_edit_table(old, new),
            kept=to_standalone_data(new),
        )


def load_saved_audit(source: object) -> AuditResult | None:
    """Return the `AuditResult` that `source` is or names; None if `source` should be loaded as a scenario.

    Raises:
        InputError: `source` is another study's result, or an exported file that contains no scenario.
    """
    if isinstance(source, str | PathLike):
        path = expand_user_path(Path(source))
        suffix = path.suffix.lower()
        data = read_json(path) if suffix == ".json" else {}
        if suffix == ".parquet" or PAYLOAD_KEY in data:
            source = read_result(path)
        elif "study" in data or suffix in (".csv", ".xlsx", ".html"):
            raise InputError(
                t"{path}: this file contains no baseline scenario. Save the audit with -o FILE.json or -o "
                t"FILE.parquet, or keep a copy of the scenario."
            )
    if isinstance(source, Result) and not isinstance(source, AuditResult):
        raise InputError(t"An audit's baseline must be a scenario or an earlier audit, not {source!r}.")
    return source if isinstance(source, AuditResult) else None


def _restore_audited_scenario(saved: AuditResult) -> Scenario:
    """Return the scenario that `saved` was computed from, verifying its digest if it has to be reloaded."""
    if saved.provenance.played is not None:
        return saved.provenance.played
    scenario = restore_saved_scenario(saved.kept)
    if not matches_saved_digest(scenario, saved.provenance.scenario_digest):
        raise InputError(
            t"This version of monstroboy-sim interprets the saved audit's scenario differently from the "
            t"version that ran it, or the file was edited. Audit against a copy of the old scenario."
        )
    encounter_name = saved.provenance.encounter
    return restore_saved_scenario(saved.kept | {"name": encounter_name}) if encounter_name else scenario


def _build_campaign_case(new: Scenario, old: Scenario | None) -> tuple[list[AuditCase], tuple[str, ...]]:
    """Return a single case that runs full campaigns, and the encounters that exist only in `old`."""
    for scenario in filter(None, (new, old)):
        if scenario.campaign is None:
            raise InputError(
                t"'{scenario.name}' is a single battle, so no campaign meets it. Leave out `as_met`."
            )
    return [AuditCase(new, old)], _find_removed_encounters(
        list(new.encounters), list(old.encounters) if old else []
    )


def _build_encounter_cases(new: Scenario, old: Scenario | None) -> tuple[list[AuditCase], tuple[str, ...]]:
    """Return one case per encounter, and the encounters that exist only in `old`.

    Encounters are matched by name, except that two single-encounter scenarios always match.
    """
    new_encounters, old_encounters = _split_encounters(new), _split_encounters(old) if old else {}
    if len(new_encounters) == len(old_encounters) == 1:
        old_encounters = dict(zip(new_encounters, old_encounters.values(), strict=True))
    return [
        AuditCase(scenario, old_encounters.get(name), name) for name, scenario in new_encounters.items()
    ], _find_removed_encounters([*new_encounters], [*old_encounters])


def _split_encounters(scenario: Scenario) -> dict[str, Scenario]:
    """Map each encounter name to a standalone scenario. A single battle is keyed by its scenario's name."""
    if list(scenario.encounters) == [DEFAULT_ENCOUNTER_NAME]:
        name = scenario.name if scenario.picked == DEFAULT_ENCOUNTER_NAME else scenario.picked
        return {name: scenario.encounter(DEFAULT_ENCOUNTER_NAME) if scenario.campaign else scenario}
    return {name: scenario.encounter(name) for name in scenario.encounters}


def _find_removed_encounters(new_names: Sequence[str], old_names: Sequence[str]) -> tuple[str, ...]:
    """Return the `old_names` missing from `new_names`; raise `InputError` if the two are disjoint."""
    if old_names and not set(new_names) & set(old_names):
        raise InputError(
            t"The two have no fight in common: one has {', '.join(new_names)}, and the other "
            t"{', '.join(old_names)}. Fights are matched by name."
        )
    return tuple(name for name in old_names if name not in new_names)


def _find_unused_abilities(new: Scenario, cases: Sequence[AuditCase]) -> tuple[Unused, ...]:
    """Return the edited or user-defined abilities that no encounter used."""
    ability_groups = [
        *ability_diff.find_abilities_under_test(new),
        *(ability_group for case in cases for ability_group in case.edited_abilities),
    ]
    version_indices = (0, -1) if any(len(case.versions) > 1 for case in cases) else (-1,)
    usages = [
        merge_usages(case.get_usage(version_index) for case in cases) for version_index in version_indices
    ]
    return find_unused(dict.fromkeys(ability_groups), usages)


def _find_untried_encounters(cases: Sequence[AuditCase], unused_abilities: tuple[Unused, ...]) -> set[str]:
    """Return the encounters in which an edited ability was never used."""
    never_used = {entry.held for entry in unused_abilities if entry.everywhere}
    return {
        name
        for case in cases
        if any(never_used.intersection(ability_group.abilities) for ability_group in case.edited_abilities)
        for name in case.encounters
    }


def _build_row(result: EncounterEstimate, is_untried: bool, has_old_version: bool) -> AuditRow:
    """Build the row of one encounter, with the change columns only if `has_old_version`."""
    target_min, target_max = result.target or (math.nan, math.nan)
    row = AuditRow(
        encounter=result.name,
        battles=result.battles,
        least=target_min,
        most=target_max,
        verdict=result.verdict,
        win=result.win,
        undecided=result.is_undecided,
    )
    if not has_old_version:
        return row
    moved = "untried" if is_untried and result.moved == "steady" else result.moved
    return replace(row, moved=moved, before=result.before, change=result.change)


def _collect_cautions(
    provenance: Provenance, old_provenance: Provenance | None
) -> tuple[Caution[SharedCaution | OwnCaution], ...]:
    """Return cautions on timeouts and, against an old version, on training and changed policies."""
    cautions: list[Caution[SharedCaution | OwnCaution]] = []
    if old_provenance is not None:
        cautions += get_single_training_cautions(provenance, old_provenance)
        changed_heroes = (
            hero
            for hero, name in provenance.policies.items()
            if old_provenance.policies.get(hero, name) != name
        )
        cautions += (Caution("other_players", hero) for hero in changed_heroes)
    return tuple(cautions)
