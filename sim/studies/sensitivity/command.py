"""The `sensitivity` command."""

from typing import Annotated

from typer import Option

from sim.cli_common.options import ScenarioArgument, SimulationOptions
from sim.cli_common.output import OutputOptions
lazy from sim.studies.sensitivity.study import sensitivity


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    stats: Annotated[bool, Option(help="Add 1 to each stat in turn.")] = True,
    rulings: Annotated[bool, Option(help="Change each ruling in turn.")] = True,
) -> None:
    """Which stats and rulings matter most?"""
    output.show(
        sensitivity(
            play.load_scenario(scenario), play.battles, stats=stats, rulings=rulings, **play.study_options
        )
    )
