"""The `feel` study: pacing metrics of a battle, such as initiative advantage, comebacks and idle turns."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.feel.plots import build_plots
lazy from sim.studies.feel.study import FeelResult, feel
lazy from sim.studies.feel.summary import build_summary

STUDY = Study(
    key="feel",
    directory=Path(__file__).parent,
    get_function=lambda: feel,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_result_types=lambda: {"main": FeelResult},
)
