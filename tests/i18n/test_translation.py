"""Errors, warnings and help are displayed in the current language, and remain English for programs."""

import pickle
import re
import traceback

import pytest

import sim
from sim.cli.app import collect_commands, run_command_line
from sim.i18n import use_language

DUEL = {
    "use": ["starter"],
    "map": "HM",
    "party": {"hero": {"hp": 9, "weapon": "sword"}},
    "foes": {"rat": {"hp": 2}},
}
NO_ATTACK_WARNING = "нет ни `attack`, ни `actions`, так что это существо никому не вредит."


@pytest.fixture(autouse=True)
def reset_global_language(monkeypatch):
    monkeypatch.setattr("sim.i18n.language_state.global_language", None)


def translate_load_error(text):
    with pytest.raises(sim.InputError) as raised:
        sim.loads(text)
    with use_language("ru"):
        return sim.translated(str(raised.value))


@pytest.mark.parametrize(
    ("foe", "expected"),
    [
        ("{hp: 3, sped: 2}", "foes.rat.sped: неизвестный ключ. Может быть, «speed»?"),
        ("{hp: 3, auras: [poisn]}", "нет Ауры «poisn». Может быть, «poison»?"),
        ("{hp: 3, count: [1]}", "foes.rat.count: ожидается целое число, а не список."),
        ("{hp: 3, count: 1, count: 2}", "написано дважды: здесь и в "),
        ("{hp: 3", "это неправильный YAML: здесь ожидалась «,» или «}». Закройте скобку"),
        ("{hp: 3, a: 1, b: 2}", "2 проблемы:\n  "),
        # User text is never translated, even if it equals a catalog key or a term.
        ("{hp: 3, auras: ['x: the list is empty. y']}", "нет Ауры «x: the list is empty. y»."),
        ("{hp: 3, monster: 1}", "foes.rat.monster: неизвестный ключ."),
        ("{hp: 3, count: a list}", "а не «a list»."),
    ],
)
def test_content_error_is_translated(foe, expected):
    assert expected in translate_load_error(
        f"use: [starter]\nmap: HM\nparty: {{hero: {{hp: 9}}}}\nfoes:\n  rat: {foe}\n"
    )


@pytest.mark.parametrize(
    ("english", "russian"),
    [
        (
            "<text>:3: foes.rat: has no effect with `target: self`.",
            "<текст>:3: foes.rat: не действует при `target: self`.",
        ),
        ("a.csv, cell B2: there is no piece of gear 'x. y'.", "a.csv, ячейка B2: нет снаряжения «x. y»."),
        ("2 problems:\n  a: the list is empty.", "2 проблемы:\n  a: список пуст."),
        ("an unknown text: with a colon.", "an unknown text: with a colon."),
    ],
)
def test_plain_string_is_translated_by_matching(english, russian):
    with use_language("ru"):
        assert sim.translated(english) == russian


@pytest.mark.parametrize("fragment", ["a: ", "'a' ", "Error: ", "there is no a. "])
def test_overlong_plain_line_is_returned_unchanged(fragment):
    line = f"{fragment * 1500}: there is no such file."
    with use_language("ru"):
        assert sim.translated(line) == line


def test_error_stays_english_and_traceback_adds_translation(monkeypatch):
    with pytest.raises(sim.InputError) as raised:
        sim.run(DUEL, -1)
    error = pickle.loads(pickle.dumps(raised.value))  # as from a worker
    assert len(traceback.format_exception_only(error)) == 1
    monkeypatch.setenv("MONSTROBOY_LANG", "ru")
    english, russian = traceback.format_exception_only(error)
    assert str(error).startswith("The number of battles must be") and str(error) in english
    assert re.fullmatch(r"Число боёв: нужно целое число от 1 до [\d\xa0]+, а не -1\.\n", russian)


def test_unknown_language_in_environment_is_rejected(monkeypatch, capsys):
    monkeypatch.setenv("MONSTROBOY_LANG", "de")
    with pytest.raises(sim.InputError, match="no language 'de'"):
        str(sim.check(DUEL))
    assert run_command_line(["list"]) == 2
    assert "no language 'de'" in capsys.readouterr().err


def test_saved_warning_is_rendered_in_current_language(tmp_path):
    with use_language("ru"):
        sim.run(DUEL, 10).save(tmp_path / "run.json")
        saved = sim.load_result(tmp_path / "run.json")
        checked = sim.check(DUEL)
        assert NO_ATTACK_WARNING in " ".join(str(saved).split())
        assert NO_ATTACK_WARNING in " ".join(str(checked).split())
    assert "so it harms nobody." in " ".join(str(saved).split())
    assert checked.warnings == saved.provenance.warnings == sim.load(DUEL).warnings


@pytest.mark.slow
@pytest.mark.parametrize("name", ["", *collect_commands()])
def test_help_is_translated(name, capsys):
    assert run_command_line([*name.split(), "--help", "--lang", "ru"]) == 0
    help_text = capsys.readouterr().out
    assert help_text.startswith("Вызов: monstroboy")
    english = r"\b(the|of|to|and|is|a|with|default|required|Options|Arguments|Commands|[A-Z]{5,})\b"
    assert re.findall(english, re.sub(r"--[\w-]+", "", help_text)) == []


@pytest.mark.parametrize(
    "line",
    ["rn", "run", "run boss more", "run boss --sed", "run boss -n", "run boss -n x", "run boss --json=1"],
)
def test_usage_error_is_translated(line, capsys):
    assert run_command_line(["--lang=ru", *line.split()]) == 2
    stderr = capsys.readouterr().err
    words = set(re.findall(r"(?<![\w-])[A-Za-z]+", stderr))
    assert "Ошибка: " in stderr
    assert words <= {"monstroboy", "rank", "run", *line.split()}
