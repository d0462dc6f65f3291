import pytest

import sim
from sim.i18n import use_language
from tests.studies.helpers import flatten_overrides, get_cautions, load_case

pytestmark = pytest.mark.slow

HP_PATH = "foes.brute.hp"


def make_flawed_policy_scenario(feather_count):
    """Return a duel whose policy prefers a weak Trick to the sword once the hero has 4 AP or a feather."""
    lines = [{"do": "tickle", "if": "self.speed > 3 or self.items('feather')"}, "attack"]
    tickle = {"combat_action": True, "damage": 1}
    overrides = {"tricks.tickle": tickle, "party.hero.tricks": ["tickle"], "party.hero.policy": lines}
    return load_case(
        "duel", overrides | {"items.feather": {"heal": 1}, "party.hero.inventory.feather": feather_count}
    )


@pytest.mark.parametrize(
    "study",
    [
        lambda scenario: sim.compare(scenario, vs={HP_PATH: 9}, battles=20),
        lambda scenario: sim.sweep(scenario, {HP_PATH: [13, 14]}, 20),
        lambda scenario: sim.tune(scenario, {HP_PATH: [13, 14]}, 0.5, battles=20),
        lambda scenario: sim.reserve(scenario, [0, 12], ["naive"], 20),
        lambda scenario: sim.campaign(scenario, 20, days=2),
        lambda scenario: sim.sensitivity(scenario, 20, rulings=False),
        lambda scenario: sim.rank(scenario, 20, most=1),
    ],
)
def test_every_study_warns_about_timeouts(study):
    assert "ran out of Phases" in str(study(load_case("duel", {"map": "H#M"})))
    assert "ran out of Phases" not in str(study(load_case("duel")))


def test_encounter_that_misses_target_error_is_cautioned():
    assert ("target_error_missed", "") in get_cautions(sim.run("first-week", 20, target_error=0.01))


def test_harmful_stat_increase_is_attributed_to_policy():
    result = sim.sensitivity(make_flawed_policy_scenario(feather_count=0), 300, rulings=False)
    assert [path for kind, path in get_cautions(result) if kind == "more_is_worse"] == ["party.hero.speed"]
    assert 'lower its win rate: "hero: Speed +1"' in str(result)
    with use_language("ru"):
        assert "«hero: Скорость +1»" in str(result)


def test_harmful_item_is_attributed_to_policy():
    result = sim.rank(make_flawed_policy_scenario(feather_count=1), 300, most=1)
    assert ("better_without", "item.feather") in get_cautions(result)
    assert "wins more without these: feather" in str(result)


def test_weapon_shared_with_foe_has_side_both():
    rival = {"kind": "hero", "hp": 10, "weapon": "sword"}
    stats = sim.sensitivity(load_case("duel", {"foes.brute": rival}), 10, rulings=False).stats
    assert list(stats.query("who == 'sword'")["side"]) == ["both"]


@pytest.mark.parametrize("options", [{"full": True}, {"lookahead": True}])
def test_reserve_requires_lowest_cap_first(options):
    with pytest.raises(sim.InputError, match="the lowest first"):
        sim.reserve(load_case("reserve-value"), [12, 0], battles=10, **options)


def test_foe_with_time_techniques_is_cautioned_in_reserve_and_price():
    rival = {
        "kind": "hero",
        "hp": 30,
        "weapon": "sword",
        "techniques": ["nova"],
        "policy": ["nova", "attack"],
    }
    baseline, with_rival = load_case("reserve-value"), load_case("reserve-value", {"foes": {"rival": rival}})
    for study, caution in (
        (lambda scenario: sim.reserve(scenario, [0, 12], ["saver"], 10), ("foes_bank", "rival")),
        (
            lambda scenario: sim.price(scenario.set({"rules.reserve_cap": 3}), battles=10, quick=True),
            ("foes_know", "nova"),
        ),
    ):
        assert caution[0] not in dict(get_cautions(study(baseline)))
        assert caution in get_cautions(result := study(with_rival))
        assert "foes" in str(result)
        with use_language("ru"):
            assert "противник" in str(result)


def test_feel_and_rank_ablations_warn_about_timeouts():
    assert ("timeouts", "") in get_cautions(sim.feel(load_case("duel", {"map": "H#M"}), 10))
    harmless = {
        "rules.max_phases": 50,
        "foes.brute.hp": 9999,
        "foes.brute.attack.damage": 0,
        "foes.rat": {"hp": 1, "count": 0},
    }
    assert ("timeouts", "") in get_cautions(
        sim.rank(load_case("duel", harmless), 10, monsters=["rat"], most=1)
    )


def test_sampling_noise_is_not_attributed_to_policy():
    """Raising a stat or removing a pebble only selects an equivalent attack with other dice."""
    pebbles = {f"pebble{n}": 1 for n in range(8)}
    stats = [f"self.{stat}" for stat in ("max_mp", "max_sp", "speed", "level", "agility", "body", "mind")]
    expressions = [*stats, *(f"self.items('{name}')" for name in pebbles)]
    base_values = {"self.speed": 3, "self.level": 1, "self.max_mp": 0, "self.max_sp": 0}
    lines = [
        {
            "do": f"blow{n}",
            "if": f"{expression} != {base_values.get(expression, int('pebble' in expression))}",
        }
        for n, expression in enumerate(expressions)
    ]
    overrides = {f"items.{name}": {"heal": 1} for name in pebbles}
    for n in range(len(expressions)):
        overrides[f"tricks.blow{n}"] = {"combat_action": True, "damage": f"{n + 1}d2 * 0 + d4 + 1"}
    hero = {"hp": 10, "mp": 0, "sp": 0, "weapon": "sword", "inventory": pebbles, "policy": [*lines, "attack"]}
    hero["tricks"] = [line["do"] for line in lines]
    scenario = flatten_overrides(load_case("duel", overrides | {"party.hero": hero}))
    worse = sim.sensitivity(scenario, 200, rulings=False, seed=2)
    better = sim.rank(scenario, 200, most=1, seed=0)
    assert (worse.stats.query("side == 'party'")["gain_high"] < 0).any()  # by chance, at these seeds
    assert (better.worth["worth_high"] < 0).any()
    assert not {"more_is_worse", "better_without"} & {
        kind for kind, _ in get_cautions(worse) | get_cautions(better)
    }


def test_rank_with_trained_heroes_warns_about_single_training_run():
    trained = load_case("duel").with_policy("trained").set({"policies.trained.training": 0.01})
    assert ("one_training", "") in get_cautions(sim.rank(trained, 10, most=1, worth=False))


def test_training_cautions_of_reserve_are_in_result():
    result = sim.reserve(load_case("reserve-value"), [0, 12], battles=50, training=0.3, trainings=1)
    assert "trained once for each case" in " ".join(str(result).split())
    assert ("trained_once", "") in get_cautions(result)


def test_report_cautions_name_invented_abilities():
    result = sim.report("goblin-ambush", 5, days=1, quick=True)
    assert ("invented_techniques", "stolen_moment") in get_cautions(result)
    assert "Time techniques that are invented" in " ".join(str(result).split())
