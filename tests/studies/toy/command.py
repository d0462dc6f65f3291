"""The `toy` command."""

from typing import Annotated

from typer import Option

from sim.cli_common.options import ScenarioArgument, SimulationOptions
from sim.cli_common.output import OutputOptions
lazy from tests.studies.toy.study import toy


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    bonus: Annotated[int, Option(metavar="N")] = 5,
) -> None:
    """What is extra HP worth?"""
    output.show(toy(play.load_scenario(scenario), play.battles, bonus=bonus, **play.study_options))
