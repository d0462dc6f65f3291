"""R7 to R11 and R14 to R17: a hero's actions and their costs."""

import pytest

from tests.scenario_builder import run_board

ATTACKING_FOE = "initiative: 200, speed: 0, attack: {damage: 5}, policy: [attack]"


def test_r7_a_cell_costs_one_ap_and_the_ca_is_kept():
    log = run_board("A..x", A="weapon: club, techniques: [nova], policy: [attack]")
    assert log.format_events("move", "act", "pay", "bank") == [
        "A walks 2 to 2,0",
        "A attacks x",
        "A pays 1 ca",
        "A banks 1, loses 0, holds 1",
    ]


def test_r7_walk_is_limited_by_ap():
    assert run_board("A......x", A="weapon: club, policy: [attack, approach]").board == "...A...x"


def test_r7_hero_cannot_retreat_after_attacking():
    log = run_board("...Ax", A="weapon: club, policy: [attack, retreat]")
    assert log.format_events("move", "act") == ["A attacks x"]


def test_r7_a_punch_paid_in_ap_leaves_the_hero_free_to_walk():
    log = run_board("...Ax", A="speed: 5, policy: [{do: unarmed, pay: ap}, retreat]")
    assert log.format_events("move", "act") == ["A punches x", "A walks 2 to 1,0"]


def test_r7_granted_ap_allow_no_movement_at_speed_zero():
    log = run_board(
        "A..x",
        A="speed: 0, tricks: [rush], policy: [rush, approach]",
        tricks="rush: {target: self, once: battle, effects: [{restore: 2, resource: ap}]}",
    )
    assert log.format_events("change", "move") == ["A ap +2"]


def test_r8_weapon_attack_consumes_ca_once_per_turn():
    log = run_board(
        "Ax", A="speed: 9, weapon: axe, policy: [attack]", weapons="axe: {damage: d4+2}", dice=[3]
    )
    assert log.format_events("act", "pay", "damage") == ["A attacks x", "A pays 1 ca", "x loses 5"]


def test_r8_unequipped_weapon_cannot_attack():
    assert run_board("Ax", A="inventory: {club: 1}, policy: [attack]").format_events("act") == []


def test_r9_a_hero_who_stands_still_can_strike_and_punch():
    log = run_board("Ax", A="weapon: club, policy: [attack, unarmed]")
    assert log.format_events("pay", "damage") == ["A pays 1 ca", "x loses 2", "A pays 3 ap", "x loses 1"]


def test_r9_with_too_few_ap_the_punch_takes_the_ca():
    assert run_board("A.x", A="policy: [unarmed]").format_events("move", "pay") == [
        "A walks 1 to 1,0",
        "A pays 1 ca",
    ]


def test_r9_unarmed_ap_cost_is_configurable():
    log = run_board("Ax", A="speed: 5, policy: [{do: unarmed, pay: ap}]", rules="unarmed_ap: 2")
    assert log.format_events("pay") == ["A pays 2 ap"] * 2


def test_r9_stat_block_can_restrict_unarmed_payment_to_ca():
    assert run_board("Ax", A="unarmed: {damage: 1, pay: ca}, policy: [unarmed]").format_events("pay") == [
        "A pays 1 ca"
    ]


def test_r9_a_punch_identifies_and_a_weapon_does_not():
    log = run_board(
        "xAy", A="weapon: club, policy: [{do: attack, prefer: target.level}, unarmed]", y="level: 2"
    )
    assert log.format_events("act", "identify") == ["A attacks y", "A punches x", "A identifies x"]


@pytest.mark.parametrize(
    ("aspect", "resource"), [("mana", "mp"), ("life", "hp"), ("time", "ap"), ("soul", "sp")]
)
def test_r10_a_technique_costs_the_ca_and_its_aspects_resource(aspect, resource):
    log = run_board(
        "Ax",
        A="mp: 9, speed: 9, techniques: [bolt], policy: [bolt]",
        techniques=f"bolt: {{aspect: {aspect}, cost: 2, damage: d6}}",
        dice=[4],
    )
    assert log.format_events("pay", "damage") == ["A pays 1 ca", f"A pays 2 {resource}", "x loses 4"]


@pytest.mark.parametrize(
    ("aspect", "cost", "expected_uses"),
    [("life", 3, 1), ("life", 4, 0), ("mana", 4, 1), ("mana", 5, 0), ("soul", 4, 1), ("soul", 5, 0)],
)
def test_r10_every_resource_except_hp_can_be_spent_to_zero(aspect, cost, expected_uses):
    log = run_board(
        "Ax",
        A="hp: 4, mp: 4, sp: 4, techniques: [bolt], policy: [bolt]",
        techniques=f"bolt: {{aspect: {aspect}, cost: {cost}, damage: 1}}",
    )
    assert len(log.find_events("act")) == expected_uses


@pytest.mark.parametrize(("equipment", "expected_uses"), [("weapon: wand", 1), ("inventory: {wand: 1}", 0)])
def test_r10_weapon_grants_technique_only_while_equipped(equipment, expected_uses):
    log = run_board(
        "Ax",
        A=f"{equipment}, policy: [bolt]",
        weapons="wand: {damage: 1, techniques: [bolt]}",
        techniques="bolt: {aspect: soul, damage: 1}",
    )
    assert len(log.find_events("act")) == expected_uses


def test_r11_several_mysteries_in_a_turn_each_spending_a_use():
    log = run_board(
        "Ax",
        A="weapon: club, mysteries: {smite: 2, sting: 1}, policy: [smite, sting, attack]",
        mysteries="smite: {damage: 1}, sting: {damage: 1}",
    )
    assert log.format_events("act") == ["A uses smite on x"] * 2 + ["A uses sting on x", "A attacks x"]
    assert log.format_events("pay") == ["A pays 1 use"] * 3 + ["A pays 1 ca"]
    assert (log["A"]["uses"], log["A"]["allowance"]) == ({"smite": 0, "sting": 0}, {"smite": 2, "sting": 1})


def test_r11_some_mysteries_need_the_ca():
    log = run_board(
        "Ax",
        A="weapon: club, mysteries: {smite: 2}, policy: [smite, attack]",
        mysteries="smite: {damage: 1, combat_action: true}",
    )
    assert log.format_events("act") == ["A uses smite on x"]


def test_zero_sp_disables_only_techniques_and_mysteries():
    log = run_board(
        "Ax",
        A="sp: 1, weapon: club, techniques: [wail, bolt], mysteries: {smite: 1},"
        " policy: [wail, {do: smite, if: self.sp == 0}, bolt, attack]",
        techniques="wail: {aspect: soul, cost: 1, damage: 1}, bolt: {aspect: mana, damage: 1}",
        mysteries="smite: {damage: 1}",
        phases=2,
    )
    assert log.format_events("act") == ["A uses wail on x", "A attacks x"]


def test_r14_consumable_costs_ap_and_is_consumed():
    log = run_board("Ax", A="speed: 9, inventory: {potion: 1}, policy: [potion]", x=ATTACKING_FOE)
    assert log.format_events("pay", "change", actor="A") == ["A pays 2 ap", "A hp +3"]
    assert log["A"]["carried"] == {}


def test_r14_item_needs_no_ca_and_cost_cannot_span_turns():
    log = run_board(
        "Ax",
        A="weapon: club, inventory: {potion: 1, bomb: 1}, policy: [attack, bomb, potion]",
        x=ATTACKING_FOE.replace("[attack]", "[{do: attack, if: phase == 1}]"),
        items="bomb: {cost: 4, damage: 1}",
        phases=2,
    )
    assert log.format_events("act", actor="A") == ["A attacks x", "A uses potion on A", "A attacks x"]


WEAPON_SWAP_HERO = (
    "weapon: club, inventory: {bow: 1}, policy: [{do: equip, item: bow}, {do: unequip, item: club}]"
)


def test_r15_swapping_weapons_takes_two_turns_and_two_sp():
    log = run_board("Ax", A=WEAPON_SWAP_HERO, phases=2)
    assert log.format_events("phase", "item") == [
        "phase 1",
        "A carries 1 and wears 0 club",
        "phase 2",
        "A carries 0 and wears 1 bow",
    ]
    assert sorted(log.format_events("pay")) == ["A pays 1 sp"] * 2 + ["A pays 3 ap"] * 2


def test_r15_equip_costs_are_configurable():
    log = run_board("Ax", A=WEAPON_SWAP_HERO, rules="equip_ap: 1, equip_sp: 4")
    assert (log["A"]["worn"], log["A"]["sp"]) == ({"bow": 1}, 2)


def test_r15_changing_gear_requires_sp():
    assert run_board("Ax", A=f"sp: 1, {WEAPON_SWAP_HERO}", phases=3)["A"]["worn"] == {}


def test_r15_gear_bonus_applies_immediately():
    log = run_board(
        "Ax",
        A="inventory: {mail: 1}, policy: [{do: equip, item: mail, if: phase == 2}]",
        x="attack: {damage: 3}, policy: [attack]",
        gear="mail: {slot: chest, bonus: {defence: {physical: 2}}}",
        phases=2,
    )
    assert log.format_events("damage") == ["A loses 3", "A loses 1"]


def test_r15_taking_gear_off_cuts_hp_to_the_new_maximum():
    log = run_board(
        "Ax", A="gear: [ring], policy: [{do: unequip, item: ring}]", gear="ring: {bonus: {hp: 4}}"
    )
    assert (log.get_start_values("A", "hp"), log["A"]["hp"], log["A"]["max_hp"]) == ([14], 10, 10)


@pytest.mark.parametrize(("slot", "worn"), [("head", 1), ("accessory", 2)])
def test_r15_slot_holds_one_item_or_two_accessories(slot, worn):
    log = run_board(
        "Ax",
        A="inventory: {band: 3}, policy: [{do: equip, item: band}]",
        gear=f"band: {{slot: {slot}}}",
        phases=3,
    )
    assert log["A"]["worn"] == {"band": worn}


def test_r16_giving_costs_one_ap_and_needs_the_ally_adjacent():
    log = run_board("A.B.x", A="inventory: {potion: 1}, policy: [{do: give, item: potion}]")
    assert log.format_events("move", "act", "pay") == ["A walks 1 to 1,0", "A gives to B", "A pays 1 ap"]
    assert log.get_final_values("carried", "AB") == [{}, {"potion": 1}]


def test_r16_taking_is_paid_by_the_taker():
    log = run_board("ABx", A="policy: [{do: take, item: bow}]", B="inventory: {bow: 5}", rules="give_ap: 2")
    assert log.format_events("act", "pay") == ["A takes from B", "A pays 2 ap"]
    assert log.get_final_values("carried", "AB") == [{"bow": 1}, {"bow": 4}]


@pytest.mark.parametrize(("give_range", "expected_items"), [(1, {}), (2, {"potion": 1})])
def test_r16_give_range_extends_transfer_distance(give_range, expected_items):
    hero = (
        f"give_range: {give_range}, inventory: {{potion: 1}}, policy: [{{do: give, item: potion, move: no}}]"
    )
    assert run_board("A.Bx", A=hero)["B"]["carried"] == expected_items


def test_r16_equipped_and_enemy_items_cannot_be_taken():
    log = run_board(
        "xAB", A="policy: [{do: take, item: bow}]", B="weapon: bow", x="kind: hero, inventory: {bow: 1}"
    )
    assert log.format_events("act") == []


@pytest.mark.parametrize(("face", "expected_damage"), [(3, []), (4, ["x loses 2"])])
def test_r17_trick_is_paid_for_regardless_of_check_result(face, expected_damage):
    log = run_board(
        "Ax",
        A="agility: 1, tricks: [stone], policy: [stone]",
        tricks="stone: {cost: 2, damage: 2, check: {stat: agility, difficulty: 5}}",
        dice=[face],
    )
    assert log.format_events("pay", "check", "damage") == [
        "A pays 2 ap",
        f"A checks {face + 1} against 5",
        *expected_damage,
    ]


@pytest.mark.parametrize(("face", "expected_damage"), [(2, ["x loses 2"]), (3, [])])
def test_r17_trick_supports_target_check_and_ca_cost(face, expected_damage):
    log = run_board(
        "Ax",
        A="body: 6, tricks: [trip], policy: [trip]",
        x="body: 2",
        tricks="trip: {combat_action: true, damage: 2, check: {stat: body, difficulty: 5, by: target}}",
        dice=[face],
    )
    assert log.format_events("pay", "check", "damage") == [
        "A pays 1 ca",
        f"x checks {face + 2} against 5",
        *expected_damage,
    ]
