"""Error handling and version checks shared by the readers of saved studies."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sim import atomic_io
from sim.errors import InputError
from sim.i18n.message import Message
from sim.i18n.text_matching import match_message


@contextmanager
def translate_read_errors(path: Path, hint: str = Message(t"Save it again.")) -> Iterator[None]:
    """Convert any exception caused by a missing or corrupt file at `path` to `InputError`.

    `hint` is appended to the message.
    """
    try:
        yield
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(t"{path}: there is no such file.") from error
    except ValidationError as error:
        first_error = error.errors()[0]
        cause = t"{'.'.join(map(str, first_error['loc']))}: {match_message(first_error['msg'])}"
        raise InputError(t"{path}: it is damaged, or from a newer version ({cause}). {hint}") from error
    except (
        OSError,
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ) as error:
        raise InputError(t"{path}: this is not a saved study, or it is damaged. {hint}") from error


def read_json(path: Path) -> dict[str, Any]:
    """Read the JSON object at `path`, and register the file as an input so that it is not overwritten."""
    with translate_read_errors(path):
        # Given bytes, json detects the encoding; PowerShell's `>` writes UTF-16.
        data = {**json.loads(path.read_bytes())}
    atomic_io.register_input_path(path, str(data.get("study", "")))
    return data


def check_format_version(path: Path, file_version: int, supported_version: int) -> None:
    """Raise `InputError` if `file_version` is newer than `supported_version`."""
    if file_version > supported_version:
        raise InputError(
            t"{path} has format {file_version}, and this program supports {supported_version}. Update "
            t"monstroboy-sim."
        )
