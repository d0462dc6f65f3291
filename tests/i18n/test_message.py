"""`Message` is an English string whose template survives composition, pickling and saving."""

import pickle

import pytest

import sim
from sim import limits
from sim.errors import EmptySideError
from sim.i18n import translated, use_language
from sim.i18n.message import Message, end_sentence, join_messages, map_text

EMPTY_LIST = Message(t"the list is empty")
DUEL = {
    "map": "HM",
    "party": {"hero": {"hp": 9, "weapon": "sword"}},
    "foes": {"rat": {"hp": 3}},
    "use": ["starter"],
}


@pytest.fixture(autouse=True)
def russian_without_text_matching(monkeypatch):
    """Disable the matcher, so that only a message that kept its template is translated."""
    monkeypatch.setattr("sim.i18n.translation.match_message", lambda text: text)
    with use_language("ru"):
        yield


@pytest.mark.parametrize(
    ("message", "english", "russian"),
    [
        (Message(t"a: {EMPTY_LIST}"), "a: the list is empty", "a: список пуст"),
        (Message(t"a: {ValueError(EMPTY_LIST)}"), "a: the list is empty", "a: список пуст"),
        ("{a}: " + EMPTY_LIST + "!", "{a}: the list is empty!", "{a}: список пуст!"),
        (join_messages("\n", ["a", EMPTY_LIST]), "a\nthe list is empty", "a\nсписок пуст"),
        (end_sentence(end_sentence(EMPTY_LIST)), "the list is empty.", "список пуст."),
        (map_text(str.strip, " a" + EMPTY_LIST), "athe list is empty", "aсписок пуст"),
        (Message(t" {21_000:,} problems."), " 21,000 problems.", " 21\xa0000 проблем."),
        (Message(t"{22} problems"), "22 problems", "22 проблемы"),
        (
            Message(t"'{'the list is empty'}' is listed twice"),
            "'the list is empty' is listed twice",
            "«the list is empty» встречается дважды",
        ),
        (f"a: {EMPTY_LIST}", "a: the list is empty", "a: the list is empty"),
    ],
)
def test_template_survives_composition_and_pickling(message, english, russian):
    assert message == english
    assert translated(message) == translated(pickle.loads(pickle.dumps(message))) == russian


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({"foes.rat.sped": 2}, "у «foes.rat» нет «sped». Может быть, «speed»?"),
        ({"foes.rat.count": [1]}, "(настройка): foes.rat.count: ожидается целое число, а не список."),
        ({"foes.rat.attack": {"damage": "d6 + foo"}}, "неизвестное слово «foo»"),
        ({"foes.rat.hp/=": 2}, "Умнож"),
        ({"foes.rat.count": 2, "foes.rat.size": 2}, "на карте хватает места только для 0 из 2"),
        ({"foes.rat.auras": ["a\tb", "c"]}, "2 проблемы:\n  "),
    ],
)
def test_content_error_is_translated_by_template(overrides, expected):
    with pytest.raises(sim.InputError) as raised:
        sim.load(DUEL).set(overrides)
    assert expected in translated(str(pickle.loads(pickle.dumps(raised.value))))


def test_spreadsheet_error_is_translated_by_template(tmp_path):
    (tmp_path / "monsters.csv").write_text("name,hp,sped\nrat,3,4\n")
    with pytest.raises(sim.InputError) as raised:
        sim.check(tmp_path / "monsters.csv")
    assert "monsters.csv, ячейка C1: " in translated(str(raised.value))
    assert "has no column" not in translated(str(raised.value))
    assert "paste this" not in translated(str(raised.value))


def test_engine_error_in_a_sweep_cell_is_translated_by_template():
    scenario = sim.load(DUEL).set({"foes.rat.attack": {"damage": "1 // (hp - hp)"}})
    with pytest.raises(sim.InputError, match="divides by zero") as raised:
        sim.sweep(scenario, {"foes.rat.hp": [30, 40]}, battles=10)
    assert translated(str(raised.value)).startswith("При foes.rat.hp=")
    assert "divides by zero" not in translated(str(raised.value))


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".json", ".parquet"])
def test_saved_warnings_and_cautions_keep_their_templates(tmp_path, suffix):
    result = sim.sensitivity(
        sim.load(DUEL).set({"party.hero.hp": 9, "foes.rat.hp": limits.NUMBER}), battles=4, rulings=False
    )
    result.save(tmp_path / f"result{suffix}")
    loaded = sim.load_result(tmp_path / f"result{suffix}")
    [warning] = loaded.provenance.warnings
    skipped, *_ = (caution.subject for caution in loaded.cautions if caution.kind == "skipped")
    assert "никому не вредит" in translated(warning)
    assert "должно быть не больше" in translated(skipped)
    assert loaded.cautions == result.cautions
    assert loaded.to_json()["provenance"]["warnings"] == [str(warning)]


def test_sweep_directory_keeps_the_templates_of_warnings(tmp_path):
    sim.sweep(DUEL, {"foes.rat.hp": [3, 4]}, battles=4, out=tmp_path / "sweep")
    [warning] = sim.load_result(tmp_path / "sweep").provenance.warnings
    assert "никому не вредит" in translated(warning)


def test_empty_side_raises_its_own_error_type():
    with pytest.raises(EmptySideError):
        sim.load(DUEL).set({"foes.rat.count": 0})


def test_sweep_does_not_skip_a_cell_whose_error_quotes_the_empty_side_message():
    with pytest.raises(sim.InputError, match="there is no weapon"):
        sim.sweep(DUEL, {"party.hero.weapon": ["sword", "so nobody would fight"]}, battles=10)
