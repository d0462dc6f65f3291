"""Exit codes and baselines of the `audit` command."""

import pytest

from tests.studies.helpers import CASES_DIRECTORY

pytestmark = pytest.mark.slow

DUEL = CASES_DIRECTORY / "duel.yaml"


def test_exit_code_is_3_only_when_significantly_outside_target(command):
    assert command("audit {} --set target=0.4..0.65", DUEL).exit_code == 0
    assert command("audit {} --set target=0.515..1 -n 1000", DUEL).exit_code == 0
    outside = command("audit {} --set target=70..90% -o old.json", DUEL)
    assert outside.exit_code == 3
    assert "duel is too hard" in outside.stdout.splitlines()[0]
    assert command("audit {} --set target=70..90% --json", DUEL).exit_code == 3


def test_overrides_apply_to_new_version_and_persist_in_saved_audit(command):
    assert command("audit {} --against {} --set foes.brute.hp=9 --json", DUEL, DUEL).json["moved"] == ["duel"]
    assert command("audit {} --against {} --policy naive --json", DUEL, DUEL).json["moved"] == []
    command("audit {} -o old.json", DUEL)
    edited = "audit {} --set foes.brute.hp=9 --json --against"
    assert command(f"{edited} old.json -o new.parquet", DUEL).json["moved"] == ["duel"]
    assert command(f"{edited} new.parquet", DUEL).json["moved"] == []
