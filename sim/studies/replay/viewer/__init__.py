"""Render one battle as a text log or in the interactive HTML viewer."""

from pathlib import Path
from typing import NoReturn

from sim.errors import InputError
from sim.rendering.pages import render_template, wrap_in_iframe
from sim.results.study_definition import View
from sim.studies.replay.study import Replay
from sim.studies.replay.viewer.heading import format_title
from sim.studies.replay.viewer.steps import build_viewer_data
from sim.studies.replay.viewer.terminal import render_text

VIEWER_DIRECTORY = Path(__file__).parent


class ReplayView(View[Replay]):
    """The view of a replay, which has no plots."""

    def render_text(self, replay: Replay) -> str:
        return render_text(replay)

    def render_html(self, replay: Replay) -> str:
        return wrap_in_iframe(self.render_page(replay), format_title(replay))

    def render_page(self, replay: Replay, /, **_: object) -> str:
        return render_template(
            "viewer/page.html", format_title(replay), VIEWER_DIRECTORY, battle=build_viewer_data(replay)
        )

    def plot_result(self, *_: object, **__: object) -> NoReturn:
        raise InputError(t"A replay has no plot. Show it in a notebook, or save it as .html to watch it.")
