"""The base exception for invalid user input. Code outside this package imports it from `sim.errors`."""

from string.templatelib import Template

from sim.i18n.language_state import get_language_setting
from sim.i18n.message import to_text
from sim.i18n.translation import translate_to_russian


class InputError(ValueError):
    """Invalid input. The message gives the source location, the cause and, if known, the fix.

    `str(error)` is always English. When the language is Russian, a traceback prints the translation below it
    as an exception note.
    """

    __module__ = "sim.errors"  # the name that tracebacks print

    def __init__(self, message: Template | str) -> None:
        super().__init__(to_text(message))

    def __getattr__(self, name: str) -> list[str]:
        is_russian_note = name == "__notes__" and get_language_setting() == "ru"
        if is_russian_note and (translation := translate_to_russian(str(self))) != str(self):
            return [translation]
        raise AttributeError(name)
