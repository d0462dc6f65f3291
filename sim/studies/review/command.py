"""The `review` command."""

from typing import Annotated

from typer import Option

from sim.cli_common.options import ScenarioArgument, SimulationOptions
from sim.cli_common.output import OutputOptions
lazy from sim.studies.review.study import review


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    training: Annotated[
        float | None,
        Option(
            metavar="N", help="The reference policy's training budget, in millions of simulated actions (15)."
        ),
    ] = None,
) -> None:
    """Which decisions of the party's scripts lower the win rate most?"""
    output.show(
        review(
            play.load_scenario(scenario), play.battles, training=training, name=scenario, **play.study_options
        )
    )
