"""The current language: English or Russian."""

from collections.abc import Iterator
from contextlib import contextmanager

from sim.i18n import language_state
from sim.i18n.input_error import InputError

LANGUAGES = ("en", "ru")


def set_language(language: str) -> None:
    """Set the language of all later output to "en" or "ru". The default comes from MONSTROBOY_LANG."""
    language_state.global_language = _validate_language(language)


def get_language() -> str:
    """Return the language code from `use_language`, `set_language` or the environment, in that order."""
    return _validate_language(language_state.get_language_setting())


@contextmanager
def use_language(language: str) -> Iterator[None]:
    """Override the language within a `with` block, in the current thread only."""
    token = language_state.context_language.set(_validate_language(language))
    try:
        yield
    finally:
        language_state.context_language.reset(token)


def _validate_language(language: str) -> str:
    code = str(language).strip().lower()
    if code not in LANGUAGES:
        raise InputError(t"There is no language '{language}'. Choose {' or '.join(LANGUAGES)}.")
    return code
