"""The `toy` study: a complete example of a study package, which only the tests register."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from tests.studies.toy.command import run_command
lazy from tests.studies.toy.plots import build_plots
lazy from tests.studies.toy.study import ToyResult, toy
lazy from tests.studies.toy.summary import build_summary

STUDY = Study(
    key="toy",
    directory=Path(__file__).parent,
    get_function=lambda: toy,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": ToyResult},
)
