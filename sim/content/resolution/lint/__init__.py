"""Lint checks: errors for content with two readings, and warnings about content that has no effect."""

from collections import Counter
from collections.abc import Iterator
from itertools import starmap

from sim.content.parsing.diagnostics import Diagnostic, DiagnosticCollector
from sim.content.parsing.source_nodes import find_location, get_mapping
from sim.content.resolution.lint.advancement import lint_advancement
from sim.content.resolution.lint.ambiguous_values import find_ambiguities
from sim.content.resolution.lint.definitions import lint_definition
from sim.content.resolution.lint.encounter_features import lint_encounter_features
from sim.content.resolution.lint.scope import LintScope
from sim.content.resolution.lint.stats import check_technique_bonuses, lint_amounts, lint_stats
from sim.content.resolution.lint.unused_fields import lint_unused_fields
from sim.content.resolution.resolved_scenario import ResolvedScenario
from sim.i18n.message import Message

_CHECKS = (
    lint_definition,
    lint_encounter_features,
    lint_amounts,
    lint_stats,
    lint_unused_fields,
    lint_advancement,
)
_MAX_DUPLICATE_WARNINGS = 5  # per message; a bestiary may trigger the same one on every row


def find_scenario_ambiguities(scenario: ResolvedScenario) -> list[Diagnostic]:
    """Return an error for each ambiguous value that is reachable in `scenario`."""
    return list(find_ambiguities(LintScope.from_scenario(scenario)))


def reject_ambiguities(scope: LintScope) -> None:
    """Raise `InputError` if the content of `scope`, as loaded from its files, has an ambiguous value."""
    diagnostics = DiagnosticCollector()
    diagnostics.extend(find_ambiguities(scope))
    for resolved in scope.members:  # not checked after an override, since an ablation may remove a `strike`
        diagnostics.extend(starmap(resolved.make_diagnostic, check_technique_bonuses(scope, resolved)))
    diagnostics.raise_if_any()


def lint_scenario(scenario: ResolvedScenario) -> Iterator[Diagnostic]:
    """Yield the warnings for everything reachable in `scenario`."""
    yield from run_checks(LintScope.from_scenario(scenario))
    if scenario.campaign:
        yield from _find_unused_campaign_steps(
            scenario, {step for day in scenario.campaign.days for step in day}
        )


def _find_unused_campaign_steps(scenario: ResolvedScenario, steps: set[str]) -> Iterator[Diagnostic]:
    """Warn about encounters and Milestones that are not in `steps`.

    A Milestone from another file is skipped, because a pack may serve several campaigns.
    """
    tree = scenario.tree
    for name in (name for name in scenario.encounters if name not in steps):
        keys = ("encounters", name)
        yield Diagnostic(
            find_location(tree, keys), keys, Message(t"no day of the campaign names this encounter.")
        )
    campaign_file = tree.locations["campaign"].rpartition(":")[0]
    for name, location in get_mapping(tree, "milestones").locations.items():
        is_unused = name in tree["milestones"] and name not in scenario.definitions_used("milestones")
        if is_unused and campaign_file and location.rpartition(":")[0] == campaign_file:
            yield Diagnostic(
                location, ("milestones", name), Message(t"no day of the campaign names this Milestone.")
            )


def run_checks(scope: LintScope) -> Iterator[Diagnostic]:
    """Run `_CHECKS` on each member of `scope`.

    Repeats beyond `_MAX_DUPLICATE_WARNINGS` are collapsed into a count.
    """
    message_counts: Counter[str] = Counter()
    for resolved in scope.members:
        for keys, message in (violation for check in _CHECKS for violation in check(scope, resolved)):
            message_counts[message] += 1
            if message_counts[message] <= _MAX_DUPLICATE_WARNINGS:
                yield resolved.make_diagnostic(keys, message)
    for message, count in message_counts.items():
        if count > _MAX_DUPLICATE_WARNINGS:
            yield Diagnostic(Message(t"{count - _MAX_DUPLICATE_WARNINGS:,} more"), (), message)
