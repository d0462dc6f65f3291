"""Reactions: abilities triggered out of turn."""

import pytest

from tests.effects.helpers import cast_ability
from tests.scenario_builder import run_board

ATTACKING_FOE = "attack: {damage: 3}, policy: [attack]"


def make_reactor_yaml(reaction, extra_fields=""):
    return f"actions: {{answer: {{{reaction}}}}}, policy: [end], {extra_fields}"


def get_reaction_events(log):
    return log.format_events("act", reaction=True)


@pytest.mark.parametrize(
    ("when", "weapon_fields", "should_react"),
    [
        ("hit", "damage: 2", True),
        ("hit", "damage: 1", False),  # fully blocked
        ("hit", "damage: 2, element: fire", True),
        ("hit", "effects: [{temp_hp: 5}, {damage: 2}]", True),
        ("physical_hit", "damage: 2", True),
        ("physical_hit", "damage: 2, element: fire", False),
    ],
)
def test_unblocked_damage_triggers_hit_reaction(when, weapon_fields, should_react):
    log = run_board(
        "Ax",
        A="weapon: axe, policy: [attack]",
        x=make_reactor_yaml(f"when: {when}, damage: 1", "defence: {physical: 1}"),
        weapons=f"axe: {{{weapon_fields}}}",
    )
    assert get_reaction_events(log) == ["x uses answer on A"] * should_react


def test_a_reaction_waits_until_the_action_is_over():
    log = run_board(
        "xAy",
        A="weapon: flail, policy: [attack]",
        x=make_reactor_yaml("when: hit, damage: 1"),
        weapons="flail: {damage: 2, targets: 2}",
    )
    assert log.format_events("damage") == ["x loses 2", "y loses 2", "A loses 1"]


def test_reaction_never_moves_and_hits_only_attacker():
    log = run_board("A.xB", A="weapon: bow, policy: [attack]", x=make_reactor_yaml("when: hit, damage: 1"))
    assert log.format_events("move", "act") == ["A attacks x"]


def test_knocked_out_creature_does_not_react_to_hit():
    assert (
        get_reaction_events(
            run_board(
                "Ax.y",
                A="weapon: club, policy: [attack]",
                x=make_reactor_yaml("when: hit, damage: 1", "hp: 2"),
            )
        )
        == []
    )


def test_attack_reaction_follows_basic_attack_at_any_range():
    log = run_board(
        "A...x",
        A="weapon: bow, auras: [flame], tricks: [stone], policy: [stone, attack]",
        auras="flame: {reactions: {burn: {when: attack, damage: 1, element: fire}}}",
        tricks="stone: {cost: 3, damage: 1, range: 4}",
    )
    assert log.format_events("act") == ["A uses stone on x", "A attacks x", "A uses burn on x"]


def test_attack_reaction_does_not_fire_on_miss():
    log = run_board(
        "Ax",
        A="weapon: club, auras: [flame], policy: [attack]",
        auras="flame: {miss: 50, reactions: {burn: {when: attack, damage: 1}}}",
        dice=[100],
    )
    assert log.format_events("miss", "damage") == ["A misses x"]


def test_out_reaction_reaches_killer_at_any_range_at_battle_end():
    log = run_board(
        "A...x", A="weapon: bow, policy: [attack]", x=make_reactor_yaml("when: out, damage: 10", "hp: 2")
    )
    assert log.format_events("out", "end") == ["x is out", "A is out", "loss"]


@pytest.mark.parametrize(("reach", "expected_events"), [(2, ["y uses answer on B"]), (1, [])])
def test_death_reaction_in_range_targets_nearest_enemy(reach, expected_events):
    log = run_board(
        "Ax.yB",
        A="weapon: club, policy: [attack]",
        x="hp: 2",
        y=make_reactor_yaml(f"when: death, damage: 1, range: {reach}"),
    )
    assert get_reaction_events(log) == expected_events


def test_healing_reaction_targets_weakest_injured_ally():
    log = run_board(
        "Axy ..z",
        A="weapon: flail, policy: [{do: attack, target: strongest}]",
        x=make_reactor_yaml("when: hit, heal: 1"),
        y="hp: 5",
        z="hp: 1",
        weapons="flail: {damage: 2, range: 2, area: {around: line, radius: 1}}",
    )
    assert get_reaction_events(log) == ["x uses answer on y"]


def test_tick_triggers_out_reaction_but_not_hit_reaction():
    log = run_board(
        "Ax.y",
        A="mysteries: {hex: 1}, policy: [hex]",
        x="hp: 4, policy: [end], actions: {flinch: {when: hit, damage: 1}, burst: {when: out, damage: 1}}",
        mysteries="hex: {aura: rot}",
        auras="rot: {each_turn: [{damage: 2}]}",
        phases=2,
    )
    assert get_reaction_events(log) == ["x uses burst on A"]


def test_reaction_damage_triggers_out_reaction():
    log = run_board(
        "BAx",
        A="hp: 1, weapon: club, auras: [bomb], policy: [attack]",
        x=make_reactor_yaml("when: hit, damage: 1"),
        auras="bomb: {reactions: {burst: {when: out, damage: 1}}}",
    )
    assert get_reaction_events(log) == ["x uses answer on A", "A uses burst on x"]


REACTION_TECHNIQUES = (
    "shade: {aspect: time, cost: 2, when: hit, damage: 1}, glare: {aspect: soul, cost: 1,"
    " when: hit, damage: 2}"
)


@pytest.mark.parametrize(
    ("lines", "expected_abilities"),
    [
        ("end", []),
        ("shade", ["shade"]),
        ("shade, glare", ["shade"]),
        ("{do: shade, if: self.hp > 7}, glare", ["glare"]),
        ("{role: reaction}", ["glare"]),
    ],
)
def test_hero_reaction_needs_policy_line_and_fires_once_per_trigger(lines, expected_abilities):
    log = run_board(
        "Ax",
        A=f"techniques: [shade, glare], policy: [{lines}]",
        x=ATTACKING_FOE,
        techniques=REACTION_TECHNIQUES,
    )
    assert log.get_values("act", "ability", actor="A") == expected_abilities


@pytest.mark.parametrize(("reserve", "expected_payments"), [(2, ["A pays 2 reserve"]), (1, [])])
def test_a_time_reaction_is_paid_from_the_reserve_and_needs_no_ca(reserve, expected_payments):
    log = run_board(
        "Ax",
        A=f"initiative: 1, reserve: {reserve}, techniques: [shade], policy: [shade]",
        x=ATTACKING_FOE,
        techniques=REACTION_TECHNIQUES,
    )
    assert log.format_events("pay", actor="A") == expected_payments


@pytest.mark.parametrize(("line", "expected_loss"), [("bolt", 4), ("attack", 1)])
def test_technique_range_is_range_of_triggering_technique(line, expected_loss):
    log = run_board(
        "Ax",
        A=f"weapon: bow, techniques: [bolt], policy: [{line}]",
        x=make_reactor_yaml("when: hit, damage: 1 + technique_range"),
        techniques="bolt: {aspect: soul, damage: 1, range: 3}",
    )
    assert log.get_values("damage", "lost", target="A") == [expected_loss]


def make_exploder_yaml(blast="damage: 4, area: {around: self, radius: 1, hits: all}"):
    """Return the YAML fields of a 1-HP foe whose `out` reaction is `blast`."""
    return f"hp: 1, policy: [end], actions: {{boom: {{when: out, {blast}}}}}"


ATTACKING_HERO = "hp: 50, weapon: club, policy: [attack]"


def test_out_reactions_chain():
    log = run_board(
        "Axyz", A=ATTACKING_HERO, x=make_exploder_yaml(), y=make_exploder_yaml(), z=make_exploder_yaml()
    )
    assert (log.get_values("act", "actor", reaction=True), log.outcome) == (["x", "y", "z"], "win")


def test_out_reaction_fires_when_killer_is_already_out():
    log = cast_ability(
        "xAy ..B",
        "damage: 1, area: {around: self}",
        A="hp: 4",
        x=make_exploder_yaml(),
        y=make_exploder_yaml(),
    )
    assert log.get_final_values("hp", "AB") == [0, 6]


def test_out_reaction_fires_on_knockout_by_own_trait():
    log = run_board(
        "Ax.y", x=f"auras: [fuse], {make_exploder_yaml()}", auras="fuse: {each_turn: [{drain: 1}]}"
    )
    assert log["A"]["hp"] == 6


@pytest.mark.parametrize(("killer", "only"), [("immune: [rot]", ""), ("", "only: target.hp < 20")])
def test_area_out_reaction_hits_others_when_killer_is_unaffected(killer, only):
    burst = make_exploder_yaml(f"aura: rot, area: {{around: self}}, {only}")
    log = run_board("AxB.y", A=f"{ATTACKING_HERO}, {killer}", x=burst, auras="rot: {bonus: {speed: -1}}")
    assert log.get_final_values("auras", "AB") == [{}, {"rot": 1}]


def test_out_reaction_spares_allied_killer():
    exploder = make_exploder_yaml("effects: [{damage: 3}, {summon: imp, waits: true, joins: false}]")
    bomber = "actions: {bomb: {damage: 1, area: {around: self, hits: all}}}, policy: [bomb]"
    log = run_board("Axy.", x=bomber, y=exploder, monsters="imp: {hp: 1}")
    assert (log["x"]["hp"], log.get_values("summon", "target")) == (10, ["imp+1"])


def test_single_target_out_reaction_does_not_fire_on_ally():
    assert run_board(
        "Axy.z", A=ATTACKING_HERO, x=make_exploder_yaml(), y=make_exploder_yaml("damage: 3")
    ).get_values("act", "actor", reaction=True) == ["x"]


def test_area_attack_reaction_fires_after_target_knockout():
    splash = "splash: {reactions: {wave: {when: attack, damage: 3, area: {around: target}}}}"
    assert run_board("Axy", A=f"{ATTACKING_HERO}, auras: [splash]", x="hp: 1", auras=splash)["y"]["hp"] == 7
