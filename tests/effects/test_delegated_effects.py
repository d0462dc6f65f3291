"""Effects that delegate to a form, another technique, a weapon or a second d20 roll."""

import pytest

from tests.effects.helpers import cast_ability
from tests.scenario_builder import run_board

WOLF = (
    "wolf: {hp: 1, speed: 9, tags: [beast], attack: {damage: 3}, actions: {shed: {roll: 20,"
    " effects: [{revert: true}]}}}"
)


def play_transform(fields="", **options):
    return cast_ability(
        "Ax", f"target: self, effects: [{{transform: wolf, {fields}}}]", monsters=WOLF, **options
    )


def test_a_form_acts_by_its_d20_from_the_next_turn_and_ends_after_its_turns():
    log = play_transform("turns: 2", dice=[1, 1], phases=4)
    assert log.get_values("turn", "mind", actor="A") == ["hero", "wild", "wild", "hero"]
    assert (log["x"]["hp"], log["A"]["auras"]) == (4, {})


def test_form_keeps_hero_stats_plus_bonus_and_counts_as_aura():
    hero = play_transform("bonus: {speed: 1}")["A"]
    assert (hero["hp"], hero["speed"], hero["auras"]) == (10, 4, {"wolf": 1})


def test_transformed_creature_has_tags_of_its_form():
    hunter = "attack: {damage: 1}, policy: [{do: attack, if: target.tagged('beast') and target.has('wolf')}]"
    assert play_transform(x=hunter, dice=[1], phases=2).format_events("act")[-1] == "x attacks A"


def test_revert_ends_the_form():
    log = play_transform(dice=[20], phases=3)
    assert log.get_values("turn", "mind", actor="A") == ["hero", "wild", "hero"]


def test_an_enemy_can_be_transformed():
    log = cast_ability(
        "Ax", "target: enemy, effects: [{transform: wolf}]", x="attack: {damage: 1}", monsters=WOLF, dice=[1]
    )
    assert log.format_events("damage") == ["A loses 3"]


BOLT = "bolt: {aspect: mana, cost: 2, damage: 3, range: 2}"


@pytest.mark.parametrize(
    ("mp", "expected_events"), [(2, ["A pays 1 use", "A pays 2 mp", "x loses 3"]), (1, [])]
)
def test_copy_known_pays_the_techniques_price_at_the_abilitys_range(mp, expected_events):
    log = run_board(
        "A...x",
        A=f"speed: 0, mp: {mp}, techniques: [bolt], mysteries: {{emit: 1}}, policy: [{{do: emit,"
        f" technique: bolt}}]",
        mysteries="emit: {range: 4, effects: [{copy: known}]}",
        techniques=BOLT,
    )
    assert sorted(log.format_events("pay", "damage")) == expected_events


def get_copy_events(board, copy_mode, phase, **options):
    """Return the payment and damage events of B, which copies by `copy_mode` in `phase`."""
    return run_board(
        board,
        B=f"speed: 0, mysteries: {{mimic: 1}}, policy: [{{do: mimic, if: phase == {phase}}}]",
        mysteries=f"mimic: {{effects: [{{copy: {copy_mode}}}]}}",
        techniques=BOLT,
        phases=2,
        **options,
    ).format_events("pay", "damage", actor="B")


@pytest.mark.parametrize(
    ("board", "phase", "expected_events"),
    [("Ax.B", 1, ["B pays 1 use", "x loses 3"]), ("Ax.B", 2, []), ("Ax..B", 1, [])],
)
def test_copy_phase_repeats_this_phases_technique_for_free_at_its_own_range(board, phase, expected_events):
    assert (
        get_copy_events(board, "phase", phase, A="mp: 2, techniques: [bolt], policy: [bolt]")
        == expected_events
    )


@pytest.mark.parametrize(
    ("targeting", "expected_events"), [("weakest", ["B pays 1 use", "x loses 4"]), ("strongest", [])]
)
def test_copy_suffered_repeats_technique_used_on_user(targeting, expected_events):
    spitter = f"actions: {{spit: {{damage: 4}}}}, policy: [{{do: spit, target: {targeting}}}]"
    assert get_copy_events("AxB", "suffered", 2, A="hp: 30", x=spitter) == expected_events


@pytest.mark.parametrize(
    ("fields", "expected_loss"),
    [("", 1), ("extra: 3", 4), ("times: 3", 5), ("pierce: true", 2), ("extra: 1, times: 2", 5)],
)
def test_strike_is_the_basic_attack_at_the_weapons_range(fields, expected_loss):
    log = cast_ability(
        "A....x", f"effects: [{{strike: weapon, {fields}}}]", A="weapon: bow", x="defence: {physical: 1}"
    )
    assert log.format_events("act", "damage") == ["A uses it on x", f"x loses {expected_loss}"]


def test_strike_applies_weapon_secondary_effects():
    log = cast_ability(
        "Ax",
        "effects: [{strike: weapon}]",
        A="weapon: fang",
        weapons="fang: {damage: 1, aura: mark}",
        auras="mark: {}",
    )
    assert log.format_events("damage", "aura") == ["x loses 1", "x gets mark"]


def test_strike_itself_turns_the_targets_attack_on_it():
    log = cast_ability("Ax", "effects: [{strike: itself}]", x="attack: {damage: 4}, policy: [end]")
    assert log.format_events("damage") == ["x loses 4"]


def test_strike_command_has_an_ally_attack_its_nearest_enemy():
    log = cast_ability("AB.xy", "target: other, effects: [{strike: command}]", B="weapon: bow")
    assert log.format_events("damage", actor="B") == ["x loses 2"]


@pytest.mark.parametrize(
    ("second_face", "expected_event"), [(2, "x uses spit on A"), (1, "x attacks A"), (9, "x attacks A")]
)
def test_again_rerolls_and_repeated_action_falls_back_to_attack(second_face, expected_event):
    actions = "hop: {roll: 1, effects: [{again: true}]}, spit: {roll: 2, damage: 2}"
    log = run_board("Ax", x=f"attack: {{damage: 1}}, actions: {{{actions}}}", dice=[1, second_face])
    assert log.format_events("act") == ["x uses hop on x", expected_event]


def test_form_uses_each_owners_level_for_range_and_cost():
    shifter = "mp: 9, tricks: [shift], policy: [shift]"
    log = run_board(
        "A..x.B",
        A=f"level: 3, {shifter}",
        B=f"level: 2, {shifter}",
        tricks="shift: {once: battle, target: self, effects: [{transform: wisp}]}",
        monsters="wisp: {hp: 1, level: 9, actions: {zap: {roll: 1-20, aspect: mana, cost: level,"
        " range: level, damage: level}}}",
        phases=2,
        dice=[1, 1],
    )
    assert [(act["cost"], act["range"]) for act in log.find_events("act", ability="zap")] == [
        (3, [0, 3]),
        (2, [0, 2]),
    ]
    assert log["x"]["hp"] == 5
