"""The `report` command."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.cli_common.options import (
    DaysOption,
    QuickOption,
    ScenarioArgument,
    SimulationOptions,
    TrainingBudgetOption,
)
from sim.cli_common.output import PAGE_SUFFIXES, PrintOptions, validate_output_path
lazy from sim.studies.report.study import report


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    screen: PrintOptions,
    days: DaysOption = None,
    file: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="The page (NAME-report.html).")
    ] = None,
    quick: QuickOption = False,
    training: TrainingBudgetOption = None,
) -> None:
    """Win rates, the reserve and growth, with a page to share."""
    file = file or Path(f"{Path(scenario).stem}-report.html")
    validate_output_path(file, (*PAGE_SUFFIXES, ".json"))
    result = report(
        play.load_scenario(scenario),
        play.battles,
        days=days,
        quick=quick,
        training=training,
        **play.study_options,
    )
    screen.save_and_print(result, file, result.save)
