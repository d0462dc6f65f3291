"""Each field of an aura."""

import pytest

from tests.effects.helpers import cast_ability
from tests.scenario_builder import run_board

ATTACKING_FOE = "hp: 50, attack: {damage: 3}, policy: [attack]"
ATTACKING_HERO = "weapon: club, policy: [attack]"


def play_with_aura(aura, hero="", *, effect_fields="", board="Ax", next_line="end", **options):
    """Play a battle in which x gives A `aura` before A's first turn.

    After that, x follows the policy line `next_line`.
    """
    source = (
        f"hp: 50, speed: 0, initiative: 200, attack: {{damage: 3}}, policy: [{{do: hex,"
        f" if: phase == 1}}, {next_line}],"
        f" actions: {{hex: {{target: enemy, range: 9, effects: [{{aura: it, {effect_fields}}}]}}}}"
    )
    return run_board(board, A=hero, x=source, auras=f"it: {{{aura}}}", **options)


def test_aura_bonus_is_multiplied_by_stack_count():
    aura = "stacks: true, bonus: {hp: 1, mp: 2, sp: 3, speed: 1, defence: {mana: 2}, resist: {fire: -1}}"
    hero = play_with_aura(aura, effect_fields="stacks: 2")["A"]
    assert [hero[name] for name in ("max_hp", "max_mp", "max_sp", "speed")] == [12, 4, 16, 5]
    assert (hero["defence"]["mana"], hero["resist"]["fire"]) == (4, -2)


def test_aura_bonuses_clamp_stats_to_bounds():
    hero = play_with_aura(
        "bonus: {speed: -9, mp: -9, sp: -4, defence: {physical: -9}}", next_line="attack", phases=2
    )["A"]
    assert [hero[name] for name in ("speed", "max_mp", "sp", "hp")] == [0, 0, 6, 7]
    assert play_with_aura("bonus: {speed: 99}")["A"]["speed"] == 60


def test_characteristic_bonus_affects_amounts():
    log = play_with_aura(
        "bonus: {body: 3}", "body: 1, unarmed: {damage: body}, policy: [{do: unarmed, pay: ca}]"
    )
    assert log.format_events("damage") == ["x loses 4"]


@pytest.mark.parametrize(
    ("bonus", "expected_loss"), [("damage: 3", 3), ("damage: -9", 0), ("pierce: 1", 1), ("pierce: 9", 2)]
)
def test_damage_and_pierce_bonuses_apply_only_to_basic_attack(bonus, expected_loss):
    log = run_board(
        "Ax",
        A="weapon: club, auras: [it], policy: [attack, unarmed]",
        x="defence: {physical: 2}",
        auras=f"it: {{bonus: {{{bonus}}}}}",
    )
    assert log.get_values("damage", "lost") == [expected_loss, 0]


def test_range_bonus_extends_basic_attack():
    assert play_with_aura("bonus: {range: 2}", f"speed: 0, {ATTACKING_HERO}", board="A..x").format_events(
        "damage"
    ) == ["x loses 2"]


def test_a_negative_bonus_shortens_the_range():
    assert (
        play_with_aura(
            "bonus: {range: -3}", "speed: 0, weapon: bow, policy: [attack]", board="A..x"
        ).find_events("damage")
        == []
    )


def test_each_turn_ticks_per_stack_at_owners_turn_start():
    log = play_with_aura(
        "stacks: true, each_turn: [{damage: d4}]", ATTACKING_HERO, effect_fields="stacks: 2", dice=[3]
    )
    assert log.format_events("turn", "damage")[1:] == ["A begins with 3", "A loses 6", "x loses 2"]


def test_self_in_tick_refers_to_aura_source():
    log = play_with_aura("each_turn: [{drain: self.hp // 25}, {temp_hp: last, to: self}]")
    assert log.format_events("change") == ["A hp -2", "x temp_hp +2"]


def test_creature_knocked_out_by_tick_does_not_act():
    log = play_with_aura("each_turn: [{drain: 99}]", f"techniques: [nova], {ATTACKING_HERO}", board="Ax.B")
    assert (log.format_events("act", "bank", actor="A"), log.get_values("turn", "actor")) == (
        [],
        ["x", "A", "B"],
    )


@pytest.mark.parametrize(("effect", "ticks"), [("", [1, 2]), ("turns: 3", [1, 2, 3])])
def test_duration_counts_owners_turns_and_effect_can_override_it(effect, ticks):
    log = play_with_aura("turns: 2, each_turn: [{drain: 1}]", effect_fields=effect, phases=5)
    assert (log.get_values("change", "phase"), log.get_values("aura_end", "phase")) == (ticks, ticks[-1:])


def test_duration_excludes_current_turn():
    log = cast_ability("Ax", "aura: it", auras="it: {turns: 1, bonus: {speed: 1}}", phases=3)
    assert log.get_values("turn", "ap", actor="A") == [3, 4, 3]


@pytest.mark.parametrize(
    ("stacks", "expected_stacks"), [("false", [1, 1, 1]), ("2", [1, 2, 2]), ("true", [1, 2, 3])]
)
def test_reapplied_aura_stacks_to_limit_and_renews_duration(stacks, expected_stacks):
    log = run_board(
        "Ax",
        x="actions: {hex: {roll: 1, target: enemy, aura: it}}",
        auras=f"it: {{stacks: {stacks}, turns: 2}}",
        dice=[1, 1, 1, 2, 2, 2],
        phases=6,
    )
    assert (log.get_values("aura", "stacks"), log.get_values("aura_end", "phase")) == (expected_stacks, [5])


def test_reapplied_aura_renews_charges():
    log = run_board(
        "Ax",
        A=ATTACKING_HERO,
        x="initiative: 200, actions: {hex: {roll: 1, aura: it}}",
        auras="it: {charges: 2, bonus: {damage: -1}}",
        dice=[1, 1, 2, 2],
        phases=4,
    )
    assert log.get_values("damage", "lost", actor="A") == [1, 1, 1, 2]


def test_charges_are_spent_on_attacks_made():
    log = play_with_aura("charges: 2, bonus: {damage: 1}", ATTACKING_HERO, phases=3)
    assert log.get_values("damage", "lost") == [3, 3, 2]


def test_charges_of_a_defence_are_spent_on_hits_taken():
    log = play_with_aura(
        "charges: 2, bonus: {defence: {physical: 1}}", ATTACKING_HERO, next_line="attack", phases=4
    )
    assert log.get_values("damage", "lost", actor="x") == [2, 2, 3]


def test_spent_on_overrides_the_default():
    log = play_with_aura(
        "charges: 1, spent_on: hit, bonus: {damage: 1}",
        ATTACKING_HERO,
        next_line="{do: attack, if: phase == 3}",
        phases=3,
    )
    assert log.get_values("damage", "lost", actor="A") == [3, 3, 2]


def test_miss_spends_a_charge_only_when_the_attack_misses():
    log = play_with_aura("miss: 30, charges: 2", ATTACKING_HERO, dice=[71, 70, 100], phases=4)
    assert log.format_events("miss", "damage") == ["A misses x", "x loses 2", "A misses x", "x loses 2"]


def test_forbids_spends_charge_only_in_turns_with_blocked_action():
    log = play_with_aura(
        "forbids: [attack], charges: 2", "weapon: club, policy: [{do: attack, if: phase > 1}]", phases=5
    )
    assert log.get_values("damage", "phase") == [4, 5]


def test_charges_of_a_reaction_are_spent_when_it_fires():
    log = play_with_aura(
        "charges: 1, reactions: {prick: {when: hit, damage: 1}}", next_line="attack", phases=3
    )
    assert log.format_events("damage") == ["A loses 3", "x loses 1", "A loses 3"]


def test_maximise_needs_no_dice():
    log = play_with_aura("maximise: true", "weapon: axe, policy: [attack]", weapons="axe: {damage: 2d6+1}")
    assert log.format_events("damage") == ["x loses 13"]


def test_upkeep_is_paid_by_source_per_stack():
    log = cast_ability(
        "Ax",
        "target: enemy, effects: [{aura: it, stacks: 2}]",
        auras="it: {upkeep: 1, stacks: true}",
        phases=3,
    )
    assert (log.format_events("pay", **{"for": "upkeep"}), log["x"]["auras"]) == (
        ["A pays 2 ap"] * 2,
        {"it": 2},
    )


def test_unpaid_upkeep_ends_the_aura_and_the_reserve_cannot_pay_it():
    log = cast_ability(
        "Ax", "target: enemy, aura: it", A="reserve: 9, techniques: [nova]", auras="it: {upkeep: 4}", phases=2
    )
    assert (log.find_events("pay", phase=2), log.get_values("aura_end", "phase")) == ([], [2])


def test_monster_pays_no_upkeep_and_its_aura_ends_on_knockout():
    log = play_with_aura(
        "upkeep: 9",
        "unarmed: {damage: 99}, policy: [{do: unarmed, if: phase == 3}]",
        board="Ax.....y",
        phases=4,
    )
    assert (
        log.find_events("pay", actor="x", resource="ap"),
        log.get_values("aura_end", "phase", target="A"),
    ) == ([], [3])


@pytest.mark.parametrize(("price", "expected_events"), [(2, ["A pays 2 ap", "A sheds it"]), (4, [])])
def test_shake_off_removes_aura_for_ap(price, expected_events):
    assert play_with_aura(f"shake_off: {price}").format_events("pay", "aura_end")[1:] == expected_events


def test_monster_spends_turn_to_shake_off_aura():
    log = cast_ability("Ax", "target: enemy, aura: it", x=ATTACKING_FOE, auras="it: {shake_off: 2}", phases=2)
    assert (log.get_values("aura_end", "phase"), log.get_values("act", "phase", actor="x")) == ([1], [2])


ALL_ACTIONS = {"bolt", "wail", "smite", "bomb", "stone", "unarmed", "attack", "move"}


@pytest.mark.parametrize(
    ("forbids", "expected_blocked"),
    [
        *[("move", {"move"}), ("attack", {"attack", "unarmed"}), ("magic", {"bolt"})],
        *[("technique", {"bolt", "wail"}), ("mystery", {"smite"}), ("item", {"bomb"}), ("turn", ALL_ACTIONS)],
    ],
)
def test_forbids_blocks_matching_actions(forbids, expected_blocked):
    ability_fields = "damage: 1, once: battle, combat_action: false"
    log = play_with_aura(
        f"forbids: [{forbids}]",
        "mp: 1, speed: 4, weapon: bow, techniques: [bolt, wail], mysteries: {smite: 1}, tricks: [stone],"
        " inventory: {bomb: 1}, policy: [bolt, wail, smite, bomb, stone, {do: unarmed, pay: ap},"
        " retreat, attack]",
        board=".Ax",
        techniques=f"bolt: {{aspect: mana, cost: 1, {ability_fields}}}, "
        f"wail: {{aspect: soul, {ability_fields}}}",
        mysteries=f"smite: {{{ability_fields}}}",
        items=f"bomb: {{{ability_fields}}}",
        tricks=f"stone: {{{ability_fields}}}",
    )
    acts = log.find_events("act", actor="A")
    performed_actions = {act["origin"] if act["origin"] in ALL_ACTIONS else act["ability"] for act in acts}
    assert (
        ALL_ACTIONS - performed_actions - {move["event"] for move in log.find_events("move")}
        == expected_blocked
    )


@pytest.mark.parametrize(
    ("forbids", "dice", "expected_events"),
    [("move", [1], []), ("attack", [1], ["x walks 1 to 1,0"]), ("turn", [], [])],
)
def test_forbids_applies_to_wild_monster(forbids, dice, expected_events):
    log = run_board(
        "A.x", x="auras: [it], attack: {damage: 1}", auras=f"it: {{forbids: [{forbids}]}}", dice=dice
    )
    assert log.format_events("move", "act") == expected_events


@pytest.mark.parametrize(
    ("immune", "expected_missing"),
    [
        ("fire", {"x loses 1"}),
        ("push", {"x lands on 2,0"}),
        ("mark", {"x gets mark"}),
        ("auras", {"x gets mark", "x gets brand"}),
    ],
)
def test_immune_blocks_matching_effects(immune, expected_missing):
    log = cast_ability(
        "Ax.",
        "damage: 1, element: fire, aura: mark, effects: [{aura: brand}, {push: 1}]",
        x="auras: [it]",
        auras=f"it: {{immune: [{immune}]}}, mark: {{}}, brand: {{}}",
    )
    all_events = {"x loses 1", "x lands on 2,0", "x gets mark", "x gets brand"}
    assert all_events - set(log.format_events("damage", "aura", "place")) == expected_missing


def test_aura_immunity_allows_self_applied_aura():
    log = cast_ability("Ax", "target: self, aura: mark", A="immune: [auras]", auras="mark: {}")
    assert log["A"]["auras"] == {"mark": 1}


@pytest.mark.parametrize(
    ("shared_fields", "expected_losses"),
    [("", [1, 1, 1]), ("within: 1", [1, 1, 3]), ("only: target.tagged('kin')", [3, 3, 1])],
)
def test_shared_aura_grants_defence_to_allies(shared_fields, expected_losses):
    log = cast_ability(
        "Axyz",
        "damage: 3, effects: [{damage: 3, to: self}], area: {around: self, radius: 3}",
        x="auras: [it]",
        z="tags: [kin]",
        auras=f"it: {{bonus: {{defence: {{physical: 2}}}}, shared: {{{shared_fields}}}}}",
    )
    assert log.get_values("damage", "lost") == [*expected_losses, 3]


def test_shared_resistance_and_immunity_end_on_owner_knockout():
    hits = "{damage: 3, element: fire}, {damage: 3, element: air}"
    log = cast_ability(
        "Axy",
        f"area: {{around: self, radius: 2}}, effects: [{hits}, {{drain: 2}}, {hits}]",
        x="hp: 3, auras: [it]",
        y="hp: 20",
        auras="it: {bonus: {resist: {fire: 2}}, immune: [air], shared: {}}",
    )
    assert log["y"]["hp"] == 20 - 1 - 2 - 6


MIXED_AURAS = (
    "boon: {bonus: {speed: 1}}, bane: {bonus: {speed: -1}}, trait: {bonus: {body: 1}},"
    " gift: {bonus: {speed: 1}, harmful: true}, rot: {each_turn: [{damage: 0}]}"
)


@pytest.mark.parametrize(
    ("applied_auras", "dispel", "expected_auras"),
    [
        ("boon bane", "boon", {"bane"}),
        ("boon bane", "bane", {"boon"}),
        ("boon gift", "bane", {"boon"}),
        ("boon rot", "bane", {"boon"}),
        ("gift rot", "rot", {"gift"}),
        ("bane", "any", set()),
        ("bane", "boon", {"bane"}),
    ],
)
def test_dispel_ends_one_aura_of_its_kind_and_never_a_trait(applied_auras, dispel, expected_auras):
    effects = "".join(f"{{aura: {name}}}, " for name in applied_auras.split())
    log = cast_ability(
        "Ax",
        f"target: enemy, effects: [{effects}{{dispel: {dispel}}}]",
        x="auras: [trait]",
        auras=MIXED_AURAS,
    )
    assert log["x"]["auras"].keys() == {"trait", *expected_auras}


def test_dispel_any_ends_one_aura_and_skips_forms():
    effects = "{aura: rot}, {aura: gift}, {transform: stump}, {dispel: any}"
    log = cast_ability(
        "Ax", f"target: self, effects: [{effects}]", auras=MIXED_AURAS, monsters="stump: {hp: 1}"
    )
    assert set(log["A"]["auras"]) in ({"stump", "rot"}, {"stump", "gift"})
