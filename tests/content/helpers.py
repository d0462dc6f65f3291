"""Helpers that build minimal scenarios for the loader tests."""

import textwrap

import pytest

from sim.content import loads
from sim.content.catalog import list_definitions
from sim.content.models.serialization import compute_fingerprint
from sim.errors import InputError

DEFAULT_PARTY_YAML = "party: {hero: {hp: 10, policy: [end]}}\n"
DEFAULT_FOES_YAML = "foes: {rat: {hp: 3, attack: {damage: 1}}}\n"


def add_default_sides(text):
    """Dedent the YAML `text` and append a default party and foe unless it defines them."""
    text = textwrap.dedent(text).lstrip("\n").rstrip(" ") + "\n"
    keys = {line.partition(":")[0] for line in text.splitlines()}
    return (
        text
        + DEFAULT_PARTY_YAML * ("party" not in keys)
        + DEFAULT_FOES_YAML * (not keys & {"foes", "encounters"})
    )


def load_scenario(text=""):
    return loads(add_default_sides(text))


def get_error_message(function, *arguments):
    """Assert that `function(*arguments)` raises InputError, and return its message."""
    with pytest.raises(InputError) as exception_info:
        function(*arguments)
    return str(exception_info.value)


def get_load_error(text):
    return get_error_message(load_scenario, text)


def summarize_definitions(source):
    """Return the definitions of the pack `source` as a list of comparable tuples."""
    return [
        (kind, name, compute_fingerprint(model), model.base, model.aliases, model.source, model.note)
        for kind, name, model, _ in list_definitions(source)
    ]
