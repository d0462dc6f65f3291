"""The `compose` study: search for monster lineups that give the party a target win rate."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.compose.command import run_command
lazy from sim.studies.compose.plots import build_plots
lazy from sim.studies.compose.study import ComposeResult, compose
lazy from sim.studies.compose.summary import build_summary

STUDY = Study(
    key="compose",
    directory=Path(__file__).parent,
    get_function=lambda: compose,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": ComposeResult},
)
