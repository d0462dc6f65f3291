"""The documented API only grows: names, parameters, attributes, columns, commands, flags and JSON keys."""

import json
from unittest.mock import patch

import pytest

from sim.studies.bench import study as bench_study
from tests.compatibility.api_snapshot import SNAPSHOT_PATH, ApiCollector, collect_api, find_breaking_changes

pytestmark = pytest.mark.slow

RELEASED_API = json.loads(SNAPSHOT_PATH.read_bytes())


def test_no_documented_name_is_removed():
    with patch.multiple(
        bench_study,
        REPEAT_COUNT=1,
        BATTLE_COUNTS={"goblin-ambush": 5},
        SWEEP_AXES={"foes.goblin.hp": [3]},
        BASELINE_BATTLES=5,
    ):
        current_api = collect_api({name for names in RELEASED_API.values() for name in names})
    assert find_breaking_changes(RELEASED_API, current_api) == {}


def test_snapshot_covers_every_command_and_function():
    commands_with_json = {path.split()[1] for path in RELEASED_API if " --json: " in path}
    assert commands_with_json == set(RELEASED_API["monstroboy"]) - {"new", "export"}
    called_functions = {path.partition("(")[0] for path in RELEASED_API if "(" in path}
    # These return None, a string, or a type that another function returns.
    exempt = {
        "Action",
        "InputError",
        "Scenario",
        "cluster",
        "load_result",
        "loads",
        "set_language",
        "translated",
    }
    assert called_functions >= set(RELEASED_API["sim"]) - exempt - {"__version__"}


@pytest.mark.parametrize(
    ("changed_function", "is_breaking"),
    [
        (lambda a, b=1, new=2, *, c=3, newer=4: None, False),
        (lambda a=0, b=1, c=3: None, False),
        (lambda a, new=2, b=1, *, c=3: None, True),
        (lambda a, *, b=1, c=3: None, True),
        (lambda a, /, b=1, *, c=3: None, True),
        (lambda a, b=1, *, renamed=3: None, True),
        (lambda a, b, *, c=3: None, True),
        (lambda a, b=1, *, c=3, new: None, True),
    ],
)
def test_signature_change_is_reported_only_if_it_breaks_a_call(changed_function, is_breaking):
    before, after = ApiCollector(), ApiCollector()
    before.add_signature("f", lambda a, b=1, *, c=3: None)
    after.add_signature("f", changed_function)
    assert bool(find_breaking_changes(before.names_by_path, after.names_by_path)) == is_breaking
