"""Read a result from a Parquet or JSON file."""

from pathlib import Path

from sim import atomic_io
from sim.results.migration import FORMAT_VERSION
from sim.results.parquet_file import read_parquet
from sim.results.read_errors import check_format_version, read_json, translate_read_errors
from sim.results.result import Result
from sim.results.serialization import PAYLOAD_KEY, deserialize_result


def read_result(path: Path) -> Result:
    """Load the result in the file at `path`, migrating an earlier format."""
    with translate_read_errors(path):
        is_parquet = path.suffix.lower() == ".parquet"
        main_table, payload = read_parquet(path) if is_parquet else (None, read_json(path)[PAYLOAD_KEY])
        check_format_version(path, payload["format"], FORMAT_VERSION)
        result: Result = deserialize_result(payload, main_table)
        atomic_io.register_input_path(path, result.study)
        return result
