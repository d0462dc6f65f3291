"""docs/rules.md matches the implementation, and every numbered rule has a test."""

import re
from pathlib import Path

from sim.content.models.rules import RULE_SOURCES, Rules

TEST_DIRECTORY = Path(__file__).parent
RULES_DOCUMENT = (TEST_DIRECTORY.parents[1] / "docs" / "rules.md").read_text(encoding="utf-8")
BASIS_LABELS = {"monsterslayer": "author", "twisted-terra": "earlier game", "ours": "ours"}


def test_rules_table_lists_every_key_with_default_and_basis():
    rows = re.findall(
        r"^\| `(\w+)` \| `(\w+)` \|.*\| (author|earlier game|ours)[^|]*\|$", RULES_DOCUMENT, re.MULTILINE
    )
    assert rows == [(key, str(default).lower(), BASIS_LABELS[RULE_SOURCES[key]]) for key, default in Rules()]


def test_every_numbered_rule_is_documented_and_tested():
    test_source = "".join(path.read_text(encoding="utf-8") for path in TEST_DIRECTORY.glob("test_*.py"))
    numbers = {str(number) for number in range(1, 23)}
    assert set(re.findall(r"^\| R(\d+) \|", RULES_DOCUMENT, re.MULTILINE)) == numbers
    assert set(re.findall(r"^def test_r(\d+)_", test_source, re.MULTILINE)) == numbers
