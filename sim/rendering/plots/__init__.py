"""Draw any result with matplotlib."""

import base64
import inspect
import io
import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from matplotlib.axes import Axes
from matplotlib.figure import Figure
lazy from matplotlib import pyplot

from sim.errors import InputError
from sim.rendering import provenance_text
from sim.rendering.localized_result import localize_result
from sim.rendering.plots import style, text_metrics
from sim.rendering.plots.panels import Panel, PlotSet
from sim.results.display_mixin import Displayable, get_view
from sim.results.result import Result
from sim.results.result_files import CREATOR
from sim.validation import validate_choice

_MAX_COLUMNS = 3
_PANEL_WIDTH, _MIN_FIGURE_WIDTH = 5.0, 7.0  # inches, excluding row labels
_DPI = 130
_CAPTION_CHARS_PER_INCH, _CAPTION_LINE_HEIGHT = 15, 0.15  # the height is in inches


@runtime_checkable
class _ViewWithPlots(Protocol):
    def get_plot_builder(self) -> Callable[..., PlotSet]: ...


@dataclass(frozen=True)
class EmbeddedImage:
    """One rendered panel for an HTML page. `url` is a PNG data URL."""

    url: str
    title: str
    inches: float  # width


def list_plot_kinds(result: Displayable) -> tuple[str, ...]:
    """Return the plot kinds that are available for `result`."""
    return tuple(_build_plot_set(result, {}).kinds)


def plot_result(result: Displayable, kind: str | None = None, ax: Axes | None = None, **options: Any) -> Axes:
    """Draw `result` in a new figure and return the axes of its first panel.

    If `ax` is given, draw only the first panel, on `ax`. `kind=None` selects the overview.
    """
    panels = _select_panels(result, kind, options)
    if ax is not None:
        _draw_panel(panels[0][0], ax)
        width = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi
        anchor = ax.get_legend() or ax.xaxis.label
        caption = _format_caption(result, width)
        style.apply_caption_style(
            ax.annotate(caption, (0.5, 0), (0, -4), anchor, "offset points", ha="center", va="top")
        )
        return ax
    return _draw_figure(pyplot.figure(), panels, result)


def render_image(
    result: Displayable, kind: str | None = None, image_format: str = "png", **options: Any
) -> bytes:
    """Return a plot as the bytes of an image file. Needs no display and leaves no pyplot figure open."""
    figure = Figure()
    _draw_figure(figure, _select_panels(result, kind, options), result)
    return _encode_figure(figure, image_format)


def render_page_images(result: Displayable, *, overview: bool = True, **options: Any) -> list[EmbeddedImage]:
    """Render the overview panels, or with `overview=False` all others.

    Each panel is a separate image, so that they can stack.
    """
    plot_set, images = _build_plot_set(result, options), []
    for kind in (
        plot_set.overview if overview else [kind for kind in plot_set.kinds if kind not in plot_set.overview]
    ):
        panels = plot_set.kinds.get(kind, ())
        figures = [_configure_figure(Figure()) for _ in panels]
        axes = [figure.add_subplot() for figure in figures]
        _draw_with_shared_limits(panels, axes)
        for figure, ax in zip(figures, axes, strict=True):
            width = round(_PANEL_WIDTH + text_metrics.estimate_label_width(ax), 2)
            figure.set_size_inches(width, text_metrics.estimate_panel_height(ax))
            url = "data:image/png;base64," + base64.b64encode(_encode_figure(figure, "png")).decode()
            images.append(EmbeddedImage(url, " ".join(ax.get_title("left").split()), width))
    return images


def _encode_figure(figure: Figure, image_format: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=image_format, dpi=_DPI, facecolor="white", metadata={"Creator": CREATOR})
    return buffer.getvalue()


def _build_plot_set(result: Displayable, options: dict[str, Any]) -> PlotSet:
    """Validate the names in `options` and call the `build_plots` of the study of `result`."""
    if not isinstance(view := get_view(result), _ViewWithPlots):
        raise TypeError(view)
    build_plots = view.get_plot_builder()
    option_names = list(inspect.signature(build_plots).parameters)[1:]
    for name in options:
        validate_choice("option of this plot", name, ["kind", "ax", *option_names])
    return build_plots(localize_result(result), **options)


def _select_panels(result: Displayable, kind: str | None, options: dict[str, Any]) -> list[Sequence[Panel]]:
    """Return the panels of `kind`, or of each overview kind if it is None, as one sequence per kind."""
    plot_set = _build_plot_set(result, options)
    if not plot_set.kinds:
        raise InputError(t"This result has no rows, so there is nothing to plot.")
    requested_kinds = plot_set.overview if kind is None else [validate_choice("plot", kind, plot_set.kinds)]
    return [plot_set.kinds[name] for name in requested_kinds if plot_set.kinds.get(name)]


def _configure_figure(figure: Figure) -> Figure:
    figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.08)
    figure.set_facecolor("white")
    return figure


def _draw_figure(figure: Figure, panels_by_kind: Sequence[Sequence[Panel]], result: Displayable) -> Axes:
    """Draw the panels in a grid on `figure`, resize it to fit, and return the axes of the first panel."""
    panel_count = sum(map(len, panels_by_kind))
    row_count = math.ceil(panel_count / _MAX_COLUMNS)
    column_count = math.ceil(panel_count / row_count)
    _configure_figure(figure)
    axes = [figure.add_subplot(row_count, column_count, position) for position in range(1, panel_count + 1)]
    remaining_axes = iter(axes)
    for panels in panels_by_kind:
        _draw_with_shared_limits(panels, [next(remaining_axes) for _ in panels])
    max_height = max(map(text_metrics.estimate_panel_height, axes))
    label_width = sum(
        max(map(text_metrics.estimate_label_width, axes[column::column_count]))
        for column in range(column_count)
    )
    width = max(_MIN_FIGURE_WIDTH, column_count * _PANEL_WIDTH) + label_width
    caption = _format_caption(result, width)
    style.apply_caption_style(figure.supxlabel(caption))
    figure.set_size_inches(width, row_count * max_height + _CAPTION_LINE_HEIGHT * len(caption.splitlines()))
    return axes[0]


def _format_caption(result: Displayable, width_inches: float) -> str:
    """Return the provenance caption wrapped to `width_inches`.

    The caption makes an exported image self-describing.
    """
    sentences = provenance_text.build_plot_caption(result) if isinstance(result, Result) else []
    line_length = max(30, round(width_inches * _CAPTION_CHARS_PER_INCH))
    return "\n".join(
        textwrap.fill(sentence, line_length, max_lines=6, placeholder=" …") for sentence in sentences
    )


def _draw_with_shared_limits(panels: Sequence[Panel], axes: Sequence[Axes]) -> None:
    """Draw the panels of one kind. Panels with the same value-axis label get the same limits."""
    axes_by_quantity: dict[tuple[str, str], list[Axes]] = {}
    for panel, ax in zip(panels, axes, strict=True):
        _draw_panel(panel, ax)
        if not ax.images:  # heat maps already share a color scale
            quantity = ("xlim", ax.get_xlabel()) if ax.yaxis_inverted() else ("ylim", ax.get_ylabel())
            axes_by_quantity.setdefault(quantity, []).append(ax)
    for (limit_name, _), group in axes_by_quantity.items():
        bounds = [
            bound for ax in group for bound in (ax.get_xlim() if limit_name == "xlim" else ax.get_ylim())
        ]
        for ax in group:
            ax.set(**{limit_name: (min(bounds), max(bounds))})


def _draw_panel(panel: Panel, ax: Axes) -> None:
    style.prepare_axes(ax)
    panel(ax)
    style.finalize_axes(ax)
