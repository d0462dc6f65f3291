"""The standard view: a summary and a set of plots, rendered as text, notebook HTML, a page or a figure."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

lazy from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering import localized_result, notebook, terminal
from sim.rendering.summaries import summarize_result
from sim.rendering.summary import Summary, disable_row_limit
from sim.results.display_mixin import Displayable
from sim.results.result import Result
from sim.results.study_definition import DisplayNameTable, View
lazy from sim.rendering import pages, plots
lazy from sim.rendering.plots.panels import PlotSet


@dataclass(frozen=True)
class SummaryView(View[Displayable]):
    """The view of a study that provides a summary and plots.

    Attributes:
        build_summary: Builds the summary of a localized result.
        get_plot_builder: Returns the function that builds the plots of a localized result; its keyword
            parameters are the plot options. It is a getter so that printing does not import matplotlib.
    """

    build_summary: Callable[[Any], Summary]
    get_plot_builder: Callable[[], Callable[..., PlotSet]]

    def render_text(self, result: Displayable) -> str:
        return terminal.render_text(summarize_result(result))

    def render_html(self, result: Displayable) -> str:
        return str(notebook.render_html(summarize_result(result)))

    def render_page(self, result: Displayable, /, **plot_options: Any) -> str:
        """Render `result` as a self-contained HTML page with all table rows and all plots."""
        with disable_row_limit():
            summary = summarize_result(result)
        title = format_message(
            "results.page", name=summary.title, study=format_message(f"{result.study}.page")
        )
        return pages.render_template(
            "pages/result.html",
            title,
            summary=summary,
            pictures=plots.render_page_images(result, **plot_options),
            more_pictures=plots.render_page_images(result, overview=False, **plot_options),
        )

    def plot_result(self, result: Displayable, kind: str | None, ax: Axes | None, /, **options: Any) -> Axes:
        return plots.plot_result(result, kind, ax, **options)

    def collect_display_names(self, result: Displayable) -> DisplayNameTable:
        return localized_result.collect_names_to_save(result) if isinstance(result, Result) else {}
