"""Infinite loops and overflows give either a correct result or an error that names the cause."""

import pytest

from sim import limits
from sim.content import loads
from sim.errors import InputError
from sim.runner.recording import record_battle
from tests.scenario_builder import run_board

OVERFLOW_MESSAGE = "exceeded 1,000,000 for 'A'"
LOOPING_SCENARIO = """\
map: HM
tricks: {preen: {effects: [{temp_hp: 1}]}}
party:
  anna:
    hp: 5
    tricks: [preen]
    policy:
      - attack
      - preen
foes: {rat: {hp: 1}}
"""


def test_a_policy_that_loops_is_stopped_and_its_line_named():
    with pytest.raises(InputError, match=r"never ends.*preen.*:9\b"):
        record_battle(loads(LOOPING_SCENARIO))


def test_passing_an_item_back_and_forth_for_free_is_stopped():
    hero = "initiative: 9, inventory: {potion: 1}, policy: [{do: give, item: potion}]"
    with pytest.raises(InputError, match=r"never ends.*\(give, item: potion\)"):
        run_board("ABx", A=hero, B=hero, rules="give_ap: 0")


def test_trick_that_refunds_its_cost_is_stopped():
    with pytest.raises(InputError, match=r"never ends.*\(rush\)"):
        run_board(
            "Ax",
            A="tricks: [rush], policy: [rush]",
            tricks="rush: {cost: 1, effects: [{restore: 1, resource: ap}]}",
        )


def test_long_finite_turn_is_not_reported_as_loop():
    log = run_board("Ax", A="speed: 60, policy: [unarmed]", x="hp: 99", rules="unarmed_ap: 1")
    assert log["x"]["hp"] == 99 - 61


def test_reaction_damage_does_not_trigger_hit_reactions():
    log = run_board(
        "Ax",
        A="weapon: club, auras: [thorns], policy: [attack]",
        x="auras: [thorns]",
        auras="thorns: {reactions: {prick: {when: hit, damage: 1}}}",
    )
    assert log.format_events("damage") == ["x loses 2", "A loses 1"]


def test_infinite_reaction_chain_is_stopped():
    revive_reaction = "{when: out, effects: [{revive: 1, to: self}, {damage: 99}]}"
    with pytest.raises(InputError, match="endlessly, around 'rise'"):
        run_board(
            "Ax By",
            A="weapon: club, auras: [phoenix], policy: [attack]",
            x="hp: 1, auras: [phoenix]",
            auras=f"phoenix: {{reactions: {{rise: {revive_reaction}}}}}",
        )


def test_repeated_again_effects_terminate():
    actions = "hop: {roll: 1-10, effects: [{again: true}]}, skip: {roll: 11-20, effects: [{again: true}]}"
    log = run_board(
        "Ax", x=f"attack: {{damage: 1}}, actions: {{{actions}}}", dice=None, phases=30, A="hp: 99"
    )
    assert log.outcome == "timeout"


def test_summon_on_full_map_logs_no_room():
    log = run_board(
        "Ax", x="actions: {call: {roll: 1-20, effects: [{summon: rat}]}}", monsters="rat: {hp: 1}", dice=[1]
    )
    assert log.format_events("summon", "no_room") == ["x finds no room"]


LARGE_MAP = "A#" + "." * 10 + " ##" + "." * 10 + " " + " ".join(["." * 12] * 9) + " " + "." * 11 + "x"
SUMMONER_TEMPLATE = "speed: 0, actions: {breed: {roll: 1-20, effects: [{summon: rat, within: 30%s}]}}"


def test_more_creatures_than_the_limit_is_an_error():
    with pytest.raises(InputError, match=f"more than {limits.CREATURES} creatures in one battle"):
        run_board(
            LARGE_MAP,
            x=SUMMONER_TEMPLATE % "",
            monsters=f"rat: {{hp: 1, {SUMMONER_TEMPLATE % ''}}}",
            dice=None,
            phases=20,
        )


def test_expired_summons_do_not_count_toward_creature_limit():
    log = run_board(
        LARGE_MAP, x=SUMMONER_TEMPLATE % ", turns: 1", monsters="rat: {hp: 1}", dice=None, phases=150
    )
    assert len(set(log.get_values("summon", "target"))) == 150


@pytest.mark.parametrize(
    "condition", ["target.hp / self.reserve > 1", "target.hp // self.mp", "phase % self.mp"]
)
def test_division_by_zero_error_quotes_condition(condition):
    with pytest.raises(InputError, match="divides by zero") as error:
        run_board("Ax", A=f"policy: [{{do: unarmed, if: {condition}}}]")
    assert condition in str(error.value)


def test_short_circuited_division_by_zero_is_not_an_error():
    log = run_board("Ax", A="policy: [{do: unarmed, pay: ca, if: self.mp == 0 or 1 / self.mp > 1}]")
    assert log.format_events("act") == ["A punches x"]


@pytest.mark.parametrize(
    "amount", ["6 // mp", "hp * 1000000", "hp * 65536 * 65536", "hp" + " * 1000000" * 20]
)
def test_invalid_amount_error_quotes_expression(amount):
    with pytest.raises(InputError, match="divides by zero" if "//" in amount else OVERFLOW_MESSAGE) as error:
        run_board("Ax", A=f"unarmed: {{damage: {amount}}}, policy: [unarmed]")
    assert amount[:30] in str(error.value)


def test_multiplied_strike_does_not_overflow():
    """The product is 2**32, which is 0 in 32 bits."""
    log = run_board(
        "Ax",
        A="weapon: axe, tricks: [hew], policy: [hew]",
        weapons="axe: {damage: 65536}",
        tricks="hew: {cost: 3, effects: [{strike: weapon, times: 65536}]}",
    )
    assert (log.outcome, log.get_values("damage", "lost")) == ("win", [10])


def test_stacked_bonuses_over_the_limit_raise():
    with pytest.raises(InputError, match=OVERFLOW_MESSAGE):
        run_board(
            "Ax",
            A="tricks: [harden], policy: [harden]",
            x="attack: {damage: 5}, policy: [attack]",
            tricks="harden: {cost: 3, effects: [{aura: stone, stacks: 65536}]}",
            auras="stone: {stacks: true, bonus: {defence: {physical: 65536}}}",
        )


def test_temporary_hp_reach_the_limit_and_raise_above_it():
    def gain_temp_hp_twice(amount):
        trick = f"swell: {{cost: 1, effects: [{{temp_hp: {amount}}}]}}"
        return run_board("Ax", A="speed: 2, tricks: [swell], policy: [swell]", tricks=trick)

    assert gain_temp_hp_twice(limits.NUMBER // 2)["A"]["temp_hp"] == limits.NUMBER
    with pytest.raises(InputError, match=OVERFLOW_MESSAGE):
        gain_temp_hp_twice(limits.NUMBER // 2 + 1)


def test_scripted_roll_above_die_size_is_rejected():
    with pytest.raises(InputError, match="number 1 is 7, but at that point 'A' rolls a d6 for initiative"):
        run_board("Ax", A="initiative: null", dice=[7])
