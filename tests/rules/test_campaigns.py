"""R12, R13 and the other rules that apply between battles."""

import pytest

from tests.scenario_builder import run_board

WINNING_HERO = "weapon: club, policy: [attack]"
MYSTERIES = ", ".join(f"{name}: {{heal: 1}}" for name in "abcdefghijkl")
FIRST_STRIKE_FOE = "hp: 1, initiative: 200, attack: {damage: 3}, policy: [attack]"


def play_campaign(hero, repeat_count, *, days=None, **sections):
    """Play a campaign in which `hero` wins each battle in Phase 1. `days` defaults to one battle per day."""
    sections = {"mysteries": MYSTERIES, "x": "hp: 1"} | sections
    return run_board(
        "Ax", A=hero, campaign=f"days: {days or '[[fight]]'}, repeat: {repeat_count}", **sections
    )


def format_growth_sequence(log):
    """Return the Mysteries that gained a use, in order, with "-" for a wasted use."""
    return "".join(mystery or "-" for mystery in log.get_values("grow", "mystery"))


def test_r12_a_hero_who_starts_with_two_mysteries_opens_nine_more():
    log = play_campaign(
        f"{WINNING_HERO}, mysteries: {{a: 1, b: 1}}, unlocks: [c, d, e, f, g, h, i, j, k, l]",
        12,
        rules="unlock_every: 1",
    )
    assert "".join(log.get_values("unlock", "mystery")) == "cdefghijk"
    assert len(log["A"]["allowance"]) == 11


def test_r12_mysteries_max_is_configurable_and_none_unlocks_by_default():
    hero = f"{WINNING_HERO}, mysteries: {{a: 1}}, unlocks: [b, c]"
    assert play_campaign(hero, 4, rules="unlock_every: 1, mysteries_max: 2").format_events("unlock") == [
        "A opens b"
    ]
    assert play_campaign(hero, 4).format_events("unlock") == []


def test_r13_new_mystery_has_one_use_and_unlocks_before_growth():
    log = play_campaign(f"{WINNING_HERO}, mysteries: {{a: 3}}, unlocks: [b]", 2, rules="unlock_every: 2")
    assert log.format_events("unlock", "grow") == ["A grows a", "A opens b", "A grows b"]
    assert log.get_values("grow", "allowance") == [4, 2]


def test_r13_each_win_gives_one_use_up_to_ten_in_each_mystery_and_then_is_wasted():
    log = play_campaign(f"{WINNING_HERO}, mysteries: {{a: 9, b: 8}}", 5)
    assert format_growth_sequence(log) == "bab--"
    assert log["A"]["allowance"] == {"a": 10, "b": 10}


def test_r13_mystery_cap_and_uses_per_win_are_configurable():
    hero = f"{WINNING_HERO}, mysteries: {{a: 1, b: 1}}"
    assert format_growth_sequence(play_campaign(hero, 2, rules="mystery_cap: 3, uses_per_win: 3")) == "abab--"
    assert format_growth_sequence(play_campaign(hero, 2, rules="uses_per_win: 0")) == ""


@pytest.mark.parametrize(
    ("growth", "expected_order"),
    [("spread", "bcab"), ("focus", "aabb"), ("[c, a]", "ccca"), ("most_used", "bbba")],
)
def test_growth_strategy_determines_allocation_order(growth, expected_order):
    log = play_campaign(
        f"weapon: club, mysteries: {{a: 2, b: 1, c: 1}}, growth: {growth}, policy: [b, attack]",
        4,
        mysteries="a: {heal: 1}, b: {effects: [{temp_hp: 1}]}, c: {heal: 1}",
        rules="mystery_cap: 4",
    )
    assert format_growth_sequence(log) == expected_order


@pytest.mark.parametrize(
    ("new_use", "second_fight"), [("today", {"a": 1, "b": 2}), ("tomorrow", {"a": 1, "b": 0})]
)
def test_new_use_rule_determines_when_earned_use_is_available(new_use, second_fight):
    log = play_campaign(
        f"{WINNING_HERO}, mysteries: {{a: 1}}, unlocks: [b], growth: [b]",
        1,
        days="[[fight, fight], [fight]]",
        rules=f"unlock_every: 1, new_use: {new_use}",
    )
    assert log.get_start_values("A", "uses") == [{"a": 1}, second_fight, {"a": 1, "b": 3}]


def test_mp_refill_for_each_battle_and_hp_sp_and_uses_overnight():
    log = play_campaign(
        "mp: 5, techniques: [bolt], mysteries: {a: 2}, policy: [{do: a, if: self.temp_hp == 0}, bolt]",
        1,
        days="[[fight, fight], [fight]]",
        x=FIRST_STRIKE_FOE.replace("damage: 3", "effects: [{damage: 3}, {drain: 2, resource: sp}]"),
        techniques="bolt: {aspect: mana, cost: 4, damage: 1}",
        mysteries="a: {effects: [{temp_hp: 1}]}",
        rules="uses_per_win: 0",
    )
    starting_values = [log.get_start_values("A", stat) for stat in ("mp", "hp", "sp", "temp_hp", "uses")]
    assert starting_values == [[5, 5, 5], [10, 7, 10], [10, 8, 10], [0, 0, 0], [{"a": 2}, {"a": 1}, {"a": 2}]]


def test_auras_and_summons_end_with_the_battle_and_items_stay_used():
    log = play_campaign(
        "weapon: club, inventory: {egg: 1}, policy: [egg, attack]",
        2,
        items="egg: {target: self, aura: glow, effects: [{summon: chick}]}",
        auras="glow: {bonus: {hp: 5}}",
        monsters="chick: {hp: 1}",
    )
    assert log.format_events("aura") == ["A gets glow"]
    assert (log.get_start_values("A", "auras"), log.get_start_values("A", "carried")) == (
        [{}, {}],
        [{"egg": 1}, {}],
    )


def test_win_revives_fallen_heroes_with_one_hp_and_grants_growth():
    log = run_board(
        "AxB",
        A="hp: 3, mysteries: {a: 1}",
        B=WINNING_HERO,
        x=FIRST_STRIKE_FOE,
        mysteries=MYSTERIES,
        campaign="days: [[fight, fight]]",
    )
    assert (log.get_start_values("A", "hp"), log.format_events("grow", actor="A")) == (
        [3, 1],
        ["A grows a"] * 2,
    )


@pytest.mark.parametrize(
    ("on_defeat", "expected_events"),
    [("end", ["day 1", "loss"]), ("continue", ["day 1", "loss", "day 2", "loss"])],
)
def test_on_defeat_ends_campaign_or_current_day(on_defeat, expected_events):
    log = run_board(
        "Ax",
        A="hp: 3",
        x=FIRST_STRIKE_FOE,
        campaign=f"days: [[fight, fight]], repeat: 2, on_defeat: {on_defeat}",
    )
    assert log.format_events("day", "end", "grow") == expected_events


def test_timeout_counts_as_defeat_and_grants_no_growth():
    log = run_board(
        "A#x",
        A=f"{WINNING_HERO}, mysteries: {{a: 1}}",
        mysteries=MYSTERIES,
        campaign="days: [[fight]], repeat: 2",
    )
    assert log.format_events("day", "end", "grow") == ["day 1", "timeout"]


LEARNABLE_TECHNIQUE = {
    "weapons": "wand: {damage: 1, techniques: [bolt]}",
    "techniques": "bolt: {aspect: soul, damage: 1, learn: 6}",
}


@pytest.mark.parametrize(
    ("foe", "wins"), [("points: 3", 2), ("points: 5", 2), ("level: 2", 3), ("points: 6", 1)]
)
def test_r10_wins_teach_the_technique_of_an_equipped_weapon(foe, wins):
    log = play_campaign("weapon: wand, policy: [attack]", 4, x=f"hp: 1, {foe}", **LEARNABLE_TECHNIQUE)
    assert log.format_events("end", "learn") == ["win"] * wins + ["A learns bolt"] + ["win"] * (4 - wins)


def test_r10_a_learnt_technique_stays_without_the_weapon():
    hero = "weapon: wand, policy: [{do: unequip, item: wand, if: day == 2}, bolt]"
    assert play_campaign(hero, 2, x="hp: 1, points: 6", **LEARNABLE_TECHNIQUE).format_events("end") == [
        "win",
        "win",
    ]
    assert play_campaign(hero, 2, x="hp: 1, points: 5", **LEARNABLE_TECHNIQUE).format_events("end") == [
        "win",
        "timeout",
    ]


def test_r10_unequipped_weapon_teaches_no_technique():
    assert (
        play_campaign(
            f"{WINNING_HERO}, inventory: {{wand: 1}}", 2, x="hp: 1, points: 9", **LEARNABLE_TECHNIQUE
        ).format_events("learn")
        == []
    )


def test_events_wound_rest_and_give_loot():
    log = play_campaign(
        WINNING_HERO,
        1,
        days="[[trap, fight, camp, chest, fight, pit, fight]]",
        events="trap: {wound: d6}, camp: {rest: 2}, chest: {loot: {potion: 2}}, pit: {wound: 99}",
        dice=[5],
    )
    assert log.get_start_values("A", "hp") == [5, 7, 1]
    assert log.get_start_values("A", "carried") == [{}, {"potion": 2}, {"potion": 2}]


@pytest.mark.parametrize(("who", "hp"), [("all", [9, 4]), ("weakest", [10, 4]), ("A", [9, 5])])
def test_event_who_selects_affected_heroes(who, hp):
    log = run_board(
        "BAx",
        A=WINNING_HERO,
        B="hp: 5",
        campaign="days: [[trap, fight]]",
        events=f"trap: {{wound: 1, who: {who}}}",
    )
    assert log.get_final_values("hp", "AB") == hp


@pytest.mark.slow
def test_event_supports_random_target_and_chance():
    log = run_board(
        "BAx",
        A=WINNING_HERO,
        x="hp: 1",
        campaign="days: [[trap, fight]], repeat: 200",
        events="trap: {wound: 1, who: random, chance: 50}",
        dice=None,
    )
    assert all(30 <= len(log.find_events("happening", target=name)) <= 70 for name in "AB")
