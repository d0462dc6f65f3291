"""The interface that a study implements."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol

lazy from matplotlib.axes import Axes

type DisplayNameTable = dict[str, dict[str, dict[str, str]]]  # display names by language, kind and key


class View[ResultT](Protocol):
    """Renders a study's results in the current language. Most studies use `SummaryView`."""

    def render_text(self, result: ResultT, /) -> str:
        """Render `result` for a terminal."""

    def render_html(self, result: ResultT, /) -> str:
        """Render `result` as an HTML fragment for a notebook cell."""

    def render_page(self, result: ResultT, /, **plot_options: Any) -> str:
        """Render `result` as a self-contained HTML document."""

    def plot_result(self, result: ResultT, kind: str | None, ax: Axes | None, /, **options: Any) -> Axes:
        """Draw the plot `kind` (None for the overview) on `ax` or a new figure, and return its first axes."""

    def collect_display_names(self, result: ResultT, /) -> DisplayNameTable:
        """Return the display names that a saved `result` needs to be rendered without its scenario."""
        return {}


class Study(NamedTuple):
    """The parts of a study. Each is behind a getter, so that its lazy import is resolved only when needed.

    Attributes:
        key: Name of the public function, the command and the message catalog. Saved files contain it.
        directory: The study's package, whose `locale` directory has its English and Russian text.
        get_function: Returns the public function.
        get_view: Returns the view of its results.
        get_command: Returns the typer command, whose docstring is its help. None if it has no command.
        get_result_types: Returns the `Result` subclasses that `load_result` opens, by result kind. Saved
            files contain the kind, so a class can be renamed or moved.
        is_utility: Whether it measures the simulator rather than a scenario. `--help` lists it last.
    """

    key: str
    directory: Path
    get_function: Callable[[], Callable[..., Any]]
    get_view: Callable[[], View[Any]]
    get_command: Callable[[], Callable[..., None]] | None = None
    get_result_types: Callable[[], Mapping[str, type]] = dict
    is_utility: bool = False
