"""The `bench` command."""

from typing import Annotated

from typer import Option

from sim.cli_common.output import PrintOptions
lazy from sim.studies.bench.study import bench


def run_command(
    screen: PrintOptions,
    suite: Annotated[
        bool, Option("--suite", help="Benchmark every case, and parallel execution on two cores.")
    ] = False,
) -> None:
    """How fast is the engine on this machine?"""
    screen.print(bench(suite))
