"""The `sweep` command."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.cli_common.options import (
    ScenarioArgument,
    SimulationOptions,
    TargetErrorOption,
    VaryOption,
    parse_axes,
)
from sim.cli_common.output import OutputOptions
lazy from sim.studies.sweep.study import sweep


def run_command(
    scenario: ScenarioArgument,
    vary: VaryOption,
    play: SimulationOptions,
    output: OutputOptions,
    target_error: TargetErrorOption = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The checkpoint directory; rerun the same command to resume.")
    ] = None,
    target: Annotated[
        float | None, Option(metavar="SHARE", help="A win rate: name the values that meet it, and plot it.")
    ] = None,
) -> None:
    """How do the metrics change over a grid of values?"""
    loaded_scenario, axes = play.load_scenario(scenario, allow_unused=True), parse_axes(vary)
    result = sweep(
        loaded_scenario,
        axes,
        play.battles,
        target=target,
        target_error=target_error,
        out=out,
        **play.study_options,
    )
    output.show(result)
