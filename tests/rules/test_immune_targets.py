"""Scripts spend no action on a target that they can see is immune, however the immunity is written."""

import pytest

import sim
from sim.content import loads
from tests.scenario_builder import build_scenario, run_board

IMMUNITIES = {
    "element": "immune: [physical]",
    "all damage": "immune: [damage]",
    "defence": "defence: {physical: 9}",
    "resistance": "resist: {physical: 9}",
    "aura": "auras: [shell]",
    "shared aura": "tags: [chosen]",
    "static bonus": "tags: [ghost], bonuses: [{if: tagged('ghost'), immune: [physical]}]",
    "bonus on count": "bonuses: [{if: count('priest') > 0, immune: [damage]}]",
    "bonus on phase": "bonuses: [{if: phase < 9, defence: {physical: 9}}]",
    "bonus on expression": "bonuses: [{if: hp * 2 > max_hp and allies_within(9) > 0, resist: {physical: 9}}]",
    "aura's bonus": "auras: [link]",
}
AURAS = (
    "shell: {immune: [physical]}, link: {bonuses: [{if: allies > 0, immune: [physical]}]},"
    " halo: {immune: [physical], shared: {only: target.tagged('chosen')}}, mark: {tags: [chosen]}"
)
POLICIES = ["balanced", "casual", "naive", "brawler", "saver", "archer", "support", "thrifty", "[attack]"]


def list_targets(log):
    return log.get_values("act", "target", actor="A")


@pytest.mark.slow
@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("immunity", IMMUNITIES.values(), ids=IMMUNITIES)
def test_script_attacks_farther_foe_instead_of_immune_one(immunity, policy):
    log = run_board(
        "xA..y.z",
        A=f"speed: 0, weapon: bow, policy: {policy}",
        x=f"hp: 3, {immunity}",
        y="tags: [priest], auras: [halo]",
        z="tags: [chosen]",
        auras=AURAS,
    )
    assert list_targets(log) == ["y"]


def test_smart_monster_skips_hero_made_immune_by_gear():
    log = run_board(
        "xAB",
        A="hp: 3, gear: [amulet]",
        x="speed: 0, attack: {damage: 3, range: 2, element: fire}, policy: cunning",
        gear="amulet: {bonuses: [{if: phase < 9, immune: [fire]}]}",
    )
    assert log.get_values("act", "target") == ["B"]


def test_script_walks_past_immune_foe():
    log = run_board("xA.......y", A="weapon: club, policy: [attack, approach]", x="immune: [physical]")
    assert (log.board, list_targets(log)) == ("x...A....y", [])


def test_script_falls_through_to_ability_that_works():
    log = run_board(
        "Ax",
        A="weapon: club, techniques: [it], policy: [attack, it]",
        x="immune: [physical]",
        techniques="it: {aspect: mana, damage: 1, element: fire}",
    )
    assert log.format_events("act") == ["A uses it on x"]


@pytest.mark.parametrize(("cost", "expected"), [(0, ["x"]), (1, [])])
def test_only_free_action_is_last_resort_against_immune_foes(cost, expected):
    log = run_board(
        "Ax",
        A="mp: 5, techniques: [it], policy: [it]",
        x="immune: [fire]",
        techniques=f"it: {{aspect: mana, cost: {cost}, damage: 1, element: fire}}",
    )
    assert list_targets(log) == expected


@pytest.mark.parametrize("immunity", ["burning", "flame", "auras", "fire"])
def test_script_does_not_apply_aura_that_cannot_work(immunity):
    log = run_board(
        "Axy",
        A="speed: 0, techniques: [it], policy: [{role: debuff}]",
        x=f"immune: [{immunity}]",
        techniques="it: {aspect: mana, range: 2, aura: burning}",
        auras="burning: {tags: [flame], each_turn: [{damage: 1, element: fire}]}",
    )
    assert list_targets(log) == ["y"]


@pytest.mark.parametrize(("condition", "expected_target"), [("phase >= 1", "x"), ("phase >= 900", "y")])
def test_conditional_bonus_makes_ticking_aura_work_only_if_it_applies(condition, expected_target):
    log = run_board(
        "Axy",
        A="speed: 0, techniques: [it], policy: [{do: it, prefer: -distance}]",
        x="immune: [fire]",
        techniques="it: {aspect: mana, range: 2, aura: burning}",
        auras="burning: {each_turn: [{damage: 1, element: fire}], "
        f"bonuses: [{{defence: {{physical: -1}}, if: {condition}}}]}}",
    )
    assert list_targets(log)[0] == expected_target


@pytest.mark.parametrize("extra", ["effects: [{push: 1}]", "area: {radius: 2}"])
def test_script_uses_ability_of_which_some_part_works(extra):
    log = run_board(
        "Ax.y",
        A="speed: 0, mp: 1, techniques: [it], policy: [it]",
        x="immune: [physical]",
        techniques=f"it: {{aspect: mana, cost: 1, damage: 1, {extra}}}",
    )
    assert list_targets(log) == ["x"]


@pytest.mark.parametrize(
    ("technique", "immunity"),
    [("damage: 2", "physical"), ("aura: hex", "hex"), ("effects: [{push: 1}]", "push")],
)
def test_hidden_immunity_is_not_seen(technique, immunity):
    sections = {
        "A": "speed: 0, techniques: [it], policy: [it]",
        "x": f"immune: [{immunity}]",
        "techniques": f"it: {{aspect: mana, range: 2, {technique}}}",
        "auras": "hex: {bonus: {speed: -1}}",
    }
    assert list_targets(run_board("Axy.", **sections)) == ["y"]
    assert list_targets(run_board("Axy.", **sections, rules="hidden_stats: true")) == ["x"]


def test_attack_on_immune_foe_remains_legal():
    battle = sim.Battle(build_scenario("Ax", A="weapon: club", x="immune: [damage]"))
    assert [action.target for action in battle.legal_actions("attack")] == ["x"]


GUARDED_GOLEM = """
use: [starter]
map: |
  ..........
  .H.M....M.
  .H........
party: {farmael: {}, ilizshan: {}}
auras:
  ward: {immune: [damage], shared: {only: "target.tagged('golem')"}}
foes:
  idol: {hp: 10, tags: [golem], speed: 3, attack: {damage: d4+1}, %s}
  priest: {hp: 10, tags: [priest], speed: 0, %s}
"""


@pytest.mark.slow
@pytest.mark.parametrize("policy", ["balanced", "casual"])
def test_fight_does_not_depend_on_how_immunity_is_written(policy):
    """The idol is immune while the priest stands, by a shared aura or by a conditional bonus."""
    by_aura = loads(GUARDED_GOLEM % ("level: 1", "auras: [ward]"))
    by_bonus = loads(GUARDED_GOLEM % ("bonuses: [{if: count('priest') > 0, immune: [damage]}]", "level: 1"))
    results = [sim.run(scenario, 500, seed=1, policy=policy) for scenario in (by_aura, by_bonus)]
    assert results[0].battles.equals(results[1].battles)
    assert results[1].win.value > 0.5
