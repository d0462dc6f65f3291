"""A single checksummed cache file for the compiled engine, replacing numba's index and data files.

numba retains every outdated engine and executes a corrupt file. It also writes its index before the data,
so after a disk-full error the index can point to an older engine.
"""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

import numba
import numba.core.serialize
from llvmlite.binding import get_host_cpu_name
from numba.core import caching

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_COMPILER_ID = f"numba {numba.__version__}, optimising {vars(numba.config)['OPT']!r}"


type CacheWriter = Callable[[Sequence[Path], bytes], None]


class _ReadOnlyLocator(caching.InTreeCacheLocator):
    """A locator that does not require a writable directory, as numba's do even for loading."""

    def ensure_cache_path(self) -> None:
        pass


class _CacheImplementation(caching.CompileResultCacheImpl):
    _locator_classes = (_ReadOnlyLocator,)


class _FunctionCache(caching.FunctionCache):
    _impl_class = _CacheImplementation


def install_file_cache(dispatcher: Any, on_miss: Callable[[], None], write: CacheWriter) -> None:
    """Make `dispatcher` use one checksummed cache file per Python version and processor.

    The file may be in `NUMBA_CACHE_DIR`, beside the source or in the user's cache directory.

    Args:
        dispatcher: The numba dispatcher of the entry point.
        on_miss: Called when every file is missing, outdated or corrupt, before compilation starts.
        write: Writes bytes to the first of the paths that can be written.
    """
    name = f"engine.{sys.implementation.cache_tag}.{get_host_cpu_name()}.compiled"
    locators: list[Any] = [caching.UserProvidedCacheLocator] if vars(numba.config)["CACHE_DIR"] else []
    locators += [caching.InTreeCacheLocator, caching.UserWideCacheLocator]
    function = dispatcher.py_func
    paths = [
        Path(locator(function, inspect.getfile(function)).get_cache_path(), name) for locator in locators
    ]
    dispatcher._cache = _FunctionCache(function)
    dispatcher._cache._cache_file = _CacheFile(paths, on_miss, write)


def _compute_checksum(key: Any, payload: bytes) -> bytes:
    """Return the SHA-256 digest of the compiler version, `key` and `payload`.

    numba's `key` covers the processor's features and the source digest in the entry point's closure.
    """
    return hashlib.sha256(f"{_COMPILER_ID} {key}".encode() + payload).digest()


class _CacheFile:
    """Replacement for numba's `IndexDataCacheFile`. The file is a checksum followed by a pickle."""

    def __init__(self, paths: Sequence[Path], on_miss: Callable[[], None], write: CacheWriter) -> None:
        self._paths, self._on_miss, self._write = paths, on_miss, write

    def load(self, key: Any) -> Any:
        """Return the first engine whose checksum matches `key`, or call `on_miss` and return None."""
        for path in self._paths:
            try:
                file_bytes = path.read_bytes()
            except OSError:
                continue
            checksum, payload = file_bytes[:_CHECKSUM_BYTES], file_bytes[_CHECKSUM_BYTES:]
            if checksum == _compute_checksum(key, payload):
                return pickle.loads(payload)
        self._on_miss()
        return None

    def save(self, key: Any, compiled: Any) -> None:
        payload = cast(Any, numba.core.serialize).dumps(compiled)
        self._write(self._paths, _compute_checksum(key, payload) + payload)
