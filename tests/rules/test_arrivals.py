"""Late arrivals, summons that join a side, and wounded or surprised starts."""

from sim import Battle
from tests.scenario_builder import build_scenario, run_board

MELEE_HERO = "weapon: club, policy: [attack, approach]"
MELEE_FOE = "attack: {damage: 1}"


def test_late_foe_is_absent_until_its_phase_and_must_be_defeated():
    log = run_board("xAy", A=MELEE_HERO, x="hp: 2", y="hp: 2, arrives: 3", phases=5)
    assert log.format_events("out", "arrive", "end") == ["x is out", "y arrives on 2,0", "y is out", "win"]
    assert (log.get_values("arrive", "phase"), log.get_start_values("y", "absent")) == ([3], [True])


def test_late_arrival_rolls_initiative_at_start_and_acts_on_arrival():
    log = run_board(
        "xAy", A="initiative: 3", y=f"{MELEE_FOE}, arrives: 2, initiative: null", dice=[6, 1], phases=2
    )
    assert log.get_values("turn", "actor", phase=2) == ["x", "y", "A"]


def test_late_arrival_takes_nearest_free_cell_or_waits():
    assert run_board("A.y.x", A=MELEE_HERO + ", speed: 2", y="arrives: 2", phases=2).get_values(
        "arrive", "at"
    ) == [[1, 0]]
    summon_action = "call: {roll: 1-20, once: battle, effects: [{summon: rat, turns: 2}]}"
    sections = {
        "x": f"actions: {{{summon_action}}}",
        "monsters": "rat: {hp: 1, policy: [end]}",
        "dice": [1] * 3,
    }
    assert run_board("Axy", **sections, y="arrives: 2", phases=3).get_values("arrive", "phase") == [3]


def test_absent_creature_cannot_be_revived():
    reviving_foe = "actions: {raise: {roll: 1-20, range: 5, effects: [{revive: 1}]}}"
    assert run_board("Axy", x=reviving_foe, y="arrives: 2", dice=[1]).get_values("failed", "reason") == [
        "no_target"
    ]


def test_absent_hero_prevents_loss_and_absent_foe_hp_is_counted():
    log = run_board(
        "ABxy", A="hp: 1", B="arrives: 9", x="attack: {damage: 1, range: 2}", y="arrives: 9", dice=[1]
    )
    assert (log.outcome, log.row["foes_hp"]) == ("timeout", 20)


def test_turn_can_be_ended_before_any_foe_arrives():
    battle = Battle(build_scenario("A.x", x="arrives: 2"))
    assert len(battle.legal_actions("end")) == 1


def make_splitting_foe_sections(summon_options):
    foe = f"hp: 1, actions: {{split: {{when: out, effects: [{{summon: blob, {summon_options}}}]}}}}"
    return {"A": MELEE_HERO, "x": foe, "monsters": "blob: {hp: 4, policy: [end]}"}


def test_joining_summon_must_be_defeated_to_win():
    log = run_board("Ax", **make_splitting_foe_sections("joins: true"), phases=9)
    assert (log.format_events("out", "end"), log.row["phases"]) == (["x is out", "blob+1 is out", "win"], 3)
    assert run_board("Ax", **make_splitting_foe_sections("joins: true")).row["foes_hp"] == 4


def test_summon_without_joins_need_not_be_defeated():
    log = run_board("Ax", **make_splitting_foe_sections("joins: false"), phases=9)
    assert (log.format_events("out", "end"), log.row["foes_hp"]) == (["x is out", "win"], 0)


def test_missing_hp_keeps_max_hp_and_leaves_at_least_one_hp():
    log = run_board("Axy", A="missing_hp: 4", x="missing_hp: 99", y="hp: d6, missing_hp: 2", dice=[5])
    assert (log.get_final_values("hp", "Axy"), log.get_final_values("max_hp", "Axy")) == (
        [6, 1, 3],
        [10, 10, 5],
    )


def test_missing_hp_does_not_accumulate_across_battles():
    sections = {"A": f"{MELEE_HERO}, missing_hp: 4", "x": "hp: 1", "campaign": "days: [[fight, fight]]"}
    assert run_board("Ax", **sections).get_start_values("A", "hp") == [6, 6]


def test_surprised_creature_skips_first_turn_but_reacts():
    reacting_foe = "surprised: true, policy: [end], actions: {thorns: {when: hit, damage: 1}}"
    log = run_board("Axy", A=MELEE_HERO, x=reacting_foe, y="surprised: true, arrives: 2", phases=3)
    assert [(event["actor"], event["phase"]) for event in log.find_events("surprised")] == [
        ("x", 1),
        ("y", 2),
    ]
    assert (log.get_values("turn", "phase", actor="x"), log["A"]["hp"]) == ([2, 3], 7)


def test_ambush_surprises_every_creature_of_other_side():
    log = run_board("ABxy", x="ambush: true")
    assert log.format_events("surprised", "turn") == [
        "A is surprised",
        "B is surprised",
        "x begins with 3",
        "y begins with 3",
    ]
