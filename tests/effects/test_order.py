"""The order of targets and of auras is independent of the order of definitions in a file."""

import pytest

from sim.runner.recording import record_battle
from tests.effects.helpers import cast_ability
from tests.scenario_builder import build_scenario

AREA_AROUND_SELF = "area: {around: self, radius: 6}"
RANDOM_TIES = "target_ties: random"


@pytest.mark.parametrize(
    ("board", "toward", "expected_board"),
    [
        ("Axy.....", False, "A..xy..."),
        ("Ayx.....", False, "A..yx..."),
        (".....xyA", False, "...xy..A"),
        ("A...xy", True, "A.xy.."),
        ("A...yx", True, "A.yx.."),
        ("Axxy... .xx....", False, "A..xxy. ...xx.."),
    ],
)
def test_area_push_or_pull_moves_every_creature_in_row(board, toward, expected_board):
    assert (
        cast_ability(board, f"{AREA_AROUND_SELF}, effects: [{{push: 2, toward: {toward}}}]").board
        == expected_board
    )


@pytest.mark.parametrize(("board", "near", "far"), [("Axy", "x", "y"), ("Ayx", "y", "x")])
class TestNearestFirstOrder:
    def test_state_dependent_amount_applies_to_nearest_first(self, board, near, far):
        log = cast_ability(board, f"{AREA_AROUND_SELF}, damage: enemies", **{near: "hp: 1"})
        assert log[far]["hp"] == 9

    def test_nearest_shared_aura_owner_is_hit_first(self, board, near, far):
        wall = "wall: {bonus: {defence: {physical: 2}}, shared: {}}"
        log = cast_ability(
            board, f"{AREA_AROUND_SELF}, damage: 3", auras=wall, **{near: "hp: 1, auras: [wall]"}
        )
        assert log[far]["hp"] == 7

    def test_single_charge_is_spent_on_nearest_target(self, board, near, far):
        keen = "keen: {bonus: {damage: 5}, charges: 1}"
        log = cast_ability(
            board,
            f"{AREA_AROUND_SELF}, effects: [{{strike: weapon}}]",
            A="weapon: bow, auras: [keen]",
            auras=keen,
        )
        assert log.get_final_values("hp", [near, far]) == [3, 8]

    def test_nearest_creature_reacts_to_hit_first(self, board, near, far):
        thorny = "actions: {thorns: {when: hit, range: 3, damage: 10}}, policy: [end]"
        log = cast_ability(board, f"{AREA_AROUND_SELF}, damage: 1", x=thorny, y=thorny)
        assert log.get_values("out", "actor") == [near]

    def test_nearest_creature_reacts_to_death_first(self, board, near, far):
        ghoul = "actions: {feast: {when: death, range: 3, effects: [{temp_hp: 1, to: self}]}}, policy: [end]"
        log = cast_ability(board.replace("A", "Az"), "damage: 10", x=ghoul, y=ghoul)
        assert log.get_values("act", "actor", reaction=True) == [near, far]


@pytest.mark.parametrize(("older", "newer"), [("a", "b"), ("b", "a")])
class TestOldestAuraFirstOrder:
    """An effect that never applies names `a` first, so the auras have the same indices in both cases."""

    @staticmethod
    def play_with_auras(older, newer, auras, extra_effects="", **options):
        effects = (
            f"effects: [{{aura: a, if: phase == 9}}, {{aura: {older}}}, {{aura: {newer}}}{extra_effects}]"
        )
        return cast_ability("Ax", f"target: self, {effects}", auras=auras, **options)

    def test_oldest_aura_ticks_first(self, older, newer):
        auras = f"{older}: {{each_turn: [{{heal: 3}}]}}, {newer}: {{each_turn: [{{drain: 3}}]}}"
        assert self.play_with_auras(older, newer, auras, phases=2)["A"]["hp"] == 7

    def test_oldest_aura_is_dispelled_first(self, older, newer):
        assert self.play_with_auras(older, newer, "a: {}, b: {}", ", {dispel: any}")["A"]["auras"] == {
            newer: 1
        }

    def test_oldest_aura_is_shaken_off_first(self, older, newer):
        log = self.play_with_auras(older, newer, "a: {shake_off: 2}, b: {shake_off: 2}", phases=2)
        assert log["A"]["auras"] == {newer: 1}

    def test_oldest_aura_upkeep_is_paid_first(self, older, newer):
        log = self.play_with_auras(older, newer, "a: {upkeep: 2}, b: {upkeep: 2}", phases=2)
        assert log["A"]["auras"] == {older: 1}

    def test_oldest_aura_reacts_first(self, older, newer):
        auras = ", ".join(f"{name}: {{reactions: {{by_{name}: {{when: hit, damage: 10}}}}}}" for name in "ab")
        log = self.play_with_auras(older, newer, auras, x="attack: {damage: 1}, policy: [attack]")
        assert log.get_values("act", "ability", reaction=True) == [f"by_{older}"]


@pytest.mark.parametrize(("weak", "strong"), ["xy", "yx"])
def test_shared_aura_uses_owner_with_most_stacks(weak, strong):
    stacking_fields = "initiative: 300, actions: {up: {target: self, aura: wall}}, policy: [up]"
    log = cast_ability(
        "Az.xy",
        "damage: 5",
        auras="wall: {bonus: {defence: {physical: 1}}, stacks: true, shared: {}}",
        **{weak: "auras: [wall]", strong: f"auras: [wall], {stacking_fields}"},
    )
    assert log["z"]["hp"] == 7


def measure_proportion(scenario, predicate, battle_count=200):
    """Return the proportion of `battle_count` battles whose events satisfy `predicate`."""
    return (
        sum(predicate(record_battle(scenario, index=i, frames=False).events) for i in range(battle_count))
        / battle_count
    )


@pytest.mark.slow
def test_traits_tick_in_random_order():
    auras = "a: {each_turn: [{heal: 3}]}, b: {each_turn: [{drain: 3}]}"
    scenario = build_scenario("Ax", A="auras: [a, b]", auras=auras, rules=RANDOM_TIES)
    assert 0.38 < measure_proportion(scenario, lambda events: events[-1]["creatures"][0]["hp"] == 7) < 0.62


@pytest.mark.slow
def test_heroes_in_shared_turn_tick_in_random_order():
    auras = "a: {each_turn: [{drain: 10, area: {around: self, hits: all}}]}"
    hero = "auras: [a], initiative: 5"
    scenario = build_scenario("AB..x", A=hero, B=hero, auras=auras, rules=RANDOM_TIES)
    assert 0.38 < measure_proportion(scenario, lambda events: events[-1]["creatures"][0]["standing"]) < 0.62


@pytest.mark.slow
def test_campaign_event_breaks_weakest_tie_randomly():
    events, campaign = "trap: {wound: 1, who: weakest}", "days: [[trap, fight]]"
    scenario = build_scenario("AB.x", events=events, campaign=campaign, rules=RANDOM_TIES)
    assert (
        0.38 < measure_proportion(scenario, lambda events: any(e.get("target") == "A" for e in events)) < 0.62
    )


@pytest.mark.parametrize("order", [["frail", "stout"], ["stout", "frail"]])
def test_summon_strength_tie_is_broken_by_higher_hp(order):
    monsters = "frail: {hp: 2, attack: {damage: 4}}, stout: {hp: 4, attack: {damage: 2}}"
    call = "effects: [{summon: learnt, waits: true}]"
    assert cast_ability("A.x", call, A=f"summons: {order}", monsters=monsters).get_values(
        "summon", "target"
    ) == ["stout+1"]
