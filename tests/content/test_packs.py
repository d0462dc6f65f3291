"""Tests of `use`, `base` and aliases."""

import pytest

from sim.content import load, load_any
from tests.content.helpers import (
    DEFAULT_FOES_YAML,
    add_default_sides,
    get_error_message,
    get_load_error,
    load_scenario,
)

GOBLIN_YAML = """
monsters:
  goblin:
    aliases: [Гоблин]
    hp: 6
    speed: 2
    tags: [goblin, small]
    defence: {physical: 1, mana: 2}
    attack: {damage: d4, range: 2}
    actions: {bite: {roll: 1-5, damage: 2}, howl: {roll: 20, damage: 3}}
"""


def load_foe(entry):
    return next(iter(load_scenario(f"{GOBLIN_YAML}foes: {{{entry}}}").encounters["battle"].foes.values()))


def write_yaml_files(directory, **texts):
    """Write each of `texts` to `<name>.yaml` in `directory`, and return the path of the last file."""
    for name, text in texts.items():
        (directory / f"{name}.yaml").write_text(text, encoding="utf-8")
    return directory / f"{name}.yaml"


def test_base_merges_mappings_replaces_lists_and_null_removes():
    chief = load_foe(
        "chief: {base: Гоблин, tags: [big], defence: {mana: 5}, speed: null, actions: {bite: null}}"
    )
    assert (chief.hp, chief.speed, chief.tags, chief.base) == (6, 3, ("big",), "goblin")
    assert chief.defence == {"physical": 1, "mana": 5}
    assert list(chief.actions) == ["howl"]
    assert chief.aliases == ()


def test_entry_inherits_from_same_name_unless_base_is_null():
    assert load_foe("goblin: ").speed == load_foe("Гоблин: {count: 2}").speed == 2
    standalone = load_foe("goblin: {base: null, hp: 9}")
    assert (standalone.speed, standalone.attack) == (3, None)
    assert load_foe("goblin: {base: goblin, hp: 9}").speed == 2


def test_foe_can_use_hero_model():
    foes = load_scenario("heroes: {mage: {hp: 7}}\nfoes: {a: {base: mage}, b: {kind: hero, hp: 3}, mage: {}}")
    assert [creature.kind for creature in foes.encounters["battle"].foes.values()] == ["hero"] * 3


def test_aliases_resolve_to_canonical_names():
    hero = load_scenario("""
        auras: {poison: {aliases: [яд], turns: 1}}
        mysteries: {healing: {aliases: [Целительство], heal: 1}}
        heroes: {monk: {hp: 5, mysteries: {healing: 1}}}
        party:
          monk: {mysteries: {Целительство: 3}, policy: [{do: Целительство, if: "target.has('яд')"}]}
    """).party["monk"]
    assert hero.mysteries == {"healing": 3}
    assert (hero.policy.lines[0].do, hero.policy.lines[0].condition.tree.named) == ("healing", "poison")


def test_inline_policy_can_have_base():
    policy = (
        load_scenario("""
        policies: {wary: {params: {low: 3}, lines: [{do: end, if: hp < low}]}}
        party: {hero: {hp: 5, policy: {base: wary, params: {low: 1}}}}
    """)
        .party["hero"]
        .policy
    )
    assert (policy.params, len(policy.lines)) == ({"low": 1}, 1)


def test_a_scenario_may_replace_a_bundled_policy():
    assert len(load_scenario("policies: {balanced: [end]}").library.policies["balanced"].lines) == 1


def test_later_definition_replaces_earlier_entirely(tmp_path):
    path = write_yaml_files(
        tmp_path,
        one="monsters: {a: {hp: 1, speed: 1}, b: {hp: 1}, c: {base: a}}",
        two="monsters: {a: {hp: 2}, b: {hp: 2}}",
        main=add_default_sides("use: [one.yaml, two.yaml]\nmonsters: {b: {hp: 3}}"),
    )
    monsters = load(path).library.monsters
    assert {name: (monster.hp, monster.speed) for name, monster in monsters.items()} == {
        "a": (2, 3),
        "b": (3, 3),
        "c": (2, 3),
    }


def test_self_referencing_base_extends_pack_definition(tmp_path):
    path = write_yaml_files(
        tmp_path,
        pack=GOBLIN_YAML,
        main=add_default_sides("use: pack.yaml\nmonsters: {goblin: {base: goblin, hp: 9}}"),
    )
    goblin = load(path).library.monsters["goblin"]
    assert (goblin.hp, goblin.speed, goblin.aliases) == (9, 2, ("Гоблин",))


def test_using_scenario_imports_party_and_rules_but_not_battle(tmp_path):
    path = write_yaml_files(
        tmp_path,
        first=add_default_sides("name: First\nmap: HM\nrules: {reserve_cap: 5, give_ap: 2}"),
        second="use: [first.yaml]\nrules: {give_ap: 0}\nfoes: {bat: {hp: 1}}",
    )
    second = load(path)
    assert (second.name, list(second.party)) == ("second", ["hero"])
    assert (second.rules.reserve_cap, second.rules.give_ap) == (5, 0)
    assert (list(second.encounters["battle"].foes), len(second.encounters["battle"].map)) == (["bat"], 12)


def test_use_paths_are_file_relative_with_either_separator(tmp_path):
    (tmp_path / "packs").mkdir()
    write_yaml_files(tmp_path / "packs", inner=GOBLIN_YAML, outer="use: [inner.yaml]")
    assert (
        "goblin"
        in load(
            write_yaml_files(tmp_path, main=add_default_sides(r"use: [packs\outer.yaml]"))
        ).library.monsters
    )


def test_an_error_in_an_unused_definition_names_its_pack(tmp_path):
    path = write_yaml_files(
        tmp_path, pack="\nitems: {x: {hael: 1}}", main=add_default_sides("use: [pack.yaml]")
    )
    assert get_error_message(load, path).startswith("pack.yaml:2: items.x.hael")


def test_missing_pack_error_suppresses_dependent_errors(tmp_path):
    path = write_yaml_files(
        tmp_path, bestiary=GOBLIN_YAML, main=add_default_sides("use: [bestary.yaml]\nfoes: {goblin: {}}")
    )
    assert get_error_message(load, path).endswith(
        "no file or bundled name 'bestary.yaml'. Did you mean 'bestiary.yaml'?"
    )


def test_use_cycle_is_rejected(tmp_path):
    path = write_yaml_files(tmp_path, b="use: [a.yaml]", a="use: [b.yaml]\n" + DEFAULT_FOES_YAML)
    assert "a.yaml → b.yaml → a.yaml" in get_error_message(load, path)


@pytest.mark.parametrize(
    ("text", "expected_cycle"), [("a: {base: a}", "a → a"), ("a: {base: b}, b: {base: a}", "a → b → a")]
)
def test_base_cycle_is_rejected(text, expected_cycle):
    assert expected_cycle in get_load_error(f"monsters: {{{text}}}")


def test_implicit_starter_dependency_warns():
    pack = load_any({"monsters": {"chief": {"base": "goblin", "hp": 20}}})
    assert pack.library.monsters["chief"].hp == 20
    assert "use: [starter" in pack.warnings[0]
    assert load_any({"monsters": {"chief": {"hp": 20, "attack": {"damage": 1}}}}).warnings == ()


def test_in_play_lists_only_reachable_definitions():
    loaded = load_scenario("""
        auras: {fear: {turns: 1}, asked: {turns: 1}}
        monsters: {imp: {hp: 1, attack: {aura: fear}}, idle: {hp: 1}}
        techniques: {call: {aspect: mana, effects: [{summon: imp}]}, other: {aspect: mana, damage: 1}}
        weapons: {rod: {damage: 1, techniques: [call]}}
        party: {hero: {hp: 5, inventory: {rod: 1}, policy: [{do: other, if: "has('asked')"}]}}
    """)
    assert {kind: names for kind, names in loaded.in_play.items() if names} == {
        "weapons": ("rod",),
        "techniques": ("call",),
        "monsters": ("imp",),
        "auras": ("fear",),
    }


def test_ambiguous_ability_alias_is_rejected():
    monster_template = "{hp: 1, actions: {%s: {aliases: [Укус], roll: 1, damage: 1}}}"
    biter, gnawer = monster_template % "bite", monster_template % "gnaw"
    text = f"monsters: {{a: {biter}, b: {gnawer}}}\npolicies: {{x: [Укус]}}"
    assert "alias of both bite and gnaw" in get_load_error(text)
