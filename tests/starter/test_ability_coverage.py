"""Every starter ability is used at least once under a bundled policy or its monster's d20 table."""

import pytest

from sim.content import load
from sim.runner.recording import record_battle

pytestmark = pytest.mark.slow

LIBRARY = load("goblin-ambush").library
MAP = ".......\n.H..M..\n.H..M..\n.H..M..\n.......\n......."
MAX_BATTLES = 150

# Together these heroes provide a valid target for every monster action.
TARGET_PARTY = {
    "eidolon": {"base": "truann", "hp": 25},
    "summoner": {"base": "sarmik", "hp": 25, "mysteries": {"summoning": 3}},
    "fighter": {"base": "farmael", "hp": 25},
}
ALLY = {"hp": 9, "at": [1, 3], "weapon": "wand", "mp": 4, "techniques": ["fire_trick"]}
FOES = {"goblin": {"count": 2}, "skeleton": {}, "bear": {}}


def build_scenario(party, foes):
    return load({"use": ["starter"], "rules": {"max_phases": 15}, "map": MAP, "party": party, "foes": foes})


def iter_act_events(scenarios):
    """Yield the `act` events of up to `MAX_BATTLES` battles, cycling through `scenarios`."""
    for index in range(MAX_BATTLES):
        events = record_battle(scenarios[index % len(scenarios)], index=index, frames=False).events
        yield from (event for event in events if event["event"] == "act")


def find_missing(expected, observed):
    """Return the items of `expected` that are not in `observed`, consuming it only as far as needed."""
    expected = set(expected)
    for item in observed:
        expected.discard(item)
        if not expected:
            break
    return expected


def iter_fallback_paths(ability, path=""):
    while ability:
        yield path
        ability, path = ability.otherwise, path + ".otherwise"


def mark_fallback(scenarios, path):
    """Make the fallback at `path` free and of the Soul Aspect, since it is logged under its parent's name."""
    return [scenario.set({f"{path}.aspect": "soul", f"{path}.cost": 0}) for scenario in scenarios]


def assert_ability_used(scenarios, path, ability, predicate):
    for suffix in iter_fallback_paths(ability):
        marked_scenarios = mark_fallback(scenarios, path + suffix) if suffix else scenarios
        assert any(
            predicate(act) and (not suffix or act["aspect"] == "soul")
            for act in iter_act_events(marked_scenarios)
        ), path + suffix


def build_hero_scenarios(policy="balanced", **hero_fields):
    hero = {"hp": 14, "mp": 6, "weapon": "gloves", "reserve": 12, "policy": policy, **hero_fields}
    return [build_scenario({"hero": hero | {"speed": speed}, "ally": ALLY}, FOES) for speed in (3, 0)]


def make_hero_action_predicate(name):
    return lambda act: act["actor"] == "hero" and act["ability"] == name


@pytest.mark.parametrize("name", LIBRARY.mysteries)
def test_balanced_uses_mystery(name):
    hero_fields = {"mysteries": {name: 3}, "techniques": ["fire_jab"]}
    scenarios = [*build_hero_scenarios(**hero_fields), *build_hero_scenarios(**hero_fields, tags=["leo"])]
    assert_ability_used(
        scenarios, f"mysteries.{name}", LIBRARY.mysteries[name], make_hero_action_predicate(name)
    )


@pytest.mark.parametrize("name", LIBRARY.techniques)
def test_technique_is_used(name):
    granting_weapons = (weapon for weapon, model in LIBRARY.weapons.items() if name in model.techniques)
    scenarios = build_hero_scenarios(
        [name, "attack", "approach"], techniques=[name], weapon=next(granting_weapons, "gloves")
    )
    assert_ability_used(
        scenarios, f"techniques.{name}", LIBRARY.techniques[name], make_hero_action_predicate(name)
    )


@pytest.mark.parametrize("name", LIBRARY.items)
def test_item_is_used(name):
    policy = [name, "anathema", "fire_trick", "attack"]
    scenarios = build_hero_scenarios(policy, inventory={name: 1}, techniques=["anathema", "fire_trick"])
    assert_ability_used(scenarios, f"items.{name}", LIBRARY.items[name], make_hero_action_predicate(name))


@pytest.mark.parametrize("name", LIBRARY.tricks)
def test_trick_is_used(name):
    assert_ability_used(
        build_hero_scenarios([name], tricks=[name]),
        f"tricks.{name}",
        LIBRARY.tricks[name],
        make_hero_action_predicate(name),
    )


@pytest.mark.parametrize("name", LIBRARY.weapons)
def test_weapon_is_used(name):
    assert_ability_used(
        build_hero_scenarios("naive", weapon=name),
        f"weapons.{name}",
        LIBRARY.weapons[name],
        make_hero_action_predicate(name),
    )


@pytest.mark.parametrize("name", [name for name, aura in LIBRARY.auras.items() if aura.reactions])
def test_aura_reactions_are_used(name):
    observed = (
        act["ability"]
        for act in iter_act_events(build_hero_scenarios(auras=[name], hp=6))
        if act["origin"] == "aura"
    )
    assert not find_missing(LIBRARY.auras[name].reactions, observed)


@pytest.mark.parametrize("name", LIBRARY.monsters)
def test_every_monster_action_is_used(name):
    """Run it alone, with allies and out of range, as some actions require. Forms run as monsters."""
    allies = {"pixie": {}, "skeleton": {}, "goblin": {"at": [6, 0]}}
    subject = {"subject": {"base": name, "at": [4, 4]}}
    scenarios = [build_scenario(TARGET_PARTY, subject | others) for others in ({}, allies)]
    immobile_foes = {"subject": {"base": name, "speed": 0, "at": [3, 4]}, "goblin": {"at": [3, 3]}}
    scenarios.append(build_scenario({"onlooker": {"hp": 30, "at": [1, 4], "policy": ["end"]}}, immobile_foes))
    monster = LIBRARY.monsters[name]
    paths = {action: f"actions.{action}" for action in monster.actions} | {"attack": "attack"}
    for action, ability in {"attack": monster.attack, **monster.actions}.items():
        assert_ability_used(
            scenarios,
            f"foes.subject.{paths[action]}",
            ability,
            lambda act, action=action: act["actor"] == "subject" and act["ability"] == action,
        )
