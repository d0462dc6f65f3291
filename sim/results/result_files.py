"""Write a result file over an earlier result, but back up any other file that has its name."""

import codecs
import mmap
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sim import atomic_io
from sim.i18n import format_message

CREATOR = "monstroboy-sim"  # in an image's metadata, and a workbook's ZIP comment, which editors drop

_PAGE_SIGNATURE = r"""\A<!DOCTYPE html>\s+<html lang="\w+">(?s:.{0,200})content="default-src 'none';"""
# Regular expressions that match the bytes of a result file, by suffix.
_SIGNATURES = {
    ".xlsx": rf"{CREATOR}\Z",
    ".parquet": r"\x18(\x0amonstroboy|\x15monstroboy\.block_size)",  # a metadata key in Thrift's encoding
    ".json": r'\A\{"study": "',
    ".jsonl": r'\A\{"event": "',
    ".txt": r"\A.*(: a battle on your dice|: бой на ваших кубиках|[:,] (battle|бой) \d+)\n",
    ".html": _PAGE_SIGNATURE,
    ".htm": _PAGE_SIGNATURE,
    ".png": rf"Creator\x00{CREATOR}",
    ".svg": rf"<dc:title>{CREATOR}<",
    ".pdf": rf"/Creator \({CREATOR}\)",
}
# A row for each battle, or a value with its interval.
_RESULT_CSV_HEADER = re.compile(rb"\bbattle,.*\boutcome,phases,|\b(\w+),\1_low,\1_high\b")


@contextmanager
def write_result_file(path: str | Path, study: str = "") -> Iterator[Path]:
    """Like `atomic_io.atomic_write`, but first back up an existing file that is not a saved result."""
    target = atomic_io.expand_user_path(path)
    with atomic_io.atomic_write(target, study) as temp_path:
        yield temp_path
        if target.is_file() and target.stat().st_size and not _is_result_file(target, temp_path):
            print_backup_notice(path, atomic_io.create_backup(target))


def write_result_text(path: str | Path, text: str, study: str = "") -> Path:
    """Write `text` in UTF-8 with `write_result_file`, and return the expanded path."""
    with write_result_file(path, study) as temp_path:
        temp_path.write_bytes(text.encode())
    return atomic_io.expand_user_path(path)


def print_backup_notice(path: str | Path, backup_path: Path) -> None:
    print(format_message("library.kept", path=str(path), copy=str(backup_path)), file=sys.stderr)


def _is_result_file(path: Path, new_path: Path) -> bool:
    """Return whether the non-empty file `path`, which `new_path` will replace, is a saved result."""
    with path.open("rb") as file:
        if path.suffix.lower() == ".csv":
            with new_path.open("rb") as new_file:
                return _is_result_header(file.readline(), new_file.readline())
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            return bool(re.search(_SIGNATURES[path.suffix.lower()].encode(), content))


def _is_result_header(header: bytes, new_header: bytes) -> bool:
    """Return whether the CSV `header` is that of a result to which the user has added no column."""
    columns, new_columns = (set(line.rstrip().split(b",")) for line in (header, new_header))
    is_result_table = header.startswith(codecs.BOM_UTF8) and bool(_RESULT_CSV_HEADER.search(header))
    return header == new_header or (is_result_table and not columns > new_columns)
