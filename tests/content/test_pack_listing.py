"""`--from PACK` selects that pack's own definitions, not those of the packs that it builds on."""

from pathlib import Path

import pytest

import sim

FILES = {
    "toad.csv": "name,hp,attack,action,roll,aura\ntoad,20,d6,spit,18-20,poison",
    "newt.yaml": "use: [starter]\nmonsters: {newt: {base: goblin}}",
    "frog.yaml": "use: [newt.yaml]\nmonsters: {frog: {base: newt}}",
    "index.yaml": "use: [starter, {file: toad.csv, ignore: [attack]}, newt.yaml]",
}


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def list_names(kind, source):
    return [definition["name"] for definition in sim.list(kind, source).to_json()["definitions"]]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["monsters", None])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("toad.csv", ["toad"]),
        ("newt.yaml", ["newt"]),
        ("frog.yaml", ["frog"]),
        ("index.yaml", ["toad", "newt"]),
    ],
)
def test_list_has_only_own_definitions(kind, source, expected):
    assert sorted(list_names(kind, source)) == sorted(expected)


@pytest.mark.parametrize("source", ["starter", "goblin-ambush", {"use": ["starter"]}])
def test_bundled_pack_and_scenario_list_all_that_they_can_use(source):
    assert {"goblin", "balanced"} <= set(list_names(None, source))


def test_compose_uses_only_monsters_defined_in_bestiary():
    scenario = sim.load({"use": ["goblin-ambush", "toad.csv"], "foes": {"goblin": {}}})
    result = sim.compose(scenario, 0.8, 50, bestiary="toad.csv", lineups=2, most=3, tolerance=0.2, training=0)
    assert {name for lineup in result.foes for name in lineup} == {"toad"}
