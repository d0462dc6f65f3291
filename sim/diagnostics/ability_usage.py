"""Determine which abilities were used in some battles, and the likely reason for each unused one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.diagnostics.ability_diff import AbilityGroup
from sim.layout.context import AbilityCounters
from sim.layout.dtypes import build_dtype
from sim.layout.enums import Reason
from sim.results.result import AbilityKey, Unused
from sim.runner.counters import Counters

USED = ""
UNKNOWN_REASON = "unknown"  # used when the policy lines' counters are unavailable

AbilityUsage = Mapping[AbilityKey, str]  # `USED`, or the reason for not being used

_USES_COLUMN = (build_dtype(AbilityCounters).names or ()).index("uses")
_MIN_REASON_PROPORTION = 0.1  # of a line's failed evaluations, for a reason to be reported


def compute_usage(
    compiled: CompiledScenario, counters: Counters, only: Iterable[AbilityGroup] | None = None
) -> AbilityUsage:
    """Return the usage status of each ability, or of those in `only`.

    Summons that never acted are omitted.
    """
    requested = None if only is None else {ability_key for group in only for ability_key in group.abilities}
    names, uses = compiled.names.abilities, counters.abilities[:, _USES_COLUMN].tolist()
    active_owners = {name.owner for name, used in zip(names, uses, strict=True) if used}
    indices_by_key: dict[AbilityKey, list[int]] = {}
    for index, name in enumerate(names):
        ability_key = AbilityKey(*name.owner, name.name, name.origin)
        if name.borrowed and not uses[index]:
            continue
        if (requested is None or ability_key in requested) and (
            ability_key.side != "summoned" or name.owner in active_owners
        ):
            indices_by_key.setdefault(ability_key, []).append(index)

    trained_owners = {
        owner
        for owner, is_trained in zip(
            compiled.names.stat_blocks, compiled.sections["stat_blocks"]["uses_network"], strict=True
        )
        if is_trained
    }

    def infer_reason(indices: list[int]) -> str:
        if names[indices[0]].owner in trained_owners and not names[indices[0]].reaction:
            return "not_chosen"
        line_mask = np.isin(compiled.sections["lines"]["ability"], indices)
        if not line_mask.any():
            return "no_line"
        return _find_blocking_reason(counters.lines[line_mask].sum(axis=0)) or (
            "no_trigger" if names[indices[0]].reaction else "never_read"
        )

    return {
        ability_key: USED if any(uses[n] for n in indices) else infer_reason(indices)
        for ability_key, indices in indices_by_key.items()
    }


def _find_blocking_reason(reason_counts: NDArray[np.int64]) -> str | None:
    """Return the last frequent failure reason in check order.

    That reason stopped the lines that passed the earlier checks.
    """
    failure_counts = {
        reason: reason_counts[reason] for reason in Reason if reason != Reason.FIRED and reason_counts[reason]
    }
    frequent = [
        reason
        for reason, count in failure_counts.items()
        if count >= _MIN_REASON_PROPORTION * sum(failure_counts.values())
    ]
    return frequent[-1].name.lower() if frequent else None


def find_unused(groups: Iterable[AbilityGroup], usages: Sequence[AbilityUsage]) -> tuple[Unused, ...]:
    """Return the abilities in `groups` that were unused in any of `usages`, one usage per variant.

    The abilities of a resource pool are reported only if none of them was used in any variant.
    """
    unused_by_key: dict[AbilityKey, Unused] = {}
    for group in groups:
        statuses_by_key = {
            ability_key: [usage[ability_key] for usage in usages if ability_key in usage]
            for ability_key in group.abilities
        }
        if group.pool and any(USED in statuses for statuses in statuses_by_key.values()):
            continue
        for ability_key, statuses in statuses_by_key.items():
            # If one variant uses the ability and another has none of it, that is the requested comparison.
            expected = (USED, "lacks") if USED in statuses else (USED,)
            if reasons := Counter(status for status in statuses if status not in expected):
                reason = max(reasons, key=lambda candidate: (candidate != UNKNOWN_REASON, reasons[candidate]))
                unused_by_key[ability_key] = Unused(
                    *ability_key, reason=reason, idle_in=reasons.total(), held_in=len(statuses)
                )
    return tuple(unused_by_key.values())


def merge_usages(usages: Iterable[AbilityUsage]) -> AbilityUsage:
    """Merge `usages`. An ability counts as used if it is used in any of them."""
    merged: dict[AbilityKey, str] = {}
    for usage in usages:
        merged |= {
            ability_key: status
            for ability_key, status in usage.items()
            if status == USED or ability_key not in merged
        }
    return merged
