"""Each notebook runs to completion in a real kernel."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.docs.markdown_parser import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("file", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda file: file.stem)
def test_notebook_outputs_plot_and_numeric_conclusion(file, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")  # the kernel then uses its inline backend
    notebook = nbformat.read(file, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("import gc; gc.set_threshold(1_000_000)"))  # faster
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output.text for output in outputs if "Warning" in output.get("text", "")] == []
    assert any("image/png" in output.get("data", ()) for output in outputs)
    conclusion = outputs[-1].data["text/markdown"]
    assert re.search(r"\d", conclusion)
    assert not re.search(r"\b(nan|inf|None)\b", conclusion)
