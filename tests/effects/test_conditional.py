"""Conditional bonuses, stat changes, the `giver` of an aura, and `damage` reactions."""

import pytest

from tests.effects.helpers import cast_ability
from tests.scenario_builder import run_board

ROLLED_AND_FIXED_DEFENCES = (
    "bonuses: [{if: blow.rolled, defence: {physical: 2}}, {if: not blow.rolled, defence: {physical: 1}}]"
)


@pytest.mark.parametrize(
    ("ability", "dice", "blocked"),
    [
        ("damage: 4", [], 1),
        ("damage: d4", [4], 2),
        ("damage: 4/4/4/4", [1], 2),
        ("effects: [{roll: d4}, {damage: rolled}]", [4], 2),
        ("damage: d4, element: fire", [4], 0),
    ],
)
def test_conditional_defence_distinguishes_rolled_and_fixed_damage(ability, dice, blocked):
    assert cast_ability("Ax", ability, x=ROLLED_AND_FIXED_DEFENCES, dice=dice).get_values(
        "damage", "blocked"
    ) == [blocked]


def test_maximised_dice_are_fixed_damage():
    log = run_board(
        "Ax",
        A="weapon: dirk, auras: [sure], policy: [attack]",
        x=ROLLED_AND_FIXED_DEFENCES,
        weapons="dirk: {damage: d4}",
        auras="sure: {maximise: true}",
    )
    assert log.get_values("damage", "blocked") == [1]


def test_immunity_and_weakness_can_depend_on_attacker_and_hit():
    x = """hp: 30, bonuses: [{if: "attacker.tagged('ghost') and blow.technique", immune: [damage]},
        {if: blow.range == 2, resist: {fire: -1}}]"""
    caster = "techniques: [jab], weapon: club, policy: [jab, attack]"
    log = run_board(
        "AxB",
        A=f"tags: [ghost], {caster}",
        B=caster,
        x=x,
        techniques="jab: {aspect: mana, range: 2, damage: 3, element: fire, combat_action: no, once: phase}",
    )
    assert log.get_values("damage", "lost") == [2, 0, 4, 2]  # A uses the futile `jab` only as a last resort


@pytest.mark.parametrize(("board", "amount"), [("Ax", 2), ("A.x", 5), ("A..x", 2)])
def test_conditional_bonus_applies_at_one_distance_and_scales_with_level(board, amount):
    A = "level: 3, weapon: bow, policy: [attack], bonuses: [{if: distance == 2, damage: 1, per_level: true}]"
    assert run_board(board, A=A).get_values("damage", "amount") == [amount]


@pytest.mark.parametrize(("weapon", "expected_loss"), [("bow", [1]), ("sling", [])])
def test_range_bonus_can_be_conditional_on_weapon(weapon, expected_loss):
    log = run_board(
        "A......x",
        A=f"speed: 0, weapon: {weapon}, auras: [far], policy: [attack]",
        x="defence: {physical: 2}",
        weapons="sling: {damage: 2, range: 5}",
        auras="far: {bonuses: [{if: \"self.wears('bow')\", range: 2}, {if: target.hp > 5, pierce: 1}]}",
    )
    assert log.get_values("damage", "lost") == expected_loss


def test_passive_bonus_follows_its_condition():
    log = cast_ability(
        "Ax",
        "target: self, effects: [{aura: rage}, {dispel: rage}]",
        A="bonuses: [{if: \"self.has('rage')\", speed: 2}]",
        auras="rage: {}",
    )
    assert log.get_values("figures", "speed") == [5, 3]


MASTERY = "robe: {bonuses: [{if: blow.time and blow.technique, all_damage: 1, healing: 1, per_level: true}]}"


@pytest.mark.parametrize(
    ("technique", "amounts", "healed"),
    [
        ("aspect: time, damage: 1, area: {around: self}", [3, 3], []),
        ("aspect: mana, damage: 1", [1], []),
        ("aspect: time, effects: [{damage: 1}, {damage: 1}]", [3, 1], []),
        ("aspect: time, effects: [{strike: weapon}]", [4], []),
        ("aspect: time, effects: [{damage: 1}, {drain: 5, to: self}, {heal: 1, to: self}]", [3], [-5, 3]),
        ("aspect: time, aura: burn", [1], []),
    ],
)
def test_a_bonus_to_the_techniques_of_one_aspect_counts_once_for_each_creature(technique, amounts, healed):
    log = run_board(
        "xAy",
        A="level: 2, weapon: club, gear: [robe], techniques: [it], policy: [it]",
        techniques=f"it: {{{technique}}}",
        gear=MASTERY,
        auras="burn: {each_turn: [{damage: 1}]}",
    )
    assert (log.get_values("damage", "amount"), log.get_values("change", "by")) == (amounts, healed)


@pytest.mark.parametrize("technique", ["aura: burn", "effects: [{terrain: coals}]"])
def test_utility_excludes_conditional_bonus_for_ticks(technique):
    """The defence of x blocks the tick; with the bonus, the tick would exceed it."""
    log = run_board(
        "Ax",
        A='gear: [robe], techniques: [it], policy: [{do: it, if: "ability.worth == 0"}]',
        x="defence: {physical: 2}",
        techniques=f"it: {{aspect: mana, target: enemy, {technique}}}",
        gear="robe: {bonuses: [{all_damage: 3}]}",
        auras="burn: {each_turn: [{damage: 1}]}",
        terrain="coals: {each_turn: [{damage: 1}]}",
    )
    assert log.format_events("act", actor="A") == ["A uses it on x"]


def test_the_conditional_bonus_of_an_aura_counts_for_each_stack_and_is_spent_by_hits():
    log = cast_ability(
        "Ax",
        "effects: [{aura: ward, stacks: 2}, {damage: 5}, {damage: 5}]",
        auras="ward: {stacks: true, charges: 1, bonuses: [{if: distance == 1, defence: {physical: 2}}]}",
    )
    assert log.get_values("damage", "blocked") == [4, 0]


def test_a_stat_is_changed_or_set_within_its_bounds():
    effects = """{change: physical_defence, by: -5}, {change: physical_defence, by: d4}, {damage: 4},
        {set: max_hp, value: 6}, {set: body, value: -2}, {set: body, value: -2}"""
    log = cast_ability("Ax", f"effects: [{effects}]", x="defence: {physical: 2}", dice=[3])
    assert log.format_events("stat") == [
        *("x physical_defence -2 to 0", "x physical_defence +3 to 3", "x max_hp -4 to 6", "x body -2 to -2")
    ]
    assert (log.get_values("damage", "lost"), log["x"]["hp"]) == ([1], 6)


def test_set_stat_offsets_current_auras_and_tracks_later_changes():
    effects = "{aura: lame}, {set: speed, value: 2}, {dispel: lame}"
    log = cast_ability("Ax", f"effects: [{effects}]", auras="lame: {bonus: {speed: -9}}")
    assert log.get_values("figures", "speed") == [0, 2, 5]


def test_line_does_not_fire_for_no_op_stat_change():
    assert not cast_ability(
        "Ax", "effects: [{set: speed, value: 3}, {change: mana_defence, by: -1}]"
    ).find_events("act")


def test_a_changed_stat_ends_with_the_battle():
    log = run_board(
        "Ax",
        A="tricks: [it], policy: [it]",
        tricks="it: {damage: 10, effects: [{change: speed, by: 2, to: self}]}",
        campaign="days: [[fight, fight]]",
    )
    assert (log.get_start_values("A", "speed"), log.get_values("stat", "now")) == ([3, 3], [5, 5])


def test_aura_reaction_reads_and_targets_source_at_any_range():
    log = cast_ability(
        "A....xB",
        "range: 5, target: enemy, aura: leech",
        A="level: 3",
        B="weapon: club, policy: [attack]",
        auras="leech: {reactions: {feed: {when: hit, target: giver, effects: [{temp_hp: giver.level}]}}}",
    )
    assert log.format_events("change") == ["A temp_hp +3"]


@pytest.mark.parametrize(("board", "expected_loss"), [("ABx", 1), ("A..Bx", 3)])
def test_aura_bonus_can_depend_on_distance_to_source(board, expected_loss):
    log = cast_ability(
        board,
        "range: 3, target: other, aura: guard",
        x="attack: {damage: 3}",
        auras="guard: {bonuses: [{if: giver.distance <= 1, defence: {physical: 2}}]}",
        dice=[1],
    )
    assert log.get_values("damage", "lost") == [expected_loss]


def test_gave_and_has_mine_identify_aura_source():
    hunter = "weapon: spike, tricks: [mark], policy: [mark, attack]"
    log = run_board(
        "A.xB",
        A=hunter,
        B=hunter,
        x="speed: 0, attack: {range: 3, damage: 1, only: \"target.gave('mark')\"}",
        weapons="spike: {range: 2, damage: \"1 + 2 * target.has_mine('mark')\"}",
        tricks="mark: {range: 2, target: enemy, aura: mark}",
        auras="mark: {}",
        dice=[1],
    )
    assert log.format_events("damage") == ["x loses 3", "x loses 1", "A loses 1"]


SHADOW = "shadow: {aspect: time, cost: 2, when: damage, range: 2, damage: 1, element: dark}"


def play_with_damage_reaction(board, hp=10, **options):
    A = f"hp: {hp}, reserve: 10, speed: 0, techniques: [shadow], policy: [shadow]"
    return run_board(board, A=A, techniques=SHADOW, **options)


def test_damage_reaction_targets_any_enemy_in_range_once_per_source():
    log = play_with_damage_reaction(
        "xA...y", y="speed: 0, attack: {range: 4, effects: [{damage: 1}, {damage: 1}]}", dice=[1]
    )
    assert log.format_events("act", reaction=True) == ["A uses shadow on x"]


def test_damage_reaction_fires_when_user_is_knocked_out():
    log = play_with_damage_reaction("xAB", hp=1, x="attack: {damage: 5}", dice=[1])
    assert log.format_events("damage", "out") == ["A loses 1", "A is out", "x loses 1"]


def test_damage_reaction_fires_on_tick_but_not_on_zero_damage():
    x = "attack: {damage: 0, aura: burn}"
    log = play_with_damage_reaction(
        "xA", x=x, auras="burn: {each_turn: [{damage: 1}]}", phases=2, dice=[1, 1]
    )
    assert log.get_values("act", "phase", reaction=True) == [2]


def test_monster_can_accumulate_stat_and_spend_it_based_on_d20_face():
    fairy = """attack: {target: fallen, only: 0 < 15 - face <= intuition,
        effects: [{revive: 1}, {change: intuition, by: face - 15, to: self}]},
        actions: {store: {roll: 1-5, effects: [{change: intuition, by: 1, to: self}]}}"""
    log = run_board(
        "Axy",
        A="tricks: [it], policy: [it]",
        x="hp: 1",
        y=fairy,
        tricks="it: {damage: 1, once: battle}",
        phases=3,
        dice=[1, 13, 14],
    )
    assert (log.get_values("revive", "phase"), log.get_values("stat", "now")) == ([3], [1, 0])
