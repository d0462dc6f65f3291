"""The `reserve` study: the win rate that the Time reserve adds, with the best policy at each cap."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.reserve.command import run_command
lazy from sim.studies.reserve.plots import build_plots
lazy from sim.studies.reserve.study import ReserveResult, reserve
lazy from sim.studies.reserve.summary import build_summary

STUDY = Study(
    key="reserve",
    directory=Path(__file__).parent,
    get_function=lambda: reserve,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": ReserveResult},
)
