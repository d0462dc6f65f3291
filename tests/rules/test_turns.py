"""R1 to R6: initiative, turn order and per-turn resources."""

from tests.scenario_builder import run_board

ROLLED_INITIATIVE = "initiative: null"
RATS = "rat: {count: 2, hp: 1, at: [2, 0], policy: [end]}"


def format_turn_order(log):
    return " ".join(log.get_values("turn", "actor"))


def test_r1_each_hero_and_monster_rolls_a_d6_once():
    log = run_board(
        "ABxy",
        A=ROLLED_INITIATIVE,
        B=ROLLED_INITIATIVE,
        x=ROLLED_INITIATIVE,
        y=ROLLED_INITIATIVE,
        dice=[2, 6, 4, 1],
        phases=3,
    )
    assert log.get_values("roll", "sides") == [6, 6, 6, 6]
    assert log.format_events("initiative") == [
        "A has initiative 2",
        "B has initiative 6",
        "x has initiative 4",
        "y has initiative 1",
    ]


def test_r1_copies_roll_initiative_separately():
    log = run_board("A....", foes=RATS, dice=[2, 5])
    assert format_turn_order(log) == "A rat#2 rat#1"


def test_r1_group_initiative_is_one_roll_for_each_entry_of_foes():
    bats = "bat: {count: 2, hp: 1, at: [6, 0], policy: [end]}"
    log = run_board(
        "AB......",
        A=ROLLED_INITIATIVE,
        B=ROLLED_INITIATIVE,
        foes=f"{RATS}, {bats}",
        rules="monster_initiative: group",
        dice=[3, 4, 2, 5],
    )
    assert format_turn_order(log) == "bat#1 bat#2 B A rat#1 rat#2"


def test_r2_higher_initiative_acts_first_in_every_phase():
    log = run_board(
        "ABx", A=ROLLED_INITIATIVE, B=ROLLED_INITIATIVE, x=ROLLED_INITIATIVE, dice=[1, 5, 3], phases=2
    )
    phase = ["B begins with 3", "x begins with 3", "A begins with 3"]
    assert log.format_events("phase", "turn") == ["phase 1", *phase, "phase 2", *phase]


def test_r3_tied_heroes_interleave_their_actions():
    log = run_board(
        "AxB",
        A=f"{ROLLED_INITIATIVE}, weapon: club, policy: [{{do: unarmed, if: target.hp == 6}}, attack]",
        B=f"{ROLLED_INITIATIVE}, weapon: club, policy: [{{do: attack, if: target.hp == 8}}]",
        dice=[4, 4],
    )
    assert log.format_events("act") == ["A attacks x", "B attacks x", "A punches x"]


def test_r3_heroes_who_do_not_tie_cannot_wait_for_each_other():
    log = run_board(
        "AxB",
        A=f"{ROLLED_INITIATIVE}, weapon: club, policy: [{{do: unarmed, if: target.hp == 6}}, attack]",
        B=f"{ROLLED_INITIATIVE}, weapon: club, policy: [{{do: attack, if: target.hp == 8}}]",
        dice=[5, 4],
    )
    assert log.format_events("act") == ["A attacks x", "B attacks x"]


def test_r3_line_one_is_tried_for_every_hero_before_line_two():
    log = run_board(
        "AxB",
        A="initiative: 4, weapon: club, policy: [potion, attack]",
        B="initiative: 4, weapon: club, policy: [attack, unarmed]",
    )
    assert log.format_events("act") == ["B attacks x", "A attacks x", "B punches x"]


def test_r3_all_get_their_ap_together_and_bank_when_nobody_can_act():
    log = run_board(
        "AxB",
        A="initiative: 200, techniques: [nova], policy: [nova]",
        B="initiative: 200, speed: 4, techniques: [nova], policy: [{do: unarmed, pay: ap}]",
    )
    assert log.format_events("turn", "act", "bank") == [
        "A begins with 3",
        "B begins with 4",
        "B punches x",
        "A banks 3, loses 0, holds 3",
        "B banks 1, loses 0, holds 1",
        "x begins with 3",
    ]


def test_r3_end_finishes_only_that_heros_turn():
    log = run_board(
        "AxB",
        A="initiative: 4, weapon: club, policy: [{do: end, if: enemies_hp == 10}, attack]",
        B="initiative: 4, weapon: club, policy: [potion, attack]",
    )
    assert log.format_events("act") == ["B attacks x"]


def test_r4_a_tied_monster_acts_after_the_heroes_turn_is_over():
    log = run_board("Ax", A=ROLLED_INITIATIVE, x=ROLLED_INITIATIVE, dice=[3, 3])
    assert log.format_events("turn", "turn_end") == [
        "A begins with 3",
        "A is done",
        "x begins with 3",
        "x is done",
    ]


def test_r4_monster_ties_before_puts_tied_monster_first():
    log = run_board(
        "ABx",
        A=ROLLED_INITIATIVE,
        B=ROLLED_INITIATIVE,
        x=ROLLED_INITIATIVE,
        rules="monster_ties: before",
        dice=[3, 4, 3],
    )
    assert format_turn_order(log) == "B x A"


def test_r5_tied_foes_take_whole_turns_in_the_order_listed():
    rival = "kind: hero, initiative: 1, weapon: club, policy: [attack, unarmed]"
    log = run_board("yAx", x=rival, y=rival)
    assert log.format_events("act") == ["x attacks A", "x punches A", "y attacks A", "y punches A"]


def test_r4_a_foe_built_like_a_hero_counts_as_a_monster_on_a_tie():
    log = run_board("Ax", A="initiative: 2", x="kind: hero, initiative: 2", rules="monster_ties: before")
    assert log.format_events("turn", "turn_end") == [
        "x begins with 3",
        "x is done",
        "A begins with 3",
        "A is done",
    ]


def test_r6_turn_grants_ap_equal_to_speed_and_one_ca():
    log = run_board("Ax", A="speed: 7, policy: [unarmed]", phases=2)
    assert log.format_events("pay") == ["A pays 3 ap", "A pays 3 ap", "A pays 1 ca"] * 2


def test_r6_the_ap_follow_current_speed():
    log = run_board(
        "Ax",
        auras="slow: {bonus: {speed: -2}, turns: 1}",
        x="policy: [{do: hex, if: phase == 1}, end], actions: {hex: {aura: slow}}",
        phases=3,
    )
    assert log.get_values("turn", "ap", actor="A") == [3, 1, 3]


def test_knockout_does_not_skip_turn_of_next_creature():
    burst = "actions: {burst: {damage: 1, area: {around: self, hits: all}}}, policy: [burst]"
    log = run_board(
        "xyz .A.", x="hp: 1, initiative: 1", y=f"initiative: 1, {burst}", z="initiative: 1", phases=2
    )
    assert log.format_events("out") == ["x is out"]
    assert format_turn_order(log) == "A x y z A y z"


def test_copies_have_their_own_hp_and_turns():
    log = run_board(
        "A.... .....",
        A="weapon: bow, policy: [attack]",
        foes="rat: {count: 3, hp: 5, initiative: 1, at: [2, 0], policy: [end]}",
    )
    assert format_turn_order(log) == "A rat#1 rat#2 rat#3"
    assert sorted(log.get_final_values("hp", ["rat#1", "rat#2", "rat#3"])) == [3, 5, 5]
