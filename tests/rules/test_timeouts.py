"""Without `max_phases`, a battle times out only when it stops making progress."""

import pytest

import sim
from tests.oracle.scenario_data import extract_scenario_data
from tests.oracle.validator import validate_log

pytestmark = pytest.mark.slow


def load_duel(foe, hero="hp: 100, weapon: sword, policy: [attack]", rules=""):
    return sim.loads(
        f"map: H.M\nrules: {{{rules}}}\nweapons: {{sword: {{damage: 1, range: 2}}}}\n"
        "auras: {regrowth: {each_turn: [{heal: 1}]}}\n"
        f"party: {{hero: {{{hero}}}}}\nfoes: {{slug: {{speed: 0, {foe}}}}}"
    )


@pytest.mark.parametrize(
    ("scenario", "outcome", "phase_count"),
    [
        pytest.param({"foe": "hp: 170"}, "win", 170, id="slow progress"),
        pytest.param({"foe": "hp: 170", "rules": "max_phases: none"}, "win", 170, id="no limit"),
        pytest.param({"foe": "hp: 170", "rules": "max_phases: 50"}, "timeout", 50, id="explicit limit"),
        pytest.param({"foe": "hp: 170", "rules": "max_phases: 60"}, "timeout", 60, id="limit between checks"),
        pytest.param(
            {"foe": "hp: 9, defence: {physical: 5}", "hero": "hp: 9, policy: [end]"},
            "timeout",
            50,
            id="no damage",
        ),
        pytest.param(
            {"foe": "hp: 9, attack: {damage: 1, range: 2}", "hero": "hp: 120, policy: [end]"},
            "loss",
            120,
            id="slow loss",
        ),
        pytest.param({"foe": "hp: 9, auras: [regrowth]"}, "timeout", 100, id="regeneration"),
        pytest.param({"foe": "hp: 3, arrives: 120"}, "win", 122, id="late arrival"),
    ],
)
def test_battle_continues_while_a_side_loses_hp(scenario, outcome, phase_count):
    duel = load_duel(**scenario).set({"party.hero.speed": 0, "party.hero.agility": 20})
    replay = sim.replay(duel)
    assert (replay.outcome, replay.events[-1]["phase"]) == (outcome, phase_count)
    validate_log(replay.events, extract_scenario_data(duel))
