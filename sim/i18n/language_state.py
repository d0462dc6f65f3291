"""The unvalidated language setting. It is separate from `language`, because `InputError` reads it."""

import os
from contextvars import ContextVar

LANGUAGE_ENV_VAR = "MONSTROBOY_LANG"

global_language: str | None = None
context_language: ContextVar[str | None] = ContextVar("language", default=None)


def get_language_setting() -> str:
    """Return the context's, the process's or the environment's language code, in that order."""
    setting = context_language.get() or global_language or os.environ.get(LANGUAGE_ENV_VAR) or "en"
    return setting.strip().lower()
