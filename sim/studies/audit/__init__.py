"""The `audit` study: check each encounter's win rate against its target and against an older version."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.audit.command import run_command
lazy from sim.studies.audit.plots import build_plots
lazy from sim.studies.audit.study import AuditResult, audit
lazy from sim.studies.audit.summary import build_summary

STUDY = Study(
    key="audit",
    directory=Path(__file__).parent,
    get_function=lambda: audit,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": AuditResult},
)
