"""The `rank` command."""

from typing import Annotated

from typer import Argument, Option

from sim.cli_common.options import MonstersOption, SimulationOptions
from sim.cli_common.output import OutputOptions
lazy from sim.studies.rank.study import rank


def run_command(
    scenarios: Annotated[list[str], Argument(metavar="SCENARIO", help="The parties and maps.")],
    play: SimulationOptions,
    output: OutputOptions,
    monsters: MonstersOption = None,
    most: Annotated[int, Option(metavar="N", help="The maximum count of one monster or group to try.")] = 20,
    worth: Annotated[
        bool, Option(help="Also measure the effect of removing each hero, technique, item and Mystery.")
    ] = True,
) -> None:
    """How many of each monster make an even fight?"""
    loaded_scenarios = [play.load_scenario(scenario, allow_unused=True) for scenario in scenarios]
    output.show(
        rank(loaded_scenarios, play.battles, monsters=monsters, most=most, worth=worth, **play.study_options)
    )
