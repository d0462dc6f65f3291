"""The `compare` study: the difference between two scenarios, on common random numbers."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.compare.command import run_command
lazy from sim.studies.compare.plots import build_plots
lazy from sim.studies.compare.study import CompareResult, compare
lazy from sim.studies.compare.summary import build_summary

STUDY = Study(
    key="compare",
    directory=Path(__file__).parent,
    get_function=lambda: compare,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": CompareResult},
)
