"""A digest of all source files of the compiled engine, used as its cache key."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def compute_source_digest(sources: Iterable[Path]) -> str:
    """Return 16 hex digits of the SHA-256 of `sources`, independent of their order and line endings."""
    digest = hashlib.sha256()
    for source in sorted(sources, key=Path.as_posix):
        digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


_PACKAGE_ROOT = Path(__file__).parents[2]
ENGINE_DIGEST = compute_source_digest(
    [_PACKAGE_ROOT / "limits.py", *_PACKAGE_ROOT.glob("engine/**/*.py"), *_PACKAGE_ROOT.glob("layout/*.py")]
)
