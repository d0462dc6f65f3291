"""Extract code blocks, quotations, links and anchors from the README and docs/*.md."""

import re
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]


def _parse_tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def extract_code_blocks(page):
    """Return (line number, language, text) for each fenced block of `page`, in order."""
    return [
        (token.map[0] + 1, token.info, token.content)
        for token in _parse_tokens(page)
        if token.type == "fence"
    ]


def extract_quotations(page):
    """Return the text of each blockquote paragraph of `page`."""
    depth, paragraphs = 0, []
    for token in _parse_tokens(page):
        depth += token.nesting if token.tag == "blockquote" else 0
        if depth and token.type == "inline":
            paragraphs.append(token.content)
    return paragraphs


def extract_local_links(page):
    """Return the link and image targets of `page`, excluding absolute URLs."""
    inline_tokens = [child for token in _parse_tokens(page) for child in token.children or ()]
    targets = [child.attrs.get("href") or child.attrs.get("src") for child in inline_tokens]
    return [target for target in targets if target and "://" not in target]


def extract_anchors(page):
    """Return the GitHub anchor of each heading of `page`."""
    headings = [text.content for tag, text in pairwise(_parse_tokens(page)) if tag.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
