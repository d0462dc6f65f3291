"""Console handling: non-Unicode encodings, broken pipes and SIGINT."""

import codecs
import errno
import io
import os
import signal
import socket
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn
lazy import json
lazy import logging

from sim.i18n.message import Message
lazy from sim.i18n import translated

EXIT_BAD_INPUT = 2
EXIT_OUTSIDE_TARGET = 3
EXIT_INTERRUPTED = 130

_INTERRUPT_TIMEOUT_SECONDS = 0.5  # time allowed for the Python SIGINT handler to run
_LATIN_SPELLINGS = "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh shch ' y ' e yu ya yo"
_CYRILLIC_TO_LATIN = dict(zip("абвгдежзийклмнопрстуфхцчшщъыьэюяё", _LATIN_SPELLINGS.split(), strict=True))
_ASCII_REPLACEMENTS = {
    **_CYRILLIC_TO_LATIN,
    **{letter.upper(): latin.capitalize() for letter, latin in _CYRILLIC_TO_LATIN.items()},
    **dict(zip("–—−«»×·\N{NO-BREAK SPACE}", '---""x. ', strict=True)),
    "…": "...",
    "→": "->",
}


def print_json(value: Any) -> None:
    """Print `value` as JSON, escaping non-ASCII characters unless stdout is a UTF-8 terminal.

    The reader of a pipe may assume another encoding: PowerShell decodes it with the OEM code page.
    """
    is_utf8 = codecs.lookup(getattr(sys.stdout, "encoding", None) or "utf-8").name == "utf-8"
    print(
        json.dumps(value, ensure_ascii=not (is_utf8 and sys.stdout and sys.stdout.isatty()), allow_nan=False)
    )


def print_stderr(message: object) -> None:

    print(message, file=sys.stderr)


def print_error(cause: object) -> None:
    """Print `cause` to stderr as a translated error message."""
    print_stderr(translated(Message(t"Error: {cause}")))


def silence_library_warnings() -> None:
    """Hide the warnings that libraries address to programmers, unless -W or PYTHONWARNINGS asks for them."""
    if not sys.warnoptions:
        warnings.simplefilter("ignore")
        # For multiprocessing's resource tracker, a subprocess that reports the semaphores that it frees
        # after `os._exit`.
        os.environ["PYTHONWARNINGS"] = "ignore"


def silence_matplotlib_log() -> None:
    """Hide matplotlib's logged warnings likewise. It is separate so that `--help` does not import logging."""
    if not sys.warnoptions:
        logging.getLogger("matplotlib").setLevel(logging.ERROR)


def install_encoding_fallback() -> None:
    """Make stdout and stderr transliterate or escape characters that their encoding lacks."""
    codecs.register_error("monstroboy", _replace_unencodable)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="monstroboy")


def _replace_unencodable(error: UnicodeError) -> tuple[str, int]:
    """Codec error handler: return ASCII replacements for the unencodable range, and the resume index."""
    assert isinstance(error, UnicodeEncodeError)
    unencodable = error.object[error.start : error.end]
    return "".join(
        _ASCII_REPLACEMENTS.get(character) or ascii(character)[1:-1] for character in unencodable
    ), error.end


@contextmanager
def handle_process_errors() -> Iterator[None]:
    """Exit the process silently on SIGINT or a broken pipe, and with a message on a failed stream write."""
    interrupted = _install_interrupt_watchdog()
    try:
        try:
            yield
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()
    except BaseException as error:
        # An interrupted import or compilation may raise another exception type.
        if interrupted.is_set():
            _exit_immediately(EXIT_INTERRUPTED)
        if not isinstance(error, OSError) or error.filename:
            raise
        if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and os.name == "nt"):  # broken pipe
            _exit_immediately(0)
        print_error(error.strerror or error)
        _exit_immediately(1)


def _install_interrupt_watchdog() -> threading.Event:
    """Install a SIGINT handler and a watchdog thread, and return the event that the handler sets.

    Python runs signal handlers only between native calls, and a compiler call can last seconds. The
    watchdog exits the process if the handler has not run within `_INTERRUPT_TIMEOUT_SECONDS`.
    """
    interrupted = threading.Event()
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        return interrupted  # the parent process has set SIGINT to be ignored
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.detach())

    def handle_sigint(*_: object) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    def run_watchdog() -> None:
        while reader.recv(1) != bytes([signal.SIGINT]):
            pass
        if not interrupted.wait(_INTERRUPT_TIMEOUT_SECONDS):
            os._exit(EXIT_INTERRUPTED)

    def handle_unraisable(unraisable: Any) -> None:
        if isinstance(unraisable.exc_value, KeyboardInterrupt):
            os._exit(EXIT_INTERRUPTED)
        sys.__unraisablehook__(unraisable)

    signal.signal(signal.SIGINT, handle_sigint)
    sys.unraisablehook = handle_unraisable
    threading.Thread(target=run_watchdog, daemon=True).start()
    return interrupted


def _exit_immediately(exit_code: int) -> NoReturn:
    """Exit without cleanup: a normal exit would join the workers and flush a broken pipe."""
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(exit_code)
