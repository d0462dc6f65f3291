"""Content with a name and a note in each language."""

import re

import pytest
from jsonschema import Draft202012Validator

import sim
from sim.content.bundled import list_bundled_policies
from sim.content.catalog import list_definitions, load_bundled_content
from sim.content.loading import load_pack
from sim.content.models.fields import DISPLAY_FIELDS
from sim.content.models.schema import build_json_schema
from sim.content.models.serialization import walk_model
from sim.i18n import use_language
from sim.rendering import plots
from sim.rendering.display_names import DisplayNames, get_display_title, get_encounter_names, get_note


def build_display_fields(english, russian):
    return {"name_en": english, "name_ru": russian, "note_en": f"On {english}.", "note_ru": f"О {russian}."}


def build_scenario(build_display_fields=build_display_fields):
    bite = {"roll": "1-5", "damage": 1, **build_display_fields("Nip", "Укус")}
    return {
        "name": "road",
        **build_display_fields("Long Way", "Тракт"),
        "use": ["starter"],
        "monsters": {
            "rat": {"hp": 2, "actions": {"bite": bite}, **build_display_fields("Sewer Rat", "Крыса")}
        },
        "party": {"hero": {"hp": 9, "weapon": "sword"}},
        "encounters": {
            "cellar": {"map": "HM", "foes": {"rat": {}}, **build_display_fields("Wine Vault", "Погреб")},
            "attic": {"map": "HMM", "foes": {"rat": {"count": 2}}, **build_display_fields("Loft", "Чердак")},
        },
        "campaign": {"days": [["cellar", "attic"]]},
    }


def test_display_fields_match_schema_and_do_not_change_digest():
    Draft202012Validator(build_json_schema()).validate(build_scenario())
    assert sim.load(build_scenario()).digest == sim.load(build_scenario(lambda *_: {})).digest


@pytest.mark.parametrize(("file", "language"), [("a.xlsx", "ru"), ("a.csv", "ru"), ("a.csv", "en")])
def test_display_fields_round_trip_through_spreadsheet(tmp_path, file, language):
    pack_data = {
        key: value for key, value in build_scenario().items() if key in ("name", "monsters", *DISPLAY_FIELDS)
    }
    with use_language(language):
        sim.export(pack_data, tmp_path / file)
    pack = load_pack(tmp_path / file)
    rat = pack.library.monsters["rat"]
    assert {key: pack.tree.get(key) for key in DISPLAY_FIELDS[1:]} == build_display_fields(
        "Long Way", "Тракт"
    )
    assert rat.model_dump(include=set(DISPLAY_FIELDS[1:])) == build_display_fields("Sewer Rat", "Крыса")
    assert rat.actions["bite"].model_dump(include=set(DISPLAY_FIELDS[1:])) == build_display_fields(
        "Nip", "Укус"
    )


@pytest.mark.slow
@pytest.mark.parametrize("study", ["run", "audit", "feel"])
def test_study_renders_display_names_and_stores_keys(study):
    result = getattr(sim, study)(build_scenario(), battles=20)
    before = result.to_json()
    for language, scenario, encounter in (("ru", "Тракт", "Чердак"), ("en", "Long Way", "Loft")):
        with use_language(language):
            text = " ".join(str(result).split())
        assert scenario in text and encounter in text
        assert not re.search(r"(?<!\.)\b(road|cellar|attic)\b", text)
    assert result.to_json() == before and before["provenance"]["scenario"] == "road"


@pytest.mark.slow
def test_plot_and_selected_encounter_use_display_names():
    selected = sim.load(build_scenario()).encounter("attic")
    with use_language("ru"):
        svg = plots.render_image(sim.run(build_scenario(), 20), "win", "svg").decode()
        log_text = str(sim.replay(build_scenario(), 1, campaign=0))
        assert (get_display_title(selected), get_note(selected)) == ("Тракт", "О Чердак.")
    assert "Чердак" in svg and "Тракт" in svg and "attic" not in svg
    assert "Тракт" in log_text and "Чердак" in log_text and "Крыса" in log_text


def test_overridden_name_or_note_discards_inherited_translation():
    overrides = {"monsters.mouse": {"base": "rat", "note": "Small."}, "encounters.attic.foes": {"mouse": {}}}
    scenario = sim.load(build_scenario()).set({"name": "lane", **overrides})
    with use_language("ru"):
        assert (get_display_title(scenario), get_note(scenario.library.monsters["mouse"])) == (
            "lane",
            "Small.",
        )
        assert DisplayNames.from_scenario(scenario).get_creature_name("mouse") == "mouse"


def test_display_name_must_be_text():
    with pytest.raises(sim.InputError, match=r"encounters\.attic\.name_ru: expected text, not a list"):
        sim.load(build_scenario()).set({"encounters.attic.name_ru": ["a"]})


def is_russian(text):
    return bool(re.search("[а-яё]", text, re.IGNORECASE))


@pytest.mark.parametrize("bundled", load_bundled_content(), ids=lambda bundled: bundled.name)
def test_bundled_content_has_russian_display_fields(bundled):
    content = bundled.content
    models = [definition.model for definition in list_definitions(content, None)]
    assert bundled.kind != "pack" or list_bundled_policies().keys() <= content.library.policies.keys()
    with use_language("ru"):
        parts_with_notes = [
            part for model in models for _, part in walk_model(model) if getattr(part, "note", None)
        ]
        display_texts = [
            get_display_title(content),
            *filter(None, map(get_note, (content, *parts_with_notes))),
        ]
        if bundled.kind != "pack":
            names = DisplayNames.from_scenario(content, include_library=True)
            display_texts += get_encounter_names(content).values()
            display_texts += [
                names.get_name(definition.name, definition.kind)
                for definition in list_definitions(content, None)
            ]
            display_texts += map(names.get_creature_name, content.party)
            display_texts += [
                names.get_creature_name(foe)
                for encounter in content.encounters.values()
                for foe in encounter.foes
            ]
    assert [text for text in display_texts if not is_russian(text)] == []
