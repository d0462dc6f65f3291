"""R21 and R22: wild monsters, smart monsters and foes built like heroes."""

import pytest

from sim.runner.recording import record_battle
from tests.scenario_builder import build_scenario, run_board

MELEE_FOE = "attack: {damage: 1}"
RANGED_FOE = f"{MELEE_FOE}, actions: {{spit: {{roll: 5-8, aspect: mana, cost: 2, damage: 3, range: 2}}}}"


@pytest.mark.parametrize(
    ("face", "expected_action"), [(4, "attack"), (5, "spit"), (8, "spit"), (9, "attack"), (20, "attack")]
)
def test_r21_the_d20_picks_the_action_and_any_other_face_the_attack(face, expected_action):
    log = run_board("Ax", x=f"mp: 2, {RANGED_FOE}", dice=[face])
    assert log.get_values("roll", "sides") == [20]
    assert log.format_events("intelligence", "damage") == [
        f"x rolls {face}: {expected_action}",
        f"A loses {3 if expected_action == 'spit' else 1}",
    ]


def test_r21_monster_walks_shortest_path_and_pays():
    log = run_board("A...x", x=f"mp: 2, {RANGED_FOE}", dice=[5])
    assert log.format_events("move", "act", "pay") == [
        "x walks 2 to 2,0",
        "x uses spit on A",
        "x pays 1 ca",
        "x pays 2 mp",
    ]


def test_r21_monster_only_moves_when_action_is_unaffordable():
    log = run_board("A..x", x=f"mp: 1, {RANGED_FOE}", dice=[5])
    assert log.format_events("failed", "move", "act") == ["x cannot spit", "x walks 2 to 1,0"]


def test_r21_monster_only_moves_and_pays_nothing_when_out_of_reach():
    log = run_board("A.....x", x=f"mp: 2, {RANGED_FOE}", dice=[5])
    assert log.format_events("failed", "move", "act", "pay") == ["x cannot spit", "x walks 3 to 3,0"]


def test_failed_roll_attack_tries_the_basic_attack():
    log = run_board("A..x", x=RANGED_FOE, rules="failed_roll: attack", dice=[5])
    assert log.format_events("failed", "move", "act") == ["x cannot spit", "x walks 2 to 1,0", "x attacks A"]


def test_approaching_monster_stops_in_basic_attack_range():
    archer = (
        "speed: 9, attack: {damage: 1, range: 3}, actions: {spit: {roll: 1, aspect: mana,"
        " cost: 1, damage: 1}}"
    )
    assert run_board("A......x", x=archer, dice=[1]).board == "A..x...."


def test_approaching_monster_walks_around_wall():
    assert run_board("A#x .#. .#. ...", x=f"speed: 2, {MELEE_FOE}", dice=[1]).board == "A#. .#. .#x ..."


def test_blocked_monsters_advance_as_far_as_possible_in_corridor():
    assert run_board("A.x....y", x=MELEE_FOE, y=MELEE_FOE, dice=[1] * 6, phases=3).board == "Axy....."


def test_approaching_monster_walks_around_creature():
    log = run_board("Ax.y ....", y=f"speed: 1, {MELEE_FOE}", dice=[1, 1], phases=2)
    assert log.board == "Ax.. .y.."


def test_wild_monster_uses_rolled_action_even_without_effect():
    log = run_board(
        "Ax", x="mp: 3, actions: {mend: {roll: 1-20, aspect: mana, cost: 3, target: self, heal: 2}}", dice=[7]
    )
    assert (log.format_events("act"), log["x"]["mp"], log["x"]["hp"]) == (["x uses mend on x"], 0, 10)


def test_a_monster_pays_no_ap_and_never_its_last_hp():
    actions = (
        "stop: {roll: 1, aspect: time, cost: 9, damage: 1}, gore: {roll: 2, aspect: life,"
        " cost: 10, damage: 1}"
    )
    log = run_board("Ax", x=f"actions: {{{actions}}}", dice=[1, 2], phases=2)
    assert log.format_events("act", "pay", "failed") == ["x uses stop on A", "x pays 1 ca", "x cannot gore"]


@pytest.mark.parametrize(
    ("targeting", "expected_target"), [("nearest", "A"), ("weakest", "B"), ("strongest", "C")]
)
def test_targeting_selects_among_reachable_enemies(targeting, expected_target):
    log = run_board(
        "D....... ....B.A. ....C..x",
        B="hp: 5",
        C="hp: 15",
        D="hp: 1",
        x=f"speed: 2, targeting: {targeting}, {MELEE_FOE}",
        dice=[1],
    )
    assert log.format_events("act") == [f"x attacks {expected_target}"]


def collect_targets(foe, rules):
    scenario = build_scenario("BxA", x=foe, rules=rules)
    logs = (record_battle(scenario, index=index, frames=False).events for index in range(100))
    return [event["target"] for events in logs for event in events if event["event"] == "act"]


def test_target_ties_first_takes_the_first_listed():
    assert set(collect_targets(MELEE_FOE, "target_ties: first")) == {"A"}


def test_target_ties_random_is_uniform():
    assert 35 <= collect_targets(MELEE_FOE, "target_ties: random").count("A") <= 65


def test_random_targeting_stays_random_when_ties_go_to_the_first():
    assert 35 <= collect_targets(f"targeting: random, {MELEE_FOE}", "target_ties: first").count("A") <= 65


def test_r22_a_smart_monster_rolls_no_d20_and_takes_one_action():
    log = run_board(
        "A..x", x=f"mp: 9, {RANGED_FOE}, policy: [{{do: spit, if: phase == 1}}, attack]", phases=2
    )
    assert log.format_events("move", "act") == [
        "x walks 1 to 2,0",
        "x uses spit on A",
        "x walks 1 to 1,0",
        "x attacks A",
    ]


def test_r22_a_smart_monster_with_no_line_to_fire_approaches():
    assert run_board("A.....x", x=f"{MELEE_FOE}, policy: [attack]").board == "A..x..."


def test_r22_a_foe_built_like_a_hero_has_ap_a_ca_and_a_reserve():
    log = run_board(
        "Ax", x="kind: hero, speed: 4, weapon: club, techniques: [nova], policy: [attack, unarmed]"
    )
    assert log.format_events("pay", "bank") == ["x pays 1 ca", "x pays 3 ap", "x banks 1, loses 0, holds 1"]


def test_r22_all_controller_types_can_share_a_battle():
    log = run_board(
        "xAy .z.",
        x=MELEE_FOE,
        y=f"{MELEE_FOE}, policy: [attack]",
        z="kind: hero, weapon: club, policy: [attack]",
        dice=[9],
    )
    assert log.get_values("turn", "mind") == ["hero", "wild", "smart", "hero"]
    assert log.format_events("act") == ["x attacks A", "y attacks A", "z attacks A"]


def test_each_monsters_nth_d20_is_unchanged_by_the_heroes_policy():
    def collect_d20_faces(policy):
        hero = f"hp: 999, initiative: null, weapon: axe, policy: {policy}"
        wild = "hp: 30, initiative: null, attack: {damage: d4}"
        log = run_board("xA.y", A=hero, x=wild, y=wild, weapons="axe: {damage: 2d6}", dice=None, phases=12)
        return [log.get_values("intelligence", "face", actor=name) for name in "xy"]

    for passive_faces, attacking_faces in zip(
        collect_d20_faces("[end]"), collect_d20_faces("[attack, unarmed]"), strict=True
    ):
        assert 1 < len(attacking_faces) < len(passive_faces)
        assert passive_faces[: len(attacking_faces)] == attacking_faces
