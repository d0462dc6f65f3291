"""The `audit` command."""

from dataclasses import replace
from typing import Annotated

import typer
from typer import Option

from sim.cli_common import console
from sim.cli_common.options import ScenarioArgument, SimulationOptions
from sim.cli_common.output import OutputOptions
lazy from sim.studies.audit.study import audit, load_saved_audit


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    against: Annotated[
        str | None,
        Option(metavar="OLD", help="An older scenario, or a saved audit. --set leaves it as it is."),
    ] = None,
    as_met: Annotated[
        bool, Option("--as-met", help="Evaluate each fight in its campaign's state, not with a fresh party.")
    ] = False,
) -> None:
    """Is each fight within its target, and which ones moved?

    The exit code is 3 when a fight is clearly outside its target. -n limits the battles per fight.
    """
    new = play.load_scenario(scenario)
    old = (
        None
        if against is None
        else load_saved_audit(against) or replace(play, settings=None).load_scenario(against)
    )
    result = audit(new, old, play.battles, as_met=as_met, **play.study_options)
    output.show(result)
    if result.outside:
        raise typer.Exit(console.EXIT_OUTSIDE_TARGET)
