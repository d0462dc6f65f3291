"""The `review` study: attribute the scripts' lost win rate to policy lines, using a trained reference."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.review.command import run_command
lazy from sim.studies.review.plots import build_plots
lazy from sim.studies.review.study import ReviewResult, review
lazy from sim.studies.review.summary import build_summary

STUDY = Study(
    key="review",
    directory=Path(__file__).parent,
    get_function=lambda: review,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": ReviewResult},
)
