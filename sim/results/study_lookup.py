"""Look up a study by its key.

A result prints, plots and loads through its study, which is in a higher layer. So the dependency is inverted:
`sim/__init__.py` installs the registry here.
"""

lazy from collections.abc import Callable, Iterable

lazy from sim.results.study_definition import Study

_get_studies: Callable[[], Iterable[Study]]


def install_registry(get_studies: Callable[[], Iterable[Study]]) -> None:
    """Make `get_study` search the studies that `get_studies` returns."""
    global _get_studies
    _get_studies = get_studies


def get_study(key: str) -> Study:
    """Return the registered study `key`, or raise `KeyError`."""
    return {study.key: study for study in _get_studies()}[key]
