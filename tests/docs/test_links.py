"""Documentation links resolve, and the README's commands match their Windows and CI equivalents."""

import re
from urllib.parse import unquote

import pytest

from tests.docs.markdown_parser import (
    PAGES,
    README,
    ROOT,
    extract_anchors,
    extract_code_blocks,
    extract_local_links,
)

pytestmark = pytest.mark.slow


def is_valid_link(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in extract_anchors(target))


def list_venv_commands(language):
    """Return the README's lines in `language` that create a virtual environment."""
    lines = [
        line
        for _, block_language, text in extract_code_blocks(README)
        if block_language == language
        for line in text.splitlines()
    ]
    return [line for line in lines if "-m venv" in line]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_all_local_links_resolve(page):
    assert [link for link in extract_local_links(page) if not is_valid_link(page, link)] == []


def test_broken_link_is_detected(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# Свой `бой`!\n[a](#свой-бой) [b](page.md#чужой) ![c](gone.png)", encoding="utf-8")
    assert [is_valid_link(page, link) for link in extract_local_links(page)] == [True, False, False]


def test_pages_referenced_by_source_files_exist():
    directories = ("sim", "scenarios", "policies", "notebooks", "tests")
    files = [file for directory in directories for file in (ROOT / directory).rglob("*")]
    texts = [file.read_bytes() for file in files if file.suffix in (".py", ".yaml", ".ipynb")]
    referenced_pages = {
        ROOT / name.decode() for text in texts for name in re.findall(rb"docs/[\w.]+\.md", text)
    }
    assert referenced_pages
    assert referenced_pages - set(PAGES) == set()


def collect_link_targets(*pages):
    return {(page.parent / link).resolve() for page in pages for link in extract_local_links(page)}


def test_the_readme_lists_every_page():
    assert set(PAGES) - collect_link_targets(README) == {README}


def test_every_notebook_and_image_is_linked():
    assert {*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("docs/images/*")} - collect_link_targets(
        *PAGES
    ) == set()


def test_windows_commands_match_posix_commands():
    def convert_to_powershell(line):
        return line.replace("python3", "py").replace(" && ", "; ").replace(".venv/bin/", ".venv\\Scripts\\")

    assert (
        list_venv_commands("powershell")
        == [convert_to_powershell(line) for line in list_venv_commands("sh")]
        != []
    )


def test_ci_ends_with_the_readmes_test_command():
    [command] = [line for line in list_venv_commands("sh") if "pytest" in line]
    assert (ROOT / ".ci/run").read_text(encoding="utf-8").splitlines()[-1] == command
