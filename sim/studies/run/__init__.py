"""The `run` study: win rate, duration and resource cost of a battle."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.run.command import run_command
lazy from sim.studies.run.plots import build_plots
lazy from sim.studies.run.study import EncountersResult, RunResult, run
lazy from sim.studies.run.summary import build_summary

STUDY = Study(
    key="run",
    directory=Path(__file__).parent,
    get_function=lambda: run,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": RunResult, "encounters": EncountersResult},
)
