"""The contract of a study, checked on every registered one and on a toy study that is added here."""

import json
import re
from functools import cache
from unittest.mock import patch

import openpyxl
import pandas as pd
import pytest
from matplotlib import pyplot

import sim
from sim.cli.app import run_command_line
from sim.i18n import LANGUAGES, format_message, message_catalog, text_matching, use_language
from sim.rendering import plots
from sim.rendering.display import SummaryView
from sim.results.result import Result
from sim.studies import registry
from tests.studies import toy
from tests.studies.helpers import CASES_DIRECTORY
from tests.studies.registered_studies import (
    EXTRA_ARGUMENTS,
    assert_views_show_provenance,
    extract_plot_text,
    run_tiny_study,
)

pytestmark = pytest.mark.slow

STUDIES = (*registry.STUDIES, toy.STUDY)
FLAWS = {"rules.max_phases": 1, "party.hero.level": 3}  # battles time out, and nothing reads the level
get_result = cache(run_tiny_study)


def parametrize_studies(predicate=lambda study: True):
    return pytest.mark.parametrize("study", [*filter(predicate, STUDIES)], ids=lambda study: study.key)


def clear_translation_caches():
    message_catalog.load_translations.cache_clear()
    text_matching._list_templates.cache_clear()


@pytest.fixture(autouse=True)
def registered_toy_study(monkeypatch):
    monkeypatch.setattr(registry, "STUDIES", STUDIES)
    clear_translation_caches()
    yield
    clear_translation_caches()
    pyplot.close("all")
    sim.set_language("en")


def has_russian(text):
    return bool(re.search("[а-яё]{3}", text))


@parametrize_studies()
def test_result_belongs_to_study_and_converts_to_json(study):
    result = get_result(study.key)
    assert result.study == json.loads(json.dumps(result.to_json(), allow_nan=False))["study"] == study.key
    assert isinstance(result, Result) == (type(result) in study.get_result_types().values())
    assert not result.table.empty


@pytest.mark.parametrize("language", LANGUAGES)
@parametrize_studies()
def test_result_renders_as_text_and_html(study, language):
    result = get_result(study.key)
    with use_language(language):
        text, fragment = str(result), result._repr_html_()
    assert has_russian(text) == (language == "ru")
    assert not re.search(r"\b(nan|None|inf)\b", text)
    assert "<table" in fragment or "<iframe" in fragment


@parametrize_studies()
def test_result_renders_as_page(study):
    with use_language("ru"):
        page = get_result(study.key)._render_page()
    assert page.startswith('<!DOCTYPE html>\n<html lang="ru">')
    assert has_russian(re.search("<title>(.*)</title>", page)[1])


@parametrize_studies(lambda study: isinstance(study.get_view(), SummaryView))
def test_every_plot_kind_draws_data(study):
    result = get_result(study.key)
    kinds = plots.list_plot_kinds(result)
    assert kinds
    for kind in kinds:
        ax = result.plot(kind)
        assert ax.has_data()
        assert not has_russian(extract_plot_text(ax))


@pytest.mark.parametrize("suffix", [".json", ".parquet"])
@parametrize_studies(lambda study: study.get_result_types())
def test_result_survives_save_and_load(study, suffix, tmp_path):
    result = get_result(study.key)
    loaded = sim.load_result(result.save(tmp_path / f"result{suffix}"))
    assert type(loaded) is type(result)
    assert loaded.to_json() == result.to_json()
    assert list(loaded.tables) == list(result.tables)
    for name, table in result.tables.items():
        pd.testing.assert_frame_equal(loaded.tables[name], table, check_dtype=not table.empty, obj=name)
    for language in LANGUAGES:
        with use_language(language):
            assert str(loaded) == str(result)


@parametrize_studies(lambda study: study.get_result_types())
def test_every_view_of_loaded_result_shows_overrides_and_policy(study, tmp_path):
    policy = EXTRA_ARGUMENTS.get(study.key, {}).get("policy", "saver")
    assert_views_show_provenance(get_result(study.key), tmp_path, policy)


@pytest.mark.parametrize("language", LANGUAGES)
@parametrize_studies(lambda study: study.get_command)
def test_command_has_help_in_both_languages(study, language, capsys):
    assert run_command_line(["--help", "--lang", language]) == 0
    [description] = re.findall(rf"^  {study.key} +(.*)", capsys.readouterr().out, re.MULTILINE)
    assert has_russian(description) == (language == "ru")


def test_toy_study_runs_from_command_line(tmp_path, capsys):
    duel, path = CASES_DIRECTORY / "duel.yaml", tmp_path / "toy.parquet"
    assert run_command_line(["toy", str(duel), "-n", "200", "--bonus", "4", "-o", str(path)]) == 0
    assert capsys.readouterr().out.startswith("The extra HP changes the win rate by +")
    scenario = sim.load(duel)
    expected = [sim.run(variant, 200).win.value for variant in (scenario, scenario.set({"party.*.hp+": 4}))]
    assert sim.load_result(path).table["win"].tolist() == expected

    assert run_command_line(["toy", str(duel), "--bonus", "0", "--lang", "ru"]) == 2
    assert "Прибавка 0 ОЗ меньше" in capsys.readouterr().err


@parametrize_studies(lambda study: study.key not in ("bench", "replay"))
def test_every_printed_caution_is_in_cautions_json_and_workbook(study, tmp_path):
    result = run_tiny_study(study.key, FLAWS)
    assert {"timeouts", "warning"} <= {caution.kind for caution in result.cautions}
    for part in result.answers.values() if study.key == "report" else [result]:
        expected = [(caution.kind, caution.subject) for caution in part.cautions]
        assert [(item["kind"], item["subject"]) for item in part.to_json()["cautions"]] == expected
        sheet = openpyxl.load_workbook(part.save(tmp_path / "result.xlsx"))["provenance"]
        assert {(f"caution.{kind}", subject or None) for kind, subject in expected} <= set(sheet.values)
        vars(part).update(cautions=(), unused=())
    with patch("sim.rendering.terminal.format_message", wraps=format_message) as formatter:
        str(result)
    assert "columns.caution" not in {call.args[0] for call in formatter.call_args_list}
