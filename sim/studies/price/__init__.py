"""The `price` study: usage and value of each technique as a function of its cost."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.price.command import run_command
lazy from sim.studies.price.plots import build_plots
lazy from sim.studies.price.study import PriceResult, price
lazy from sim.studies.price.summary import build_summary

STUDY = Study(
    key="price",
    directory=Path(__file__).parent,
    get_function=lambda: price,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": PriceResult},
)
