"""Display mixin for results, which delegates to the view of their study."""

from typing import Any, ClassVar

lazy from matplotlib.axes import Axes

from sim.results.study_definition import View
from sim.results.study_lookup import get_study


class Displayable:
    """Mixin for results that can be printed, plotted and rendered in a notebook."""

    study: ClassVar[str]  # the registry key

    def plot(self, kind: str | None = None, *, ax: Axes | None = None, **options: Any) -> Any:
        """Draw the result with matplotlib.

        Args:
            kind: Name of one plot. Defaults to the overview.
            ax: Axes to draw on. Defaults to a new figure.
            **options: Options of the plot, such as `target`.

        Returns:
            The first `Axes` of the plot.
        """
        return get_view(self).plot_result(self, kind, ax, **options)

    def to_json(self) -> dict[str, Any]:
        """Return the result as JSON-compatible data, as printed by `--json`."""
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return get_view(self).render_html(self)

    def __str__(self) -> str:
        return get_view(self).render_text(self)

    def _render_page(self, **plot_options: Any) -> str:
        """Return the result as a standalone HTML document."""
        return get_view(self).render_page(self, **plot_options)


def get_view(result: Displayable) -> View[Any]:
    """Return the view of the study that produced `result`."""
    return get_study(result.study).get_view()
