"""Evaluation of priority-list policies."""

import pytest

from tests.scenario_builder import run_board

AREA_DAMAGE_FOE = (
    "initiative: 200, actions: {quake: {damage: 4, area: {around: self, radius: 9}}}, policy: [quake]"
)


def test_policy_restarts_from_first_line_after_each_action():
    log = run_board("Ax", A="weapon: club, policy: [{do: unarmed, pay: ap, if: target.hp < 10}, attack]")
    assert list(zip(log.format_events("act"), log.get_values("act", "line"), strict=True)) == [
        ("A attacks x", 2),
        ("A punches x", 1),
    ]


@pytest.mark.parametrize(
    ("target_clause", "expected_target"),
    [
        ("target: nearest", "x"),
        ("target: weakest", "y"),
        ("target: strongest", "z"),
        ("target: weakest, if: target.hp > 4", "x"),
        ("prefer: target.distance", "z"),
        ("prefer: -target.distance, if: target.distance > 1", "y"),
    ],
)
def test_target_or_prefer_orders_those_who_pass_the_condition(target_clause, expected_target):
    log = run_board(
        "Axyz", A=f"weapon: bow, policy: [{{do: attack, {target_clause}}}]", y="hp: 4", z="hp: 12"
    )
    assert log.format_events("act") == [f"A attacks {expected_target}"]


def test_unreachable_target_falls_back_to_next_target():
    log = run_board("y.....Ax", A="weapon: club, policy: [{do: attack, target: weakest}]", y="hp: 1")
    assert log.format_events("move", "act") == ["A attacks x"]


@pytest.mark.parametrize(
    ("cost", "expected_events"), [(1, ["A walks 2 to 2,0", "A uses bomb on x"]), (2, [])]
)
def test_a_line_walks_only_if_the_action_can_be_paid_for_afterwards(cost, expected_events):
    log = run_board(
        "A..x", A="inventory: {bomb: 1}, policy: [bomb]", items=f"bomb: {{cost: {cost}, damage: 1}}"
    )
    assert log.format_events("move", "act") == expected_events


def test_reserve_payment_leaves_ap_for_walking():
    log = run_board(
        "A...x",
        A="reserve: 4, techniques: [jab], policy: [jab]",
        techniques="jab: {aspect: time, cost: 4, damage: 1}",
    )
    assert log.format_events("move", "act") == ["A walks 3 to 3,0", "A uses jab on x"]


def test_move_false_forbids_the_walk():
    assert (
        run_board("A.x", A="weapon: club, policy: [{do: attack, move: false}]").format_events("move", "act")
        == []
    )


@pytest.mark.parametrize(
    ("payment_method", "expected_payment"), [("ap", "A pays 3 ap"), ("ca", "A pays 1 ca")]
)
def test_pay_restricts_unarmed_payment_method(payment_method, expected_payment):
    assert run_board("Ax", A=f"policy: [{{do: unarmed, pay: {payment_method}}}]").format_events("pay") == [
        expected_payment
    ]


def test_approach_stops_in_weapon_range():
    assert run_board("A......x", A="speed: 9, weapon: bow, policy: [approach]").board == "..A....x"


def test_approach_moves_toward_line_target():
    log = run_board("y.....A..x", A="policy: [{do: approach, target: weakest}]", y="hp: 1")
    assert log.board == "y..A.....x"


def test_retreat_goes_as_far_as_it_can_from_the_nearest_enemy():
    assert run_board(".....Ax", A="policy: [retreat]").board == "..A...x"
    assert run_board("y......Ax", A="speed: 9, policy: [retreat]").board == "y...A...x"


def test_retreat_fires_only_if_distance_increases():
    assert run_board("A.x", A="weapon: bow, policy: [retreat, attack]").format_events("move", "act") == [
        "A attacks x"
    ]


def test_keep_shot_retreats_no_farther_than_the_weapon_reaches():
    log = run_board("........Ax", A="speed: 8, weapon: bow, policy: [{do: retreat, keep_shot: true}, attack]")
    assert log.format_events("move", "act") == ["A walks 4 to 4,0", "A attacks x"]


def test_end_keeps_the_ap_for_the_reserve():
    log = run_board(
        "Ax",
        A="weapon: club, techniques: [nova], policy: [attack, {do: end, if: self.reserve < 3}, unarmed]",
        phases=2,
    )
    assert (log.format_events("act"), log["A"]["reserve"]) == (
        ["A attacks x", "A attacks x", "A punches x"],
        3,
    )


def test_policy_line_without_effect_is_skipped():
    log = run_board(
        "Ax",
        A="inventory: {potion: 1}, mysteries: {ward: 3, cure: 1, focus: 1}, policy: [potion, cure,"
        " focus, ward]",
        mysteries="ward: {aura: ward}, cure: {target: self, effects: [{dispel: bane}]},"
        " focus: {effects: [{restore: 1}]}",
        auras="ward: {bonus: {defence: {physical: 1}}}",
    )
    assert log.format_events("act") == ["A uses ward on A"]


def test_line_for_missing_ability_is_skipped():
    assert run_board("Ax", A="weapon: club, reserve: 12, policy: [nova, potion, attack]").format_events(
        "act"
    ) == ["A attacks x"]


def test_params_are_read_by_name():
    policy = "{params: {low: 8.5}, lines: [{do: unarmed, if: target.hp > low}]}"
    assert run_board("Ax", A=f"speed: 30, policy: {policy}")["x"]["hp"] == 8


DAMAGE_ABILITIES = {
    "techniques": "weak: {aspect: soul, cost: 1, damage: 2}, mighty: {aspect: mana, cost: 2, damage: 4}",
    "mysteries": "smite: {damage: 3, combat_action: true}",
}
CASTER_HERO = "hp: 10, mp: 2, weapon: club, techniques: [weak, mighty], mysteries: {smite: 1}"


@pytest.mark.parametrize(
    ("source_filter", "expected_abilities"),
    [
        ("", "mighty smite weak"),
        (", from: [technique]", "mighty weak weak"),
        (", from: [soul, mystery]", "smite weak weak"),
    ],
)
def test_role_selects_strongest_legal_ability(source_filter, expected_abilities):
    log = run_board(
        "Ax",
        A=f"{CASTER_HERO}, policy: [{{role: damage{source_filter}}}]",
        x="hp: 50",
        phases=3,
        **DAMAGE_ABILITIES,
    )
    assert log.get_values("act", "ability") == expected_abilities.split()


def test_the_basic_and_unarmed_attacks_have_no_role():
    assert run_board("Ax", A="weapon: club, policy: [{role: damage}]").format_events("act") == []


ROLES = {
    "area": "damage: 1, area: {around: self}",
    "heal": "heal: 1",
    "restore": "effects: [{restore: 1, resource: ap}]",
    "buff": "effects: [{temp_hp: 1}]",
    "debuff": "effects: [{push: 1}]",
    "summon": "effects: [{summon: stump, waits: true}]",
    "transform": "target: self, effects: [{transform: stump}]",
}


@pytest.mark.parametrize("role", ROLES)
def test_roles_are_inferred_from_effects(role):
    log = run_board(
        ".Ax.",
        A=f"mysteries: {{{', '.join(f'my_{name}: 1' for name in ROLES)}}}, policy: [{{role: {role}}}]",
        x=AREA_DAMAGE_FOE,
        mysteries=", ".join(f"my_{name}: {{{ability}}}" for name, ability in ROLES.items()),
        monsters="stump: {hp: 1}",
    )
    assert log.get_values("act", "ability", actor="A") == [f"my_{role}"]


def test_an_ability_may_name_its_own_roles():
    log = run_board(
        "Ax",
        A="mysteries: {hex: 2}, policy: [{role: damage}, {role: debuff, if: self.uses('hex') == 2}]",
        mysteries="hex: {damage: 1, roles: [debuff]}",
    )
    assert log.get_values("act", "line") == [2]


def test_a_mystery_that_copies_a_known_technique_takes_its_role():
    log = run_board(
        "A...x",
        A="speed: 0, techniques: [weak], mysteries: {emit: 1}, policy: [{role: damage}]",
        techniques=DAMAGE_ABILITIES["techniques"],
        mysteries="emit: {range: 4, combat_action: true, effects: [{copy: known}]}",
    )
    assert [(act["ability"], act["copied"]) for act in log.find_events("act")] == [("emit", "weak")]


@pytest.mark.parametrize(("hidden", "expected_target"), [("false", "y"), ("true", "x")])
@pytest.mark.parametrize("target_clause", ["target: weakest", "prefer: -target.hp"])
def test_hidden_stats_make_hp_targeting_fall_back_to_nearest(hidden, expected_target, target_clause):
    log = run_board(
        "y.Ax",
        A=f"weapon: bow, policy: [{{do: attack, {target_clause}}}]",
        x="",
        y="hp: 3",
        rules=f"hidden_stats: {hidden}",
    )
    assert log.format_events("act") == [f"A attacks {expected_target}"]


@pytest.mark.parametrize(
    "condition",
    [
        "target.hp > 0",
        "target.max_hp != 1",
        "target.defence('physical') == 0",
        "ability.damage >= 0",
        "enemies_hp > 0",
    ],
)
def test_hidden_stats_make_a_comparison_false_until_a_punch_identifies(condition):
    hero = f'weapon: club, policy: [{{do: attack, if: "{condition}"}}, {{do: unarmed, pay: ap}}]'
    assert run_board("Ax", A=hero, rules="hidden_stats: true").format_events("act") == [
        "A punches x",
        "A attacks x",
    ]


def test_hidden_stats_prioritize_identified_targets():
    log = run_board(
        "y.Ax",
        A="weapon: bow, policy: [{do: unarmed, pay: ap}, {do: attack, target: weakest}]",
        y="hp: 1",
        rules="hidden_stats: true",
    )
    assert log.format_events("act") == ["A punches x", "A attacks x"]


def test_hidden_stats_hide_nothing_from_the_foes():
    log = run_board(
        "A.xB",
        A="hp: 3",
        x="attack: {damage: 1, range: 2}, targeting: weakest",
        rules="hidden_stats: true",
        dice=[1],
    )
    assert log.format_events("act") == ["x attacks A"]
