"""Fuzz tests: any input either loads or raises InputError, never another exception."""

import contextlib
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from sim.content import load, load_any, loads
from sim.content.exporting import export_pack
from sim.content.models.dice import Dice
from sim.content.models.expression_symbols import ExpressionUsage
from sim.content.models.expressions import Number, Operation, parse_expression
from sim.content.models.kinds import TOP_LEVEL_KEYS
from sim.content.overrides.syntax import parse_axis, parse_override
from sim.content.parsing import scalars
from sim.content.parsing.key_aliases import KEY_ALIASES
from sim.errors import InputError
from tests.content.helpers import summarize_definitions
from tests.yaml_data import parse_yaml

pytestmark = pytest.mark.slow

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
SCENARIO_YAML = (FIXTURES / "scenario.yaml").read_text(encoding="utf-8").replace("use: [pack.xlsx]\n", "")
SCENARIO_YAML += "monsters: {wolf: {hp: 8, attack: {damage: 1}, actions: {howl: {roll: 20, heal: 1}}}}\n"
SCENARIO_DATA = parse_yaml(SCENARIO_YAML)
fuzz_settings = settings(derandomize=True, deadline=None, database=None, max_examples=250)
suppress_input_error = contextlib.suppress(InputError)

TOKENS = [
    *"0123456789dк+-−*/%()[]{},.:'\"<>=!&#|?\\ \t\n\0²٣",
    *(
        "hp",
        "target.",
        "self.",
        "has(",
        "count(",
        "min(",
        " if ",
        " else ",
        " and ",
        "not ",
        "Т",
        "1e999",
        "..",
        "__dice__(",
    ),
]
random_texts = st.lists(st.sampled_from(TOKENS), max_size=12).map("".join) | st.text(max_size=8)
keys = st.sampled_from(
    [*KEY_ALIASES, *TOP_LEVEL_KEYS, "wolf", "Мира", "lines", "kind", "copy", "summon", "0", "*"]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 21) | st.floats() | random_texts | keys,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=2),
    max_leaves=4,
)


def list_paths(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return [path, *(child_path for key, value in children for child_path in list_paths(value, (*path, key)))]


paths = st.sampled_from(list_paths(SCENARIO_DATA)[1:])
splices = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), random_texts), min_size=1, max_size=3)


def replace_at_path(data, path, value):
    if not path:
        return value
    if isinstance(data, list) and isinstance(path[0], int):
        return [
            replace_at_path(item, path[1:], value) if index == path[0] else item
            for index, item in enumerate(data)
        ]
    data = data if isinstance(data, dict) else {}
    return data | {path[0]: replace_at_path(data.get(path[0]), path[1:], value)}


def apply_splices(data, edits):
    for relative_offset, delete_count, text in edits:
        offset = int(relative_offset * len(data))
        data = data[:offset] + text.encode() + data[offset + delete_count :]
    return data


@pytest.fixture(scope="module")
def fuzz_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@pytest.fixture(scope="module")
def base_scenario():
    return loads(SCENARIO_YAML)


@fuzz_settings
@given(
    st.integers(1, 100),
    st.integers(1, 1000),
    st.integers(0, 99),
    st.sampled_from("dDкКдД"),
    st.sampled_from("-−–"),
)
def test_dice_notation_parses_to_expected_tree(count, sides, subtrahend, letter, minus):
    tree = parse_expression(f"{count}{letter}{sides} {minus} {subtrahend}", ExpressionUsage.AMOUNT).tree
    assert tree == Operation("-", (Dice(count, sides), Number(subtrahend)))


@fuzz_settings
@given(st.integers(0, 25), st.integers(0, 25), st.sampled_from("-–—−"))
def test_face_range_is_accepted_only_within_d20(low, high, dash):
    if 1 <= low <= high <= 20:
        assert scalars.parse_d20_range(f"{low:02}{dash}{high}") == (low, high)
    else:
        with pytest.raises(ValueError, match="face"):
            scalars.parse_d20_range(f"{low:02}{dash}{high}")


@fuzz_settings
@given(random_texts, st.sampled_from(["damage", "cost", "range", "roll", "only"]))
def test_fuzzed_ability_fields_raise_only_input_error(text, field):
    with suppress_input_error:
        load_any({"monsters": {"x": {"hp": 1, "actions": {"y": {"roll": 1, "damage": 1, field: text}}}}})


@fuzz_settings
@given(random_texts)
def test_fuzzed_conditions_and_overrides_raise_only_input_error(base_scenario, text):
    with suppress_input_error:
        base_scenario.set({"party.*.policy": [{"do": "end", "if": text}]})
    for parser in (parse_axis, parse_override):
        with suppress_input_error:
            parser(f"a={text}")


@fuzz_settings
@given(paths, st.lists(keys, max_size=1), values)
def test_fuzzed_scenario_values_raise_only_input_error(path, extra_keys, value):
    with suppress_input_error:
        loaded = load(replace_at_path(SCENARIO_DATA, (*path, *extra_keys), value))
        assert len(loaded.digest) == 16
        assert all(isinstance(warning, str) for warning in loaded.warnings)


@fuzz_settings
@given(st.lists(st.tuples(paths, st.lists(keys, max_size=2), values), min_size=1, max_size=2))
def test_fuzzed_overrides_do_not_mutate_original(base_scenario, changes):
    changes = {".".join(map(str, (*path, *extra_keys))): value for path, extra_keys, value in changes}
    before = repr(base_scenario.tree)
    with suppress_input_error:
        base_scenario.get(next(iter(changes)))
    with suppress_input_error:
        assert isinstance(base_scenario.set(changes).warnings, tuple)
    assert repr(base_scenario.tree) == before


def test_setting_path_to_current_value_preserves_digest(base_scenario):
    for path in (".".join(map(str, path)) for path in list_paths(SCENARIO_DATA)[2:]):
        assert base_scenario.set({path: base_scenario.get(path)}).digest == base_scenario.digest, path


@settings(fuzz_settings, max_examples=100)
@given(splices)
def test_corrupted_yaml_raises_only_input_error(fuzz_directory, edits):
    (fuzz_directory / "damaged.yaml").write_bytes(apply_splices(SCENARIO_YAML.encode(), edits))
    with suppress_input_error:
        load_any(fuzz_directory / "damaged.yaml")


@settings(fuzz_settings, max_examples=100)
@given(splices)
def test_corrupted_csv_raises_only_input_error(fuzz_directory, edits):
    (fuzz_directory / "damaged.csv").write_bytes(apply_splices((FIXTURES / "pack.csv").read_bytes(), edits))
    with suppress_input_error:
        load_any(fuzz_directory / "damaged.csv")


@settings(fuzz_settings, max_examples=40)
@given(st.integers(0, 99), splices)
def test_corrupted_workbook_raises_only_input_error(fuzz_directory, member_index, edits):
    buffer = io.BytesIO()
    with zipfile.ZipFile(FIXTURES / "pack.xlsx") as original, zipfile.ZipFile(buffer, "w") as corrupted:
        for index, name in enumerate(names := original.namelist()):
            corrupted.writestr(
                name, apply_splices(original.read(name), edits * (index == member_index % len(names)))
            )
    (fuzz_directory / "damaged.xlsx").write_bytes(buffer.getvalue())
    with suppress_input_error:
        load_any(fuzz_directory / "damaged.xlsx")


@settings(fuzz_settings, max_examples=60)
@given(random_texts, st.sampled_from(["csv", "xlsx"]))
def test_valid_names_round_trip_through_export(fuzz_directory, name, suffix):
    pack = {
        "auras": {name: {"turns": 1}},
        "monsters": {name: {"hp": 1, "auras": [name], "actions": {name: {"roll": 1, "aura": name}}}},
    }
    try:
        before = summarize_definitions(pack)
    except InputError:
        reject()  # Hypothesis fails the test if no name is valid
    assert summarize_definitions(export_pack(pack, fuzz_directory / f"names.{suffix}")) == before
