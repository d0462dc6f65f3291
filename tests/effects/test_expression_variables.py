"""Every variable that an expression can read, evaluated in one position."""

import re

import pytest

from sim.content.models import expression_symbols
from tests.scenario_builder import run_board

# x acts first: it damages and curses A, and buffs itself. A then reads a variable, with x as its target.
BOARD = "B.A.x.y ......z"
OPENING_ACTION = (
    "{range: 2, effects: [{damage: 5}, {temp_hp: 2}, {drain: 1, resource: mp}, {drain: 2, resource: sp},"
    " {aura: curse, stacks: 2}, {aura: glow, to: self}, {damage: 3, element: pure, to: self}]}"
)
SCENARIO_OPTIONS = {
    "x": "hp: 20, level: 4, speed: 2, initiative: 200, tags: [goblin], auras: [hide],"
    " defence: {physical: 1, mana: 2},"
    f" resist: {{fire: 1}}, attack: {{damage: d4, range: 2}}, actions: {{open: {OPENING_ACTION}}},"
    " policy: [{do: open, target: strongest}]",
    "B": "hp: 5",
    "y": "hp: 6, tags: [goblin]",
    "z": "hp: 1, tags: [goblin]",
    "auras": "curse: {stacks: true, bonus: {mind: -1}}, glow: {bonus: {body: 1}},"
    " hide: {bonus: {agility: 1}}",
    "weapons": "axe: {damage: d6+1, range: 2-3}",
    "techniques": "jab: {aspect: time, cost: 7, damage: 1}, doom: {aspect: time, cost: 14, damage: 1}",
    "rules": "reserve_cap: 9",
}
HERO = (
    "hp: 12, mp: 6, sp: 9, speed: 4, level: 2, agility: 1, body: -2, mind: 5, intuition: 7,"
    " reserve: 5, weapon: axe,"
    " defence: {physical: 1, soul: 2}, techniques: [jab, doom], inventory: {potion: 3}, mysteries: {probe: 2}"
)

COMMON_VALUES = {
    **{"hp": 8, "max_hp": 12, "wounds": 4, "temp_hp": 2, "mp": 5, "max_mp": 6, "sp": 7, "max_sp": 9},
    **{"ca": 1, "reserve": 5, "speed": 4, "level": 2, "agility": 1, "body": -2, "mind": 3, "intuition": 7},
    **{"target.hp": 17, "target.wounds": 3, "target.level": 4, "target.body": 1, "target.ap": 0},
    **{"distance": 2, "(self.distance)": 0, "enemy_distance": 2, "target.enemy_distance": 2},
    **{"threat * 2": 9, "target.threat * 2": 5, "reach": 7, "target.reach": 4},
    **{"defence('soul')": 2, "target.defence('mana')": 2, "defences": 3},
    **{"has('curse')": 1, "target.has('curse')": 0, "stacks('curse')": 2},
    **{"target.gave('curse')": 1, "target.has_mine('glow')": 0, "wears('axe')": 1},
    **{"boons": 0, "banes": 1, "target.boons": 1},
    **{
        "target.tagged('goblin')": 1,
        "tagged('goblin')": 0,
        "summoned": 0,
        "target.identified": 0,
        "target.learnable": 0,
    },
    **{"items('potion')": 3, "time_cost": 7, "target.time_cost": 0},
    **{"enemies_within(2)": 1, "enemies_within(4)": 3, "allies_within(1)": 0, "allies_within(2)": 1},
    **{"target.allies_within(2)": 2, "target.enemies_within(3)": 1},
    **{"count('goblin')": 3, "count('goblin', 2)": 1, "target.count('goblin')": 2},
    **{
        "phase": 1,
        "day": 1,
        "battles_left": 0,
        "enemies": 3,
        "allies": 1,
        "enemies_hp": 24,
        "reserve_cap": 9,
    },
    **{"7 // 2 + 7 % 4 * 2": 9, "-7 // 2": -4, "min(hp, 3, 9) - max(1, level)": 1, "3 if hp > 9 else 4": 4},
    **{"(1 < level <= 2) + (hp != 8) + (not hp)": 1, "(hp > 1 and mp > 9) + (hp > 9 or mp > 1)": 1},
}
AMOUNT_VALUES = {"Л + Т + Р + И + L": 11, "ap": 1, "uses('probe')": 1}  # read after the cost is paid
POLICY_VALUES = {
    **{"ap": 4, "uses('probe')": 2, "hp / 16": 0.5},
    **{"ability.cost": 3, "ability.ca": 0, "ability.range": 4, "ability.min_range": 1, "ability.uses": 2},
    **{"ability.power": 5, "ability.damage": 2, "ability.kills": 0, "ability.hits": 3},
    **{"weapon.cost": 0, "weapon.ca": 1, "weapon.range": 3, "weapon.min_range": 2, "weapon.uses": 1},
    **{"weapon.power": 4.5, "weapon.damage": 3.5, "weapon.kills": 0, "weapon.hits": 1},
    **{"ability.hp_cost": 0, "ability.futile": 0, "ability.failed": 0, "weapon.futile": 0},
    # The fireball deals 2 to x and 5 to y, and knocks out z: 5 for the hit, and 1 for its turn.
    **{"ability.worth": 13, "weapon.worth": 3.5, "ability.alternative": 3.5},
}


def play_probe(ability, condition):
    """Play the position with A using `ability` on x if `condition` is true."""
    line = f'{{do: probe, move: false, if: "target.level == 4 and {condition}"}}'
    probe = f"probe: {{cost: 3, range: 1-4, target: enemy, {ability}}}"
    return run_board(BOARD, A=f"{HERO}, policy: [{line}]", mysteries=probe, **SCENARIO_OPTIONS)


@pytest.mark.slow
@pytest.mark.parametrize(("expression", "expected"), (COMMON_VALUES | AMOUNT_VALUES).items())
def test_variable_has_expected_value_in_amount(expression, expected):
    log = play_probe(f'effects: [{{temp_hp: "100 + ({expression})"}}]', "true")
    assert log["x"]["temp_hp"] - 100 == expected


@pytest.mark.slow
@pytest.mark.parametrize(("expression", "expected"), (COMMON_VALUES | POLICY_VALUES).items())
def test_variable_has_expected_value_in_policy_condition(expression, expected):
    fireball = "damage: 5, element: fire, area: {radius: 2}"
    assert play_probe(fireball, f"({expression}) == {expected}").format_events("act", actor="A") == [
        "A uses probe on x"
    ]


def test_line_with_false_condition_does_not_fire():
    assert play_probe("damage: 1", "hp == 9").format_events("act", actor="A") == []


def test_every_expression_variable_has_test_case():
    expressions = re.sub("'.*?'", "", " ".join([*COMMON_VALUES, *POLICY_VALUES]))
    tested_names = set(re.findall(r"[\w.]+", re.sub(r"\b(self|target)\.", "", expressions)))
    assert {
        *expression_symbols.CREATURE_VARIABLES,
        *expression_symbols.NAME_FUNCTIONS,
        *expression_symbols.RADIUS_FUNCTIONS,
        *expression_symbols.BATTLE_VARIABLES,
        *(f"ability.{name}" for name in expression_symbols.ABILITY_VARIABLES),
    } - tested_names == set()


def test_weapon_variables_are_zero_for_unarmed_hero():
    assert run_board(
        "Ax", A="policy: [{do: unarmed, pay: ca, if: weapon.range + weapon.power == 0}]"
    ).find_events("act")


def test_summoned_and_identified_select_expected_targets():
    log = run_board(
        "A.x",
        A="speed: 9, weapon: bow, policy: [{do: attack, if: target.identified}, {do: unarmed,"
        " if: target.summoned}]",
        x="initiative: 200, actions: {call: {effects: [{summon: stump, waits: true}]}}, policy: [call]",
        monsters="stump: {hp: 3}",
    )
    assert log.format_events("act", actor="A") == ["A punches stump+1", "A attacks stump+1"]


def test_day_and_battles_left_track_campaign():
    log = run_board(
        "Ax",
        A="unarmed: {damage: 10 * day + battles_left}, policy: [unarmed]",
        events="camp: {rest: 1}",
        campaign="days: [[fight, camp, fight, fight], [fight, camp]]",
    )
    assert log.get_values("damage", "amount") == [12, 11, 10, 20]
