"""Commands that simulate no battles, and the package's public names."""

import pkgutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

import sim
from sim.cli.app import build_app
from tests.rendering.sample_results import CASES_DIRECTORY, DUEL_PATH, make_battle_scenario


def test_every_command_has_a_function_and_no_module_shadows_a_public_name():
    assert all(callable(getattr(sim, command.name)) for command in build_app().registered_commands)
    assert all(hasattr(sim, name) for name in sim.__all__)
    assert {module.name for module in pkgutil.iter_modules(sim.__path__)}.isdisjoint(dir(sim))
    assert "list" not in sim.__all__


def test_every_command_and_flag_is_documented():
    from typer.main import get_command

    docs = Path(__file__).parents[2] / "docs"
    manual = "".join((docs / page).read_text("utf-8") for page in ("studies.md", "scenarios.md"))
    commands = get_command(build_app()).commands
    flags = {
        parameter.opts[0]
        for cli_command in commands.values()
        for parameter in cli_command.params
        if parameter.opts[0][0] == "-"
    }
    assert [term for term in (*(f"`{name}" for name in commands), *flags) if term not in manual] == []


def test_version_and_help_flags_print_version_and_usage(command):
    assert command("--version").stdout == f"monstroboy {sim.__version__}\n"
    assert command("").stdout == command("--help").stdout
    assert "--vary PATH=VALUES" in command("sweep -h").stdout


@pytest.mark.slow
def test_check_summarizes_the_file(command):
    assert (
        command("check {}", DUEL_PATH).stdout
        == "duel is a sound battle: 1 hero against 1 foe, on a map of 2 by 1.\n"
    )
    assert command("check {} --json", CASES_DIRECTORY / "growth.yaml").json["days"] == 30
    assert "ошибок нет. В наборе" in command("check starter --lang ru").stdout


def test_check_warns_about_unaffordable_technique():
    [warning] = sim.check(sim.load(make_battle_scenario()).set({"techniques.nova.cost": 16})).warnings
    assert "nova" in warning


def test_check_rejects_lookahead_policy_for_monster():
    scenario = make_battle_scenario()
    scenario["monsters"]["brute"]["policy"] = {"lookahead": 2, "lines": ["attack"]}
    scenario["monsters"]["brute"]["actions"] = {}
    with pytest.raises(sim.InputError, match="can look ahead"):
        sim.check(sim.load(scenario))


@pytest.mark.slow
def test_a_new_project_runs_and_is_never_overwritten(command):
    assert 'monstroboy run "' in command("new проект").stdout
    assert command("run проект/battle.yaml -n 20 --json").json["battles"] == 20
    assert command("new проект").exit_code == 2
    assert command("new другой --lang ru").stdout.endswith('battle.yaml" --lang ru\n')


@pytest.mark.slow
def test_list_prints_scenarios_and_definitions(command):
    assert {"goblin-ambush", "first-week", "goblin,", "balanced,"} <= set(command("list").stdout.split())
    assert "Гоблин" in command("list monsters").stdout
    assert [
        definition["name"]
        for definition in command("list weapons --from {} --json", DUEL_PATH).json["definitions"]
    ] == ["sword"]


def test_show_prints_monster_d20_probabilities(command):
    result = sim.show("громила", sim.load(make_battle_scenario()))
    rows = [line.split(maxsplit=3) for line in str(result).splitlines()[-2:]]
    assert rows == [["1-5", "25%", "spit", "damage: 2"], ["6-20", "75%", "attack", "damage: d4"]]
    [goblin] = command("show Гоблин --json").json["definitions"]
    assert sorted(face for band in goblin["d20"] for face in band["faces"]) == list(range(1, 21))


def test_show_output_loads_as_the_same_scenario(command):
    assert sim.loads(command("show goblin-ambush").stdout).digest == sim.load("goblin-ambush").digest


def test_exported_pack_is_localized_and_round_trips(command):
    assert command("export {} -o набор.xlsx --lang ru", DUEL_PATH).exit_code == 0
    assert "Оружие" in load_workbook("набор.xlsx").sheetnames
    reloaded, original = (
        sim.show("sword", pack).to_json()["definitions"][0] for pack in ("набор.xlsx", DUEL_PATH)
    )
    assert reloaded["definition"] == original["definition"]
