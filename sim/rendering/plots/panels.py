"""Types that describe the plots available for a result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes

Panel = Callable[[Axes], None]


@dataclass(frozen=True)
class PlotSet:
    """The plots of a result, by kind. A `Panel` is a function that draws on the given axes."""

    kinds: Mapping[str, Sequence[Panel]]  # most kinds have one panel
    overview: tuple[str, ...]  # kinds drawn side by side by default
