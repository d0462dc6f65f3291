"""Each page's examples run in order in an empty directory and print every line that the page quotes."""

import os
import re
import shlex
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

import pytest
from matplotlib import pyplot

import sim
from sim.cli.app import run_command_line
from sim.errors import InputError
from tests.docs.markdown_parser import PAGES, extract_code_blocks, extract_quotations
from tests.studies.helpers import patch_training_budget

pytestmark = pytest.mark.slow

SKIPPED_LANGUAGES = ("text", "diff", "powershell")


def check_yaml(text):
    """Write and check a YAML example.

    A first line such as `# mill.yaml` names the file for later examples.
    """
    name_match = re.match(r"# (\S+\.yaml)\n", text)
    file = Path(name_match[1] if name_match else "example.yaml")
    file.write_text(text, encoding="utf-8")
    sim.check(file)


def run_shell(text):
    for line in text.replace("\\\n", " ").splitlines():
        for command in line.split(" && "):
            program, *arguments = shlex.split(command, comments=True) or [""]
            if program == "cd":
                os.chdir(*arguments)
            elif Path(program).name == "monstroboy":
                assert run_command_line(arguments) == 0, command


def run_page_examples(page, capsys):
    namespace = {"__name__": "__main__"}
    runners = {"yaml": check_yaml, "sh": run_shell, "python": lambda text: exec(text, namespace)}
    for line, language, text in extract_code_blocks(page):
        try:
            assert language in (*runners, *SKIPPED_LANGUAGES), "Say the block's language; `text` is not run."
            if language in runners:
                runners[language](text)
        except Exception as error:
            error.add_note(f"In the example at {page.name}:{line}.")
            raise
    output_lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    for quotation in extract_quotations(page):
        expected_line = " ".join(quotation.split())
        assert expected_line in output_lines, (
            f"{page.name} should now quote: {get_close_matches(expected_line, output_lines, 1, 0)}"
        )


@pytest.fixture(autouse=True)
def isolated_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = import_module("sim.studies.report.study")  # no page quotes a report, so keep it small
    for constant_name in (
        "BATTLES",
        "CAMPAIGNS",
        "FRESH_BATTLES",
        "TRAINED_BATTLES",
        "MIN_TRAINED_RUNS",
    ):
        monkeypatch.setattr(report, constant_name, 30)
    with patch_training_budget():
        yield
    sim.set_language("en")
    pyplot.close("all")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if extract_code_blocks(page)], ids=lambda page: page.name
)
def test_page_examples_run_and_match_quotations(page, capsys):
    run_page_examples(page, capsys)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("```yaml\nmonsters: {rat: {hq: 3}}\n```", InputError),
        ("1. Then:\n\n   ```python\n   import sim.nothing\n   ```", ImportError),
        ("```sh\ntrue && .venv/bin/monstroboy show nothing\n```", AssertionError),
        ("```sh\nmonstroboy show goblin\n```\n\n> hp: 600", AssertionError),
        ("```yml\nmonsters: {}\n```", AssertionError),
    ],
    ids=["yaml", "python", "command", "quotation", "language"],
)
def test_invalid_example_is_detected(text, error, tmp_path, capsys):
    page = tmp_path / "page.md"
    page.write_text(text, encoding="utf-8")
    with pytest.raises(error):
        run_page_examples(page, capsys)
