"""The exceptions for invalid user input. Any other exception indicates a bug in the simulator."""

from collections.abc import Iterable
from difflib import get_close_matches

from sim.i18n.input_error import InputError as InputError
from sim.i18n.message import Message


class EmptySideError(InputError):
    """Every `count` on one side of a battle is 0."""


def suggest_close_match(word: str, candidates: Iterable[str]) -> str:
    """Return " Did you mean ...?" for the candidate closest to `word`, or "" if none is similar."""
    candidates_by_casefold = {name.casefold(): name for name in candidates}
    matches = get_close_matches(word.casefold(), candidates_by_casefold, n=1)
    return Message(t" Did you mean '{candidates_by_casefold[matches[0]]}'?") if matches else ""
