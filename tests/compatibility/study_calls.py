"""One small call of each study that can be saved, written against the public API only."""

from pathlib import Path

import sim

FIXTURES_DIRECTORY = Path(__file__).parents[1] / "fixtures"
BATTLE_PATH = FIXTURES_DIRECTORY / "format-2" / "battle.yaml"
CAMPAIGN_PATH = BATTLE_PATH.with_name("campaign.yaml")
SWEEP_AXES = {"foes.wolf.hp": [10, 14], "rules.monster_ties": ["after", "before"]}
TRAINING_BUDGET = 0.02


def load_trained_battle():
    return sim.load(BATTLE_PATH).with_policy("trained")


def load_modified_starter_battle():
    """Return a bundled scenario with an override of published content and an ineffective override."""
    return sim.load("goblin-ambush").set({"monsters.goblin.hp": 7, "foes.goblin.count": 9, "foes.*.count": 5})


STUDY_CALLS = {
    "run": lambda: sim.run(BATTLE_PATH, 30, skill=True, feel=True),
    "run-trained": lambda: sim.run(load_trained_battle(), 10, keep_battles=False),
    "run-encounters": lambda: sim.run(CAMPAIGN_PATH, 5, feel=True),
    "feel": lambda: sim.feel(BATTLE_PATH, 10),
    "reserve": lambda: sim.reserve(BATTLE_PATH, battles=30, full=True, training=TRAINING_BUDGET, trainings=2),
    "reserve-scripted": lambda: sim.reserve(
        BATTLE_PATH, [0, 6], ["careful", "naive"], 30, full=True, lookahead=True
    ),
    "reserve-campaign": lambda: sim.reserve(CAMPAIGN_PATH, [0, 6], battles=20, quick=True),
    "campaign": lambda: sim.campaign(CAMPAIGN_PATH, 20),
    "campaign-repeated": lambda: sim.campaign(BATTLE_PATH, 20, days=3, full=False),
    "compare": lambda: sim.compare(BATTLE_PATH, battles=30, vs={"foes.wolf.hp": 20}),
    "compare-trained": lambda: sim.compare(load_trained_battle(), battles=30, vs={"foes.wolf.hp": 20}),
    "compare-overrides": lambda: sim.compare("goblin-ambush", load_modified_starter_battle(), 10),
    "compare-campaign": lambda: sim.compare(CAMPAIGN_PATH, battles=20, vs={"party.*.hp": 20}),
    "audit": lambda: sim.audit(CAMPAIGN_PATH, battles=200),
    "audit-against": lambda: sim.audit(
        sim.load(CAMPAIGN_PATH).set({"monsters.wolf.hp": 20}), CAMPAIGN_PATH, 100, as_met=True
    ),
    "audit-encounter": lambda: sim.audit(CAMPAIGN_PATH, battles=200, encounter="wolves"),
    "sweep": lambda: sim.sweep(BATTLE_PATH, SWEEP_AXES, 30),
    "tune": lambda: sim.tune(BATTLE_PATH, {"foes.wolf.hp": range(8, 20)}, 0.5, battles=30),
    "sensitivity": lambda: sim.sensitivity(BATTLE_PATH, 10),
    "rank": lambda: sim.rank(BATTLE_PATH, 30, most=4),
    "price": lambda: sim.price(BATTLE_PATH, battles=30, training=TRAINING_BUDGET),
    "compose": lambda: sim.compose(
        BATTLE_PATH, 0.7, 100, lineups=2, most=4, tolerance=0.2, training=TRAINING_BUDGET
    ),
    "builds": lambda: sim.builds(
        BATTLE_PATH, "Мира", 30, vary={"weapon": "sword,club", "hp": [6, 12]}, training=TRAINING_BUDGET
    ),
    "builds-mysteries": lambda: sim.builds(
        BATTLE_PATH,
        "Мира",
        30,
        vary={"weapon": "sword,club", "mysteries": None, "mind": [0, 1]},
        take={"mysteries": 1},
        training=0,
    ),
    "rank-groups": lambda: sim.rank(
        [BATTLE_PATH, sim.load(CAMPAIGN_PATH).encounter("rats")],
        20,
        monsters="2 rat+wolf",
        most=2,
        worth=False,
    ),
    "audit-removed": lambda: sim.audit(
        {
            "use": [str(BATTLE_PATH)],
            "encounters": {"rats": {"foes": {"rat": {}}}},
            "campaign": {"days": [["rats"]]},
        },
        CAMPAIGN_PATH,
        20,
    ),
    "sweep-ineffective": lambda: sim.sweep(
        sim.load(BATTLE_PATH).set({"foes.wolf.hp": 9}), {"foes.wolf.hp": [10, 14]}, 30, target_error=0.01
    ),
    "review": lambda: sim.review(BATTLE_PATH, 20, training=0.3),
}
