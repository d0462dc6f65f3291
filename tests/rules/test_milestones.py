"""Hero advancement: campaign Milestones, and the `ladder` of HP and SP by level."""

import pytest

from sim.compiler import compile_scenario
from sim.runner.recording import record_battle
from tests.scenario_builder import build_scenario, run_board

WINNING_HERO = "weapon: club, policy: [attack]"
LADDER = "steps: {hp: [10, 12, 15], sp: [10, 11, 14]}"
MYSTERIES = ", ".join(f"{name}: {{heal: 1}}" for name in "abcd")
FIRST_STRIKE_FOE = "hp: 1, initiative: 300, attack: {damage: 3}, policy: [attack]"


def play_milestone_campaign(
    milestone, hero=WINNING_HERO, days="[[fight, feat], [fight]]", board="Ax", **sections
):
    sections = {"mysteries": MYSTERIES, "ladders": LADDER, "x": "hp: 1"} | sections
    return run_board(board, A=hero, milestones=f"feat: {{{milestone}}}", campaign=f"days: {days}", **sections)


def test_milestone_raises_stats_permanently():
    log = play_milestone_campaign(
        "raises: {level: 2, hp: 4, mp: 3, sp: 1, speed: 2, defence: {mana: 1}, resist: {fire: 2}}"
    )
    stats = ("level", "max_hp", "max_mp", "max_sp", "speed")
    assert [log.get_start_values("A", stat) for stat in stats] == [[1, 3], [10, 14], [0, 3], [10, 11], [3, 5]]
    assert (log["A"]["defence"]["mana"], log["A"]["resist"]) == (1, {"fire": 2})
    assert log.format_events("milestone") == ["A reaches feat with level 3 and 14 HP"]


def test_amounts_prices_and_ranges_follow_the_new_level_and_characteristics():
    log = play_milestone_campaign(
        "raises: {level: 1, body: 2}",
        "mp: 5, techniques: [ray], policy: [{do: ray, move: false}]",
        board="A.x",
        techniques="ray: {aspect: mana, cost: level, range: level + 1, damage: level + body}",
    )
    assert log.get_values("damage", "amount") == [1, 4]
    assert [(act["cost"], act["range"][1]) for act in log.find_events("act")] == [(1, 2), (2, 3)]


def test_raised_maximum_adds_current_hp_and_preserves_damage():
    log = play_milestone_campaign("raises: {hp: 4}", days="[[fight, feat, fight]]", x=FIRST_STRIKE_FOE)
    assert log.get_start_values("A", "hp") == [10, 11]


def test_milestone_adds_to_rolled_hp():
    log = play_milestone_campaign(
        "raises: {level: 1, hp: 1}", f"{WINNING_HERO}, hp: d6+4", rules="ladder: steps", dice=[2]
    )
    assert log.get_start_values("A", "max_hp") == [6, 9]


def test_ladder_adds_to_base_stats_only_when_enabled():
    hero = f"{WINNING_HERO}, hp: 14, sp: 20, level: 2"
    log = play_milestone_campaign("raises: {level: 1}", hero, rules="ladder: steps")
    assert (log.get_start_values("A", "max_hp"), log.get_start_values("A", "max_sp")) == ([16, 19], [21, 24])
    assert play_milestone_campaign("raises: {level: 1}", hero).get_start_values("A", "max_hp") == [14, 14]


def test_ladder_applies_only_to_party():
    rival = "kind: hero, level: 3"
    log = run_board("Ax", A="level: 3, hp: d4", x=rival, ladders=LADDER, rules="ladder: steps", dice=[3])
    assert log.get_final_values("max_hp", "Ax") == [8, 10]


def test_a_new_weapon_is_wielded_and_the_old_one_carried():
    log = play_milestone_campaign(
        "weapon: maul, loot: {potion: 2}", weapons="maul: {damage: 7, bonus: {hp: 2}}"
    )
    assert log.get_values("damage", "amount") == [2, 7]
    assert (log["A"]["worn"], log["A"]["carried"]) == ({"maul": 1}, {"club": 1, "potion": 2})
    assert log["A"]["max_hp"] == 12


def test_new_gear_displaces_the_first_piece_of_a_full_slot():
    rings = ", ".join(
        f"{name}: {{slot: accessory, bonus: {{hp: {hp_bonus}}}}}" for hp_bonus, name in enumerate("pqr", 1)
    )
    sections = {"gear": rings, "events": "gift: {loot: {p: 1}}", "days": "[[fight, feat], [fight]]"}
    log = play_milestone_campaign("gear: [r]", f"{WINNING_HERO}, gear: [q, p]", **sections)
    assert (log["A"]["worn"], log["A"]["carried"]) == ({"club": 1, "p": 1, "r": 1}, {"q": 1})
    assert log.scenario.stages[1]["A"].gear == ("p", "r")
    assert (
        play_milestone_campaign("gear: [r]", f"{WINNING_HERO}, gear: [q]", **sections)["A"]["carried"] == {}
    )


def test_milestone_grants_time_technique_banking_and_trick():
    hero = "weapon: club, policy: [kick, attack]"
    log = play_milestone_campaign(
        "techniques: [nova], tricks: [kick]", hero, tricks="kick: {cost: 2, damage: 5}"
    )
    assert log.get_values("act", "ability") == ["club", "kick"]
    assert log.format_events("learn", "bank") == ["A learns nova", "A banks 1, loses 0, holds 1"]


def test_milestone_trait_applies_from_next_battle():
    log = play_milestone_campaign(
        "auras: [might]", days="[[fight, feat, fight]]", auras="might: {bonus: {hp: 2, damage: 3}}"
    )
    assert (log.get_values("damage", "amount"), log.get_start_values("A", "hp")) == ([2, 5], [10, 12])


def test_death_reaction_from_milestone_triggers():
    sections = {"techniques": "gloat: {aspect: soul, when: death, target: self, effects: [{temp_hp: 2}]}"}
    log = play_milestone_campaign("techniques: [gloat]", "weapon: club, policy: [gloat, attack]", **sections)
    assert log.get_values("act", "ability") == ["club", "club", "gloat"]


def test_milestone_unlocks_named_and_next_mysteries():
    hero = f"{WINNING_HERO}, mysteries: {{a: 3}}, unlocks: [b, c]"
    log = play_milestone_campaign("opens: [d, a, next]", hero)
    assert log.format_events("unlock", "grow") == ["A grows a", "A opens d", "A opens b", "A grows b"]
    assert play_milestone_campaign("opens: [d, next]", hero, rules="mysteries_max: 2").format_events(
        "unlock"
    ) == ["A opens d"]
    assert play_milestone_campaign("opens: [next]", hero, rules="unlock_every: 1").get_values(
        "unlock", "mystery"
    ) == ["b", "c"]


def test_common_and_per_entry_rewards_apply_to_every_copy():
    milestone = "raises: {hp: 1}, weapon: bow, party: {B: {raises: {hp: 2}, weapon: club}}"
    log = play_milestone_campaign(milestone, board="Ax.. B...", B="count: 2")
    assert log.get_final_values("max_hp", ["A", "B#1", "B#2"]) == [11, 13, 13]
    assert log.get_final_values("worn", ["A", "B#2"]) == [{"bow": 1}, {"club": 1}]


def test_a_milestone_is_reached_again_in_each_repeat():
    log = play_milestone_campaign("raises: {level: 1}", days="[[fight, feat]], repeat: 3")
    assert log.get_start_values("A", "level") == [1, 2, 3]


@pytest.mark.parametrize(("on_defeat", "levels"), [("end", []), ("continue", [2])])
def test_milestone_is_skipped_only_after_campaign_ending_defeat(on_defeat, levels):
    days = f"[[fight, feat], [fight]], on_defeat: {on_defeat}"
    assert (
        play_milestone_campaign("raises: {level: 1}", "hp: 3", days, x=FIRST_STRIKE_FOE).get_values(
            "milestone", "level"
        )
        == levels
    )


def test_extracted_encounter_includes_earlier_milestones():
    milestone = "raises: {level: 1, mp: 2}, weapon: bow, techniques: [nova], opens: [next], loot: {potion: 1}"
    log = play_milestone_campaign(
        milestone,
        f"{WINNING_HERO}, unlocks: [b, c]",
        "[[fight, feat], [feat, late], [feat, late]]",
        encounters="late: {map: HM, foes: {y: {hp: 1, initiative: 0}}}",
        ladders="steps: {hp: [10, 12, 15, 18]}",
        rules="ladder: steps, uses_per_win: 0",
    )
    campaign_state = log.find_events("start")[1]["creatures"][0]
    encounter_scenario = log.scenario.encounter("late")
    standalone_state = record_battle(encounter_scenario).events[0]["creatures"][0]
    assert (encounter_scenario.reached, campaign_state["max_hp"], campaign_state["uses"]) == (
        ("feat", "feat"),
        15,
        {"b": 1, "c": 1},
    )
    assert standalone_state == campaign_state | {"learnt": []}
    assert log.scenario.encounter("fight").reached == ()


@pytest.mark.parametrize("policy", ["balanced", "trained"])
def test_bundled_policy_uses_abilities_from_milestone(policy):
    """Only the new technique damages the first foe, and only the new Mystery damages the second."""
    scenario = build_scenario(
        "Ax",
        A=f"weapon: club, mp: 4, policy: {policy}",
        x="hp: 4, immune: [physical, light]",
        encounters="late: {map: HM, foes: {y: {hp: 4, immune: [physical, fire]}}}",
        techniques="flame: {aspect: mana, cost: 1, damage: 5, element: fire}",
        mysteries="glare: {damage: 5, element: light}",
        milestones="feat: {techniques: [flame], opens: [glare]}",
        campaign="days: [[feat, fight], [late]]",
        rules="max_phases: 3",
    )
    if policy == "trained":
        scenario = scenario.set({"policies.trained.training": 0.01})
    recording = record_battle(scenario, frames=False)
    assert recording.row["wins"] == 2
    assert {"flame", "glare"} <= {event["ability"] for event in recording.events if event["event"] == "act"}


def test_policy_line_for_milestone_ability_is_not_pruned():
    log = play_milestone_campaign(
        "tricks: [kick]", "weapon: club, policy: [kick, attack]", tricks="kick: {cost: 2, damage: 5}"
    )
    assert {
        line.never for line in compile_scenario(log.scenario).names.source_lines if line.text == "kick"
    } == {""}
