"""The `price` command."""

from typing import Annotated

from typer import Argument, Option

from sim.cli_common.options import QuickOption, ScenarioArgument, SimulationOptions, TrainingBudgetOption
from sim.cli_common.output import OutputOptions
lazy from sim.studies.price.study import price


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    techniques: Annotated[
        list[str] | None, Argument(metavar="TECHNIQUE", help="By default, the party's Time techniques.")
    ] = None,
    quick: QuickOption = False,
    retrain: Annotated[bool, Option("--retrain", help="Retrain at every price. Much slower.")] = False,
    training: TrainingBudgetOption = None,
) -> None:
    """What should a technique cost?"""
    loaded_scenario = play.load_scenario(scenario)
    output.show(
        price(
            loaded_scenario,
            techniques or None,
            play.battles,
            quick=quick,
            retrain=retrain,
            training=training,
            **play.study_options,
        )
    )
