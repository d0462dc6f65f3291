"""The `tune` command."""

from typing import Annotated

from typer import Option

from sim.cli_common.options import ScenarioArgument, SimulationOptions, VaryOption, parse_axes
from sim.cli_common.output import OutputOptions
lazy from sim.studies.tune.study import tune


def run_command(
    scenario: ScenarioArgument,
    vary: VaryOption,
    play: SimulationOptions,
    output: OutputOptions,
    target: Annotated[
        float | None,
        Option(metavar="NUMBER", help="The target value, such as 0.85. Without it, maximize the win rate."),
    ] = None,
    metric: Annotated[
        str, Option(metavar="NAME", help="win, loss, timeout, phases, any_down, downs or hp.")
    ] = "win",
) -> None:
    """Which values bring a metric to a target?"""
    output.show(
        tune(
            play.load_scenario(scenario, allow_unused=True),
            parse_axes(vary),
            target,
            metric,
            play.battles,
            **play.study_options,
        )
    )
