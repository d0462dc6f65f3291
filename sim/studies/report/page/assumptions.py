"""The assumptions section of a report: rulings, content sources and data needed to reproduce it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from sim.content import Scenario
from sim.content.models.kinds import KINDS, DefinitionKey
from sim.content.models.rules import RULE_SOURCES, Rules
from sim.diagnostics.modified_content import find_modifications
from sim.i18n import format_message
from sim.rendering import labels, provenance_text
from sim.rendering.display_names import DisplayNames, format_field_names, get_note
from sim.rendering.rulings import format_ruling_value
from sim.studies.report.study import Report

_SOURCE_ORDER = ("invented", "altered", "twisted-terra", "unsourced", "monsterslayer")


@dataclass(frozen=True)
class RulingRow:
    """A ruling's value and source. `basis` is the display text of `source`."""

    key: str
    value: str
    basis: str
    source: str  # a value of RULE_SOURCES, or "changed"


@dataclass(frozen=True)
class ContentRow:
    """A definition or creature in play, as listed on the page."""

    kind: str
    name: str
    note: str | None


def build_ruling_rows(rules: Rules) -> Iterator[RulingRow]:
    """Yield every ruling with its source, which is "changed" if the value differs from the default."""
    for key, value in rules.model_dump().items():
        default = Rules.model_fields[key].default
        if value == default:
            yield RulingRow(
                key,
                format_ruling_value(key, value),
                format_message(f"terms.source.{RULE_SOURCES[key]}"),
                RULE_SOURCES[key],
            )
        else:
            basis = format_message("report.assumptions.changed", default=format_ruling_value(key, default))
            yield RulingRow(key, format_ruling_value(key, value), basis, "changed")


def group_content_by_source(scenario: Scenario, names: DisplayNames) -> dict[str, list[ContentRow]]:
    """Return all content reachable in a battle, grouped by source."""
    source_row_pairs = dict.fromkeys(_build_content_rows(scenario, names))
    kinds = list(scenario.in_play)
    ordered = sorted(
        source_row_pairs, key=lambda pair: (_SOURCE_ORDER.index(pair[0]), kinds.index(pair[1].kind))
    )
    return {source: [row for _, row in pairs] for source, pairs in groupby(ordered, lambda pair: pair[0])}


def _build_content_rows(scenario: Scenario, names: DisplayNames) -> Iterator[tuple[str, ContentRow]]:
    """Yield (source or "altered", row) for each definition in use and each creature defined inline."""
    altered = find_modifications(scenario)
    keys: list[DefinitionKey] = [
        (kind, name) for kind in scenario.in_play for name in scenario.definitions_used(kind)
    ]
    for key in (*keys, *(key for key in scenario.in_battle if key[0] not in KINDS)):
        model, is_entry = scenario.builder.get_model(key), key[0] not in KINDS
        kind = key[0] if not is_entry else "heroes" if model.kind == "hero" else "monsters"
        name = names.get_creature_name(key[-1]) if is_entry else names.get_name(key[-1], kind)
        if change := altered.get(key):
            base = names.get_name(change.original, kind)
            difference_note = format_message(
                "report.assumptions.differs", base=base, fields=format_field_names(change.fields)
            )
            yield "altered", ContentRow(kind, name, difference_note)
        elif not is_entry or model.base is None:
            yield model.source or "unsourced", ContentRow(kind, name, get_note(model))


def build_provenance_rows(report: Report, names: DisplayNames) -> list[tuple[str, str]]:
    """Return the (label, value) pairs needed to reproduce `report`."""
    provenance = report.provenance
    policies = (
        f"{names.get_creature_name(hero)}: {labels.get_policy_label(policy, names)}"
        for hero, policy in provenance.policies.items()
    )
    values = {
        "scenario": provenance.scenario,
        "digest": provenance.scenario_digest,
        "seed": str(provenance.seed),
        "policies": ", ".join(policies),
        "trained": dict(provenance_text.describe_provenance_fields(report.run.provenance, names))["trained"],
        "encounter": provenance.encounter,
        "milestones": provenance_text.format_milestones(provenance, names),
        "settings": ", ".join(provenance.settings),
        "version": provenance.version,
        "engine": provenance.engine_digest,
    }
    provenance_by_study = {study: result.provenance for study, result in report.answers.items()} | {
        "run": provenance
    }
    return [
        *((format_message(f"report.provenance.{key}"), value) for key, value in values.items() if value),
        *(
            (
                format_message(f"report.answer.{study}"),
                format_message(f"report.provenance.{study_provenance.unit}", n=study_provenance.count),
            )
            for study, study_provenance in provenance_by_study.items()
        ),
    ]
