import pytest

import sim
from sim.cli.app import collect_commands

COMMAND_NAMES = list(collect_commands())
RELEASED_COMMAND_ORDER = (
    "report run reserve campaign replay compare sweep tune sensitivity rank new check list show export bench"
)


def test_help_lists_commands_in_released_order(command):
    lines = command("--help").stdout.partition("Commands:")[2].strip().splitlines()
    command_names = [line.split()[0] for line in lines]
    assert [
        name for name in command_names if name in RELEASED_COMMAND_ORDER.split()
    ] == RELEASED_COMMAND_ORDER.split()


@pytest.mark.parametrize("name", COMMAND_NAMES)
def test_every_command_is_a_public_function(name):
    assert callable(getattr(sim, name))


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMAND_NAMES)
def test_usage_line_has_no_duplicate_brackets_or_ellipses(name, command):
    usage = command(f"{name} --help").stdout.splitlines()[0]
    assert "[[" not in usage
    assert usage.count("...") <= 1


def test_sweep_rejects_invalid_target_before_simulating(command):
    result = command("sweep goblin-ambush --vary foes.goblin.hp=3,4 -n 1 --target 80 -o a.png")
    assert (result.exit_code, result.stdout, "Write 85% as 0.85" in result.stderr) == (2, "", True)
