"""The scripts in benchmarks/ still match the code that they measure."""

from importlib import import_module

import pytest

from benchmarks import mutation_testing
from tests.engine.project_copies import ROOT, copy_project


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("benchmarks/*.py")))
def test_script_imports_and_documents_its_command(name):
    assert f"python -m benchmarks.{name}" in import_module(f"benchmarks.{name}").__doc__


@pytest.mark.slow
def test_every_mutation_applies_to_the_engine_source(tmp_path):
    switch_count = 0
    for file, mutation_indices in mutation_testing.locate_mutations(copy_project(tmp_path)).items():
        mutation_testing.apply_mutations(file, mutation_indices)
        switch_count += file.read_text(encoding="utf-8").count("if get_mutation_index() ==")
    assert switch_count == len(mutation_testing.MUTATIONS)
