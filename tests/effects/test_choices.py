"""`one_of`, `choose`, `use`, `compel`, cooldowns and `copyable`."""

import pytest

from sim.runner.battle import Battle
from tests.effects.helpers import cast_ability
from tests.scenario_builder import build_scenario, run_board

WEIGHTED_ONE_OF = """effects: [{drain: 1},
    {one_of: [{damage: last + 1}, [{damage: 3}, {temp_hp: last, to: self}], []],
    weights: [2, 1, 3]}, {drain: last, resource: sp}]"""


@pytest.mark.parametrize(
    ("face", "outcome", "hp", "temp_hp", "sp"),
    [(1, 1, 7, 0, 8), (2, 1, 7, 0, 8), (3, 2, 6, 3, 7), (4, 3, 9, 0, 9), (6, 3, 9, 0, 9)],
)
def test_one_of_selects_outcome_by_weight_and_preserves_last(face, outcome, hp, temp_hp, sp):
    log = cast_ability("Ax", WEIGHTED_ONE_OF, dice=[face])
    assert log.get_values("roll", "sides") == [6]
    assert log.get_values("one_of", "outcome") == [outcome]
    assert (log["x"]["hp"], log["A"]["temp_hp"], log["x"]["sp"]) == (hp, temp_hp, sp)


def test_one_of_outcome_applies_to_whole_area():
    log = cast_ability(
        "xAy", "area: {around: self}, effects: [{one_of: [{damage: 1}, {damage: 4}]}]", dice=[2]
    )
    assert log.get_final_values("hp", "xy") == [6, 6]


def test_aura_tick_rolls_one_of_each_turn():
    aura = "flux: {each_turn: [{one_of: [{damage: 1}, {damage: 4}]}]}"
    assert run_board("Ax", x="auras: [flux]", auras=aura, phases=2, dice=[2, 1]).get_values(
        "damage", "lost"
    ) == [
        4,
        1,
    ]


BOLT = """cost: 1, choose: {near: {damage: 4}, far: {damage: 2, element: fire, range: 4}},
    effects: [{temp_hp: 1, to: self}]"""


@pytest.mark.parametrize(
    ("board", "line", "option", "expected_loss"),
    [("Ax", "", "near", 4), ("Ax", "option: far", "far", 2), ("A..x", "", "far", 2)],
)
def test_line_uses_named_option_or_first_usable(board, line, option, expected_loss):
    log = cast_ability(board, BOLT, line_fields=line)
    assert (log.get_values("act", "option"), log.get_values("act", "cost")) == ([option], [1])
    assert (log.get_values("damage", "lost"), log["A"]["temp_hp"]) == ([expected_loss], 1)


def test_options_are_separate_actions_sharing_once_limit():
    battle = Battle(build_scenario("Ax", A="tricks: [bolt]", tricks=f"bolt: {{once: battle, {BOLT}}}"))
    near, far = battle.legal_actions("bolt")
    assert (near.option, far.option) == ("near", "far")
    battle.apply(far)
    assert (battle.view()["x"].hp, battle.legal_actions("bolt")) == (8, [])


MONSTER_WITH_OPTIONS = """speed: 0, actions: {whim: {roll: 1-20,
    choose: {a: {damage: 1}, b: {damage: 2, range: 3}, c: {damage: 3, range: 3}}}}"""


@pytest.mark.parametrize(
    ("board", "face", "sides", "option"), [("Ax", 1, 3, "a"), ("Ax", 3, 3, "c"), ("A.x", 1, 2, "b")]
)
def test_a_wild_monster_rolls_among_the_options_that_it_can_use(board, face, sides, option):
    log = run_board(board, x=MONSTER_WITH_OPTIONS, dice=[7, face])
    assert (log.get_values("roll", "sides"), log.get_values("act", "option")) == ([20, sides], [option])


def test_a_wild_monster_with_no_usable_option_fails_and_rolls_no_die():
    assert run_board("A....x", x=MONSTER_WITH_OPTIONS, dice=[7]).format_events("failed") == ["x cannot whim"]


def test_a_smart_monster_falls_back_only_when_no_option_can_be_used():
    action = "whim: {choose: {a: {damage: 1, range: 2}, b: {damage: 2}}, otherwise: {damage: 5, range: 9}}"
    x = f"speed: 0, actions: {{{action}}}, policy: [{{role: damage}}]"
    assert [run_board(board, x=x)["A"]["hp"] for board in ("Ax", "A.x", "A..x")] == [8, 9, 5]


TECHNIQUES = """spark: {aspect: mana, cost: 9, range: 3, damage: 3, element: fire, once: battle},
    mend: {aspect: soul, cost: 9, heal: 2}, poke: {aspect: soul, cost: 1, damage: 1}"""


def test_use_applies_technique_range_and_ability_cost():
    log = run_board(
        "A..x",
        x="speed: 0, actions: {cast: {roll: 1-20, use: spark}}",
        techniques=TECHNIQUES,
        phases=2,
        dice=[1, 1],
    )
    assert (log.get_values("damage", "element"), log.find_events("pay", resource="mp")) == (
        ["fire", "fire"],
        [],
    )


def test_use_list_option_is_selected_by_name():
    log = cast_ability("Ax", "use: [spark, poke]", line_fields="option: poke", techniques=TECHNIQUES)
    assert (log.get_values("act", "option"), log["x"]["hp"], log["A"]["sp"]) == (["poke"], 9, 10)


def test_a_compelled_creature_uses_the_technique_at_once_on_its_nearest_enemy():
    log = cast_ability(
        "BAx", "target: enemy, effects: [{compel: spark}, {drain: last}]", techniques=TECHNIQUES
    )
    assert log.format_events("compelled", "damage", "change") == [
        "x must use spark on A",
        "A loses 3",
        "x hp -3",
    ]
    out_of_range_log = cast_ability(
        "A....x", "target: enemy, range: 5, effects: [{compel: spark}]", techniques=TECHNIQUES
    )
    assert out_of_range_log.find_events("compelled", "damage") == []


@pytest.mark.parametrize(
    ("known_techniques", "expected_ability", "hp"),
    [("[poke, mend, spark]", "spark", 7), ("[mend]", "club", 8)],
)
def test_compel_own_uses_strongest_technique_or_weapon_on_user(known_techniques, expected_ability, hp):
    x = "actions: {turn: {roll: 1-20, effects: [{compel: own}]}}"
    log = run_board(
        "Ax", A=f"weapon: club, techniques: {known_techniques}", x=x, techniques=TECHNIQUES, dice=[1]
    )
    assert (log.format_events("compelled"), log["A"]["hp"]) == ([f"A must use {expected_ability} on A"], hp)


def test_compel_own_skips_techniques_that_compel():
    x = "actions: {turn: {roll: 1-20, effects: [{compel: own}]}}"
    technique = "rule: {aspect: soul, damage: 5, effects: [{compel: own}]}"
    log = run_board("Ax", A="weapon: club, techniques: [rule]", x=x, techniques=technique, dice=[1])
    assert log.format_events("compelled") == ["A must use club on A"]


@pytest.mark.parametrize(("cooldown", "phases"), [(1, [1, 3, 5]), (2, [1, 4])])
def test_cooldown_blocks_current_phase_and_given_number_of_phases(cooldown, phases):
    log = run_board(
        "Ax", A="tricks: [jab], policy: [jab]", tricks=f"jab: {{damage: 1, cooldown: {cooldown}}}", phases=5
    )
    assert log.get_values("act", "phase") == phases
    assert log["A"]["cooldowns"] == {"jab": 7}


def test_cooldown_is_per_monster_and_fails_its_roll():
    x = "attack: {damage: 1}, actions: {maul: {roll: 20, damage: 2, cooldown: 1}}"
    log = run_board("xAy", x=x, y=x, phases=2, dice=[20, 1, 20, 20])
    assert log.format_events("act", "failed")[2:] == ["x cannot maul", "y uses maul on A"]


def test_a_cooldown_ends_with_the_battle():
    log = run_board(
        "Ax",
        A="tricks: [slay], policy: [slay]",
        tricks="slay: {damage: 10, cooldown: 9}",
        campaign="days: [[fight, fight]]",
    )
    assert log.get_values("end", "outcome") == ["win", "win"]


def test_copy_skips_non_copyable_abilities():
    foes = {
        "x": "initiative: 300, actions: {bite: {roll: 1-20, damage: 1}}",
        "y": "initiative: 250, actions: {doom: {roll: 1-20, damage: 4, copyable: false}}",
    }
    for copy_mode in ("phase", "suffered"):
        log = cast_ability("xAy", f"effects: [{{copy: {copy_mode}}}]", dice=[1, 1], **foes)
        assert log.get_values("act", "copied", actor="A") == ["bite"]
    spell = "spark: {aspect: mana, damage: 3, copyable: false}"
    assert not cast_ability(
        "Ax", "effects: [{copy: known}]", A="techniques: [spark]", techniques=spell
    ).find_events("act")


def test_forbidding_intelligence_leaves_only_basic_attack():
    x = "auras: [dull], attack: {damage: 1}, actions: {maul: {roll: 1-20, damage: 5}}"
    assert run_board("Ax", x=x, auras="dull: {forbids: [intelligence]}", dice=[9]).format_events("act") == [
        "x attacks A"
    ]


def test_face_variable_is_d20_result_of_acting_monster():
    log = run_board(
        "Ax",
        A="weapon: dull, policy: [attack]",
        x="attack: {damage: face // 4}",
        weapons="dull: {damage: 1 + face}",
        phases=2,
        dice=[13, 4],
    )
    assert log.get_values("damage", "amount") == [1, 3, 1, 1]


def test_time_cost_is_highest_option_cost():
    log = run_board(
        "Ax",
        A="techniques: [surge], weapon: club, policy: [{do: attack, if: time_cost == 7}]",
        techniques="surge: {aspect: time, choose: {small: {cost: 4, damage: 1}, big: {cost: 7, damage: 5}}}",
    )
    assert log.format_events("act") == ["A attacks x"]


@pytest.mark.parametrize(
    ("option_limit", "shared_limit", "expected_uses"),
    [
        ("once: battle", "", [(1, "gust"), (1, "blade")]),
        ("cooldown: 1", "", [(1, "gust"), (1, "blade"), (3, "gust"), (3, "blade")]),
        ("", "cooldown: 1", [(1, "gust"), (3, "gust")]),
    ],
)
def test_option_limit_blocks_only_that_option(option_limit, shared_limit, expected_uses):
    options = f"gust: {{damage: 1, {option_limit}}}, blade: {{damage: 2, {option_limit}}}"
    winds = f"winds: {{choose: {{{options}}}, {shared_limit}}}"
    log = run_board("Ax", A="tricks: [winds], policy: [winds]", tricks=winds, phases=3)
    assert (
        list(zip(log.get_values("act", "phase"), log.get_values("act", "option"), strict=True))
        == expected_uses
    )


def test_a_monster_rolls_again_after_the_reaction_to_its_first_action():
    x = "attack: {damage: 1}, actions: {hop: {roll: 20, effects: [{damage: 1}, {again: true}]}}"
    thorns = "thorns: {reactions: {prick: {when: hit, once: phase, damage: 1}}}"
    log = run_board("Ax", A="auras: [thorns]", x=x, auras=thorns, dice=[20, 1])
    assert log.get_values("act", "ability") == ["hop", "prick", "attack"]


def test_copied_action_with_again_rolls_again():
    x = "attack: {damage: 1}, actions: {hop: {roll: 20, effects: [{again: true}]}}"
    y = "attack: {damage: 1}, actions: {ape: {roll: 20, effects: [{copy: phase}]}}"
    log = run_board("xAy", x=x, y=y, dice=[20, 1, 20, 1])
    assert log.get_values("act", "ability") == ["hop", "attack", "ape", "attack"]
