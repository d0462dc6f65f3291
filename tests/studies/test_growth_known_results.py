"""`campaign` finds known growth effects in deterministic campaigns."""

import math

import pytest

import sim
from sim.i18n import LANGUAGES, use_language
from sim.rendering.summaries import summarize_result
from sim.studies.campaign.growth_summary import find_better_allocations, select_by_verdict
from tests.studies.helpers import flatten_overrides, load_case

pytestmark = pytest.mark.slow

# Only doom beats an ogre, at one use each. Charm is used, but is equivalent to the sword.
OGRE_CAMPAIGN = sim.loads("""
rules: {new_use: tomorrow, mystery_cap: 5}
weapons: {sword: {damage: 1}}
mysteries: {charm: {damage: 1}, doom: {damage: 50}, ward: {heal: 1}}
party:
  hero:
    hp: 5
    weapon: sword
    mysteries: {charm: 1, doom: 1}
    policy: [{do: doom, if: target.hp > 10}, charm, attack]
encounters:
  rat: {map: HM, foes: {rat: {hp: 1}}}
  ogre: {map: HM, foes: {ogre: {hp: 50, initiative: -99, attack: {damage: 9}}}}
campaign: {days: [[rat, rat], [ogre, ogre, ogre]]}
""")


@pytest.fixture(scope="module")
def ogre_result():
    return sim.campaign(OGRE_CAMPAIGN, 100)


def get_summary_text(result):
    summary = summarize_result(result)
    return " ".join([summary.lead, *summary.points])


def test_each_extra_use_wins_one_ogre_battle_until_all_are_won(ogre_result):
    doom = ogre_result.next_uses.query("mystery == 'doom'")
    assert list(doom["to"]) == [1, 2, 3, 4, 5]
    assert list(doom["gain"]) == pytest.approx([1 / 5, 1 / 5, 1 / 5, 0, 0])
    assert list(doom["spent"]) == [1 / 2, 1 / 2, 1 / 2, 0, 0]


def test_ineffective_mystery_is_distinguished_from_effective_one(ogre_result):
    gains = ogre_result.worths.set_index("mystery")
    assert list(gains.loc["doom", ["first", "rest"]]) == pytest.approx([1 / 5, 2 / 5])
    assert list(gains.loc["charm", ["first", "rest"]]) == [0, 0]
    assert "the largest gain first: doom (hero)." in get_summary_text(ogre_result)
    assert "no clear gain, at most 5.4 points each: charm (hero)." in get_summary_text(ogre_result)


def test_mysteries_equivalent_to_weapon_are_rarely_significant():
    charms = {f"charm{n}": {"damage": f"{n}d2 * 0 + d4 + 1", "combat_action": True} for n in range(1, 4)}
    overrides = {
        "mysteries": charms,
        "party.hero.mysteries": dict.fromkeys(charms, 1),
        "rules.mystery_cap": 2,
    }
    scenario = flatten_overrides(load_case("duel", overrides | {"party.hero.policy": [*charms, "attack"]}))
    results = [sim.campaign(scenario, 50, days=4, seed=seed) for seed in range(20)]
    assert all((result.worths["growth"] != 0).any() for result in results)
    assert (
        sum(
            bool(select_by_verdict(result, "pays") + select_by_verdict(result, "harms")) for result in results
        )
        <= 2
    )
    assert sum(bool(find_better_allocations(result.placing)) for result in results) <= 1
    assert sum(not result.owed.gain.covers(0) for result in results) <= 1


def test_unused_mystery_is_reported_as_unknown():
    result = sim.campaign(OGRE_CAMPAIGN.set({"party.hero.mysteries.ward": 1}), 20)
    assert "never used these, so their worth is unknown: ward (hero)." in get_summary_text(result)


def test_best_allocation_of_new_uses_is_recommended(ogre_result):
    [row] = ogre_result.placing.to_dict("records")
    assert (row["first"], row["gain"], row["wins_gain"]) == ("doom", 1, pytest.approx(1 / 5))
    assert "hero: doom first" in get_summary_text(ogre_result)
    optimal_result = sim.campaign(OGRE_CAMPAIGN.set({"party.hero.growth": ["doom"]}), 20)
    assert list(optimal_result.placing["growth"]) == ["as written"]
    assert "No way tried" in get_summary_text(optimal_result)


def test_cap_is_reported_trivial_only_at_high_win_rate(ogre_result):
    assert "With 5 uses a day of every Mystery, scripts win 100%" in get_summary_text(ogre_result)
    assert "That makes the fights trivial" in get_summary_text(ogre_result)
    assert "unlike with the starting uses in ogre." in get_summary_text(ogre_result)
    low_cap_result = sim.campaign(OGRE_CAMPAIGN.set({"rules.mystery_cap": 2}), 100)
    capped = low_cap_result.at_cap.set_index("encounter")["capped"].to_dict()
    assert capped == pytest.approx({"": 4 / 5, "rat": 1, "ogre": 2 / 3})
    assert "does not make the fights trivial: the win rate stays under 95% in ogre." in get_summary_text(
        low_cap_result
    )
    assert "too few to tell whether" in get_summary_text(sim.campaign(OGRE_CAMPAIGN, 10))


@pytest.mark.parametrize(
    "opening",
    [
        {"party.hero.unlocks": ["doom"], "rules.unlock_every": 1},
        {
            "milestones.lore": {"party": {"hero": {"opens": ["doom"]}}},
            "campaign.days": [["rat", "rat", "lore"], ["ogre"] * 3],
        },
    ],
    ids=["wins", "milestone"],
)
def test_unlocked_mystery_is_distinguished_from_extra_uses(opening):
    result = sim.campaign(OGRE_CAMPAIGN.set({"party.hero.mysteries": {"charm": 1}} | opening), 50)
    overall_row = result.at_cap.set_index("encounter").loc[""]
    assert list(overall_row[["start", "capped", "all_open"]]) == pytest.approx([2 / 5, 2 / 5, 1])
    assert result.worths.set_index("mystery").loc["doom", "start"] == 0
    assert "Of the two kinds of growth" in get_summary_text(result)


@pytest.mark.parametrize(("hp", "day"), [(1, 1), (3, 5), (20, math.nan)])
def test_extra_uses_are_unused_once_daily_demand_is_met(hp, day):
    """The rat is fought every other day, and takes one charm per HP."""
    daily = {"campaign.days": [["rat"], []], "campaign.repeat": 6, "party.hero.mysteries": {"charm": 1}}
    daily |= {"encounters.rat.foes.rat.hp": hp, "rules.mystery_cap": 10}
    result = sim.campaign(
        OGRE_CAMPAIGN.set(daily | {"party.hero.policy": ["charm", "attack"]}), 50, full=False
    )
    assert list(result.idle_from["day"]) == pytest.approx([day, day], nan_ok=True)
    assert (f"lie idle from day {day}:" in get_summary_text(result)) == (hp < 20)


def test_report_groups_later_uses_and_recommends_changes():
    report = sim.report(OGRE_CAMPAIGN.set({"rules.mystery_cap": 8}), 100, quick=True)
    doom = report.campaign.next_uses.query("mystery == 'doom'")
    assert dict(zip(doom["to"], doom["gain"], strict=True)) == pytest.approx({1: 0.2, 2: 0.2, 4: 0.1, 8: 0})
    advice = str(report).partition("What to consider changing")[2].partition("\n\n")[0]
    assert "little reason to grow them: charm (hero)." in advice
    assert "at least 95% of battles in rat." in advice
    assert "At 8 a day of every Mystery these fights are trivial" in advice


@pytest.mark.parametrize("language", LANGUAGES)
def test_saved_result_has_same_summary(ogre_result, language, tmp_path):
    with use_language(language):
        assert str(sim.load_result(ogre_result.save(tmp_path / "saved.parquet"))) == str(ogre_result)
