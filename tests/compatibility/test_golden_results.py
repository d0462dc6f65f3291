"""Every bundled scenario produces its recorded result rows and event log."""

import pytest

from tests.compatibility.golden_results import compute_digests, list_cases, read_digests

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("name", "policy"), list_cases())
def test_rows_and_log_match_golden_digests(name, policy):
    assert compute_digests(name, policy) == read_digests()[f"{name}, {policy}"], (
        "If the change is deliberate, run `python -m tests.compatibility.golden_results`."
    )
