"""Files saved by each release open with all their values, display, plot and can be used as input.

Never save the fixtures again with later code: they stand for the files that users have.
"""

import gzip
import json
from functools import cache

import pytest
from matplotlib import pyplot

import sim
from sim.content import load_pack
from sim.content.models.kinds import KINDS
from sim.content.models.serialization import to_builtins
from tests.compatibility.saved_values import (
    VALUES_FILE_NAME,
    WORKBOOK_LANGUAGES,
    extract_values,
    find_differences,
    iter_keys,
)
from tests.compatibility.study_calls import BATTLE_PATH, CAMPAIGN_PATH, FIXTURES_DIRECTORY

pytestmark = pytest.mark.slow

BATTLE_PATHS = {"format-1": FIXTURES_DIRECTORY / "format-1" / "glade.yaml", "format-2": BATTLE_PATH}
FORMATS = list(BATTLE_PATHS)


def get_saved_path(file_format, file_name=""):
    return FIXTURES_DIRECTORY / file_format / "saved" / file_name


def list_saved_files(*patterns):
    """Return (format, file name) for each saved result that matches one of the glob `patterns`."""
    return [
        (file_format, path.name)
        for file_format in FORMATS
        for pattern in patterns
        for path in sorted(get_saved_path(file_format).glob(pattern))
        if path.name != "printed.json"
    ]


@cache
def read_recorded_values(file_format):
    return json.loads(gzip.decompress(get_saved_path(file_format, VALUES_FILE_NAME).read_bytes()))


def get_expected_values(file_format, file_name):
    """Return the attributes ("contents") and the JSON that the result had before the release saved it."""
    return read_recorded_values(file_format)[file_name.partition(".")[0]]


def assert_has_contents(result, expected_contents):
    contents = extract_values(result, set(iter_keys(expected_contents)))
    assert list(find_differences(expected_contents, contents)) == []


def assert_has_values(result, expected):
    # Formats 1 and 2 had the loader's warnings only in the provenance.
    warnings = [caution for caution in result.cautions if caution.kind == "warning"]
    assert {caution.subject for caution in warnings} >= set(result.provenance.warnings)
    vars(result)["cautions"] = tuple(caution for caution in result.cautions if caution not in warnings)
    assert_has_contents(result, expected["contents"])
    assert list(find_differences(expected["json"], json.loads(json.dumps(result.to_json())))) == []


@pytest.mark.parametrize(("file_format", "file_name"), list_saved_files("*.json", "*.parquet"))
def test_result_opens_with_every_value(file_format, file_name):
    result = sim.load_result(get_saved_path(file_format, file_name))
    assert_has_values(result, get_expected_values(file_format, file_name))


@pytest.mark.parametrize("file_format", FORMATS)
def test_every_recorded_result_has_both_files(file_format):
    file_names = {path.name for path in get_saved_path(file_format).iterdir()}
    names = read_recorded_values(file_format)
    assert file_names >= {f"{name}.{suffix}" for name in names for suffix in ("json", "parquet")}


@pytest.mark.parametrize("file_format", FORMATS)
def test_sweep_directory_opens_with_every_value(file_format):
    expected_contents = get_expected_values(file_format, "sweep")["contents"] | {"resumed": 4}
    assert_has_contents(sim.load_result(get_saved_path(file_format, "sweep")), expected_contents)


@pytest.mark.parametrize(("file_format", "file_name"), list_saved_files("*.parquet", "sweep"))
def test_result_displays_and_plots(file_format, file_name):
    result = sim.load_result(get_saved_path(file_format, file_name))
    scenario_name = get_expected_values(file_format, file_name)["contents"]["provenance"]["scenario"]
    assert scenario_name in str(result)
    assert scenario_name in result._repr_html_()
    figure = result.plot().figure
    assert any(axes.has_data() for axes in figure.axes)
    pyplot.close(figure)


@pytest.mark.parametrize(("file_format", "file_name"), list_saved_files("*.json"))
def test_result_keeps_every_value_when_saved_again(file_format, file_name, tmp_path):
    result = sim.load_result(get_saved_path(file_format, file_name))
    for suffix in ("parquet", "json"):
        result = sim.load_result(result.save(tmp_path / f"again.{suffix}"))
        assert_has_values(result, get_expected_values(file_format, file_name))


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize(
    ("file_name", "is_paired"), [("run.parquet", True), ("run.json", True), ("printed.json", False)]
)
def test_saved_run_is_one_side_of_a_comparison(file_format, file_name, is_paired):
    harder_scenario = sim.load(BATTLE_PATHS[file_format]).set({"foes.wolf.hp": 40})
    result = sim.compare(get_saved_path(file_format, file_name), harder_scenario)
    assert (result.paired, result.verdict.kind) == (is_paired, "lower")
    for metric in ("win", "phases", "hp"):
        expected = get_expected_values(file_format, "run")["contents"][metric]
        assert extract_values(getattr(result.first, metric), expected) == pytest.approx(expected)


@pytest.mark.parametrize("suffix", ["json", "parquet"])
def test_saved_audit_is_the_baseline_of_a_new_audit(suffix):
    saved_path = get_saved_path("format-2", f"audit.{suffix}")
    unchanged = sim.audit(CAMPAIGN_PATH, saved_path, 200)
    assert list(unchanged.table["change"]) == [0, 0]
    edited = sim.audit(sim.load(CAMPAIGN_PATH).set({"monsters.wolf.hp": 40}), saved_path, 200)
    assert edited.moved == ["wolves"]


def test_saved_audit_of_one_encounter_is_the_baseline_of_a_new_audit():
    saved_path = get_saved_path("format-2", "audit-encounter.json")
    result = sim.audit(CAMPAIGN_PATH, saved_path, 200, encounter="wolves")
    assert list(result.table["change"]) == [0]


@pytest.mark.parametrize("suffix", ["json", "parquet"])
def test_saved_audit_with_ambiguous_values_is_the_baseline_of_a_new_audit(suffix):
    saved_path = get_saved_path("format-2", f"audit-ambiguous.{suffix}")
    saved = sim.load_result(saved_path)
    assert any("'+2' is the whole value" in warning for warning in saved.provenance.warnings)
    result = sim.audit(sim.load("goblin-ambush").set({"foes.goblin.hp": 40}), saved_path, 100)
    assert list(result.table["moved"]) == ["harder"]
    assert result.table["before"].item() == saved.table["win"].item()


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize("file_name", WORKBOOK_LANGUAGES)
def test_exported_workbook_loads_as_its_source_pack(file_format, file_name):
    exported = load_pack(get_saved_path(file_format, file_name)).library
    source = load_pack(FIXTURES_DIRECTORY / file_format / "starter.yaml").library
    for kind in KINDS:
        assert to_builtins(getattr(exported, kind)) == to_builtins(getattr(source, kind))
    assert (len(exported.monsters), exported.monsters["goblin"].hp) == (28, 6)


@pytest.mark.parametrize("file_format", FORMATS)
def test_starter_pack_keeps_every_released_definition(file_format):
    released = load_pack(FIXTURES_DIRECTORY / file_format / "starter.yaml").library
    current = load_pack("starter").library
    removed = [
        (kind, name)
        for kind in KINDS
        for name in getattr(released, kind)
        if name not in getattr(current, kind)
    ]
    assert removed == []


def test_edited_scenario_of_a_saved_audit_is_refused(tmp_path):
    data = json.loads(get_saved_path("format-2", "audit.json").read_bytes())
    data["monstroboy"]["result"]["fields"]["kept"]["monsters"]["wolf"]["hp"] = "13"
    edited_path = tmp_path / "audit.json"
    edited_path.write_text(json.dumps(data), encoding="utf-8")
    with pytest.raises(sim.InputError, match="the file was edited"):
        sim.audit(CAMPAIGN_PATH, edited_path, 10)


def test_format_1_comparison_lists_the_overrides_of_its_second_side():
    result = sim.load_result(get_saved_path("format-1", "compare.json"))
    assert (result.provenance.settings, result.second_provenance.settings) == ((), ("foes.wolf.hp=20",))
