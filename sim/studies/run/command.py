"""The `run` command."""

from typing import Annotated

from typer import Option

from sim.cli_common.options import ScenarioArgument, SimulationOptions, TargetErrorOption
from sim.cli_common.output import TABLE_SUFFIXES, OutputOptions
lazy from sim.rendering import terminal
lazy from sim.studies.run import counter_summary
lazy from sim.studies.run.study import run
lazy from sim.validation import validate_choice

_BREAKDOWN_NAMES = ("creature", "ability", "line", "band", "feel")


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    by: Annotated[
        list[str] | None,
        Option(
            metavar="|".join((*_BREAKDOWN_NAMES, "all")),
            help="Add who did what and why not, or how the fight feels. Repeatable.",
        ),
    ] = None,
    target_error: TargetErrorOption = None,
    skill: Annotated[bool, Option("--skill", help="Add the win rates of novice and expert play.")] = False,
    keep_battles: Annotated[bool, Option(help="Let -o save a row for each battle.")] = True,
) -> None:
    """Who wins, how fast, at what cost?"""
    loaded_scenario = play.load_scenario(scenario)
    breakdowns = [
        validate_choice("table", item.strip(), (*_BREAKDOWN_NAMES, "all"))
        for option_value in by or ()
        for item in option_value.split(",")
    ]
    should_keep_rows = keep_battles and output.suffix in TABLE_SUFFIXES
    feel = "feel" in breakdowns or "all" in breakdowns
    result = run(
        loaded_scenario,
        play.battles,
        target_error=target_error,
        keep_battles=should_keep_rows,
        skill=skill,
        feel=feel,
        **play.study_options,
    )
    output.show(result)
    for name, build_table in counter_summary.TABLE_BUILDERS.items():
        if not output.json and (name in breakdowns or "all" in breakdowns):
            print(f"\n{terminal.render_table(build_table(result))}")
