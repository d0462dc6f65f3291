"""The `replay` command."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.cli_common import console
from sim.cli_common.options import DaysOption, ScenarioArgument, SimulationOptions
from sim.cli_common.output import PAGE_SUFFIXES, PrintOptions, print_saved_path, validate_output_path
from sim.errors import InputError
from sim.i18n.message import Message
lazy from sim.studies.replay.study import replay

_LOG_SUFFIXES = (".txt", ".jsonl", ".json")


def run_command(
    scenario: ScenarioArgument,
    play: SimulationOptions,
    screen: PrintOptions,
    page: Annotated[Path | None, Argument(metavar="PAGE", help="With --html, the viewer's file.")] = None,
    battle: Annotated[
        str,
        Option(metavar="K", help="From 0; or typical-win, typical-loss, worst-loss or closest among -n."),
    ] = "0",
    campaign: Annotated[int | None, Option(metavar="C", help="Battle K of this campaign, from 0.")] = None,
    dice: Annotated[str | None, Option(metavar="4,2,17", help="Your own dice, in the order rolled.")] = None,
    days: DaysOption = None,
    review: Annotated[
        bool, Option("--review", help="Add the chance of winning, its turning points and the mistakes.")
    ] = False,
    training: Annotated[
        float | None,
        Option(
            metavar="N", help="The reference policy's training budget, in millions of simulated actions (15)."
        ),
    ] = None,
    html: Annotated[bool, Option("--html", help="Write the viewer (NAME-replay.html), not the log.")] = False,
    file: Annotated[
        Path | None,
        Option(
            "-o", "--output", metavar="FILE", help=Message(t"Also save it: .html {' '.join(_LOG_SUFFIXES)}")
        ),
    ] = None,
) -> None:
    """What happened in one battle?"""
    if page is not None and (file is not None or not html):
        raise InputError(t"Unexpected '{page}'. Pick a battle with --battle, and name one file with -o.")
    file = page or file or (Path(f"{Path(scenario).stem}-replay.html") if html else None)
    if file is not None:
        validate_output_path(file, PAGE_SUFFIXES if html else (*PAGE_SUFFIXES, *_LOG_SUFFIXES))
    loaded_scenario = play.load_scenario(scenario)
    result = replay(
        loaded_scenario,
        battle,
        campaign=campaign,
        dice=dice,
        days=days,
        battles=play.battles,
        review=review,
        training=training,
        **play.study_options,
    )
    result = replace(result, encounter=play.encounter or result.encounter)
    if file is not None:
        print_saved_path(result.save(file))
    if screen.json:
        for event in result.lines:
            console.print_json(event)
    elif not html:
        print(result)
