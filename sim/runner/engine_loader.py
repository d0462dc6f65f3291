"""Load the compiled engine from the disk cache, or compile it once per process."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

lazy import numba

from sim import atomic_io
from sim.errors import InputError
from sim.i18n.message import Message
from sim.runner.progress import print_notice
lazy from sim.engine.entry import SIGNATURE, create_dispatcher
lazy from sim.engine.jit.cache import install_file_cache

_lock = threading.Lock()
_entry_point_cache: list[Callable[..., None]] = []


def load_engine(on_compile: Callable[[], None] | None = None) -> Callable[..., None]:
    """Return the engine's entry point.

    `on_compile` is called before compiling, which takes about a minute.
    """
    with _lock:
        if not _entry_point_cache:
            _entry_point_cache.append(_load_or_compile(on_compile or (lambda: None)))
    return _entry_point_cache[0]


def _load_or_compile(on_compile: Callable[[], None]) -> Callable[..., None]:
    if vars(numba.config)["DISABLE_JIT"]:
        raise InputError(
            t"NUMBA_DISABLE_JIT is set, but the battle engine runs only when compiled. Unset it."
        )
    entry_point = create_dispatcher()
    install_file_cache(entry_point, on_compile, _write_cache_file)
    entry_point.compile(SIGNATURE)
    entry_point.disable_compile()
    return cast(Callable[..., None], entry_point)


def _write_cache_file(paths: Sequence[Path], content: bytes) -> None:
    """Write `content` to the first of `paths` that can be written, or print why the first one cannot."""
    errors = []
    for path in paths:
        try:
            with atomic_io.atomic_write(path) as temp_path:
                temp_path.write_bytes(content)
        except InputError as error:
            errors.append(error)
        else:
            return
    advice = Message(t"Set NUMBA_CACHE_DIR to a writable directory.")
    print_notice(
        Message(t"The compiled engine is not cached, so the next run compiles again: {errors[0]} {advice}")
    )
