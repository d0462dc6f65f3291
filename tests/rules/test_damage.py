"""Damage mitigation by defences, resistances and archetypes, and the conditions that end a battle."""

import pytest

from tests.scenario_builder import run_board

DEFENCES = "defence: {physical: 1, mana: 2, life: 3, time: 4, soul: 5}"


def get_state_after_hit(hero, attack, dice=()):
    """Return the state of `hero` after one `attack`."""
    return run_board("Ax", A=hero, x=f"attack: {{{attack}}}, policy: [attack]", dice=dice)["A"]


@pytest.mark.parametrize(
    ("elements", "blocked"),
    [
        ("physical", 1),
        ("fire air", 2),
        ("earth water", 3),
        ("light dark", 4),
        ("sound force", 5),
        ("pure", 0),
    ],
)
def test_each_element_is_reduced_by_its_defence(elements, blocked):
    for element in elements.split():
        assert get_state_after_hit(DEFENCES, f"damage: 7, element: {element}")["hp"] == 3 + blocked


@pytest.mark.parametrize(
    ("damage", "resist", "lost"), [(5, 1, 2), (5, 9, 0), (5, -2, 5), (2, -2, 0), (0, -2, 0)]
)
def test_resistance_applies_after_defence_and_weakness_needs_positive_damage(damage, resist, lost):
    hero = f"{DEFENCES}, resist: {{fire: {resist}, air: 7}}"
    assert get_state_after_hit(hero, f"damage: {damage}, element: fire")["hp"] == 10 - lost


def test_pure_damage_ignores_resistance():
    assert get_state_after_hit("resist: {physical: 5, fire: 5}", "damage: 4, element: pure")["hp"] == 6


@pytest.mark.parametrize("minus", "-−–")
@pytest.mark.parametrize(("face", "hp"), [(1, 5), (4, 4)])
def test_negative_modifier_applies_and_never_heals(minus, face, hp):
    assert get_state_after_hit("", f"effects: [{{damage: 5}}, {{damage: d4{minus}3}}]", [face])["hp"] == hp


@pytest.mark.parametrize(("face", "lost"), [(1, 1), (2, 2), (3, 0), (4, 4)])
def test_slash_notation_selects_one_of_four_values_by_d4(face, lost):
    hero = "body: -2, agility: 4, unarmed: {damage: 1/2/Т/Л}, policy: [{do: unarmed, pay: ca}]"
    assert run_board("Ax", A=hero, dice=[face])["x"]["hp"] == 10 - lost


@pytest.mark.parametrize(
    ("archetype", "sp"), [("none", 10), ("mage", 6), ("trickster", 6), ("fighter", 8), ("medium", 6)]
)
def test_blocked_physical_damage_reduces_sp(archetype, sp):
    hero = get_state_after_hit(f"archetype: {archetype}, defence: {{physical: 4}}", "damage: 5")
    assert (hero["hp"], hero["sp"]) == (9, sp)


def test_sp_loss_is_limited_to_blocked_damage():
    assert get_state_after_hit("archetype: mage, defence: {physical: 4}", "damage: 1")["sp"] == 9


@pytest.mark.parametrize(
    ("archetype", "damage", "sp", "mp"),
    [
        *[("none", 3, 10, 2), ("mage", 3, 10, 2), ("trickster", 3, 8, 2), ("fighter", 3, 9, 2)],
        *[("medium", 3, 10, 3), ("trickster", 2, 10, 2), ("fighter", 2, 10, 2), ("medium", 2, 10, 2)],
    ],
)
def test_unblocked_magic_damage_changes_sp_or_mp_by_archetype(archetype, damage, sp, mp):
    attack = f"effects: [{{drain: 3, resource: mp}}, {{damage: {damage}, element: fire}}]"
    hero = get_state_after_hit(f"archetype: {archetype}, mp: 5, {DEFENCES}", attack)
    assert (hero["sp"], hero["mp"]) == (sp, mp)


def test_defence_still_blocks_at_zero_sp():
    hero = get_state_after_hit(
        "archetype: mage, sp: 1, defence: {physical: 3}", "effects: [{damage: 3}, {damage: 4}]"
    )
    assert (hero["hp"], hero["sp"]) == (9, 0)


def test_max_loss_limits_each_hit():
    assert get_state_after_hit("max_loss: 2", "effects: [{damage: 9}, {damage: 1}]")["hp"] == 7


def test_a_creature_may_be_immune_to_an_element():
    assert (
        get_state_after_hit(
            "immune: [fire]", "effects: [{damage: 5, element: fire}, {damage: 1, element: air}]"
        )["hp"]
        == 9
    )


def test_at_zero_hp_a_creature_is_out_and_takes_no_turn():
    log = run_board("xAy", A="weapon: club, policy: [attack]", x="hp: 1")
    assert (log["x"]["hp"], log.get_values("turn", "actor")) == (0, ["A", "y"])


def test_battle_ends_immediately_and_reports_current_phase():
    log = run_board("AxB", A="weapon: club, policy: [attack, unarmed]", x="hp: 5", phases=9)
    assert log.format_events("turn", "act", "end", phase=2) == ["A begins with 3", "A attacks x", "win"]
    assert log.row["phases"] == 2


def test_both_sides_falling_at_once_is_a_loss():
    log = run_board(
        "Ax",
        A="tricks: [blast], policy: [blast]",
        tricks="blast: {effects: [{damage: 10}, {damage: 10, to: self}]}",
    )
    assert (log.get_final_values("standing", "Ax"), log.outcome) == ([False, False], "loss")


def test_summons_do_not_keep_a_side_in_the_battle():
    log = run_board(
        "Ax..",
        A="weapon: club, policy: [{do: attack, if: phase == 2 and not target.summoned}]",
        x="hp: 2, actions: {call: {effects: [{summon: stump}]}}, policy: [call]",
        monsters="stump: {hp: 5, speed: 0}",
        dice=[1],
        phases=5,
    )
    assert (log.outcome, log["stump+1"]["standing"]) == ("win", True)


def test_sides_separated_by_wall_time_out_after_max_phases():
    log = run_board(
        "A#x", A="weapon: bow, policy: [attack, approach]", x="attack: {damage: 1}", dice=[1] * 4, phases=4
    )
    assert (log.outcome, log.row["phases"], log.row["turns"]) == ("timeout", 4, 8)


def test_win_in_last_phase_is_not_timeout():
    assert run_board("Ax", A="weapon: club, initiative: 1, policy: [attack]", x="hp: 2").outcome == "win"
