"""Tests of lint warnings for scenarios and packs."""

import pytest

from sim.content import load, load_pack
from sim.content.bundled import list_bundled_scenarios
from tests.content.helpers import load_scenario

NOVA_YAML = (
    "techniques: {nova: {aspect: time, cost: 15, damage: 9}}\nparty: {hero: {hp: 5, techniques: [nova]}}"
)


def test_time_cost_above_speed_plus_reserve_warns():
    assert load_scenario(NOVA_YAML).warnings == ()
    assert load_scenario(NOVA_YAML).set({"techniques.nova.cost": 16}).warnings == (
        "<text>:2: party.hero: 'nova' can never be paid for: it costs 16 AP, "
        "and Speed 3 with a full reserve of 12 gives at most 15.",
    )


def test_gear_bonus_counts_toward_affordable_cost():
    with_boots = load_scenario(NOVA_YAML + "\ngear: {boots: {bonus: {speed: 1}}}")
    assert with_boots.set({"techniques.nova.cost": 16, "party.hero.gear": ["boots"]}).warnings == ()


@pytest.mark.parametrize(
    ("text", "expected_warning"),
    [
        ("tricks: {jeer: {damage: 1}}\nparty: {hero: {hp: 5, tricks: [jeer]}}", "without end"),
        ("items: {bomb: {cost: 4, damage: 9}}\nparty: {hero: {hp: 5, inventory: {bomb: 1}}}", "at most 3"),
        ("foes: {imp: {hp: 3, actions: {zap: {roll: 1, aspect: mana, cost: 1, damage: 1}}}}", "at most 0"),
        ("foes: {imp: {hp: 3, actions: {zap: {roll: 1, aspect: life, cost: 3, damage: 1}}}}", "at most 2"),
        ("foes: {post: {hp: 3}}", "harms nobody"),
        ("party: {hero: {hp: 5, reserve: 3}}", "knows no Time technique"),
        (NOVA_YAML.replace("hp: 5", "hp: 5, reserve: 13"), "is capped at `rules.reserve_cap`"),
        ("party: {hero: {hp: 5, policy: [end, attack]}}", "never fires"),
        ("party: {hero: {hp: 5, policy: {params: {low: 1}, lines: [end]}}}", "no line reads"),
        ("mysteries: {a: {heal: 1}}\nparty: {hero: {hp: 5, growth: [a]}}", "never grows"),
    ],
)
def test_suspicious_definition_warns(text, expected_warning):
    (warning,) = load_scenario(text).warnings
    assert expected_warning in warning


@pytest.mark.slow
@pytest.mark.parametrize("name", list_bundled_scenarios())
def test_bundled_scenarios_have_no_warnings(name):
    assert load(name).warnings == ()


def make_attack_yaml(attack, extra_fields=""):
    return f"foes: {{imp: {{hp: 3, attack: {attack}, {extra_fields}}}}}"


def make_action_yaml(action, extra_fields=""):
    return make_attack_yaml("{damage: 1}", f"actions: {{act: {{roll: 1, {action}}}}}, {extra_fields}")


THORNS_YAML = "auras: {thorns: {reactions: {prick: {when: hit, damage: 1}}}}\n"
SLOW_YAML = "auras: {slow: {bonus: {speed: -1}}}\n"


@pytest.mark.parametrize(
    ("text", "expected_warning"),
    [
        ("party: {hero: {hp: 9, resist: {pure: 3}}}", "resist.pure: has no effect"),
        (
            "gear: {cloak: {bonus: {resist: {pure: 1}}}}\nparty: {h: {hp: 9, gear: cloak}}",
            "resist.pure: has no",
        ),
        ("party: {hero: {hp: 9, resist: {fire: -1}, immune: fire}}", "beside `immune: [fire]`"),
        (
            THORNS_YAML + make_action_yaml("effects: [{dispel: thorns}]", "auras: thorns"),
            "a trait is never dispelled",
        ),
        (make_action_yaml("damage: 1, cost: 2"), "monsters pay no AP"),
        (make_action_yaml("damage: 1, combat_action: no"), "always takes its turn"),
        (make_action_yaml("heal: 2, target: self, range: 3"), "range: has no effect with `target: self`"),
        (make_action_yaml("area: {radius: 2}, effects: [{heal: 1, to: self}]"), "area: has no effect"),
        (make_action_yaml("target: fallen, heal: 1"), "only `revive`"),
        (make_action_yaml("effects: [{heal: last}]"), "reads `last`"),
        (make_action_yaml("damage: 1 + technique_range"), "0 outside a reaction"),
        (make_action_yaml("effects: [{restore: 1, resource: ap, to: self}]"), "has no AP"),
        (make_action_yaml("damage: 1, check: {stat: body, difficulty: 12}"), "is at most 6"),
        (make_action_yaml("damage: 1", "policy: [attack]"), "roll: has no effect on a smart monster"),
        (make_attack_yaml("{damage: 1, roles: heal}"), "attack.roles: has no effect"),
        (SLOW_YAML + make_action_yaml("effects: [{aura: slow, stacks: 3}]"), "one stack at most"),
        ("auras: {stun: {turns: 1}}\n" + make_action_yaml("aura: stun"), "auras.stun: does nothing"),
        (
            "auras: {a: {miss: 50, charges: 1, spent_on: reaction}}\n" + make_action_yaml("aura: a"),
            "never spent",
        ),
        ("foes: {imp: {hp: 3, actions: {rage: {roll: 1, effects: [{strike: weapon}]}}}}", "no `attack`"),
        (SLOW_YAML + "foes: {post: {hp: 3, auras: slow}}", "harms nobody"),
        ("gear: {ring: {slot: accessory}}\nparty: {hero: {hp: 9, gear: ring}}", "gear.ring: does nothing"),
        ("party: {hero: {hp: 9, points: 3}}", "points: has no effect"),
        ("party: {hero: {hp: 9, unarmed: {pay: ca, cost: 1}}}", "cost: has no effect with `pay: ca`"),
        ("mysteries: {a: {heal: 1}}\nparty: {hero: {hp: 5, unlocks: a}}", "`rules.unlock_every` is 0"),
        (
            "monsters: {bat: {hp: 1, attack: {damage: 1}}}\nparty: {h: {hp: 5, summons: bat}}",
            "summon: learnt",
        ),
    ],
)
def test_ineffective_field_warns(text, expected_warning):
    (warning,) = load_scenario(text).warnings
    assert expected_warning in warning


@pytest.mark.parametrize(
    "text",
    [
        "party: {hero: {hp: 9, immune: pure}}",
        THORNS_YAML + make_action_yaml("effects: [{dispel: thorns}, {aura: thorns}]", "auras: thorns"),
        THORNS_YAML + make_action_yaml("effects: [{dispel: thorns}]"),
        "auras: {mark: {turns: 1}}\n" + make_action_yaml("""aura: mark, only: "not target.has('mark')" """),
        make_action_yaml("damage: 1, check: {stat: body, difficulty: 8}", "body: 2"),
        THORNS_YAML + "foes: {bush: {hp: 3, auras: thorns}}",
        make_action_yaml("aspect: mana, cost: 2, damage: 1", "bonuses: [{mp: 2}]"),
        NOVA_YAML.replace("15", "16")
        .replace("[nova]", "[nova, rush]")
        .replace(
            "{nova:", "{rush: {aspect: life, cost: 1, effects: [{change: speed, by: 1, to: self}]}, nova:"
        ),
    ],
)
def test_effective_field_does_not_warn(text):
    assert load_scenario(text).warnings == ()


def test_pack_warnings_collapse_duplicates():
    monsters = {f"m{number}": {"hp": 3} for number in range(30)}
    monsters |= {"beast": {"hp": 3}, "wolf": {"base": "beast", "attack": {"damage": "(1-d6)"}}}
    *no_attack_warnings, damage_warning, overflow_warning = load_pack({"monsters": monsters}).warnings
    assert [line.split(": ")[0] for line in no_attack_warnings] == [
        f"monsters.m{number}" for number in range(5)
    ]
    assert "monsters.wolf.attack.damage: '(1-d6)' evaluates to at most 0" in damage_warning
    assert overflow_warning == "25 more: has no `attack` and no `actions`, so it harms nobody."


def test_starter_pack_has_no_warnings():
    assert load_pack("starter").warnings == ()


@pytest.mark.parametrize(
    ("aura", "is_level_read"),
    [
        ("{bonuses: [{hp: 2, per_level: true}]}", True),
        ("{bonuses: [{if: attacker.level > 1, defence: {mana: 1}}]}", True),
        ("{bonuses: [{hp: 2}]}", False),
    ],
)
def test_level_read_by_a_bonus_does_not_warn(aura, is_level_read):
    scenario = load_scenario(f"""
        auras: {{hardy: {aura}}}
        milestones: {{up: {{raises: {{level: 1}}}}}}
        reached: [up]
        party: {{dwarf: {{hp: 10, auras: [hardy]}}}}
    """)
    assert ["nothing in play reads" in text for text in scenario.warnings] == [True] * (not is_level_read)
