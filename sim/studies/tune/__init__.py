"""The `tune` study: search for parameter values that reach a target metric or maximize the win rate."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.tune.command import run_command
lazy from sim.studies.tune.plots import build_plots
lazy from sim.studies.tune.study import TuneResult, tune
lazy from sim.studies.tune.summary import build_summary

STUDY = Study(
    key="tune",
    directory=Path(__file__).parent,
    get_function=lambda: tune,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": TuneResult},
)
