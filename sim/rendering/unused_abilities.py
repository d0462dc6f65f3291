"""Messages about abilities that were never used."""

from collections.abc import Iterable

from sim.i18n import format_message, has_message, join_with_and
from sim.rendering.display_names import DisplayNames
from sim.results.result import Result, Unused


def format_caution(result: Result, names: DisplayNames) -> str:
    """Format the unused abilities of `result`, grouped by likely reason, with a suggested next step."""
    by_reason: dict[str, list[Unused]] = {}
    for entry in result.unused:
        by_reason.setdefault(entry.reason, []).append(entry)
    groups = (
        format_message(
            "cautions.unused.group", abilities=format_abilities(entries, names), reason=_format_reason(reason)
        )
        if reason != "unknown"
        else format_abilities(entries, names)
        for reason, entries in by_reason.items()
    )
    should_suggest_training = any(
        entry.side == "party" and entry.reason != "not_chosen" for entry in result.unused
    )
    should_suggest_training &= not result.provenance.trainings and not result.needs_scripts
    advice = format_message(f"cautions.unused.{'train' if should_suggest_training else 'look'}")
    return format_message("cautions.never_used", subject="; ".join(groups), advice=advice)


def format_unused_in_all_variants(result: Result, names: DisplayNames) -> str:
    """List the abilities that no variant used; "" if there are none."""
    return format_abilities((entry for entry in result.unused if entry.everywhere), names)


def format_abilities(entries: Iterable[Unused], names: DisplayNames) -> str:
    """List each ability with its owners: "hex (Мира, Олаф) and gale (Мира)"."""
    owners: dict[str, list[str]] = {}
    for entry in entries:
        name = names.get_ability_name(entry.ability, entry.origin)
        owner = format_message(
            f"terms.owner.{entry.side}", name=names.get_owner_name(entry.creature, entry.side)
        )
        if not entry.everywhere:
            owner = format_message("cautions.unused.partly", who=owner, idle=entry.idle_in, n=entry.held_in)
        owners.setdefault(name, []).append(owner)
    return join_with_and(f"{name} ({', '.join(owner_names)})" for name, owner_names in owners.items())


def _format_reason(reason: str) -> str:
    key = f"cautions.unused.reason.{reason}"
    return format_message(key if has_message(key) else f"terms.skip_reason.{reason}")
