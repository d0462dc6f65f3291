"""Atomic file writes that never overwrite a file that was read as input."""

import errno
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from sim.errors import InputError
from sim.i18n.message import Message
from sim.i18n.text_matching import match_message

TEMP_FILE_PREFIX = ".draft-"


@dataclass
class _PathRegistry:
    """The input and output paths of one CLI command. Under the Python API, one registry spans the process."""

    inputs: dict[Path, str] = field(default_factory=dict)  # value: the study name of a saved result, else ""
    outputs: list[Path] = field(default_factory=list)


_DEFAULT_REGISTRY = _PathRegistry()
_CURRENT_REGISTRY = ContextVar("ledger", default=_DEFAULT_REGISTRY)


def expand_user_path(path: str | Path) -> Path:
    """Return `path` with a leading `~` expanded to the home directory."""
    return Path(os.path.expanduser(path))  # noqa: PTH111, since Path.expanduser fails on a name such as ~old.csv


@contextmanager
def track_command_paths() -> Iterator[dict[Path, str]]:
    """Use a new path registry within the block, so that its outputs are checked only against its inputs.

    Yields:
        The registry's `inputs` mapping, which is filled as files are read.
    """
    token = _CURRENT_REGISTRY.set(_PathRegistry())
    try:
        yield _CURRENT_REGISTRY.get().inputs
    finally:
        _CURRENT_REGISTRY.reset(token)


def register_output_path(path: str | Path) -> None:
    """Register an output inside `track_command_paths`, so that a conflict fails before any simulation."""
    _CURRENT_REGISTRY.get().outputs.append(validate_output_path(path))


def register_input_path(path: Path, study: str = "") -> None:
    """Protect the input file `path` from being overwritten, except by a new result of the same `study`."""
    registry = _CURRENT_REGISTRY.get()
    for output in registry.outputs:
        _reject_if_same_file(output, path)
    registry.inputs[path.resolve()] = study


def validate_output_path(path: str | Path, study: str = "") -> Path:
    """Return the expanded `path`; raise `InputError` if it is a registered input or a link to one.

    An input that holds a saved result of the same `study` may be overwritten.
    """
    target = expand_user_path(path)
    for source, source_study in list(_CURRENT_REGISTRY.get().inputs.items()):
        if not study or source_study != study:
            _reject_if_same_file(target, source)
    return target


@contextmanager
def atomic_write(path: str | Path, study: str = "", mode_source: Path | None = None) -> Iterator[Path]:
    """Yield a temporary path with the suffix of `path`, and rename it to `path` if the block succeeds.

    An existing file keeps its mode, and a symbolic link is followed. A file with other hard links, a pipe or
    a device cannot be replaced by renaming, so the finished content is copied into it.

    The temporary path is absolute, so that no library parses a path such as `run-12:30/a` as a URL.

    Args:
        path: The file to write.
        study: The study of the saved result to write; see `validate_output_path`.
        mode_source: The file whose mode and owner are copied, if it exists; by default `path`.

    Raises:
        InputError: If `path` is a protected input (see `validate_output_path`) or cannot be written.
    """
    target = validate_output_path(path, study)
    try:
        with ExitStack() as cleanup:
            target.parent.mkdir(parents=True, exist_ok=True)
            is_in_place = target.exists() and (not target.is_file() or target.stat().st_nlink > 1)
            destination = target.absolute() if is_in_place else Path(os.path.realpath(target))
            temp_path = destination.parent / f"{TEMP_FILE_PREFIX}{uuid.uuid4().hex}{target.suffix}"
            mode_source = mode_source or target
            temp_path.touch(0o600 if mode_source.exists() else 0o666)
            cleanup.callback(temp_path.unlink, missing_ok=True)
            yield temp_path
            with temp_path.open("rb+") as temp_file:
                os.fsync(temp_file.fileno())
                if is_in_place:
                    with destination.open("wb") as destination_file:
                        shutil.copyfileobj(temp_file, destination_file)
            if not is_in_place:
                _copy_permissions(mode_source, temp_path)
                temp_path.replace(destination)
        _CURRENT_REGISTRY.get().inputs.pop(target.resolve(), None)
    except OSError as error:
        raise InputError(t"{target}: cannot write it: {_describe_os_error(error)}") from error


def write_text(path: str | Path, text: str) -> Path:
    """Write `text` to `path` atomically and return the expanded path."""
    with atomic_write(path) as temp_path:
        temp_path.write_bytes(text.encode())
    return expand_user_path(path)


def create_backup(path: Path) -> Path:
    """Copy `path` to the first unused name of `b.old.xlsx`, `b.old-2.xlsx`, ..., and return that path."""
    infixes = (".old" if number == 1 else f".old-{number}" for number in count(1))
    candidates = (path.with_name(f"{path.stem}{infix}{path.suffix}") for infix in infixes)
    backup_path = next(backup_path for backup_path in candidates if not os.path.lexists(backup_path))
    with atomic_write(backup_path, mode_source=path) as temp_path:
        shutil.copyfile(path, temp_path)
    return backup_path


def _copy_permissions(source: Path, destination: Path) -> None:
    """Copy the group, owner and mode of `source`, as far as it exists and the process may change them."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(destination, -1, source.stat().st_gid)
            os.chown(destination, source.stat().st_uid, -1)
        with suppress(OSError):
            shutil.copymode(source, destination)


def _reject_if_same_file(target: Path, source: Path) -> None:
    try:
        is_same_file = Path(os.path.realpath(target)).samefile(source)
    except OSError, ValueError:
        is_same_file = False
    if is_same_file:
        subject = Message(t"this file") if target.name == source.name else Message(t"this is {source}, which")
        raise InputError(
            t"{target}: {subject} was read as input, so it is not overwritten. Choose another name."
        )


def _describe_os_error(error: OSError) -> str:
    """Return the cause of a failed write and a suggested fix, for an error message."""
    if isinstance(error, PermissionError):
        return Message(t"permission denied. If it is open in Excel or another program, close it there.")
    if isinstance(error, IsADirectoryError):
        return Message(t"this is a directory. Specify a file.")
    if isinstance(error, FileExistsError | NotADirectoryError):
        return Message(t"a component of its path is a file, not a directory. Choose another location.")
    is_disk_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    fix = (
        Message(t"Free some disk space or choose another location.")
        if is_disk_full
        else Message(t"Choose another name or location.")
    )
    return Message(t"{match_message(os.strerror(error.errno) if error.errno else str(error))}. {fix}")
