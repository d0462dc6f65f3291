"""The return type of `check`, `list` and `show`."""

from dataclasses import dataclass
from typing import Any

from sim.rendering import notebook, terminal
from sim.rendering.summary import Summary


@dataclass(frozen=True, repr=False)
class CommandResult:
    """A printable summary, and the same data as JSON."""

    _summary: Summary
    _json_data: dict[str, Any]

    @property
    def warnings(self) -> tuple[str, ...]:
        """The loader's warnings in English, as in `Scenario.warnings` and the JSON."""
        return tuple(self._json_data.get("warnings", self._summary.cautions))

    def to_json(self) -> dict[str, Any]:
        return self._json_data

    def __repr__(self) -> str:
        return terminal.render_text(self._summary)

    def _repr_html_(self) -> str:
        return str(notebook.render_html(self._summary))
