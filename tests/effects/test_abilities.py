"""Ability fields and areas."""

import pytest

from tests.effects.helpers import AREA_ATTACKER, cast_ability
from tests.scenario_builder import run_board


def get_damaged_names(log):
    """Return the sorted, concatenated names of the targets of all damage events in `log`."""
    return "".join(sorted(log.get_values("damage", "target")))


def test_cost_and_range_expressions_evaluate_user_level():
    log = cast_ability("A...x", "damage: 1, cost: level, range: 2 + level", A="level: 2")
    assert log.format_events("pay", "damage") == ["A pays 1 ca", "A pays 2 ap", "x loses 1"]


@pytest.mark.parametrize(
    ("ability", "target"),
    [
        ("damage: 1", "x"),
        ("heal: 1", "A"),
        ("heal: 1, target: other", "B"),
        ("damage: 1, effects: [{heal: 1}]", "x"),
        ("damage: 1, target: self", "A"),
        ("effects: [{damage: 1, to: self}]", "A"),
    ],
)
def test_target_is_inferred_from_effects_unless_specified(ability, target):
    assert cast_ability("BAx", ability, x=AREA_ATTACKER).get_values("act", "target", actor="A") == [target]


def test_only_field_excludes_targets_that_fail_condition():
    log = cast_ability("xA.y", "damage: 1, range: 2, only: target.tagged('undead')", y="tags: [undead]")
    assert get_damaged_names(log) == "y"


def test_only_filters_area_targets():
    log = cast_ability(
        "xAy", "damage: 1, area: {around: self}, only: target.tagged('undead')", y="tags: [undead]"
    )
    assert get_damaged_names(log) == "y"


def test_several_targets_are_picked_in_the_lines_order_among_those_in_range():
    log = cast_ability(
        "Axyzw",
        "damage: 1, range: 3, targets: 2",
        line_fields="target: weakest",
        y="hp: 5",
        z="hp: 4",
        w="hp: 2",
    )
    assert (log.get_values("act", "target"), get_damaged_names(log)) == (["z"], "yz")


@pytest.mark.parametrize(("face", "expected_event"), [(30, "x loses 1"), (31, "A misses x")])
def test_cost_is_paid_even_when_chance_fails(face, expected_event):
    log = cast_ability("Ax", "damage: 1, cost: 2, chance: 30", dice=[face])
    assert log.format_events("pay", "damage", "miss") == ["A pays 1 ca", "A pays 2 ap", expected_event]


def test_each_target_makes_its_own_check():
    log = cast_ability(
        "xAy", "damage: 1, targets: 2, check: {stat: mind, difficulty: 4, by: target}", dice=[4, 3]
    )
    assert get_damaged_names(log) == "y"


@pytest.mark.parametrize(("once", "phases"), [("phase", [1, 2]), ("battle", [1])])
def test_once_limits_uses_per_phase_or_battle(once, phases):
    log = run_board(
        "Ax", A="tricks: [jab], policy: [jab]", tricks=f"jab: {{damage: 1, once: {once}}}", phases=2
    )
    assert log.get_values("act", "phase") == phases


@pytest.mark.parametrize(("board", "mp", "expected_loss"), [("Ax", 1, 5), ("Ax", 0, 1), ("A.x", 1, 1)])
def test_otherwise_is_used_without_target_or_resources(board, mp, expected_loss):
    bite = "{roll: 1-20, aspect: mana, cost: 1, damage: 5, otherwise: {damage: 1, range: 2}}"
    log = run_board(board, x=f"speed: 0, mp: {mp}, actions: {{bite: {bite}}}", dice=[1])
    assert log.format_events("act", "damage") == ["x uses bite on A", f"A loses {expected_loss}"]


def test_ability_targeting_overrides_monster_and_line_defaults():
    snipe = "damage: 1, range: 3, targeting: weakest"
    assert (
        get_damaged_names(
            run_board("BAx", B="hp: 5", x=f"actions: {{snipe: {{roll: 1-20, {snipe}}}}}", dice=[1])
        )
        == "B"
    )
    assert get_damaged_names(cast_ability("Axy", snipe, y="hp: 5")) == "y"


def test_damage_heal_and_aura_come_before_the_listed_effects():
    log = cast_ability(
        "Ax", "effects: [{temp_hp: 1}], aura: mark, heal: 1, damage: 3, target: enemy", auras="mark: {}"
    )
    assert log.format_events("damage", "change", "aura") == [
        "x loses 3",
        "x hp +1",
        "x gets mark",
        "x temp_hp +1",
    ]


def test_each_effect_rolls_per_target_before_next_effect():
    log = cast_ability("xAy", "damage: d6, heal: 1, target: enemy, area: {around: self}", dice=[2, 5])
    assert log.format_events("damage", "change") == ["x loses 2", "y loses 5", "x hp +1", "y hp +1"]


AREA_BOARD = "w.A.xy.z ....B..."


@pytest.mark.parametrize(
    ("area", "expected_targets"),
    [
        ("around: target", "xy"),
        ("around: target, radius: 3", "xyz"),
        ("around: target, hits: all", "Bxy"),
        ("around: target, radius: 2, hits: all", "ABxy"),
        ("around: target, hits: allies", "B"),
        ("around: target, radius: 3, most: 2", "xy"),
        ("around: target, spares_target: true", "y"),
        ("around: self, radius: 2", "wx"),
        ("around: self, radius: 2, hits: all", "Bwx"),
        ("around: line", "x"),
        ("around: line, radius: 2", "xy"),
        ("around: line, radius: 3", "xyz"),
    ],
)
def test_area_hits_expected_creatures(area, expected_targets):
    log = cast_ability(
        AREA_BOARD, f"damage: 1, range: 2, area: {{{area}}}", line_fields="target: weakest", x="hp: 5"
    )
    assert get_damaged_names(log) == expected_targets


def test_line_area_hits_only_creatures_on_its_path():
    log = cast_ability(
        "A.y.x ..z..", "damage: 1, range: 4, area: {around: line}", line_fields="target: weakest", x="hp: 5"
    )
    assert get_damaged_names(log) == "xy"


@pytest.mark.parametrize(
    ("board", "expected_targets"),
    [
        ("Ax. .y. .z. .w.", "xyz"),  # turns a corner, and ends after three cells
        ("A..x y... ....", "x"),  # a path through y would not reach the target
        ("A..x .y.. ....", "xy"),
        ("ABxy", "Bxy"),
        ("Ax#y", "x"),
    ],
)
def test_a_ray_bends_from_enemy_to_enemy_and_hits_all_that_it_crosses(board, expected_targets):
    ray = "damage: 1, range: 3, area: {around: ray, radius: 3, hits: all}"
    assert (
        get_damaged_names(cast_ability(board, ray, line_fields="target: weakest", x="hp: 5"))
        == expected_targets
    )


def test_walls_block_an_area_from_its_centre():
    assert get_damaged_names(cast_ability("Ax#y .z..", "damage: 1, area: {radius: 3}")) == "xz"
    assert get_damaged_names(cast_ability("Ax#y", "damage: 1, area: {around: line, radius: 3}")) == "x"


def test_an_area_around_the_user_sets_the_default_range():
    assert get_damaged_names(cast_ability("A..x", "damage: 1, area: {around: self, radius: 3}")) == "x"
    assert get_damaged_names(cast_ability("A...x", "damage: 1, area: {around: self, radius: 3}")) == ""


def test_healing_area_affects_allies():
    log = cast_ability("BAx", "heal: 2, area: {around: self}", x=AREA_ATTACKER)
    assert log.get_final_values("hp", "AB") == [7, 7]


def test_a_big_creature_in_an_area_is_hit_once():
    assert get_damaged_names(cast_ability("Axx .xx", "damage: 1, area: {around: self, radius: 3}")) == "x"


def test_an_effect_may_have_its_own_area():
    log = cast_ability("Axy", "effects: [{damage: 3}, {damage: 1, area: {spares_target: true}}]")
    assert log.format_events("damage") == ["x loses 3", "y loses 1"]


def test_to_self_effect_applies_once_and_reads_ability_target():
    log = cast_ability(
        "xAy", "damage: 1, targets: 2, effects: [{temp_hp: target.level, to: self}]", x="level: 4"
    )
    assert log.format_events("change") == ["A temp_hp +4"]


def test_effect_condition_and_amount_are_evaluated_per_target():
    effect = "{damage: target.level, if: target.level > 1}"
    log = cast_ability("xAy .z.", f"area: {{around: self}}, effects: [{effect}]", y="level: 2", z="level: 3")
    assert log.format_events("damage") == ["y loses 2", "z loses 3"]


def test_effect_chance_and_check_apply_per_target_and_per_effect():
    effects = "{damage: 1, chance: 50}, {damage: 2, check: {stat: body, difficulty: 4}}, {damage: 3}"
    log = cast_ability("xAy", f"targets: 2, effects: [{effects}]", dice=[50, 51, 3, 4])
    assert log.format_events("damage") == ["x loses 1", "y loses 2", "x loses 3", "y loses 3"]
