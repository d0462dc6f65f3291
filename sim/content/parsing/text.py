"""Size-limited file reading, decoding and text normalization."""

import re
import unicodedata
from pathlib import Path

lazy import chardet

from sim.content.parsing.diagnostics import Diagnostic, DiagnosticCollector, make_input_error
from sim.i18n.message import Message

_DETECTED_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251")
_SPECIAL_SPACE_PATTERN = re.compile("[\u00a0\u2007\u2009\u202f]")
_INVISIBLE_CHARACTER_PATTERN = re.compile("[\ufeff\u200b\u200e\u200f\u00ad]")
_SAVE_AS_UTF8_HINT = Message(t"Save the file as UTF-8.")


def read_bytes(path: Path, label: str, max_bytes: int) -> bytes:
    """Return the contents of `path`; raise `InputError` at `label` if unreadable or over `max_bytes`."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise make_input_error(label, t"cannot be read: {error.strerror}.") from None
    if len(data) > max_bytes:
        raise make_input_error(
            label, t"the file is larger than the limit of {max_bytes:,} bytes. Split it into packs."
        )
    return data


def decode_text(data: bytes, label: str, diagnostics: DiagnosticCollector, encoding: str = "") -> str:
    """Decode `data` with `encoding`, or with the detected encoding if that is empty.

    Every 8-bit code page is detected as cp1251, so that result adds a warning to `diagnostics`.

    Raises:
        InputError: At `label`, if `data` is binary or is not valid in the encoding.
    """
    if not encoding:
        detected_encoding = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=_DETECTED_ENCODINGS,
            no_match_encoding=None,
            compat_names=False,
        )["encoding"]
        if detected_encoding is None:
            raise make_input_error(
                label, t"this is not text in UTF-8, UTF-16 or cp1251. {_SAVE_AS_UTF8_HINT}"
            )
        encoding = detected_encoding
        if encoding == "cp1251":
            cause = Message(
                t"read as cp1251. Save the file as UTF-8, or give its `encoding` in its entry under `use`."
            )
            diagnostics.warnings.append(Diagnostic(label, (), cause))
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise make_input_error(
            label + f":{line}", t"this is not text in {encoding}. {_SAVE_AS_UTF8_HINT}"
        ) from None


def normalize_text(text: str) -> str:
    """Normalize spaces, line endings and Unicode (NFC) in `text`, and remove invisible characters."""
    text = _INVISIBLE_CHARACTER_PATTERN.sub("", _SPECIAL_SPACE_PATTERN.sub(" ", text)).rstrip("\x1a")
    return unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", text))
