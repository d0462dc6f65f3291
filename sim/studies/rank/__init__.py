"""The `rank` study: each monster's difficulty, and the contribution of each party component."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.rank.command import run_command
lazy from sim.studies.rank.plots import build_plots
lazy from sim.studies.rank.study import RankResult, rank
lazy from sim.studies.rank.summary import build_summary

STUDY = Study(
    key="rank",
    directory=Path(__file__).parent,
    get_function=lambda: rank,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": RankResult},
)
