"""The message catalogs are consistent, and number and plural formats follow the language."""

import subprocess
import sys
from string import Formatter

import numpy as np
import pytest

from sim.errors import InputError
from sim.i18n import (
    format_message,
    format_number,
    formatting,
    join_with_and,
    load_catalog,
    set_language,
    use_language,
)
from sim.i18n.locale_files import list_locale_files

AREAS = sorted({path.name.partition(".")[0] for path in list_locale_files("*.yaml")})


def parse_placeholders(template):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None]


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_keys_and_placeholders(area):
    english, russian = (
        {
            key: {name for name, _ in parse_placeholders(sentence)}
            for key, sentence in load_catalog(area, code).items()
        }
        for code in ("en", "ru")
    )
    assert english == russian


@pytest.mark.parametrize("area", AREAS)
@pytest.mark.parametrize(("code", "form_count"), [("en", 2), ("ru", 3)])
def test_every_plural_has_all_forms(area, code, form_count):
    invalid_keys = [
        key
        for key, sentence in load_catalog(area, code).items()
        if any("|" in spec and len(spec.split("|")) != form_count for _, spec in parse_placeholders(sentence))
    ]
    assert invalid_keys == []


@pytest.mark.parametrize(
    ("code", "sentence", "counts", "expected"),
    [
        ("en", "{n:day|days}", [1], "day"),
        ("en", "{n:day|days}", [0, 2, 21, 1.5], "days"),
        ("ru", "{n:день|дня|дней}", [1, 21, 101, np.int64(31)], "день"),
        ("ru", "{n:день|дня|дней}", [2, 3, 4, 22, 1.5, 5.5], "дня"),
        ("ru", "{n:день|дня|дней}", [0, 5, 11, 12, 14, 20, 111, 1000], "дней"),
    ],
)
def test_plural_form_matches_count(monkeypatch, code, sentence, counts, expected):
    monkeypatch.setattr(formatting, "load_catalog", lambda *_: {"test.days": sentence})
    with use_language(code):
        assert {format_message("test.days", n=count) for count in counts} == {expected}


def test_russian_numbers_have_a_decimal_comma_and_spaces():
    def format_samples():
        return [
            format_number(10_000),
            format_number(0.5),
            format_number(0.4524, ".1%"),
            format_number(12345, "d"),
        ]

    assert format_samples() == ["10,000", "0.5", "45.2%", "12345"]
    with use_language("ru"):
        assert format_samples() == ["10\xa0000", "0,5", "45,2%", "12345"]


def test_joined_values_are_not_parsed_as_templates_or_numbers():
    with use_language("ru"):
        assert join_with_and(["{last}", "1.5", "a,b"]) == "{last}, 1.5 и a,b"


def test_temporary_language_is_restored_on_exit(monkeypatch):
    monkeypatch.setattr("sim.i18n.language_state.global_language", "en")
    set_language("RU")
    with use_language("en"):
        assert format_message("terms.resource.hp") == "HP"
    assert format_message("terms.resource.hp") == "ОЗ"


def test_unknown_language_is_rejected():
    with pytest.raises(InputError, match=r"no language 'de'\. Choose en or ru"):
        set_language("de")


def test_language_module_imports_no_heavy_dependencies():
    probe = "import sys, sim.i18n; print({'numba', 'pandas', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"
