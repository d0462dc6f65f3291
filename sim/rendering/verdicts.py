"""The verdict on one of several differences, shared by a table's column and the sentences about it."""

from typing import Literal

from sim.i18n import format_message
from sim.statistics.confidence_intervals import Estimate
from sim.statistics.multiple_comparisons import apply_bonferroni

EffectVerdict = Literal[
    "higher",  # the Bonferroni-corrected interval is above 0
    "lower",  # the Bonferroni-corrected interval is below 0
    "chance",  # the displayed interval excludes 0, but the corrected one does not
    "unclear",  # the displayed interval includes 0, or is unknown
]
CLEAR_VERDICTS = ("higher", "lower")


def classify_effect(difference: Estimate, comparison_count: int) -> EffectVerdict:
    """Classify a `difference` of proportions that is one of `comparison_count` comparisons."""
    if not (difference.low > 0 or difference.high < 0):
        return "unclear"
    if apply_bonferroni(difference, max(comparison_count, 1)).covers(0):
        return "chance"
    return "higher" if difference.value > 0 else "lower"


def format_verdict(verdict: EffectVerdict) -> str:
    """Format the cell of the column "verdict". It is empty where the displayed interval includes 0."""
    return "" if verdict == "unclear" else format_message(f"results.verdict.{verdict}")


def format_correction_note() -> str:
    """Return the note for a table whose verdicts are corrected for multiple comparisons."""
    return format_message("results.verdict.note")
