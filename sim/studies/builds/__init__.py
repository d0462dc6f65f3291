"""The `builds` study: rank a hero's builds, and measure each choice and each pairwise interaction."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.builds.command import run_command
lazy from sim.studies.builds.plots import build_plots
lazy from sim.studies.builds.study import BuildsResult, builds
lazy from sim.studies.builds.summary import build_summary

STUDY = Study(
    key="builds",
    directory=Path(__file__).parent,
    get_function=lambda: builds,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": BuildsResult},
)
