"""The `reserve` command."""

from typing import Annotated

from typer import Option

from sim.cli_common.options import QuickOption, ScenarioArgument, SimulationOptions, TrainingBudgetOption
from sim.cli_common.output import OutputOptions
lazy from sim.studies.reserve.study import reserve


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    caps: Annotated[
        str | None, Option(metavar="0,6,12", help="The caps to try; gains are over the first.")
    ] = None,
    policies: Annotated[
        str | None, Option(metavar="A,B", help="Each cap plays the best of these policies.")
    ] = None,
    full: Annotated[
        bool | None,
        Option(
            "--full/--brief", help="Its worth in the foes' HP, by technique, and more (on without --caps)."
        ),
    ] = None,
    lookahead: Annotated[
        bool, Option("--lookahead", help="Also evaluate the caps with that policy.")
    ] = False,
    quick: QuickOption = False,
    training: TrainingBudgetOption = None,
    trainings: Annotated[
        int | None, Option(metavar="N", help="How many times to train for each cap (3).")
    ] = None,
) -> None:
    """What is the Time reserve worth?"""
    loaded_scenario = play.load_scenario(scenario)
    output.show(
        reserve(
            loaded_scenario,
            caps,
            policies,
            play.battles,
            full=full,
            lookahead=lookahead,
            quick=quick,
            training=training,
            trainings=trainings,
            **play.study_options,
        )
    )
