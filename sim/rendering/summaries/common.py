"""Helpers shared by all summaries: cautions, the footer and common tables."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from sim.content.models.rules import Rules
from sim.experiments import grid
from sim.experiments.scenario_edits import EditRow
from sim.i18n import format_message, has_message, join_with_and, translated
from sim.rendering import labels, provenance_text, unused_abilities
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import format_metric, format_point_difference
from sim.rendering.summary import (
    CodeBlock,
    Heading,
    NumericCell,
    Summary,
    Table,
    explain_terms,
    get_row_limit,
)
from sim.results.result import METRIC_NAMES, Caution, Metrics, Result, Timeouts
from sim.statistics.confidence_intervals import Estimate

MAX_GRID_ROWS = 60  # displayed rows of a sweep or a search
_MAX_TIMEOUT_ENCOUNTERS = 5
_UNGROUPED_CAUTION_KINDS = ("skipped",)
_UNUSED_CAUTION_KINDS = (
    "never_used",
    "technique_never_used",
    "mystery_never_used",
)  # merged into one caution

SubjectFormatter = Callable[[Caution[str]], str]


def assemble_summary(
    result: Result,
    headline: str,
    sections: Iterable[Table | CodeBlock],
    format_subject: SubjectFormatter | None = None,
    findings: Iterable[str] = (),
) -> Summary:
    """Build a `Summary`, adding the cautions, footer and term definitions of `result`.

    Args:
        result: The study result.
        headline: The main finding.
        sections: Tables and code blocks.
        format_subject: Returns the display text of a caution's subject; by default it is unchanged.
        findings: Further findings, shown as bullets.
    """
    names, findings = labels.get_display_names(result), tuple(findings)
    return Summary(
        title=result.provenance.scenario,
        lead=headline,
        cautions=_format_cautions(result, names, format_subject),
        parts=tuple(sections),
        footer=_format_footer(result, names),
        points=findings,
        terms=explain_terms([headline, *findings]),
    )


def build_metrics_table(title: str, metrics: Metrics, result: Result) -> Table:
    """Build a table with one row per metric."""
    figures = {
        labels.get_metric_label(metric, result): format_metric(metric, getattr(metrics, metric))
        for metric in METRIC_NAMES
    }
    return build_figure_table(title, figures)


def build_figure_table(title: str, figures: Mapping[str, str], note: str = "") -> Table:
    """Build a table with a row for each label and formatted value in `figures`."""
    return Table.from_rows(
        title, ({"figure": label, "value": value} for label, value in figures.items()), note
    )


def build_edit_tables(edits: pd.DataFrame | None) -> Iterator[Table]:
    """Yield the table of each changed value, old and new, if there are any `edits`."""
    if edit_rows := EditRow.from_table(edits):
        rows = (
            {
                "path": row.path,
                "old_value": format_edit_value(row.before),
                "new_value": format_edit_value(row.after),
            }
            for row in edit_rows[: get_row_limit(MAX_GRID_ROWS)]
        )
        notes = format_truncation_notes(len(edit_rows), table_name="edits")
        yield Table.from_rows(format_message("results.edits"), rows, " ".join(notes))


def format_edit_value(text: str) -> str:
    return text or format_message("results.absent")


def format_gain_or_unused(gain: Estimate, is_unused: bool) -> str:
    """Format `gain` in points, or as "never used" if `is_unused` and its interval contains 0.

    A zero gain of an unused ability would otherwise read as evidence that the ability has no effect.
    """
    return (
        NumericCell(format_message("results.never_used"))
        if is_unused and gain.covers(0)
        else format_point_difference(gain)
    )


def build_path_cells(params: Mapping[str, Any], paths: Iterable[str]) -> dict[str, str]:
    """Return the leading cells of a sweep or search row: the value of each varied path."""
    cells = {Heading(path): params[path] for path in paths}
    return {path: NumericCell(value) if grid.is_numeric([value]) else value for path, value in cells.items()}


def format_truncation_notes(
    row_count: int, max_rows: int = MAX_GRID_ROWS, table_name: str = "table"
) -> list[str]:
    """Return a one-item list noting that `table_name` was truncated to `max_rows`, or [] if it was not."""
    return (
        [format_message("results.left_out", shown=max_rows, n=row_count, table=table_name)]
        if row_count > get_row_limit(max_rows)
        else []
    )


def _format_cautions(
    result: Result, names: DisplayNames, format_subject: SubjectFormatter | None
) -> tuple[str, ...]:
    """Return one sentence per caution kind, then the loader's warnings."""
    by_kind: dict[str, list[str]] = {}
    for caution in result.cautions:
        if result.unused and caution.kind in _UNUSED_CAUTION_KINDS:
            continue
        if caution.kind == "few_events":
            subject_text = _format_few_events_subject(caution.subject, result, names)
        elif caution.kind == "skipped":  # its subject contains an error message
            subject_text = translated(format_subject(caution) if format_subject else caution.subject)
        elif caution.kind.startswith(("invented_", "adapted_")):
            subject_text = names.get_name(caution.subject, caution.kind.partition("_")[2])
        elif caution.kind == "warning":
            subject_text = caution.subject
        elif caution.kind in ("replaced_at_start", "replaced_later"):
            subject_text = _format_replacement(caution.subject, result, names)
        elif caution.kind == "script_played":
            subject_text = _format_variant(caution.subject, result)
        else:
            subject_text = format_subject(caution) if format_subject else caution.subject
        by_kind.setdefault(caution.kind, []).append(subject_text)
    warnings = by_kind.pop("warning", [])
    timeouts = [item for provenance in result.provenances.values() for item in provenance.timeouts]
    if timeouts and "timeouts" in by_kind:
        subjects = list(dict.fromkeys(filter(None, map(_format_timeouts, timeouts))))
        by_kind["timeouts"] = [labels.join_truncated(subjects, _MAX_TIMEOUT_ENCOUNTERS) if subjects else ""]
    sentences = [
        _format_caution(result.study, kind, subject_text)
        for kind, subjects in by_kind.items()
        for subject_text in (
            subjects if kind in _UNGROUPED_CAUTION_KINDS else [join_with_and(filter(None, subjects))]
        )
    ]
    sentences += [unused_abilities.format_caution(result, names)] if result.unused else []
    return tuple(dict.fromkeys((*sentences, *map(translated, warnings))))


def _format_caution(study: str, kind: str, subject: str) -> str:
    key = f"{study}.cautions.{kind}" if has_message(f"{study}.cautions.{kind}") else f"cautions.{kind}"
    return format_message(f"{key}_in" if subject and has_message(f"{key}_in") else key, subject=subject)


def _format_timeouts(timeouts: Timeouts) -> str:
    """Name the encounter and its variants; "" for a single battle that timed out only as written."""
    if timeouts.variants == ("",):
        return timeouts.encounter
    variants = "; ".join(variant or format_message("cautions.as_written") for variant in timeouts.variants)
    if unlisted_count := timeouts.variant_count - len(timeouts.variants):
        variants = format_message("cautions.more_variants", variants=variants, n=unlisted_count)
    return f"{timeouts.encounter} ({variants})" if timeouts.encounter else variants


def _format_variant(overrides: str, result: Result) -> str:
    """Return a trained variant's `overrides` without the training budgets common to all trainings."""
    all_variants = [
        training.variant.split(", ")
        for provenance in result.provenances.values()
        for training in provenance.trainings
    ]
    return ", ".join(
        override
        for override in overrides.split(", ")
        if not re.search(r"(^|\.)training=", override)
        or not all(override in variant for variant in all_variants)
    )


def _format_replacement(subject: str, result: Result, names: DisplayNames) -> str:
    """Return `subject` with the display name of its Milestone."""
    item = next(item for item in result.provenance.replacements if str(item) == subject)
    return str(replace(item, milestone=names.get_name(item.milestone, "milestones")))


def _format_few_events_subject(subject: str, result: Result, names: DisplayNames) -> str:
    hero, _, metric = subject.rpartition(".")
    if hero:
        return f"{format_message(f'columns.{metric}')} ({names.get_creature_name(hero)})"
    return labels.get_metric_label(metric, result) if metric in METRIC_NAMES else subject


def _format_footer(result: Result, names: DisplayNames) -> str:
    """Format what reproduces `result`: scenario digests, seed, changed rules and versions."""
    provenance = result.provenance
    defaults = Rules().model_dump()
    changed_rules = {key: value for key, value in provenance.rules.items() if value != defaults.get(key)}
    other_footers = (
        format_message(
            "results.other",
            scenario=other_provenance.scenario,
            digest=other_provenance.scenario_digest,
            made=provenance_text.format_provenance(other_provenance, names),
        )
        for key, other_provenance in result.provenances.items()
        if key
    )
    main_footer = format_message(
        "results.footer",
        scenario=provenance.scenario,
        digest=provenance.scenario_digest,
        seed=provenance.seed,
        made=provenance_text.format_provenance(provenance, names),
        rules=labels.format_overrides(changed_rules) or format_message("results.default_rules"),
        version=provenance.version,
        engine=provenance.engine_digest[:8],
    )
    return " ".join([main_footer, *other_footers])
