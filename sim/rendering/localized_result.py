"""Replace the scenario and encounter keys of a result with display names in the current language.

The keys occur in the tables of most studies, so they are replaced once, in a copy that only views read.
"""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any

import pandas as pd

from sim.i18n import get_language, use_language
from sim.rendering.display_names import filter_unique_names, get_display_title, get_encounter_names
from sim.rendering.labels import get_display_names
from sim.results.display_mixin import Displayable
from sim.results.result import Caution, Provenance, Result
from sim.results.study_definition import DisplayNameTable

_LOCALIZED_COLUMNS = ("scenario", "encounter")
_ENCOUNTER_FIELDS = ("encounters", "removed")  # result fields whose keys or items are encounter keys
_ENCOUNTER_CAUTION_KINDS = ("timeouts", "script_played")  # their subject may be an encounter key
_SAVED_CAPTIONS_KEY = "captions"  # key of the scenario and encounter names in `saved_names`
_LOCALIZED_FLAG = "_is_captioned"


def localize_result[DisplayableT: Displayable](result: DisplayableT) -> DisplayableT:
    """Return a copy of `result` with display names, or `result` itself if no name needs replacing."""
    if _LOCALIZED_FLAG in vars(result):
        return result
    display_names = _collect_captions(result)
    return _copy_with_display_names(result, display_names) if display_names else result


def collect_names_to_save(result: Result) -> DisplayNameTable:
    """Return the display names by language and kind, for a saved file, which has no scenario to query."""
    display_names, names_by_language = get_display_names(result), {}
    for language, by_kind in (("ru", display_names.russian), ("en", display_names.english)):
        with use_language(language):
            all_kinds = {**by_kind, _SAVED_CAPTIONS_KEY: _collect_captions(result)}
        names_by_language[language] = {
            kind: dict(names_of_kind) for kind, names_of_kind in all_kinds.items() if names_of_kind
        }
    return names_by_language


def _collect_captions(result: Displayable) -> dict[str, str]:
    """Map the scenario and encounter keys of `result` to their unique display names."""
    candidates: dict[str, str] = {}
    for provenance in _collect_provenances(result):
        if provenance.played is None:
            candidates = (
                provenance.saved_names.get(get_language(), {}).get(_SAVED_CAPTIONS_KEY, {}) | candidates
            )
        else:
            candidates = {
                **get_encounter_names(provenance.played),
                provenance.scenario: get_display_title(provenance.played),
                **candidates,
            }
    return filter_unique_names(candidates)


def _collect_provenances(result: Displayable) -> list[Provenance]:
    """Return the provenances of `result` and of the results nested in it."""
    parts = (part for part in (result, *vars(result).values()) if isinstance(part, Result))
    return [provenance for part in parts for provenance in part.provenances.values()]


def _copy_with_display_names[DisplayableT: Displayable](
    result: DisplayableT, display_names: Mapping[str, str]
) -> DisplayableT:
    """Return a shallow copy of `result` with every field localized, flagged as localized."""
    localized = copy(result)
    for field, value in vars(result).items():
        if field in _ENCOUNTER_FIELDS and isinstance(value, dict):
            value = {display_names.get(key, key): item for key, item in value.items()}
        elif field in _ENCOUNTER_FIELDS and isinstance(value, tuple):
            value = tuple(display_names.get(key, key) for key in value)
        vars(localized)[field] = _localize_value(value, display_names)
    vars(localized)[_LOCALIZED_FLAG] = True
    return localized


def _localize_value(value: Any, display_names: Mapping[str, str]) -> Any:
    """Recursively replace the scenario and encounter keys in `value`, without mutating it."""

    def get_display_name(key: Any) -> Any:
        return display_names.get(key, key)

    match value:
        case Result():
            return _copy_with_display_names(value, display_names)
        case Provenance():
            return replace(
                value,
                scenario=get_display_name(value.scenario),
                encounter=get_display_name(value.encounter),
                timeouts=tuple(
                    replace(item, encounter=get_display_name(item.encounter)) for item in value.timeouts
                ),
            )
        case Caution() if value.kind in _ENCOUNTER_CAUTION_KINDS:
            return replace(value, subject=get_display_name(value.subject))
        case pd.DataFrame():
            return value.assign(
                **{key: value[key].map(get_display_name) for key in _LOCALIZED_COLUMNS if key in value}
            )
        case dict():
            return {key: _localize_value(item, display_names) for key, item in value.items()}
        case tuple() if type(value) is tuple:
            return tuple(_localize_value(item, display_names) for item in value)
    return value
