"""The `new` and `export` commands, which write editable content files."""

from functools import partial
from pathlib import Path

from sim.content.exporting import export_pack
from sim.content.merging import Source
from sim.content.scaffold import create_project
from sim.i18n import get_language
from sim.results.result_files import print_backup_notice


def new(folder: str | Path) -> list[Path]:
    """Create a small working project in the current language, and return its files, the scenario first.

    No existing file is overwritten.
    """
    return create_project(folder, get_language())


def export(pack: Source, path: str | Path) -> Path:
    """Write `pack` to `path` as .xlsx or .csv, with headings in the current language. It round-trips.

    An existing file with different content is backed up beside it, and the backup path is printed to stderr.
    """
    return export_pack(pack, path, get_language(), partial(print_backup_notice, path))
