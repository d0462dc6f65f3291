"""Notebook output: results under JupyterLab's stylesheet, and progress bars."""

import io
import sys

import pytest

import sim
from sim.runner import progress
from tests.rendering.sample_results import get_study_result

pytestmark = pytest.mark.slow

# JupyterLab 4 rules that our stylesheet must override.
JUPYTER_STYLE = """<style>
.jp-RenderedHTMLCommon pre { word-break: break-all; }
:not(.jp-RenderedMarkdown).jp-RenderedHTMLCommon td { text-align: right; }
</style>"""


def test_result_styles_override_jupyter_word_break_and_alignment(open_html):
    cells = sim.show("goblin")._repr_html_() + get_study_result("run")._repr_html_()
    page = open_html(f'{JUPYTER_STYLE}<div class="jp-RenderedHTMLCommon">{cells}</div>')

    def get_computed_styles(selector, name):
        return set(
            page.locator(selector).evaluate_all(f"all => all.map(one => getComputedStyle(one).{name})")
        )

    assert get_computed_styles("pre", "wordBreak") == {"normal"}
    assert get_computed_styles(".text", "textAlign") == {"left"}
    assert get_computed_styles(".number", "textAlign") == {"right"}


def test_nested_progress_bars_emit_no_newlines(monkeypatch):
    class KernelStream(io.StringIO):
        pub_thread = None

    monkeypatch.setattr(sys, "stdout", stream := KernelStream())
    monkeypatch.setattr(progress, "DISPLAY_DELAY_SECONDS", 0)
    bars = [progress.Progress(True), progress.Progress(True, "simulated_actions")]
    for bar in bars:
        bar.add_to_total(10)
        bar.advance(5)
    for bar in reversed(bars):
        bar.close()
    assert "Training" in stream.getvalue()
    assert "\n" not in stream.getvalue()
