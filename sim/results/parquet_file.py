"""A Parquet file that holds one table and a JSON payload.

A small payload is in the footer's key-value metadata. Readers parse the whole footer and reject a large one
(pyarrow at 100 MB), so a large payload is compressed and stored between the last row group and the footer.
Parquet readers follow offsets and never see those bytes. The metadata then holds only their count.
"""

import json
import os
import zlib
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from sim.results.serialization import PAYLOAD_KEY

MAX_FOOTER_PAYLOAD_BYTES = 8 * 2**20
_BLOCK_SIZE_KEY = f"{PAYLOAD_KEY}.block_size"
_TRAILER_BYTES = 8  # the footer's length as a little-endian uint32, and "PAR1"
_MAX_THRIFT_STRING_BYTES = 2**31 - 1  # formats 1 and 2 have a payload of any size in the footer


def write_parquet(path: Path, table: pd.DataFrame, payload: dict[str, Any]) -> None:
    """Write `table` and `payload` to `path`."""
    text, block = json.dumps(payload), b""
    metadata = {PAYLOAD_KEY: text}
    if len(text) > MAX_FOOTER_PAYLOAD_BYTES:
        block = zlib.compress(text.encode(), level=1)
        metadata = {_BLOCK_SIZE_KEY: str(len(block))}
    pq.write_table(pa.Table.from_pandas(table, preserve_index=False).replace_schema_metadata(metadata), path)
    if block:
        with path.open("r+b") as file:
            footer_offset = _seek_to_footer(file)
            footer = file.read()
            file.seek(footer_offset)
            file.writelines((block, footer))


def read_parquet(path: Path) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Return the table and the payload of the file at `path`."""
    # A relative path such as `run-12:30/a` would parse as a URI.
    table = pq.read_table(path.absolute(), thrift_string_size_limit=_MAX_THRIFT_STRING_BYTES)
    metadata = table.schema.metadata
    if _BLOCK_SIZE_KEY.encode() not in metadata:
        return table.to_pandas(), json.loads(metadata[PAYLOAD_KEY.encode()])
    block_size = int(metadata[_BLOCK_SIZE_KEY.encode()])
    with path.open("rb") as file:
        file.seek(_seek_to_footer(file) - block_size)
        return table.to_pandas(), json.loads(zlib.decompress(file.read(block_size)))


def _seek_to_footer(file: BinaryIO) -> int:
    """Move to the start of the footer of the Parquet `file`, and return that offset."""
    trailer_offset = file.seek(-_TRAILER_BYTES, os.SEEK_END)
    return file.seek(trailer_offset - int.from_bytes(file.read(4), "little"))
