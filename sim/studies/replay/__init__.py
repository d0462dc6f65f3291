"""The `replay` study: re-simulate one battle of a run with event logging."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.studies.replay.command import run_command
lazy from sim.studies.replay.study import replay
lazy from sim.studies.replay.viewer import ReplayView

STUDY = Study(
    key="replay",
    directory=Path(__file__).parent,
    get_function=lambda: replay,
    get_view=lambda: ReplayView(),
    get_command=lambda: run_command,
)
