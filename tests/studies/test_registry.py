"""The registry, the study packages and the public names of `sim` agree."""

import re
from pathlib import Path

import sim
from sim.i18n.locale_files import list_locale_files
from sim.studies.registry import STUDIES

SOURCE_DIRECTORY = Path(sim.__file__).parent


def test_every_study_package_is_registered_once():
    packages = sorted(path.parent for path in SOURCE_DIRECTORY.glob("studies/*/__init__.py"))
    assert sorted(study.directory for study in STUDIES) == packages
    assert [study.key for study in STUDIES] == [study.directory.name for study in STUDIES]


def test_sim_exports_exactly_the_registered_functions():
    exports = {name: getattr(sim, name) for name in sim.__all__ if name != "load_result"}
    assert {
        name: value
        for name, value in exports.items()
        if getattr(value, "__module__", "").startswith("sim.studies.")
    } == {study.key: study.get_function() for study in STUDIES}


def test_star_import_does_not_hide_builtin_list():
    namespace = {}
    exec("from sim import *", namespace)
    assert namespace["run"] is sim.run
    assert "list" not in namespace


def test_only_studies_use_their_sentences():
    areas = {
        path.name.partition(".")[0] for study in STUDIES for path in study.directory.glob("locale/*.yaml")
    }
    key_pattern = re.compile(rf"""(?:_message|say)\(\s*f?"({"|".join(areas)})\.""")
    paths = [path for pattern in ("*.py", "*.html") for path in SOURCE_DIRECTORY.rglob(pattern)]
    users = {
        path.relative_to(SOURCE_DIRECTORY).parts[0]
        for path in paths
        if key_pattern.search(path.read_text(encoding="utf-8"))
    }
    assert users == {"studies"}


def test_no_locale_file_shadows_another():
    for pattern in ("*.yaml", "ru/*.yaml"):
        names = [path.name for path in list_locale_files(pattern)]
        assert len(names) == len(set(names)) >= len(STUDIES)
