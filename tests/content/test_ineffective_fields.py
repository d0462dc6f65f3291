"""Tests of diagnostics for ineffective or misleading options, bonuses, parts, terrain and Milestones."""

import pytest

from sim.content import load_pack
from tests.content.helpers import get_error_message, get_load_error, load_scenario


def make_foe_yaml(fields):
    return f"foes: {{imp: {{hp: 9, attack: {{damage: 1}}, {fields}}}}}\n"


def make_action_yaml(ability):
    return make_foe_yaml(f"actions: {{act: {{roll: 1-10, {ability}}}}}")


def make_effect_yaml(effect):
    return make_action_yaml(f"effects: [{effect}]")


def make_damage_yaml(amount):
    return make_action_yaml(f"damage: '{amount}'")


def make_monster_yaml(fields):
    return f"monsters: {{cub: {{hp: 3, attack: {{damage: 1}}, {fields}}}}}\n"


def make_map_terrain_yaml(fields):
    return f"terrain: {{pit: {{mark: '^', {fields}}}}}\nmap: H^M\n"


def make_terrain_effect_yaml(fields):
    return f"terrain: {{pit: {{{fields}}}}}\n" + make_effect_yaml("{terrain: pit}")


def make_milestone_yaml(reward, hero="", days="[[den, feat], [den]]"):
    return (
        "mysteries: {mend: {heal: 1}, ward: {heal: 2}}\n"
        f"party: {{hero: {{hp: 10, policy: [end], {hero}}}}}\nmilestones: {{feat: {{{reward}}}}}\n"
        f"encounters: {{den: {{{make_foe_yaml('').strip()}}}}}\ncampaign: {{days: {days}}}\n"
    )


def make_ladder_yaml(hero):
    return f"ladders: {{steps: {{hp: [10, 12, 15]}}}}\nrules: {{ladder: steps}}\nparty: {{hero: {{{hero}}}}}"


def make_shared_aura_yaml(fields):
    return f"auras: {{ward: {{shared: {{within: 1}}, immune: [fire], {fields}}}}}\n" + make_foe_yaml(
        "auras: [ward]"
    )


def make_weapon_yaml(cost):
    return f"weapons: {{club: {{damage: 1, cost: {cost}}}}}\nparty: {{hero: {{hp: 5, weapon: club}}}}"


SUMMON_YAML, PART_YAML, ON_ENTER_DAMAGE = (
    make_effect_yaml("{summon: cub}"),
    make_foe_yaml("parts: {cub: 1}"),
    "on_enter: [{damage: 1}]",
)
TWO_OPTIONS_TEMPLATE = "choose: {a: {damage: 1, %s}, b: {damage: 2}}"
# Each case: (YAML that triggers one warning, substring of that warning, similar YAML that triggers none).
WARNING_CASES = [
    (
        make_effect_yaml("{change: speed, by: 0}"),
        "changes nothing",
        make_effect_yaml("{set: speed, value: 0}"),
    ),
    (
        make_action_yaml(TWO_OPTIONS_TEMPLATE % "aspect: mana, cost: 1"),
        "'a' can never be paid",
        make_action_yaml(TWO_OPTIONS_TEMPLATE % "aspect: life, cost: 1"),
    ),
    (
        make_action_yaml("cost: 2, " + TWO_OPTIONS_TEMPLATE % ""),
        "monsters pay no AP",
        make_action_yaml("aspect: life, cost: 2, " + TWO_OPTIONS_TEMPLATE % ""),
    ),
    (make_weapon_yaml(15), "'club' can never be paid", make_weapon_yaml(3)),
    (
        make_shared_aura_yaml("bonus: {damage: 1}"),
        "only its bearer",
        make_shared_aura_yaml("bonus: {defence: {mana: 1}}"),
    ),
    (
        make_shared_aura_yaml("bonuses: [{if: blow.rolled, defence: {mana: 1}}]"),
        "only its bearer",
        make_shared_aura_yaml(""),
    ),
    (make_foe_yaml("missing_hp: 9"), "begins with 1 HP", make_foe_yaml("missing_hp: 8")),
    *(
        (
            make_monster_yaml(field) + parent_yaml,
            "on a summon, a part or a form",
            make_monster_yaml(field) + "foes: {cub: {}}",
        )
        for field in ("arrives: 2", "missing_hp: 1", "surprised: true", "count: 2")
        for parent_yaml in (SUMMON_YAML, PART_YAML)
    ),
    (
        make_monster_yaml("size: 2") + PART_YAML,
        "not `detached`",
        make_monster_yaml("size: 2, detached: true") + PART_YAML,
    ),
    *(
        (make_map_terrain_yaml(fields), "has no creator", make_terrain_effect_yaml(fields))
        for fields in (
            "on_enter: [{push: 1}]",
            "each_turn: [{teleport: swap}]",
            f"{ON_ENTER_DAMAGE}, hits: maker",
        )
    ),
    (
        make_monster_yaml("") + make_map_terrain_yaml("on_enter: [{summon: cub}]"),
        "has no creator",
        make_monster_yaml("") + make_terrain_effect_yaml("on_enter: [{summon: cub}]"),
    ),
    (
        make_map_terrain_yaml("on_enter: [{damage: last}]"),
        "reads `last`",
        make_map_terrain_yaml("on_enter: [{drain: 1}, {damage: last}]"),
    ),
    (
        make_milestone_yaml("opens: [next]"),
        "opens nothing",
        make_milestone_yaml("opens: [next]", "unlocks: [mend]"),
    ),
    (
        make_milestone_yaml("opens: [mend]", "mysteries: {mend: 1}"),
        "opens nothing",
        make_milestone_yaml("opens: [mend]", "mysteries: {ward: 1}"),
    ),
    (
        make_milestone_yaml("raises: {resist: {pure: 1}}"),
        "nothing resists",
        make_milestone_yaml("raises: {resist: {fire: 1}}"),
    ),
    (
        make_milestone_yaml("raises: {hp: 1}", days="[[den]]"),
        "no day",
        make_milestone_yaml("raises: {hp: 1}"),
    ),
]


# Each case: (ambiguous YAML, substring of its error, similar YAML that loads without a warning).
AMBIGUOUS_CASES = [
    (make_damage_yaml("d20kh1"), "keeps every die", make_damage_yaml("2d20kh1")),
    (make_damage_yaml("2d6kl2"), "keeps every die", make_damage_yaml("3d6kl2")),
    (make_damage_yaml("d4/d4/d6/d6"), "one of the four", make_damage_yaml("1/2/d4/3")),
    (make_damage_yaml("3×d6"), "multiplies one roll", make_damage_yaml("d6×3")),
    (
        make_effect_yaml("{change: speed, by: 2d6-L}"),
        "subtracts the user's level",
        make_effect_yaml("{change: speed, by: -d6}"),
    ),
    (
        make_effect_yaml("{set: speed, value: +1}"),
        "not added to the stat",
        make_effect_yaml("{change: speed, by: +1}"),
    ),
    (
        make_effect_yaml("{set: damage, value: 1}"),
        "sets the bonus",
        make_effect_yaml("{set: damage, value: 0}"),
    ),
    (
        make_effect_yaml("{one_of: [{damage: 1, chance: 30}, {damage: 2, chance: 70}]}"),
        "write `weights: [30, 70]`",
        make_effect_yaml("{one_of: [{damage: 1, chance: 30}, {damage: 2}]}"),
    ),
    (
        make_action_yaml("damage: 1, only: target.hp < 0.5"),
        "max_hp / 2",
        make_action_yaml("damage: 1, only: hp / max_hp < 0.5"),
    ),
    (
        make_action_yaml("damage: 1, only: self.distance > 1"),
        "always 0",
        make_action_yaml("damage: 1, only: distance > 1"),
    ),
    (
        make_foe_yaml("bonuses: [{if: blow.technique and hp < 5, damage: 2}]"),
        "write `all_damage`",
        make_foe_yaml("bonuses: [{if: blow.technique or hp < 5, damage: 2}]"),
    ),
    (make_ladder_yaml("hp: 15, level: 3"), "raises it to 20", make_ladder_yaml("hp: 14, level: 3")),
]


@pytest.mark.slow
@pytest.mark.parametrize(("ambiguous_yaml", "expected_message", "valid_yaml"), AMBIGUOUS_CASES)
def test_ambiguous_content_is_rejected_and_similar_valid_content_is_not(
    ambiguous_yaml, expected_message, valid_yaml
):
    assert expected_message in get_load_error(ambiguous_yaml)
    assert load_scenario(valid_yaml).warnings == ()


@pytest.mark.slow
@pytest.mark.parametrize(("suspicious_yaml", "expected_warning", "valid_yaml"), WARNING_CASES)
def test_suspicious_content_warns_and_similar_valid_content_does_not(
    suspicious_yaml, expected_warning, valid_yaml
):
    (warning,) = load_scenario(suspicious_yaml).warnings
    assert expected_warning in warning
    assert load_scenario(valid_yaml).warnings == ()


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        (make_effect_yaml("{one_of: [{roll: d6}, {damage: rolled}]}"), "no `roll` effect comes before it"),
        (make_effect_yaml("{one_of: [[], []]}"), "nothing happens in any outcome"),
        (make_action_yaml("once: battle, " + TWO_OPTIONS_TEMPLATE % "cooldown: 1"), "`once` or a `cooldown`"),
        (make_map_terrain_yaml("on_enter: [{copy: phase}]"), "only an ability can `copy`"),
        ("auras: {echo: {each_turn: [{copy: phase}]}}", "only an ability can `copy`"),
        (
            make_map_terrain_yaml(ON_ENTER_DAMAGE).replace("'^'", "~").replace("^", "~"),
            'YAML reads a bare ~ as nothing. Write `mark: "~"`',
        ),
    ],
)
def test_inoperable_content_is_rejected(text, expected_message):
    assert expected_message in get_load_error(text)


def test_roll_is_visible_in_its_outcome_and_after_one_of():
    effects = "{one_of: [[{roll: d6}, {damage: rolled}], {roll: d4}]}, {damage: rolled}"
    assert load_scenario(make_effect_yaml(effects)).warnings == ()


def test_element_after_two_rolls_is_rejected(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("name,hp,damage\nwight,9,1d6 + 1d4 dark\n")
    assert "all of '1d6 + 1d4' is dark" in get_error_message(load_pack, path)
    path.write_text("name,hp,damage,element\nwight,9,1d6 + 1d4,dark\nghoul,9,1d6 + 2 dark,\n")
    assert load_pack(path).warnings == ()


@pytest.mark.parametrize("row", ["#.^.#", "#^^^^", "#.w.#"])
def test_a_row_with_terrain_is_not_lost_as_a_comment(row):
    assert f"YAML reads the row {row} as a comment" in get_load_error(f"map:\n  {row}\n  H...M")
