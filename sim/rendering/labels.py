"""Labels for the parts of a result, shared by its tables and plots."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sim.experiments import grid
from sim.experiments.metrics import PROPORTION_METRICS
from sim.i18n import format_message, format_number, join_with_and
from sim.rendering.display_names import DisplayNames
from sim.results.result import AS_WRITTEN, Result


def get_display_names(result: Result) -> DisplayNames:
    """Return the display names of the scenarios of `result`, or the saved ones if it was read from a file."""
    russian: dict[str, dict[str, str]] = {}
    english: dict[str, dict[str, str]] = {}
    for provenance in reversed(result.provenances.values()):
        names = (
            DisplayNames(provenance.saved_names.get("ru", {}), provenance.saved_names.get("en", {}))
            if provenance.played is None
            else DisplayNames.from_scenario(provenance.played, result.tries_other_content)
        )
        for merged, by_kind in ((russian, names.russian), (english, names.english)):
            for kind, names_of_kind in by_kind.items():
                merged.setdefault(kind, {}).update(names_of_kind)
    return DisplayNames(russian, english)


def get_metric_label(metric: str, result: Result) -> str:
    """Return the label of `metric`, which differs between battles and campaigns."""
    return format_message(f"results.figure.{result.provenance.unit}.{metric}")


def get_win_rate_label(result: Result) -> str:
    """Return the label of the win rate of `result`."""
    return get_metric_label("win", result)


def format_sample_size(result: Result, count: int | None = None) -> str:
    """Format `count` with its unit, as "10,000 battles".

    The default is the sample size of the main metrics.
    """
    provenance = result.provenance
    return format_message(f"results.played.{provenance.unit}", n=provenance.count if count is None else count)


def get_policy_label(name: str, names: DisplayNames) -> str:
    return format_message("results.as_written") if name == AS_WRITTEN else names.get_name(name, "policies")


def format_lineup(members: Mapping[str, int], names: DisplayNames) -> str:
    """Format monster counts as "goblin ×3 + serpent"."""
    return " + ".join(
        names.get_creature_name(name) + (f" ×{count}" if count > 1 else "") for name, count in members.items()
    )


def format_override_value(value: Any) -> str:
    """Format `value` as it would be typed after `--set PATH=`."""
    return grid.format_value(value)


def format_overrides(values: Mapping[str, Any]) -> str:
    """Format a mapping from path to value as "a=1, b=2"."""
    return ", ".join(
        f"{path}={format_override_value(override_value)}" for path, override_value in values.items()
    )


def join_truncated(items: Sequence[str], max_count: int) -> str:
    """Join `items` as "a, b and c", or as "a, b and 3 more" if there are more than `max_count`."""
    return join_with_and(
        items
        if len(items) <= max_count
        else [*items[: max_count - 1], format_message("results.more", n=len(items) - max_count + 1)]
    )


def find_tied_extremes[ItemT](
    items: Sequence[ItemT], get_interval: Callable[[ItemT], tuple[float, float]]
) -> tuple[list[ItemT], list[ItemT]]:
    """Find the items whose intervals overlap the lowest interval, and those that overlap the highest.

    Returns:
        The candidates for the minimum in ascending order, and for the maximum in descending order.
    """
    lowest = min(map(get_interval, items), key=lambda interval: interval[::-1])
    highest = max(map(get_interval, items))
    lowest_items = [
        item for item in items if get_interval(item) == lowest or get_interval(item)[0] < lowest[1]
    ]
    highest_items = [
        item for item in items if get_interval(item) == highest or get_interval(item)[1] > highest[0]
    ]
    return sorted(lowest_items, key=get_interval), sorted(highest_items, key=get_interval, reverse=True)


def format_target(metric: str, target_value: float) -> str:
    """Format `target_value`, as a percentage if `metric` is a proportion."""
    return (
        format_number(100 * target_value, ".6g") + "%"
        if metric in PROPORTION_METRICS
        else format_number(target_value)
    )
