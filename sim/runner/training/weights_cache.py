"""Disk cache of training results: one checksummed file per `TrainingSpec.cache_key`."""

import hashlib
import json
import os
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from sim import atomic_io
from sim.compiler.compiled_scenario import TrainedWeights
from sim.errors import InputError
from sim.i18n.message import Message
from sim.layout.dtypes import LANE_COUNT
from sim.runner.progress import print_notice
from sim.runner.training.spec import TrainingResult, TrainingSpec, ValidationResult

MAX_FILE_COUNT = 2_000  # about 100 kB each; the least recently used are evicted
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_reported_directories: set[Path] = set()


def get_cache_directory() -> Path:
    root = os.environ.get("MONSTROBOY_CACHE") or user_cache_path("monstroboy")
    return atomic_io.expand_user_path(root) / "trained"


def _compute_checksum(spec: TrainingSpec, payload: bytes) -> bytes:
    return hashlib.sha256(spec.cache_key.encode() + payload).digest()


def load_weights(spec: TrainingSpec) -> TrainingResult | None:
    """Return the cached result for `spec`, or None if its file is missing, corrupt or for another spec."""
    path = get_cache_directory() / spec.cache_key
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, payload = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    if checksum != _compute_checksum(spec, payload):
        return None
    with suppress(OSError):
        path.touch()
    header, _, weights = zlib.decompress(payload).partition(b"\n")
    side_mask, battle_count, budget_exhausted, validations = json.loads(header)
    trained_weights = TrainedWeights(np.frombuffer(weights, "<f4").reshape(-1, LANE_COUNT), side_mask)
    return TrainingResult(
        trained_weights, battle_count, budget_exhausted, tuple(map(ValidationResult._make, validations))
    )


def save_weights(spec: TrainingSpec, result: TrainingResult) -> None:
    """Cache `result` and evict the oldest files. A write failure is only reported, once per directory."""
    header = json.dumps(
        [result.trained_weights.side_mask, result.battle_count, result.budget_exhausted, result.validations]
    )
    payload = zlib.compress(header.encode() + b"\n" + result.trained_weights.weights.astype("<f4").tobytes())
    try:
        with atomic_io.atomic_write(get_cache_directory() / spec.cache_key) as temp_path:
            temp_path.write_bytes(_compute_checksum(spec, payload) + payload)
    except InputError as error:
        if get_cache_directory() not in _reported_directories:
            _reported_directories.add(get_cache_directory())
            advice = Message(t"Set MONSTROBOY_CACHE to another directory.")
            print_notice(
                Message(t"The training is not cached, so the next run trains again: {error} {advice}")
            )
    with suppress(OSError):  # another process may be evicting the same files
        cached_paths = sorted(
            get_cache_directory().glob("[0-9a-f]" * len(spec.cache_key)),
            key=lambda path: path.stat().st_mtime,
        )
        for expired_path in cached_paths[:-MAX_FILE_COUNT]:
            expired_path.unlink()
