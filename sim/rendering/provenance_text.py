"""Describe the provenance of a result: policies, training, overrides and altered content."""

from collections import Counter
from collections.abc import Iterator

from sim.content.models.kinds import KINDS
from sim.i18n import format_message, join_with_and
from sim.rendering import labels, unused_abilities
from sim.rendering.display_names import DisplayNames, format_field_names
from sim.rendering.localized_result import localize_result
from sim.results.result import Provenance, Result

_MAX_ALTERED_NAMES = 8


def format_provenance(provenance: Provenance, names: DisplayNames) -> str:
    """Join the non-empty fields of `describe_provenance_fields` into one line."""
    return "; ".join(
        format_message(f"results.made.{key}", text=text)
        for key, text in describe_provenance_fields(provenance, names)
        if text
    )


def build_plot_caption(result: Result) -> list[str]:
    """Return the caption lines of a plot.

    They give each scenario's provenance, ineffective overrides and unused abilities.
    """
    names = labels.get_display_names(result)
    provenances = localize_result(result).provenances.values()
    sentences = [
        f"{provenance.scenario}; {format_provenance(provenance, names)}" for provenance in provenances
    ]
    ineffective_overrides = [
        caution.subject for caution in result.cautions if caution.kind == "hidden_setting"
    ]
    notes = {
        "hidden": ", ".join(ineffective_overrides),
        "unused": unused_abilities.format_abilities(result.unused, names),
    }
    sentences += [format_message(f"results.made.{key}", text=text) for key, text in notes.items() if text]
    return list(dict.fromkeys(sentences))


def describe_provenance_fields(provenance: Provenance, names: DisplayNames) -> Iterator[tuple[str, str]]:
    """Yield (key under `results.made`, text) for each provenance field.

    The text is "" if it does not apply.
    """
    yield "policy", _format_policies(provenance, names)
    yield "trained", _format_trainings(provenance)
    yield "encounter", provenance.encounter or ""
    yield "reached", format_milestones(provenance, names)
    yield "set", ", ".join(provenance.settings)
    altered = [
        f"{_format_altered_name(path, provenance, names)} ({format_field_names(changed_fields)})"
        for path, changed_fields in provenance.altered.items()
    ]
    yield "altered", labels.join_truncated(list(dict.fromkeys(altered)), _MAX_ALTERED_NAMES)


def format_milestones(provenance: Provenance, names: DisplayNames) -> str:
    """List the Milestones that the party had already reached at the start."""
    return ", ".join(names.get_name(name, "milestones") for name in provenance.reached)


def format_fresh_party_note(*provenances: Provenance) -> str:
    """Return the note on a fresh party's Milestones, or "" if none of the campaigns has Milestones."""
    return (
        format_message("results.fresh_party") if any(provenance.ahead for provenance in provenances) else ""
    )


def _format_policies(provenance: Provenance, names: DisplayNames) -> str:
    heroes_by_policy: dict[str, list[str]] = {}
    for hero, policy in provenance.policies.items():
        heroes_by_policy.setdefault(labels.get_policy_label(policy, names), []).append(
            names.get_creature_name(hero)
        )
    return join_with_and(
        policy if len(heroes_by_policy) == 1 else f"{policy} ({', '.join(hero_names)})"
        for policy, hero_names in heroes_by_policy.items()
    )


def _format_trainings(provenance: Provenance) -> str:
    """Describe the number and size of the trainings and any exhausted budget; "" if there are none."""
    if not provenance.trainings:
        return ""
    totals: Counter[str] = Counter()
    for training in provenance.trainings:
        totals[training.unit] += training.battles
    exhausted_budget_count = sum(training.budget_spent for training in provenance.trainings)
    sample_sizes = join_with_and(
        format_message(f"results.played.{unit}", n=total) for unit, total in totals.items()
    )
    text = format_message(
        "results.trainings" if len(provenance.trainings) > 1 else "results.training",
        n=len(provenance.trainings),
        played=sample_sizes,
    )
    if exhausted_budget_count:
        text += format_message(
            "results.budget_spent"
            if exhausted_budget_count < len(provenance.trainings)
            else "results.all_budget_spent",
            n=exhausted_budget_count,
        )
    return text


def _format_altered_name(path: str, provenance: Provenance, names: DisplayNames) -> str:
    """Return the display name of the altered content at `path`, or `path` if the name is ambiguous."""
    kind, _, name = path.partition(".")
    if kind not in KINDS:
        return names.get_creature_name(name.partition(".foes.")[2] if kind == "encounters" else name)
    is_ambiguous = sum(other_path.endswith(f".{name}") for other_path in provenance.altered) > 1
    return path if is_ambiguous else names.get_name(name, kind)
