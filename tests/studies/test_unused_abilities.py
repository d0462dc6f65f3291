"""An unused ability is reported by exactly those studies whose results depend on it."""

import pytest

import sim
from tests.studies.helpers import load_case

SCENARIO_YAML = """
map: HM
weapons: {sword: {damage: d4+1}, rod: {damage: 1, techniques: [hex]}}
techniques: {hex: {aspect: mana, cost: 1, range: 4, aura: stunned}}
auras: {stunned: {turns: 2, forbids: [turn]}}
party: {hero: {hp: 10, mp: 2, weapon: sword, policy: [attack]}}
foes: {brute: {hp: 14, attack: {damage: d4}}}
"""
BASELINE = sim.loads(SCENARIO_YAML)
ADD_HEX = {"party.hero.techniques": ["hex"]}
WITH_HEX = sim.loads(SCENARIO_YAML.replace("weapon: sword", "weapon: sword, techniques: [hex]"))
CAST_HEX = {"party.hero.policy": ["hex", "attack"]}


def get_unused_reasons(result):
    return {(unused_ability.ability, unused_ability.reason) for unused_ability in result.unused}


@pytest.mark.slow
@pytest.mark.parametrize(
    "study",
    [
        lambda: sim.run(WITH_HEX, 20),
        lambda: sim.run(WITH_HEX.as_campaign(2), 20),
        lambda: sim.campaign(WITH_HEX, 20, days=2),
        lambda: sim.compare(BASELINE, WITH_HEX, 20),
        lambda: sim.compare(WITH_HEX, vs={"auras.stunned.turns": 5}, battles=20),
        lambda: sim.compare(WITH_HEX, vs={"party.hero.mp": 9}, battles=20),
        lambda: sim.compare(sim.run(BASELINE, 20), WITH_HEX),
        lambda: sim.sweep(WITH_HEX, {"techniques.hex.cost": [1, 2]}, 20),
        lambda: sim.tune(WITH_HEX, {"techniques.hex.cost": [1, 2]}, 0.9, battles=20),
        lambda: sim.sensitivity(WITH_HEX, 20, rulings=False),
        lambda: sim.rank(WITH_HEX, 20, most=2),
        lambda: sim.feel(WITH_HEX, 20),
    ],
)
def test_every_study_reports_unused_ability_with_reason_and_advice(study, tmp_path):
    result = study()
    assert get_unused_reasons(result) == {("hex", "no_line")}
    for text in (str(result), result._repr_html_(), str(sim.load_result(result.save(tmp_path / "r.json")))):
        assert "hex (hero), most likely because no policy line" in text
        assert "--policy trained" in text
        assert "no difference" not in text
        assert "stays at" not in text


def test_unused_ability_gives_untried_verdict():
    assert sim.compare(BASELINE, vs=ADD_HEX, battles=200).verdict.kind == "untried"
    cast = sim.compare(BASELINE, vs=ADD_HEX | CAST_HEX, battles=200)
    assert (cast.verdict.kind, cast.unused) == ("higher", ())
    assert "never used" in str(sim.rank(WITH_HEX, 20, most=2)).partition("What the party loses")[2]


@pytest.mark.slow
def test_tune_and_campaign_summaries_mention_unused_ability():
    tuned = sim.tune(WITH_HEX, {"techniques.hex.cost": [1, 2]}, 0.99, battles=200)
    assert str(tuned).startswith("Nobody used hex (hero), so it is unknown")
    assert "never used" in str(sim.campaign(load_case("growth"), 20)).partition("Owed to growth")[2]


@pytest.mark.slow
def test_comparison_with_saved_run_detects_unused_ability(tmp_path):
    for before, after in ((BASELINE, WITH_HEX), (WITH_HEX, BASELINE)):
        assert sim.compare(sim.run(before, 50).save(tmp_path / "r.parquet"), after).verdict.kind == "untried"


@pytest.mark.parametrize(
    ("overrides", "reason"),
    [
        (CAST_HEX | {"party.hero.mp": 0}, "cannot_pay"),
        ({"party.hero.policy": [{"do": "hex", "if": "phase > 900"}, "attack"]}, "condition"),
        ({"party.hero.policy": ["end", "hex"]}, "never_read"),
    ],
)
def test_reason_is_what_blocked_policy_lines(overrides, reason):
    assert get_unused_reasons(sim.run(WITH_HEX.set(overrides), 20)) == {("hex", reason)}


def test_sweep_counts_cells_where_ability_is_unused():
    [unused_ability] = sim.sweep(WITH_HEX.set(CAST_HEX), {"techniques.hex.cost": [1, 2, 3]}, 20).unused
    assert (unused_ability.reason, unused_ability.idle_in, unused_ability.held_in) == ("cannot_pay", 1, 3)


@pytest.mark.slow
def test_review_and_compose_report_unused_ability():
    assert get_unused_reasons(sim.compose(WITH_HEX, 0.5, most=1, battles=20, training=0)) == {
        ("hex", "no_line")
    }
    assert [entry.ability for entry in sim.review(WITH_HEX, 20, training=0.01).unused] == ["hex"]


def test_ability_that_only_some_variants_use_is_reported():
    lines = [{"do": "hex", "if": "self.max_hp > 10"}, "attack"]
    scenario = WITH_HEX.set({"party.hero.policy": lines})
    [entry] = sim.tune(
        scenario, {"party.hero.hp": [10, 11], "techniques.hex.cost": [1, 2]}, battles=20
    ).unused
    assert (entry.ability, entry.idle_in, entry.held_in) == ("hex", 1, 2)


def test_unused_monster_action_is_reported_without_hero_advice():
    roar = {"foes.brute.actions.roar": {"roll": "1-20", "target": "fallen", "heal": 9}}
    result = sim.compare(BASELINE, vs=roar, battles=20)
    assert get_unused_reasons(result) == {("roar", "no_target")}
    assert "trained" not in str(result)


@pytest.mark.slow
def test_irrelevant_unused_abilities_are_not_reported():
    assert not sim.compare(WITH_HEX, vs={"foes.brute.hp": 15}, battles=20).unused
    assert not sim.sweep(WITH_HEX, {"party.hero.hp": [9, 10]}, 20).unused
    caster = BASELINE.set({"party.hero.weapon": None, "party.hero.policy": ["hex"]})
    assert not sim.compare(caster, vs={"party.hero.weapon": "rod"}, battles=20).unused  # the rod grants hex
    ambush = sim.load("goblin-ambush")
    assert not sim.compare(ambush, vs={"party.zario.count": 0}, battles=20).unused
    assert not sim.compare(ambush, vs={"party.*.policy": "naive"}, battles=20).unused
