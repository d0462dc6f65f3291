"""Text summaries of study results: a headline, cautions and tables."""

from typing import Any, Protocol, runtime_checkable

from sim.rendering.localized_result import localize_result
from sim.rendering.summary import Summary
from sim.results.display_mixin import Displayable, get_view


@runtime_checkable
class _ViewWithSummary(Protocol):
    def build_summary(self, result: Any, /) -> Summary: ...


def summarize_result(result: Displayable) -> Summary:
    """Build the summary of `result` in the current language; raise `TypeError` if its view has none."""
    if not isinstance(view := get_view(result), _ViewWithSummary):
        raise TypeError(view)
    return view.build_summary(localize_result(result))
