"""Row types of the tables of the `sweep` study."""

from typing import Annotated, Any

from sim.results.result import Metrics
from sim.results.table_schema import NO_PREFIX, Row


class CellRow(Row):
    """One cell of the grid.

    Attributes:
        params: A column for each varied path, with its value; as text unless all its values are numbers.
        cell: Row-major index of the cell.
        battles: Number of battles or campaigns.
        metrics: Outcome metrics.
    """

    params: dict[str, Any]
    cell: int
    battles: int
    metrics: Annotated[Metrics, NO_PREFIX]


class CheckpointRow(CellRow):
    """A cell as stored in the output directory. A cell with an empty side has 0 `battles`.

    Attributes:
        played: Effective digest of the cell's scenario.
        usage: Usage of the abilities that the axes affect, as JSON.
        trainings: The trainings run since the previous cell, as JSON.
        timeouts: The timeout rate of each encounter that needs a caution, as JSON.
    """

    played: str | None = None
    usage: str = "[]"
    trainings: str = "[]"
    timeouts: str | None = None
