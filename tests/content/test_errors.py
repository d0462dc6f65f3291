"""Tests that unknown, unsupported or ineffective input is rejected."""

import pytest

from sim.content import load
from tests.content.helpers import get_error_message, get_load_error, load_scenario


def test_all_errors_are_reported_with_line_and_suggestion():
    message = get_load_error("""
        rule: {}
        weapons:
          sword: {damage: d4+, elemnt: fire}
        party:
          hero:
            hp: many
            weapon: swrod
            archetype: mag
    """)
    assert message.splitlines() == [
        "6 problems:",
        "  <text>:1: rule: unknown key. Did you mean 'rules'?",
        "  <text>:3: weapons.sword.damage: cannot parse 'd4+'; expected something like 3, d4+1 or 3+level.",
        "  <text>:3: weapons.sword.elemnt: unknown key. Did you mean 'element'?",
        "  <text>:6: party.hero.hp: expected a whole number, not 'many'.",
        "  <text>:8: party.hero.archetype: expected none, mage, trickster, fighter or medium, not 'mag'."
        " Did you mean 'mage'?",
        "  <text>:7: party.hero.weapon: there is no weapon 'swrod'. Did you mean 'sword'?",
    ]


def test_error_in_shared_base_is_reported_once():
    message = get_load_error("monsters: {rat: {hp: 0}}\nfoes: {rat: {}, big: {base: rat}}")
    assert message == "<text>:1: monsters.rat.hp: must be at least 1, not 0."


def test_a_missing_file_suggests_a_bundled_name():
    assert "Did you mean 'goblin-ambush'?" in get_error_message(load, "goblin-ambsh")


def test_loading_pack_as_scenario_is_rejected():
    assert "name it under `use`" in get_error_message(load, "starter")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "expected_message"),
    [
        ("heal: 1, element: fire", "element: has no effect without `damage`"),
        ("cost: 1", "does nothing"),
        ("targets: 2, effects: [{copy: phase}]", "targets: has no effect on a copy"),
        ("effects: [{again: yes}]", "outside a monster's actions"),
        ("effects: [{copy: known}, {heal: 1}]", "only effect"),
        ("damage: 1, effects: [{copy: known}]", "only effect"),
        ("effects: [{copy: known, chance: 50}]", "chance: has no effect on `copy`"),
        ("effects: [{damage: 1, heal: 1}]", "damage and heal are separate effects"),
        ("effects: [{damge: 1}]", "Did you mean 'damage'?"),
        ("effects: [{heal: 1, element: fire}]", "effects.0.element: unknown key"),
        ("effects: [{damage: rolled}, {roll: d6}]", "no `roll` effect comes before"),
        ("effects: [{teleport: swap, within: 3}]", "has no effect on a swap"),
        ("effects: [{heal: 1, to: self, area: {radius: 2}}]", "has no effect with `to: self`"),
        ("effects: [{summon: dragon}]", "no monster 'dragon'"),
        ("effects: [{dispel: bain}]", "Did you mean 'bane'?"),
        ("heal: 1, target: self, targets: 2", "targets: has no effect"),
        ("aura: poison", "no aura 'poison'"),
        ("damage: \"count('undead')\"", "no creature with the tag 'undead'"),
        ("damage: \"target.defence('manna')\"", "Did you mean 'mana'?"),
        ("damage: levle", "Did you mean 'level'?"),
        ("damage: true", "unknown word"),
        ("damage: 1, cost: d4", "dice are rolled only"),
        ("damage: 1, range: 7-4", "write 4-7"),
        ("damage: 1, chance: 0.5", "as in 50 for a half"),
        ("damage: 1, roll: 1-5", "roll: unknown key"),
        ("damage: 1, otherwise: {damage: 1, when: hit}", "never a reaction"),
        ("damage: 1, otherwise: {base: x, damage: 1}", "only a whole definition"),
    ],
)
def test_invalid_ability_is_rejected(fields, expected_message):
    assert expected_message in get_load_error(f"tricks: {{x: {{{fields}}}}}")


@pytest.mark.parametrize(
    ("line", "expected_message"),
    [
        ("atack", "Did you mean 'attack'?"),
        ("{do: attack, pay: ca}", "pay: has no effect"),
        ("{do: attack, keep_shot: yes}", "keep_shot: has no effect"),
        ("{do: attack, from: item}", "from: has no effect"),
        ("{do: attack, item: potion}", "item: has no effect"),
        ("{do: attack, role: heal}", "either `do` or `role`"),
        ("{if: phase > 1}", "either `do` or `role`"),
        ("give", "needs an `item`"),
        ("{do: end, target: weakest}", "target: has no effect"),
        ("{do: attack, target: weakest, prefer: target.hp}", "beside `prefer`"),
        ("{do: attack, if: hp < low}", "unknown word 'low'"),
        ("{do: attack, if: hp = 3}", "write =="),
        ("{do: attack, if: \"uses('healing')\"}", "no Mystery 'healing'"),
        ("{do: attack, if: \"__import__('os')\"}", "unknown function"),
    ],
)
def test_invalid_policy_line_is_rejected(line, expected_message):
    message = get_load_error(f"items: {{potion: {{heal: 1}}}}\npolicies:\n  x:\n    - end\n    - {line}")
    assert message.startswith("<text>:5: policies.x.lines.1")
    assert expected_message in message


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("techniques: {x: {damage: 1}}", "aspect: this required field is missing"),
        ("monsters: {x: {hp: 1, actions: {bite: {damage: 1}}}}", "needs a `roll`"),
        ("monsters: {x: {hp: 1, actions: {y: {damage: 1, when: hit, roll: 3}}}}", "roll: has no effect"),
        ("monsters: {x: {hp: 1, actions: {end: {damage: 1, roll: 3}}}}", "a policy's verb"),
        ("monsters: {x: {hp: 1, weapon: axe}}", "weapon: unknown key"),
        ("monsters: {'*': {hp: 1}}", "is not '*'"),
        ("monsters: {a: {hp: 1, aliases: [z]}, b: {hp: 1, aliases: [z]}}", "already an alias of 'a'"),
        ("auras: {x: {reactions: {y: {damage: 1}}}}", "needs a `when`"),
        ("auras: {x: {miss: 50, spent_on: miss}}", "without `charges`"),
        ("auras: {x: {miss: 50, shared: {within: 1}}}", "gives none"),
        ("policies: {x: {params: {hp: 3}, lines: [end]}}", "not the name of a built-in variable"),
        ("policies: {x: []}", "the list is empty"),
        ("weapons: {x: {effects: [{strike: weapon}]}}", "cannot strike with itself"),
        ("policies: {x: {lines: [end], '[key]': 1}}", "x.[key]: unknown key"),
        ("events: {x: {chance: 50}}", "does nothing"),
        ("party: {hero: {hp: 1, unarmed: {aspect: mana}}}", "on an unarmed attack"),
        ("party: {hero: {hp: 1, growth: fokus}}", "Did you mean 'focus'?"),
        ("party: {hero: {hp: 1, count: 0}}", "every `count` is 0"),
        ("party:", "no creature is listed"),
        ("foes: {goblin: 3}", "{count: 3}"),
        ("foes: {goblin: {count: 3}}", "give it `hp`"),
        ("rules: {diagonals: two}", "expected one, free or none"),
    ],
)
def test_invalid_definition_or_entry_is_rejected(text, expected_message):
    assert expected_message in get_load_error(text)


LOADOUT_YAML = """
mysteries: {a: {heal: 1}, b: {heal: 1}}
items: {a: {heal: 1}, end: {heal: 1}, cap: {heal: 1}}
gear: {cap: {slot: head}, helm: {slot: head}, ring: {slot: accessory}}
rules: {mysteries_max: 1}
"""


@pytest.mark.parametrize(
    ("fields", "expected_message"),
    [
        ("mysteries: {a: 1, b: 1}", "more Mysteries than `rules.mysteries_max`"),
        ("mysteries: {a: 11}", "above `rules.mystery_cap`"),
        ("gear: [cap, helm]", "the slot 'head' holds 1, but has cap, helm"),
        ("gear: [ring, ring, ring]", "the slot 'accessory' holds 2"),
        ("mysteries: {a: 1}, inventory: {a: 1}", "both its item and its Mystery"),
        ("inventory: {end: 1}", "a policy's verb"),
        ("inventory: {cap: 1}", "both `items` and `gear`"),
    ],
)
def test_invalid_loadout_is_rejected(fields, expected_message):
    assert expected_message in get_load_error(f"{LOADOUT_YAML}party: {{hero: {{hp: 1, {fields}}}}}")


def test_loadout_at_limits_is_accepted():
    hero = load_scenario(
        LOADOUT_YAML + "party: {hero: {hp: 1, gear: [helm, ring, ring], mysteries: {a: 10}}}"
    ).party["hero"]
    assert (hero.gear, hero.mysteries) == (("helm", "ring", "ring"), {"a": 10})
