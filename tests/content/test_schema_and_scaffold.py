"""Tests of the JSON Schema, project scaffolding and the content catalog."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import sim
from sim.content import load, load_any
from sim.content.bundled import BUNDLED_ROOT
from sim.content.catalog import find_definitions, get_d20_faces, list_definitions, load_bundled_content
from sim.content.models.schema import build_json_schema
from sim.content.scaffold import create_project
from sim.i18n import use_language
from tests.content.helpers import get_error_message
from tests.yaml_data import parse_yaml

CONTENT_DIRECTORIES = (
    BUNDLED_ROOT / "scenarios",
    BUNDLED_ROOT / "policies",
    Path(__file__).parents[1] / "cases",
)


@pytest.fixture(scope="module")
def validator():
    Draft202012Validator.check_schema(build_json_schema())
    return Draft202012Validator(build_json_schema())


@pytest.mark.slow
def test_schema_accepts_bundled_files_and_cases(validator):
    paths = [path for directory in CONTENT_DIRECTORIES for path in directory.rglob("*.yaml")]
    assert len(paths) > 30
    for path in paths:
        assert [error.json_path for error in validator.iter_errors(parse_yaml(path.read_bytes()))] == [], path


@pytest.mark.parametrize(
    "text",
    [
        "partty: {}",
        "foes: {rat: {hpp: 1}}",
        "monsters: {rat: {hp: 0}}",
        "rules: {diagonals: two}",
        "tricks: {x: {effects: [{damage: 1, heal: 1}]}}",
        "policies: {x: [{do: end, iff: 1}]}",
    ],
)
def test_schema_rejects_invalid_content(validator, text):
    assert not validator.is_valid(parse_yaml(text))


def test_new_project_loads_and_matches_its_schema(tmp_path):
    created_paths = create_project(tmp_path / "Моя игра")
    assert "wolf" in load(created_paths[0]).encounters["battle"].foes
    for path in (path for path in created_paths if path.suffix == ".yaml"):
        schema = path.read_text(encoding="utf-8").splitlines()[0].partition("$schema=")[2]
        Draft202012Validator(json.loads((path.parent / schema).read_bytes())).validate(
            parse_yaml(path.read_bytes())
        )
        assert all("starter" in warning for warning in load_any(path).warnings)


def test_new_project_does_not_overwrite_files(tmp_path):
    (tmp_path / "bestiary.yaml").write_text("mine")
    assert "already has bestiary.yaml" in get_error_message(create_project, tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("bestiary.yaml", "mine")]
    assert "this is a file" in get_error_message(create_project, tmp_path / "bestiary.yaml")


@pytest.mark.slow
def test_catalog_lists_bundled_content():
    kinds = {entry.name: entry.kind for entry in load_bundled_content()}
    assert (kinds["goblin-ambush"], kinds["first-week"], kinds["starter"]) == ("battle", "campaign", "pack")
    assert "balanced" in [entry.name for entry in list_definitions(kind="policies")]
    assert "Did you mean 'monsters'?" in get_error_message(list_definitions, "starter", "monster")


def test_find_definitions_matches_name_or_alias():
    assert [(entry.kind, entry.name) for entry in find_definitions("гоблин")] == [("monsters", "goblin")]
    assert "Did you mean 'goblin'?" in get_error_message(find_definitions, "gobiln")


def test_unassigned_d20_faces_select_attack():
    (rat,) = find_definitions(
        "rat", {"monsters": {"rat": {"hp": 1, "actions": {"bite": {"roll": "3-20", "damage": 1}}}}}
    )
    assert get_d20_faces(rat.model) == {"bite": list(range(3, 21)), "attack": [1, 2]}


@pytest.mark.slow
def test_russian_project_is_translated_and_has_same_digest(tmp_path):
    with use_language("ru"):
        russian_paths = sim.new(tmp_path / "ru")
    english_paths = sim.new(tmp_path / "en")
    assert [load(path).digest for path in russian_paths[:2]] == [
        load(path).digest for path in english_paths[:2]
    ]
    for path in (path for path in russian_paths if path.suffix != ".json"):
        prose = re.findall(r"(?:# (?!yaml-lang)|^name: )(.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        assert prose and all(re.search("[а-я]", line) for line in prose), path
