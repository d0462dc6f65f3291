"""The `compose` command."""

from typing import Annotated

from typer import Option

from sim.cli_common.options import BriefTrainingOption, MonstersOption, ScenarioArgument, SimulationOptions
from sim.cli_common.output import OutputOptions
lazy from sim.studies.compose.study import compose


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    target: Annotated[
        float | None,
        Option(metavar="SHARE", help="The target win rate (the middle of the fight's target, or 0.8)."),
    ] = None,
    monsters: MonstersOption = None,
    bestiary: Annotated[
        str | None, Option("--from", metavar="PACK", help="Only the monsters of this pack.")
    ] = None,
    always: Annotated[
        str | None, Option(metavar="GROUP", help="A monster or a group that every line-up has.")
    ] = None,
    lineups: Annotated[int, Option(metavar="N", help="The number of line-ups to find.")] = 5,
    kinds: Annotated[
        int, Option(metavar="N", help="The maximum number of kinds of monster or group to mix.")
    ] = 3,
    most: Annotated[int, Option(metavar="N", help="The maximum number of monsters in a line-up.")] = 12,
    tolerance: Annotated[
        float, Option(metavar="SHARE", help="The tolerance around the target win rate.")
    ] = 0.025,
    training: BriefTrainingOption = 3,
) -> None:
    """Which line-ups of monsters does the party beat this often?"""
    result = compose(
        play.load_scenario(scenario, allow_unused=True),
        target,
        play.battles,
        monsters=monsters,
        bestiary=bestiary,
        always=always,
        lineups=lineups,
        kinds=kinds,
        most=most,
        tolerance=tolerance,
        training=training,
        **play.study_options,
    )
    output.show(result)
