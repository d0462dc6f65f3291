"""`bench` keeps its documented signatures, whatever the bundled content is."""

import re
import shutil

import pytest

import sim
from sim.content import bundled
from sim.studies.bench import python_baseline, study
from tests.engine.project_copies import ROOT

pytestmark = pytest.mark.slow

# (case, cores): (battle count, signature)
EXPECTED_SIGNATURES = {
    ("goblin-ambush", 1): (25_000, "adf5b621d25a"),
    ("goblin-ambush", 2): (25_000, "adf5b621d25a"),
    ("boss", 1): (4_000, "4091d5ade16b"),
    ("horde", 1): (1_500, "6086fdd2c243"),
    ("first-week", 1): (7_910, "c455bbf43204"),
    ("sweep", 1): (48_000, "e9a18d7a8c06"),
    ("baseline: engine", 1): (100_000, "316a0decfd90"),
    ("baseline: Python", 1): (100_000, "10a49d006562"),
}


def test_signatures_do_not_depend_on_bundled_content(tmp_path, monkeypatch):
    for directory_name in ("scenarios", "policies"):
        shutil.copytree(bundled.BUNDLED_ROOT / directory_name, tmp_path / directory_name)
    monkeypatch.setattr(bundled, "BUNDLED_ROOT", tmp_path)
    for path in tmp_path.glob("scenarios/**/*.yaml"):
        path.write_text("no longer: [a scenario, or a pack]")
    for name, path in bundled.list_bundled_policies().items():
        path.write_text(f"policies: {{{name}: {{lines: [retreat]}}}}")
    with pytest.raises(sim.InputError, match="no longer"):
        sim.load("goblin-ambush")
    assert sim.run(python_baseline.CORRIDOR_SCENARIO, 20, policy="balanced").win.value == 0

    monkeypatch.setattr(study, "REPEAT_COUNT", 1)
    rows = sim.bench(suite=True).table.itertuples()
    signatures = {(row.case, row.cores): (row.battles, row.signature) for row in rows}
    assert signatures.items() >= EXPECTED_SIGNATURES.items()


def test_docs_list_every_signature():
    documented = re.findall(r"`([0-9a-f]{12})`", (ROOT / "docs/speed.md").read_text("utf-8"))
    assert set(documented) >= {signature for _, signature in EXPECTED_SIGNATURES.values()}
