"""The `sensitivity` study: one-at-a-time sensitivity of the results to each stat and ruling."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.sensitivity.command import run_command
lazy from sim.studies.sensitivity.plots import build_plots
lazy from sim.studies.sensitivity.study import SensitivityResult, sensitivity
lazy from sim.studies.sensitivity.summary import build_summary

STUDY = Study(
    key="sensitivity",
    directory=Path(__file__).parent,
    get_function=lambda: sensitivity,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": SensitivityResult},
)
