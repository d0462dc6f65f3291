"""Keep, drop and exploding dice, d%, and HP rolled per copy."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from scipy.stats import chisquare

import sim
from sim.compiler import compile_scenario
from sim.content.models.dice import compute_mean_roll, get_max_roll, get_min_roll
from sim.content.models.expression_symbols import ExpressionUsage
from sim.content.models.expressions import parse_expression
from sim.runner.chunk import run_chunk
from tests.effects.helpers import cast_ability
from tests.scenario_builder import build_scenario, run_board


def enumerate_distribution(count, sides, counted_slice=slice(None)):
    """Return the probability of each total of `counted_slice` of the sorted faces."""
    totals = Counter(
        sum(sorted(faces)[counted_slice]) for faces in product(range(1, sides + 1), repeat=count)
    )
    return {total: Fraction(frequency, sides**count) for total, frequency in totals.items()}


def compute_exploding_distribution(count, sides):
    """Return the probability of each total of `count` dice that explode at most 10 times each."""
    single_die = {
        reroll_count * sides + face: Fraction(1, sides ** (reroll_count + 1))
        for reroll_count in range(11)
        for face in range(1, sides + (reroll_count == 10))
    }
    totals = Counter({0: 1})
    for _ in range(count):
        previous_totals, totals = totals, Counter()
        for (total, probability), (die_total, die_probability) in product(
            previous_totals.items(), single_die.items()
        ):
            totals[total + die_total] += probability * die_probability
    return totals


EXACT_DISTRIBUTIONS = {
    "2d6kh1": enumerate_distribution(2, 6, slice(1, None)),
    "2к20kl1": enumerate_distribution(2, 20, slice(1)),
    "4d6dl1": enumerate_distribution(4, 6, slice(1, None)),
    "4D6DH1": enumerate_distribution(4, 6, slice(3)),
    "5d4k2": enumerate_distribution(5, 4, slice(3, None)),
    "3d8 kl": enumerate_distribution(3, 8, slice(1)),
    "d%": enumerate_distribution(1, 100),
    "d6!": compute_exploding_distribution(1, 6),
    "d2!": compute_exploding_distribution(1, 2),
    "3к4!": compute_exploding_distribution(3, 4),
}


def sample_foe_hp(scenario, battle_count=40_000):
    compiled = compile_scenario(scenario)
    return run_chunk(compiled, 1, 0, battle_count).rows[:, list(compiled.columns).index("foes_hp")]


def assert_distribution(values, distribution):
    """Assert by a chi-squared test that `values` follow `distribution`, pooling rare totals in one bin."""
    observed = Counter(values.tolist())
    assert observed.keys() <= distribution.keys()
    bins = Counter(), Counter()
    for total, probability in distribution.items():
        bin_key = total if probability * len(values) >= 10 else "rare"
        bins[0][bin_key] += observed[total]
        bins[1][bin_key] += float(probability * len(values))
    assert chisquare(list(bins[0].values()), list(bins[1].values())).pvalue > 1e-4


@pytest.mark.slow
@pytest.mark.parametrize("notation", EXACT_DISTRIBUTIONS)
class TestDiceNotation:
    def test_damage_follows_exact_distribution(self, notation):
        scenario = build_scenario(
            "Ax", A="weapon: bow, policy: [attack]", x="hp: 1000", weapons=f"bow: {{damage: '{notation}'}}"
        )
        assert_distribution(1000 - sample_foe_hp(scenario), EXACT_DISTRIBUTIONS[notation])

    def test_hp_follows_exact_distribution(self, notation):
        assert_distribution(
            sample_foe_hp(build_scenario("Ax", x=f"hp: '{notation}'")), EXACT_DISTRIBUTIONS[notation]
        )

    def test_static_min_mean_and_max_are_exact(self, notation):
        dice, distribution = (
            parse_expression(notation, ExpressionUsage.AMOUNT).tree,
            EXACT_DISTRIBUTIONS[notation],
        )
        mean = float(sum(total * probability for total, probability in distribution.items()))
        assert (get_min_roll(dice), compute_mean_roll(dice), get_max_roll(dice)) == pytest.approx(
            (min(distribution), mean, max(distribution))
        )
        abilities = compile_scenario(build_scenario("Ax", x=f"attack: {{damage: '{notation}'}}")).sections[
            "abilities"
        ]
        assert (min(distribution), pytest.approx(mean)) in abilities[["min_damage", "mean_damage"]].tolist()


@pytest.mark.parametrize(
    ("notation", "dice", "expected_damage"),
    [
        ("4d6dl1+1", [3, 1, 6, 3], 13),
        ("3d6kl2", [5, 2, 4], 6),
        ("2d6!", [6, 6, 1, 4], 17),
        ("d2!", [2] * 11, 22),
        ("d%-1", [100], 99),
        ("1+(d6!=6)", [6], 1),
    ],
)
def test_scripted_dice_give_expected_amount(notation, dice, expected_damage):
    assert cast_ability("Ax", f"damage: '{notation}'", dice=dice).get_values("damage", "amount") == [
        expected_damage
    ]


@pytest.mark.parametrize(("notation", "expected_damage"), [("4d6dl1", 18), ("2d6!", 12)])
def test_maximised_dice_show_their_highest_face_once(notation, expected_damage):
    hero, weapons = "weapon: club, auras: [rage], policy: [attack]", f"club: {{damage: '{notation}'}}"
    log = run_board("Ax", A=hero, weapons=weapons, auras="rage: {maximise: true}")
    assert log.get_values("damage", "amount") == [expected_damage]


@pytest.mark.parametrize(
    ("notation", "expected_message"),
    [
        ("2d6kh3", "keep 1 to 2"),
        ("2d6kh0", "keep 1 to 2"),
        ("2d6dl2", "drop fewer than 2"),
        ("d1!", "always explode"),
        ("4d6!kh3", "not both"),
        ("101d6kh1", "1 to 100 dice"),
        ("d1001!", "1,000 sides"),
        ("d6!!", "Dice may be written"),
        ("d6!>4", "Dice may be written"),
        ("2d6r1", "Dice may be written"),
    ],
)
def test_invalid_dice_notation_raises_input_error(notation, expected_message):
    with pytest.raises(sim.InputError, match=re.escape(expected_message)):
        build_scenario("Ax", x=f"attack: {{damage: '{notation}'}}")


def test_modulo_of_param_named_d_is_not_parsed_as_percentile_die():
    assert (
        parse_expression("d%-2 == 0", ExpressionUsage.POLICY).tree
        == parse_expression("d % -2 == 0", ExpressionUsage.POLICY).tree
    )


def test_each_copy_rolls_its_own_hp_and_has_at_least_one():
    log = run_board("Ax..", x="hp: 2d6-4+level, level: 2, count: 3", dice=[6, 5, 1, 1, 3, 2])
    assert log.format_events("rolled_hp") == ["x#1 rolls 9 HP", "x#2 rolls 1 HP", "x#3 rolls 3 HP"]
    assert [state["max_hp"] for state in log.find_events("start")[0]["creatures"][1:]] == [9, 1, 3]


def test_copies_roll_hp_independently():
    assert_distribution(
        sample_foe_hp(build_scenario("Ax.", x="hp: d6, count: 2")), enumerate_distribution(2, 6)
    )


def test_rolled_hp_remain_base_maximum_under_aura():
    log = cast_ability("Ax", "target: enemy, aura: big", x="hp: d6", auras="big: {bonus: {hp: 10}}", dice=[2])
    assert (log["x"]["hp"], log["x"]["max_hp"]) == (2, 12)


def test_summon_hp_rolls_use_separate_dice_stream():
    call = "effects: [{summon: imp, waits: true}, {summon: imp, waits: true}, {damage: d4}]"
    log = cast_ability("..Ax ....", call, monsters="imp: {hp: d8}", dice=[7, 2, 3])
    assert (log.get_final_values("max_hp", ["imp+1", "imp+2"]), log.get_values("roll", "purpose")) == (
        [7, 2],
        ["hp", "hp", "amount"],
    )


def test_hp_is_rolled_per_campaign_for_heroes_and_per_battle_for_foes():
    hero = "hp: d20, weapon: bow, policy: [attack]"
    log = run_board("Ax", A=hero, x="hp: d2", campaign="days: [[fight]], repeat: 2", dice=[17, 1, 2])
    assert (log.get_start_values("A", "max_hp"), log.get_start_values("x", "max_hp")) == ([17, 17], [1, 2])


@pytest.mark.parametrize(
    ("notation", "expected_message"),
    [
        ("d6+enemies", "only level and characteristics"),
        ("d6-6", "at most 0"),
        ("d1000*2000", "at most 2,000,000"),
    ],
)
def test_invalid_hp_dice_raise_input_error(notation, expected_message):
    with pytest.raises(sim.InputError, match=f"hp.*{expected_message}"):
        build_scenario("Ax", x=f"hp: {notation}")


@pytest.mark.parametrize(
    ("sign", "operand", "expected_totals"), [("+", 2, {3, 4, 5, 6}), ("*", 1.5, {2, 3, 5, 6})]
)
def test_arithmetic_changes_each_roll_of_hp(sign, operand, expected_totals):
    assert (
        set(sample_foe_hp(build_scenario("Ax", x="hp: 2d4kh1").set({f"foes.*.hp{sign}": operand}), 500))
        == expected_totals
    )


def test_sensitivity_adds_one_to_rolled_hp():
    stats = sim.sensitivity(build_scenario("Ax", A="hp: d6!", x="hp: 2d6"), 10, rulings=False).stats
    assert set(stats[stats["what"] == "hp"]["after"]) == {"d6!+1", "2d6+1"}


@pytest.mark.parametrize("name", ["pack.xlsx", "pack.csv"])
def test_dice_round_trip_through_spreadsheet(name, tmp_path):
    monsters_yaml = "".join(
        f"  r{n}: {{hp: '{notation}', attack: {{damage: '{notation}'}}}}\n"
        for n, notation in enumerate(EXACT_DISTRIBUTIONS)
    )
    (tmp_path / "pack.yaml").write_text(f"monsters:\n{monsters_yaml}", encoding="utf-8")
    sim.export(tmp_path / "pack.yaml", tmp_path / name)
    scenario_data = {
        "map": "H" + "M" * 10,
        "party": {"a": {"hp": 9}},
        "foes": {f"r{n}": {} for n in range(10)},
    }
    digests = {
        sim.load({"use": [str(tmp_path / file)], **scenario_data}).digest for file in ("pack.yaml", name)
    }
    assert len(digests) == 1
