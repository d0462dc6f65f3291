"""The `builds` command."""

from typing import Annotated, Any

from typer import Option

from sim.cli_common.options import BriefTrainingOption, ScenarioArgument, SimulationOptions, collect_by_path
from sim.cli_common.output import OutputOptions
lazy from sim.content.overrides.syntax import parse_axis, parse_override
lazy from sim.studies.builds.study import builds


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    output: OutputOptions,
    hero: Annotated[str | None, Option(metavar="NAME", help="The entry of the party to build.")] = None,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="FIELD[=VALUES]",
            help="As in weapon=sword,axe or hp=8,12; a bare weapon, mysteries, archetype, techniques, gear "
            "or tricks tries them all. Repeatable (weapon, mysteries and archetype).",
        ),
    ] = None,
    take: Annotated[
        list[str] | None,
        Option(
            metavar="FIELD=N",
            help="The number of items in a list, as in mysteries=1 (as many as the hero has).",
        ),
    ] = None,
    confirm: Annotated[
        int, Option(metavar="N", help="The number of best and of worst builds to train heroes for.")
    ] = 2,
    training: BriefTrainingOption = 3,
) -> None:
    """Which weapons, Mysteries and archetypes make a hero strong?"""
    axes: dict[str, Any] = collect_by_path(
        "--vary",
        (
            parse_axis(axis_text) if "=" in axis_text else (axis_text.strip(), None)
            for axis_text in vary or ()
        ),
    )
    result = builds(
        play.load_scenario(scenario, allow_unused=True),
        hero,
        play.battles,
        vary=axes or None,
        take=collect_by_path("--take", map(parse_override, take or ())),
        confirm=confirm,
        training=training,
        **play.study_options,
    )
    output.show(result)
