"""The `bench` study: engine throughput, with a checksum that detects changed results."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.bench.command import run_command
lazy from sim.studies.bench.plots import build_plots
lazy from sim.studies.bench.study import bench
lazy from sim.studies.bench.summary import build_summary

STUDY = Study(
    key="bench",
    directory=Path(__file__).parent,
    get_function=lambda: bench,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    is_utility=True,
)
