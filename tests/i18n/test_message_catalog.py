"""Every message in the source is a template with a Russian translation, and the catalog has no stale key."""

import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from sim.content.models.kinds import SINGULAR_BY_KIND
from sim.content.resolution.symbol_table import _SYMBOL_GROUPS
from sim.i18n import translated, use_language
from sim.i18n.message import Message
from sim.i18n.message_catalog import (
    TERMS_FILE,
    find_term,
    is_number_spec,
    list_message_files,
    load_entries,
    load_translations,
)
from sim.layout.enums import RollPurpose
from tests.i18n.extraction import extract_all_strings, extract_strings

NOT_MESSAGES = set((Path(__file__).parent / "not_messages.txt").read_text(encoding="utf-8").splitlines()[1:])
EXTERNAL_FILES = ("libraries", "released")  # their keys do not occur in our source
TERMS = {term.replace("{", "{{").replace("}", "}}") for term in load_entries(TERMS_FILE)}


def find_untranslated(strings):
    known_keys = load_translations().keys() | TERMS | NOT_MESSAGES
    return [string for string in strings if string.key not in known_keys]


def find_without_template(strings):
    allowed_keys = {"f-string": NOT_MESSAGES, "plain": NOT_MESSAGES | TERMS}
    return [string for string in strings if string.key not in allowed_keys.get(string.kind, [string.key])]


def format_failure(advice, strings):
    lines = sorted({f'{string.location}  "{string.key}"' for string in strings})
    return "\n".join([f"{advice}, or list them in not_messages.txt if no user sees them:", *lines])


def list_fields(translation):
    return [(int(name), spec) for _, name, spec, _ in Formatter().parse(translation) if name]


@pytest.mark.slow
def test_every_message_has_a_russian_translation():
    strings = find_untranslated(extract_all_strings())
    assert not strings, format_failure("Add these to sim/i18n/locale/ru/", strings)


def test_every_message_is_a_t_string():
    strings = find_without_template(extract_all_strings())
    assert not strings, format_failure("Write these as t-strings", strings)


def test_catalog_has_no_stale_or_duplicate_key():
    own_keys = [
        key for stem in list_message_files() if stem not in EXTERNAL_FILES for key in load_entries(stem)
    ]
    phrases = [term for term in TERMS if " " in term]
    source_keys = {string.key for string in extract_all_strings()}
    assert sorted({*own_keys, *phrases, *NOT_MESSAGES} - source_keys) == []
    key_counts = Counter(key for stem in list_message_files() for key in load_entries(stem))
    assert [key for key, count in key_counts.items() if count > 1] == []


def test_extraction_finds_every_form_of_message():
    source = """
ADVICE = "Write it out."
def run_command(size=Option(help="How big.")):
    '''Do it.'''
    yield keys, t"has {size:,} of {' or '.join(names)}, as in {{a: 1}}."
    validate_choice("colour", size, re.findall("not this", ""))
    raise RuntimeError("nor this")
"""
    keys = {string.key for string in extract_strings(source, "sim/cli/example.py")}
    assert keys == {"Write it out", "How big", "Do it", "has {} of {}, as in {{a: 1}}", "or", "colour"}


@pytest.mark.parametrize(
    ("source", "has_template", "has_translation"),
    [
        ('InputError(t"longer than the limit of {limit}")', True, True),
        ('InputError(t"{path}: {error}")', True, True),
        ('InputError(t"an unlisted text about {name}")', True, False),
        ('InputError(f"longer than the limit of {limit}")', False, True),
        ('InputError("the list is empty")', False, True),
        ('InputError(f"{path}: {first}")', False, False),
        ('subject = f"{path}: {error}"', False, False),
    ],
)
def test_checks_detect_a_missing_template_or_translation(source, has_template, has_translation):
    strings = list(extract_strings(source, "sim/example.py"))
    assert (not find_without_template(strings)) == has_template
    assert (not find_untranslated(strings)) == has_translation


def test_every_interpolated_noun_has_a_russian_translation():
    nouns = [*SINGULAR_BY_KIND.values(), *(noun for noun, _ in _SYMBOL_GROUPS.values())]
    assert [noun for noun in nouns if "|" not in load_entries(TERMS_FILE).get(noun, "")] == []
    assert [purpose for purpose in RollPurpose if not find_term(purpose.name.lower())] == []


@pytest.mark.parametrize("stem", list_message_files())
def test_translation_keeps_every_value_and_identifier(stem):
    for english, russian in load_entries(stem).items():
        fields = list_fields(russian)
        value_count = sum(name is not None for _, name, _, _ in Formatter().parse(english))
        assert {index for index, _ in fields} == set(range(value_count)), english
        specs = {spec for _, spec in fields if "|" not in spec}
        assert specs <= {"", "text", "term", "of", "list", "n"}, english
        identifier_pattern = r"`([a-z_.]+)`|(--[a-z-]+)"
        assert set(re.findall(identifier_pattern, english)) <= set(re.findall(identifier_pattern, russian)), (
            english
        )


@pytest.mark.slow
@pytest.mark.parametrize("stem", list_message_files())
def test_every_entry_translates_as_a_message_and_as_a_plain_string(stem):
    for english, russian in load_entries(stem).items():
        strings = english.format(*"\0" * english.count("{}")).split("\0")
        number_indices = {index for index, spec in list_fields(russian) if is_number_spec(spec)}
        values = [
            f"{index + 5}" if index in number_indices else f"Ж{index}" for index in range(len(strings) - 1)
        ]
        expected = "a.yaml:3: foes.x: " + "".join(
            text + ("" if name is None else spec.split("|")[-1] if "|" in spec else values[int(name)])
            for text, name, spec, _ in Formatter().parse(russian)
        )
        message = "a.yaml:3: foes.x: " + Message.from_parts(strings, values)
        with use_language("ru"):
            assert translated(message) == expected
            assert translated("".join(message)) == expected
