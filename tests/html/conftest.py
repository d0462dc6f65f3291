"""Fixtures that open generated pages from files in a headless browser."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        reason = f"no browser on PATH; install one of {', '.join(BROWSERS)}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=executable, args=["--disable-background-networking"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def open_html(browser, tmp_path):
    """A function that opens HTML.

    The test fails if the page makes a request, shows a dialog or logs an error.
    """
    context, problems = browser.new_context(offline=True), []

    def open_page(html, width=1200, height=900):
        file = tmp_path / "page.html"
        file.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url[:99]))
        page.on("console", lambda message: message.type != "error" or problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.goto(file.as_uri())
        return page

    yield open_page
    context.close()
    assert problems == []
