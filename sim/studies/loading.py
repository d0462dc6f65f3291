"""`load_result`: load a saved study result."""

from pathlib import Path

from sim.atomic_io import expand_user_path
from sim.errors import InputError
from sim.results.reading import read_result
from sim.results.result import Result
from sim.studies.sweep.checkpoint import read_checkpoint
from sim.studies.sweep.study import build_sweep_result


def load_result(path: str | Path) -> Result:
    """Load a saved result.

    Args:
        path: A .parquet or .json file, or the output directory of a sweep, finished or not.

    Returns:
        An instance of the result class that was saved.

    Raises:
        InputError: `path` is not a readable saved result.
    """
    path = expand_user_path(path)
    if path.is_dir():
        plan, rows = read_checkpoint(path)
        return build_sweep_result(plan, rows, resumed=sum(row.battles > 0 for row in rows.values()))
    if path.suffix.lower() not in (".parquet", ".json"):
        raise InputError(t"{path}: a saved result is a .parquet or .json file, or the directory of a sweep.")
    return read_result(path)
