"""Tests of Milestones and ladders: loading, overrides, export and diagnostics."""

import pytest

import sim
from sim.content import load_pack, loads
from sim.content.exporting import export_pack
from sim.errors import InputError
from sim.experiments import ablations
from sim.i18n import use_language

CAMPAIGN_YAML = """
weapons:
  club: {damage: 2}
  maul: {damage: 5, techniques: [quake]}
gear: {mail: {slot: chest, bonus: {hp: 1}}, coat: {slot: chest, bonus: {sp: 1}}}
techniques: {quake: {aspect: time, cost: 5, damage: 9}, rest: {aspect: time, cost: 4, heal: 2}}
tricks: {kick: {aliases: [Пинок], cost: 3, damage: 1}}
mysteries: {ward: {heal: 1}, bolt: {damage: 3}}
ladders: {steps: {hp: [10, 12, 15], sp: [10, 12, 14]}}
milestones:
  ford:
    aliases: [Брод]
    raises: {level: 1, body: 1, defence: {physical: 1}}
    techniques: [rest]
    opens: [next]
    party: {anna: {weapon: maul, gear: [mail], tricks: [kick], raises: {mp: 2}}}
rules: {ladder: steps}
party:
  anna: {hp: 10, weapon: club, mysteries: {ward: 1}, unlocks: [bolt]}
  boris: {hp: 8, weapon: club}
encounters:
  rats: {foes: {rat: {hp: 3, attack: {damage: 1}}}}
  ogre: {foes: {ogre: {hp: 30, attack: {damage: d6}}}}
campaign: {days: [[rats, Брод], [ogre]]}
"""
DUEL_YAML = """
heroes: {anna: {hp: 10, weapon: club}}
monsters: {rat: {hp: 3, attack: {damage: 1}}}
weapons: {club: {damage: 2}}
ladders: {steps: {hp: [10, 12, 15]}}
party: {anna: {}}
foes: {rat: {}}
"""


@pytest.fixture(scope="module")
def campaign_scenario():
    return loads(CAMPAIGN_YAML)


def test_party_level_can_be_overridden_and_swept(campaign_scenario):
    assert [hero.hp for hero in campaign_scenario.set({"party.*.level": 2}).stages[0].values()] == [12, 10]
    table = sim.sweep(campaign_scenario, {"party.*.level": [1, 2]}, 50, encounter="rats").table
    assert table["hp"].diff().iloc[1] == pytest.approx(4, abs=0.2)


def test_overrides_modify_milestones_and_read_base_stats(campaign_scenario):
    changed = campaign_scenario.encounter("ogre").set(
        {
            "party.anna.hp+": 1,
            "вехи.Брод.прибавка.уровень": 2,
            "milestones.ford.party.anna.raises.hp": 3,
            "milestones.ford.party.boris": "{weapon: maul}",
            "ladders.steps.hp.2": 20,
        }
    )
    anna, boris = changed.stages[0].values()
    assert (changed.get("party.anna.hp"), anna.hp, anna.level, boris.weapon) == (11, 24, 3, "maul")
    without_milestones = changed.set({"reached": []})
    assert (without_milestones.stages[0]["anna"].hp, changed.get("reached")) == (11, ["ford"])
    assert changed.digest != changed.set({"reached": "[ford, ford]", "rules.ladder": "none"}).digest


@pytest.mark.parametrize(
    ("changes", "expected_message"),
    [
        (
            {"party.anna.level": 4},
            "party.anna.level: level 4 exceeds the highest level of the ladder 'steps', 3",
        ),
        ({"campaign.repeat": 3}, "milestones.ford.raises: for 'anna', level 4 exceeds the highest level"),
        ({"campaign.repeat": 5000}, "its days reach 5,000 Milestones, with `repeat`; the limit is 32"),
        ({"reached": ["ford"] * 33}, "more than the limit of 32 Milestones"),
        ({"reached": ["fort"]}, "there is no Milestone 'fort'. Did you mean 'ford'?"),
        ({"reached": {"ford": 1}}, "expected a list of Milestones"),
        ({"milestones.ford.raises.speed": 58}, "`speed` would reach 61, above the limit of 60"),
        ({"milestones.ford.party.ana": "{gear: mail}"}, "the party has no entry 'ana'. Did you mean 'anna'?"),
        (
            {"milestones.ford.gear": ["coat"]},
            "the slot 'chest' holds 1, but has coat, mail",
        ),
        (
            {"tricks.rest": "{cost: 1, damage: 1}", "party.boris.tricks": "rest"},
            "'rest' names both",
        ),
        ({"weapons.maul.slot": "back"}, "club and maul would be wielded at once"),
        ({"events.ford": "{rest: 1}", "campaign.days": "[[rats, ford]]"}, "both an event and a Milestone"),
        ({"campaign.days": "[[ford]]"}, "no day has a battle"),
        ({"rules.ladder": "stairs"}, "there is no ladder 'stairs'"),
        ({"ladders.steps.hp": [10, 2, 3]}, "Give the total at each level, not the gain"),
        ({"ladders.steps.sp": [10, 12]}, "ends at level 2, and the other list at 3"),
        ({"ladders.steps.hp": [1] * 101}, "ladders.steps.hp: longer than the limit of 100"),
    ],
)
def test_invalid_advancement_is_rejected(campaign_scenario, changes, expected_message):
    with pytest.raises(InputError) as error:
        campaign_scenario.set(changes)
    assert expected_message in str(error.value)


@pytest.mark.parametrize(
    ("changes", "expected_warning"),
    [
        ({"party.anna.level": 3}, "party.anna.level: level 3 has no effect"),
        ({"heroes.anna.level": 3}, "party.anna.level: level 3 has no effect"),
        ({"foes.rat.level": 2}, "foes.rat.level: level 2 has no effect"),
        (
            {"party.anna.level": 3, "monsters.rat.attack.damage": "level"},
            "has no effect: nothing in play reads it",
        ),
        ({"milestones.feat": "{raises: {level: 1}}", "reached": "feat"}, "the level of 'anna' has no effect"),
        ({"milestones.feat": "{}", "reached": "feat"}, "milestones.feat: does nothing"),
        ({"milestones.feat": "{raises: {level: 1, hp: 2}}", "reached": "feat"}, None),
        ({"party.anna.level": 3, "rules.ladder": "steps"}, None),
        ({"party.anna.level": 3, "party.anna.hp": 15}, None),
        ({"party.anna.level": 3, "weapons.club.damage": "1 + level"}, None),
        ({"party.anna.level": 3, "monsters.rat.attack.damage": "target.level"}, None),
    ],
)
def test_level_without_effect_warns(changes, expected_warning):
    warnings = loads(DUEL_YAML).set(changes).warnings
    assert [expected_warning in warning for warning in warnings] == ([True] if expected_warning else [])


def test_field_enabled_by_milestone_does_not_warn(campaign_scenario):
    assert campaign_scenario.set({"party.anna.reserve": 3, "party.anna.growth": ["bolt"]}).warnings == ()
    assert campaign_scenario.encounter("rats").warnings == ()


@pytest.mark.parametrize(("suffix", "language"), [("xlsx", "en"), ("csv", "ru")])
def test_milestones_and_ladders_round_trip_through_spreadsheet(campaign_scenario, tmp_path, suffix, language):
    source = tmp_path / "road.yaml"
    source.write_text(CAMPAIGN_YAML, encoding="utf-8")
    reloaded = load_pack(export_pack(source, tmp_path / f"road.{suffix}", language))
    assert reloaded.library.milestones["ford"] == campaign_scenario.library.milestones["ford"]
    assert (reloaded.library.ladders["steps"], reloaded.rules) == (
        campaign_scenario.library.ladders["steps"],
        campaign_scenario.rules,
    )


def test_ablations_also_apply_to_milestone_rewards(campaign_scenario):
    assert ablations.get_time_techniques_by_hero(campaign_scenario) == {
        "anna": ["rest", "quake"],
        "boris": ["rest"],
    }
    ablated = ablations.remove_techniques(campaign_scenario, ["rest", "quake"], ["anna"])
    assert ablations.get_time_techniques_by_hero(ablated) == {"boris": ["rest"]}
    assert (
        ablated.stages[-1]["anna"].model_copy(update={"techniques": ("rest",)})
        == campaign_scenario.stages[-1]["anna"]
    )
    assert ablations.remove_item(campaign_scenario, "maul").stages[-1]["anna"].weapon == "club"
    for without_unlock in (
        ablations.remove_mystery(campaign_scenario, "bolt"),
        ablations.remove_mystery_unlocks(campaign_scenario),
    ):
        assert without_unlock.stages[-1]["anna"].mysteries == {"ward": 1}


@pytest.mark.slow
def test_growth_baseline_disables_milestone_unlocks(campaign_scenario):
    bolt_required = campaign_scenario.set({"encounters.ogre.foes.ogre": "{hp: 3, immune: [physical]}"})
    result = sim.campaign(bolt_required.set({"mysteries.bolt.element": "fire", "rules.max_phases": 9}), 20)
    owed = result.owed  # without growth, only the first of the two battles is won
    assert (owed.win.value, owed.without.value, owed.new_mysteries.value) == (1, 0.5, 0.5)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "expected_log_text", "expected_encounter_text", "expected_result_text"),
    [
        ("en", "anna reaches the Milestone ford: level 2, 13 HP", "wins: ford", "has reached the Milestones"),
        ("ru", "anna достигает Вехи «Брод»: уровень 2, 13 ОЗ", "с Вехами: Брод", "прошёл все Вехи"),
    ],
)
def test_log_viewer_and_results_mention_reached_milestones(
    campaign_scenario, tmp_path, language, expected_log_text, expected_encounter_text, expected_result_text
):
    def normalize_whitespace(text):
        return " ".join(str(text).split())

    with use_language(language):
        replay = sim.replay(campaign_scenario, 1)
        assert expected_log_text in normalize_whitespace(replay)
        assert ("body +1" if language == "en" else "Трюк «Пинок»") in normalize_whitespace(replay)
        assert expected_log_text in replay.save(tmp_path / "battle.html").read_text(encoding="utf-8")
        assert expected_encounter_text in normalize_whitespace(
            sim.run(campaign_scenario, 5, encounter="ogre")
        )
        for result in (
            sim.run(campaign_scenario, 5),
            sim.audit(campaign_scenario, battles=5),
            sim.compare(campaign_scenario, campaign_scenario, battles=5),
        ):
            assert expected_result_text in normalize_whitespace(result)


@pytest.mark.parametrize("lender", ["veterans.yaml", "veterans.xlsx", "veterans.csv"])
@pytest.mark.parametrize(
    ("own_keys", "expected_hp"),
    [({}, 15), ({"reached": []}, 5), ({"party": {"anna": {"hp": 5}}}, 5)],
)
def test_borrowed_party_keeps_its_reached_milestones(tmp_path, lender, own_keys, expected_hp):
    source = tmp_path / "veterans.yaml"
    source.write_text("milestones: {old: {raises: {hp: 10}}}\nreached: [old]\nparty: {anna: {hp: 5}}")
    if lender != source.name:
        sim.export(source, tmp_path / lender)
    scenario = sim.load({"use": [str(tmp_path / lender)], "foes": {"rat": {"hp": 1}}, **own_keys})
    assert scenario.stages[0]["anna"].hp == expected_hp
