"""The `report` study: win rates, the value of the reserve and Mystery growth in one result."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.studies.report.command import run_command
lazy from sim.studies.report.page import ReportView
lazy from sim.studies.report.study import report

STUDY = Study(
    key="report",
    directory=Path(__file__).parent,
    get_function=lambda: report,
    get_view=lambda: ReportView(),
    get_command=lambda: run_command,
)
