"""The `compare` command."""

from typing import Annotated

from typer import Argument, Option

from sim.cli_common.options import ScenarioArgument, SimulationOptions, collect_by_path
from sim.cli_common.output import OutputOptions
from sim.errors import InputError
lazy from sim.content.overrides.syntax import parse_override
lazy from sim.studies.compare.saved_run import load_saved_side
lazy from sim.studies.compare.study import compare


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    other: Annotated[
        str | None, Argument(metavar="OTHER", help="A second scenario. Either may be a saved run.")
    ] = None,
    vs: Annotated[
        list[str] | None,
        Option(metavar="PATH=VALUE", help="An override for the second scenario. Repeatable."),
    ] = None,
) -> None:
    """Did my change matter?"""
    overrides = collect_by_path("--vs", map(parse_override, vs or ()))
    sources = [scenario] if other is None else [scenario, other]
    sides = [
        source if load_saved_side(source) else play.load_scenario(source, allow_unused=bool(vs or other))
        for source in sources
    ]
    if sides == sources and (play.settings or play.policy or play.encounter or play.training):
        raise InputError(t"A saved result cannot be changed. Leave out --set, --policy and --encounter.")
    second = sides[1] if other is not None else None
    output.show(compare(sides[0], second, play.battles, vs=overrides, **play.study_options))
