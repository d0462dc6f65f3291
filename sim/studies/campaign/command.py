"""The `campaign` command."""

from typing import Annotated

from typer import Option

from sim.cli_common.options import DaysOption, ScenarioArgument, SimulationOptions
from sim.cli_common.output import OutputOptions
lazy from sim.studies.campaign.study import campaign


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    days: DaysOption = None,
    full: Annotated[
        bool, Option("--full/--brief", help="What growth and each use are worth, and where to put them.")
    ] = True,
) -> None:
    """How do Mystery uses grow, and what are they worth?"""
    output.show(
        campaign(play.load_scenario(scenario), play.battles, days=days, full=full, **play.study_options)
    )
