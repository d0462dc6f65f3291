"""The `sweep` study: metrics over a grid of parameter values."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.sweep.command import run_command
lazy from sim.studies.sweep.plots import build_plots
lazy from sim.studies.sweep.study import SweepResult, sweep
lazy from sim.studies.sweep.summary import build_summary

STUDY = Study(
    key="sweep",
    directory=Path(__file__).parent,
    get_function=lambda: sweep,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": SweepResult},
)
