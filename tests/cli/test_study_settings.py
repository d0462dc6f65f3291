"""`--set` and `--training` apply to whatever a study brings into play."""

import pytest

from sim.studies.registry import STUDIES

pytestmark = pytest.mark.slow

COMMANDS = [study.key for study in STUDIES if study.key not in ("feel", "bench")]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_study_command_takes_a_training_budget(command, name):
    assert "--training " in command(f"{name} --help").stdout


def test_training_option_reaches_the_trained_policy(command):
    line = "run goblin-ambush -n 5 --json --policy trained"
    by_option = command(f"{line} --training 0.01").json["provenance"]
    by_override = command(f"{line} --set policies.trained.training=0.01").json["provenance"]
    assert by_option["scenario_digest"] == by_override["scenario_digest"]


@pytest.mark.parametrize(
    "line",
    [
        "compare goblin-ambush --vs foes.goblin.base=bear",
        "sweep goblin-ambush --vary foes.goblin.base=goblin,bear",
        "compose goblin-ambush --target 0.5 --monsters bear --lineups 1 --training 0",
    ],
)
def test_set_may_change_a_definition_that_the_study_brings_into_play(command, line):
    result = command(f"{line} -n 20 --set monsters.bear.hp=30")
    assert result.exit_code == 0, result.stderr
    assert "change nothing" not in result.stdout


def test_set_of_a_definition_that_is_never_played_is_rejected_or_cautioned(command):
    assert command("run goblin-ambush -n 5 --set monsters.bear.hp=30").exit_code != 0
    result = command("sweep goblin-ambush -n 5 --vary foes.goblin.hp=5,6 --set monsters.bear.hp=30")
    assert "change nothing" in result.stdout
