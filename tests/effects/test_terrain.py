"""Terrain: triggers, duration, and hazard avoidance by scripted movement."""

import pytest

from sim import Battle, InputError
from tests.scenario_builder import build_scenario, run_board

FIRE = 'fire: {mark: "~", on_enter: [{damage: 2, element: fire}], each_turn: [{damage: 1, element: fire}]}'
SPIKES = 'spikes: {mark: "^", hidden: true, single_use: true, on_enter: [{damage: d6}]}'
METEOR = "meteor: {phases: 1, on_end: [{damage: 4}]}"
FIGHTER = "weapon: club, policy: [attack, approach]"
IMMOBILE = "speed: 0"


def make_caster_options(effect, trick_fields="range: 9"):
    """Return scenario options in which A uses a Trick with `effect` once."""
    return {
        "A": "tricks: [cast], policy: [cast]",
        "tricks": f"cast: {{once: battle, combat_action: true, {trick_fields}, effects: [{effect}]}}",
    }


def test_terrain_triggers_on_each_entered_cell_and_at_turn_start():
    log = run_board("A~~x", A=FIGHTER + ", speed: 2", terrain=FIRE, phases=2)
    assert log.format_events("move", "tread", "damage", phase=1) == [
        *("A walks 1 to 1,0", "fire works on A on_enter", "A loses 2"),
        *("A walks 1 to 2,0", "fire works on A on_enter", "A loses 2"),
        "x loses 2",
    ]
    assert log.format_events("tread", "damage", phase=2) == [
        "fire works on A each_turn",
        "A loses 1",
        "x loses 2",
    ]


def test_hidden_single_use_trap_is_entered_and_triggers_once():
    log = run_board("A^.x ....", A=FIGHTER, terrain=SPIKES, rules="diagonals: none", dice=[5])
    assert log.format_events("move", "clear", "damage") == [
        *("A walks 1 to 1,0", "spikes leaves [[1, 0]]", "A loses 5", "A walks 1 to 2,0", "x loses 2")
    ]


def test_foes_avoid_hidden_map_traps():
    log = run_board("A.^x ....", x="attack: {damage: 1}", terrain=SPIKES, dice=[1])
    assert log.format_events("tread", "damage") == ["A loses 1"]


def test_interrupted_walk_cancels_action_without_cost():
    web = 'web: {mark: "^", hidden: true, on_enter: [{aura: stuck}]}'
    log = run_board("A^..x", A=FIGHTER, terrain=web, auras="stuck: {forbids: [move]}")
    assert log.format_events("move", "halt", "act", "pay") == ["A walks 1 to 1,0", "A is halted"]


def test_map_terrain_respects_aura_immunity():
    web = 'web: {mark: "^", on_enter: [{aura: stuck}]}'
    log = run_board("A^..x", A=FIGHTER + ", immune: [stuck]", terrain=web, auras="stuck: {forbids: [move]}")
    assert (log.board, log["x"]["hp"]) == ("...Ax", 8)


def test_creature_knocked_out_while_walking_does_not_act():
    log = run_board("A^.x", A=FIGHTER + ", hp: 3", terrain=SPIKES, dice=[3])
    assert (log.outcome, log.format_events("act")) == ("loss", [])


def test_push_into_terrain_triggers_on_enter():
    log = run_board("Ax~.", **make_caster_options("{push: 1}"), x=IMMOBILE, terrain=FIRE)
    assert log.format_events("tread") == ["fire works on x on_enter", "fire works on x each_turn"]


def test_terrain_covers_visible_floor_and_credits_its_creator():
    log = run_board(
        "A..#. ..x#. .....",
        **make_caster_options("{terrain: fire, radius: 1}"),
        x="speed: 0, hp: 1",
        terrain=FIRE,
    )
    assert log.get_values("lay", "cells") == [[[1, 0], [2, 0], [1, 1], [2, 1], [1, 2], [2, 2]]]
    assert (log.get_values("out", "actor"), log.outcome) == (["A"], "win")


def test_on_end_hits_remaining_creatures_before_creators_next_turn():
    log = run_board(
        "A..xy. ......",
        **make_caster_options("{terrain: meteor, radius: 1}"),
        x=IMMOBILE,
        terrain=METEOR,
        phases=2,
    )
    assert log.format_events("tread", "damage", "clear", "turn", phase=2)[:4] == [
        *("meteor works on x on_end", "x loses 4"),
        *("meteor leaves [[2, 0], [3, 0], [4, 0], [2, 1], [3, 1], [4, 1]]", "A begins with 3"),
    ]
    assert log.format_events("move") == ["y walks 1 to 5,0"]


def test_every_creature_acts_before_on_end_when_creator_acts_last():
    options = make_caster_options("{terrain: meteor}")
    options["A"] += ", initiative: 1"
    log = run_board("A..x", **options, x=IMMOBILE, terrain=METEOR, phases=2)
    assert log.format_events("tread", "turn", phase=2) == [
        "x begins with 0",
        "meteor works on x on_end",
        "A begins with 3",
    ]


def test_approach_does_not_end_on_expiring_hazard():
    log = run_board(
        "A....x.",
        **make_caster_options("{terrain: meteor, radius: 1}"),
        x="speed: 1",
        terrain=METEOR,
        phases=2,
    )
    assert log.format_events("move", phase=1) == []
    log = run_board(
        "A...x..",
        **make_caster_options("{terrain: meteor, radius: 1}"),
        x="speed: 2",
        terrain=METEOR,
        phases=2,
    )
    assert log.format_events("move", "tread")[0] == "x walks 2 to 2,0"


def test_on_end_can_end_battle_between_turns():
    log = run_board(
        "A..x", **make_caster_options("{terrain: meteor}"), x="speed: 0, hp: 4", terrain=METEOR, phases=5
    )
    assert (log.outcome, log.row["phases"], log.format_events("turn", phase=2)) == ("win", 2, [])


@pytest.mark.parametrize(("phases", "ticks"), [("", 4), (", phases: 2", 2), (", phases: d4", 3)])
def test_laid_terrain_lasts_its_phases(phases, ticks):
    options = make_caster_options(f"{{terrain: fire{phases}}}")
    log = run_board("A..x", **options, x=IMMOBILE, terrain=FIRE, phases=4, dice=[3] * ("d4" in phases))
    assert log["x"]["hp"] == 10 - ticks


def test_map_terrain_expires_after_its_phases():
    log = run_board("A~x", A=FIGHTER, terrain=FIRE.replace("mark", "phases: 2, mark"), phases=3)
    assert (log.get_values("tread", "phase"), log.get_values("clear", "phase")) == ([1, 2], [3])


def test_overlapping_patches_of_one_terrain_trigger_once():
    options = make_caster_options("{terrain: fire, phases: 2}, {terrain: fire, phases: 3}")
    assert run_board("A..x", **options, x=IMMOBILE, terrain=FIRE, phases=4)["x"]["hp"] == 7


@pytest.mark.parametrize(
    ("target_filter", "expected_targets"),
    [
        *(("hits: all", "ABxy"), ("hits: enemies", "xy"), ("hits: allies", "AB"), ("hits: maker", "A")),
        ("only: \"not target.tagged('flying')\"", "ABx"),
    ],
)
def test_hits_and_only_filter_terrain_targets(target_filter, expected_targets):
    options = make_caster_options("{terrain: meteor, radius: 5}") | dict.fromkeys("Bx", IMMOBILE)
    meteor = METEOR.replace("phases", f"{target_filter}, phases")
    log = run_board("ABxy", **options, y="speed: 0, tags: [flying]", terrain=meteor, phases=2)
    assert "".join(log.get_values("tread", "target")) == expected_targets


def test_large_creature_triggers_on_enter_only_for_new_cells():
    log = run_board("A.~xx ..~xx", x="attack: {damage: 1}", terrain=FIRE, dice=[1])
    assert log.format_events("move", "tread") == [
        "x walks 1 to 2,0",
        "fire works on x on_enter",
        "x walks 1 to 1,0",
    ]


def test_lured_monster_walks_to_its_terrain():
    skull = "skull: {hits: maker, lures: true, single_use: true, on_enter: [{dispel: headless}]}"
    throw = "{roll: 20, range: 6, effects: [{aura: headless, to: self}, {terrain: skull, beside: true}]}"
    options = {"terrain": skull, "auras": "headless: {bonus: {hp: -2}}", "dice": [20, 1, 1]}
    log = run_board(
        "A....x",
        x=f"speed: 2, attack: {{damage: 1, range: 6}}, actions: {{throw: {throw}}}",
        **options,
        phases=3,
    )
    assert log.format_events("lay", "move", "aura_end") == [
        *("skull covers [[1, 0]]", "x walks 2 to 3,0", "x walks 2 to 1,0", "x sheds headless")
    ]


def test_exceeding_patch_limit_raises_input_error():
    options = {"A": "tricks: [cast], policy: [cast]", "x": "speed: 0, hp: 999"}
    options["tricks"] = "cast: {once: phase, range: 9, effects: [{terrain: meteor, phases: 100}]}"
    with pytest.raises(InputError, match="'meteor' that 'A' lays would make more than 64 patches"):
        run_board("A..x", **options, terrain=METEOR, phases=70)


@pytest.mark.slow
@pytest.mark.parametrize("policy", ["[attack, approach]", "balanced"])
class TestHazardAvoidance:
    def play_with_fire(self, board, policy, hero_fields="", **options):
        return run_board(board, A=f"weapon: club, policy: {policy}{hero_fields}", terrain=FIRE, **options)

    def test_walk_to_target_avoids_hazard(self, policy):
        log = self.play_with_fire("A~.x .~#. ....", policy, ", speed: 6", rules="diagonals: none")
        assert (log.format_events("move"), log.format_events("tread")) == (["A walks 6 to 3,1"], [])

    def test_safe_route_is_chosen_among_equal_lengths(self, policy):
        for board in ("A~# ..x", "A.# ~.x"):
            log = self.play_with_fire(board, policy, rules="diagonals: none")
            assert (log.format_events("move"), log.format_events("tread")) == (["A walks 2 to 1,1"], [])

    def test_target_reachable_without_damage_is_preferred(self, policy):
        assert set(self.play_with_fire("x~A..y", policy).get_values("damage", "target")) == {"y"}

    def test_multi_turn_approach_avoids_hazard(self, policy):
        log = self.play_with_fire("A.~~...x ..~~.... ..~~.... ........", policy, phases=5)
        assert (log.format_events("tread"), log["x"]["hp"] < 10) == ([], True)

    def test_unavoidable_hazard_is_crossed_in_one_turn_from_its_edge(self, policy):
        log = self.play_with_fire("A.~~....x", policy, phases=2)
        assert (log.get_values("move", "to", phase=1), log.board) == ([[1, 0]], "....A...x")

    def test_immune_hero_walks_through_hazard(self, policy):
        assert self.play_with_fire("A~.x .~#. ....", policy, ", immune: [fire]").get_values("move", "to")[
            -1
        ] == [
            2,
            0,
        ]

    def test_lethal_walk_is_not_taken(self, policy):
        assert self.play_with_fire("A~~.x", policy, ", hp: 4", phases=3)["A"]["hp"] == 4

    def test_hero_leaves_hazard_before_attacking(self, policy):
        igniter = "initiative: 999, speed: 0, actions: {burn: {roll: 1-20, effects: [{terrain: fire}]}}"
        log = self.play_with_fire(".. Ax", policy, x=igniter, dice=[1])
        assert log.format_events("move", "act", actor="A")[:2] == ["A walks 1 to 0,0", "A attacks x"]


def test_hero_without_action_leaves_hazard():
    igniter = "initiative: 999, speed: 0, actions: {burn: {roll: 1-20, effects: [{terrain: fire}]}}"
    for policy in ("[end]", "[attack]"):
        assert run_board(".Ax", A=f"policy: {policy}", x=igniter, terrain=FIRE, dice=[1]).board == "A.x"


@pytest.mark.parametrize(("damage", "expected_ability"), [(6, "ignite"), (1, "club")])
def test_balanced_lays_terrain_when_utility_exceeds_attack(damage, expected_ability):
    options = {
        "terrain": f"fire: {{hits: enemies, each_turn: [{{damage: {damage}}}]}}",
        "techniques": "ignite: {aspect: mana, cost: 1, range: 3, effects: [{terrain: fire}]}",
    }
    log = run_board(
        "Ax.", A="weapon: club, mp: 1, techniques: [ignite], policy: balanced", x="hp: 30", **options
    )
    assert log.get_values("act", "ability", combat_action=True) == [expected_ability]


def test_battle_api_omits_hidden_terrain_and_offers_safer_walk():
    scenario = build_scenario(
        "A~.^x .....", terrain=f"{FIRE}, {SPIKES}", A="speed: 4", rules="diagonals: none"
    )
    battle = Battle(scenario)
    walks = {action.steps: action for action in battle.legal_actions("move") if action.to == (2, 0)}
    assert (battle.view().terrain, set(walks)) == ({"fire": {(1, 0)}}, {2, 4})
    for steps, hp in ((2, 8), (4, 10)):
        battle_copy = battle.copy()
        battle_copy.apply(walks[steps])
        assert battle_copy.view()["A"].hp == hp


def test_on_end_skips_creatures_summoned_during_it():
    x = "speed: 0, hp: 4, actions: {split: {when: out, effects: [{summon: blob, joins: true}]}}"
    blob = "blob: {hp: 3, speed: 0}"
    options = make_caster_options("{terrain: meteor, radius: 1}")
    log = run_board("A...x..", **options, x=x, monsters=blob, terrain=METEOR, phases=2, dice=[1, 1])
    assert log.get_values("tread", "target") == ["x"]
    assert log["blob+1"]["hp"] == 3
