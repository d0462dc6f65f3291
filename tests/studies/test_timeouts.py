"""Every variant is checked for timeouts, and no verdict depends on how those battles would have ended."""

import pytest

import sim
from sim.i18n import use_language
from sim.studies.sensitivity.rows import ChangeRow
from tests.studies.helpers import get_cautions

# The hero wins in about 40 Phases, and cannot lose in fewer than 100.
LONG_DUEL = sim.loads("""
map: HM
target: 0.9..1
weapons: {sword: {damage: d4+1}}
party: {hero: {hp: 100, weapon: sword, policy: [attack]}}
foes: {slug: {hp: 140, speed: 2, attack: {damage: 1}}}
""")
CAMPAIGN = sim.loads("""
weapons: {sword: {damage: d4+1}}
party: {hero: {hp: 10, weapon: sword, policy: [attack]}}
encounters:
  deadly: {map: HM, foes: {ogre: {hp: 90, speed: 2, attack: {damage: d8}}}}
  wall: {map: HM, foes: {slug: {hp: 300, speed: 2, attack: {damage: 1, chance: 5}}}}
campaign: {on_defeat: continue, days: [[deadly], [wall]]}
""")
LIMIT = {"rules.max_phases": 50}
HP_PATH = "foes.slug.hp"
LIMITED_DUEL = LONG_DUEL.set(LIMIT)
ENDLESS_DUEL = LIMITED_DUEL.set({HP_PATH: 250})


def get_timeout_subjects(result):
    return [caution.subject for caution in result.cautions if caution.kind == "timeouts"]


def get_text(result):
    return " ".join(str(result).split())


def get_defence_gain(result):
    [row] = ChangeRow.from_table(result.table.query("path == 'foes.slug.defence.physical'"))
    return row.gain


def test_long_fight_is_played_out_by_default():
    result = sim.sensitivity(LONG_DUEL, 100, rulings=False)
    assert (get_defence_gain(result).value, get_timeout_subjects(result)) == (0, [])
    assert sim.audit(LONG_DUEL.set({HP_PATH: 200})).table["verdict"].tolist() == ["within"]


def test_sensitivity_does_not_lead_with_timeouts():
    result = sim.sensitivity(LIMITED_DUEL, 100, rulings=False)
    gain = get_defence_gain(result)
    assert gain.value < -0.8
    assert gain.covers(0)
    assert "foes.slug.defence.physical=1" in get_timeout_subjects(result)
    assert "more than chance" in get_text(result)


def test_sensitivity_lists_real_losses_before_timeouts():
    result = sim.sensitivity(LIMITED_DUEL.set({"party.hero.hp": 80}), 100, rulings=False)
    assert -0.9 < result.table["gain"][0] < 0
    assert result.table["path"][0] == "foes.slug.attack.damage"


@pytest.mark.slow
def test_compare_has_no_verdict_from_timeouts(tmp_path):
    paired = sim.compare(LIMITED_DUEL, vs={HP_PATH: 250}, battles=50)
    assert get_timeout_subjects(paired) == [f"{HP_PATH}=250"]
    saved = sim.run(ENDLESS_DUEL, 50).save(tmp_path / "run.json")
    for result in (paired, sim.compare(LIMITED_DUEL, saved), sim.compare(LIMITED_DUEL, saved, seed=2)):
        assert (result.difference.win.value, result.verdict.kind) == (-1, "no_difference")
        assert "ran out of Phases" in get_text(result)


def test_compare_does_not_call_two_undecided_fights_alike():
    assert sim.compare(ENDLESS_DUEL, vs={HP_PATH: 900}, battles=200).verdict.bound == 1


def test_compare_still_finds_real_losses_beside_timeouts():
    some_timeouts = LIMITED_DUEL.set({HP_PATH: 170})
    assert sim.compare(some_timeouts, vs={"party.hero.hp": 5}, battles=100).verdict.kind == "lower"


def test_encounter_does_not_move_by_timeouts():
    result = sim.compare(CAMPAIGN, vs=LIMIT, battles=30)
    assert result.encounters["met_difference"].min() < -0.5
    assert set(result.encounters["moved"]) == {""}


@pytest.mark.slow
@pytest.mark.parametrize(
    "study",
    [
        lambda scenario: sim.campaign(scenario, 20),
        lambda scenario: sim.run(scenario, 20),
        lambda scenario: sim.feel(scenario, 20),
        lambda scenario: sim.audit(scenario, battles=20, as_met=True),
        lambda scenario: sim.sweep(scenario, {"party.hero.hp": [9, 10]}, 20),
        lambda scenario: sim.report(scenario, 20, quick=True),
    ],
)
def test_timeouts_after_first_defeat_name_their_encounter(study):
    assert not get_timeout_subjects(study(CAMPAIGN))
    result = study(CAMPAIGN.set(LIMIT))
    assert {subject.partition(":")[0] for subject in get_timeout_subjects(result)} == {"wall"}
    assert "ran out of Phases in: wall" in get_text(result)


@pytest.mark.slow
def test_shared_stalemate_lists_few_variants(tmp_path):
    for _ in ("played", "resumed"):
        result = sim.sweep(ENDLESS_DUEL, {HP_PATH: range(300, 340)}, 2, out=tmp_path / "cells")
        assert get_timeout_subjects(result) == [f"{HP_PATH}={hp}" for hp in (300, 301, 302)]
        assert "and 37 more variants" in get_text(result)
    with use_language("ru"):
        assert "и ещё 37 вариантов" in get_text(sim.load_result(result.save(tmp_path / "sweep.json")))


def test_audit_is_unclear_and_stops_early_if_timeouts_decide():
    result = sim.audit(ENDLESS_DUEL, against=LIMITED_DUEL)
    [row] = result.table.itertuples()
    assert (row.verdict, row.moved, row.battles, result.outside) == ("unclear", "unclear", 1_000, [])
    assert "Too many battles time out to tell whether the target is met" in get_text(result)


def test_audit_keeps_verdict_that_holds_for_either_outcome():
    result = sim.audit(LIMITED_DUEL.set({HP_PATH: 170, "target": "0.1..0.2"}))
    assert (result.table["verdict"].tolist(), bool(get_timeout_subjects(result))) == (["too_easy"], True)


def test_tune_does_not_reach_target_by_timeouts():
    result = sim.tune(LIMITED_DUEL, {HP_PATH: [140, 175, 250]}, 0.5, battles=200)
    assert (result.verdict, result.params) == ("undecided", {HP_PATH: 140})
    endless = sim.tune(LIMITED_DUEL, {HP_PATH: [250, 260]}, 50, "phases", battles=20)
    assert (endless.verdict, endless.paste) == ("undecided", "")


def test_rank_omits_monster_that_only_outlasts_limit():
    result = sim.rank(ENDLESS_DUEL, 40, monsters=["slug"], most=2, worth=False)
    assert result.table.empty
    assert ("undecided", "slug") in get_cautions(result)
    assert get_text(result).startswith("No monster could be ranked")


def test_compose_does_not_reach_target_by_timeouts():
    half_timeouts = LIMITED_DUEL.set({HP_PATH: 175})
    result = sim.compose(
        half_timeouts, 0.5, monsters=["slug"], most=1, tolerance=0.2, battles=200, training=0
    )
    assert result.table["verdict"].tolist() == ["undecided"]
    assert "too many battles time out" in get_text(result)


@pytest.mark.slow
def test_builds_finds_no_strong_choice_from_timeouts():
    scenario = LIMITED_DUEL.set({"weapons.twig": {"damage": "d2+1"}}, allow_unused=True)
    result = sim.builds(scenario, vary={"weapon": ["sword", "twig"]}, battles=40, training=0)
    assert result.spread.value > 0.9
    assert result.spread.covers(0)
    assert not {"strong", "weak"} & set(result.choices["verdict"])
