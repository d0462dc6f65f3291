"""Record the documented API of a release, and save its results as fixtures.

Run it once per release, with the Python of a checkout of that release and with PYTHONPATH unset:

    RELEASE/.venv/bin/python -P tests/compatibility/record_release.py tests/fixtures/format-N

The directory gets `saved/`, which must not exist, and the release's starter pack.
"""

import dataclasses
import gzip
import json
import os
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import sim

PROJECT_ROOT = Path(__file__).resolve().parents[2]
RELEASE_ROOT = Path(sim.__file__).resolve().parents[1]
# The field holds the live `Scenario`, or its display names, and is not part of a result's data.
UNSAVED_FIELDS = {"played", "saved_names"}


def read_documented_code():
    """Return the code spans and blocks of the release's docs and the code of its notebooks, as one text."""
    pages = [RELEASE_ROOT / "README.md", *RELEASE_ROOT.glob("docs/*.md")]
    code = [
        span
        for page in pages
        if page.name != "architecture.md"
        for span in re.findall(r"```.*?```|`[^`]*`", page.read_text("utf-8"), re.S)
    ]
    for notebook in RELEASE_ROOT.glob("notebooks/*.ipynb"):
        cells = json.loads(notebook.read_bytes())["cells"]
        code += ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    return " ".join(code)


def remove_undocumented_methods(api, documented_code):
    """Return `api` without the methods that `documented_code` never calls, but uses as, say, a YAML key."""
    api = dict(api)
    for path in [path.removesuffix(" requires") for path in api if re.search(r"\.\w+ requires$", path)]:
        owner_path, _, name = path.rpartition(".")
        if not re.search(rf"\b{name}\(", documented_code):
            api[owner_path] = [other_name for other_name in api[owner_path] if other_name != name]
            api.pop(f"{path} accepts", None)
            del api[f"{path} requires"]
    return api


def iter_result_fields(value):
    """Yield the field names of the records in a result, which the docs describe by reference to its class."""
    if isinstance(value, sim.Scenario):
        return
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            if field.name not in UNSAVED_FIELDS:
                yield field.name
                yield from iter_result_fields(getattr(value, field.name))
    elif isinstance(value, dict | list | tuple):
        yield from getattr(value, "_fields", ())
        for item in value.values() if isinstance(value, dict) else value:
            yield from iter_result_fields(item)


def record_release(fixtures_directory):
    from tests.compatibility import api_snapshot
    from tests.compatibility.saved_values import VALUES_FILE_NAME, WORKBOOK_LANGUAGES, extract_values
    from tests.compatibility.study_calls import BATTLE_PATH, STUDY_CALLS, SWEEP_AXES

    saved_directory = fixtures_directory / "saved"
    saved_directory.mkdir(parents=True)
    results = {name: run_study() for name, run_study in STUDY_CALLS.items()}
    if (ambiguous_path := fixtures_directory / "ambiguous.yaml").exists():
        results["run-ambiguous"] = sim.run(ambiguous_path, 10, policy="naive")
        results["audit-ambiguous"] = sim.audit(ambiguous_path, battles=100)
    for name, result in results.items():
        result.save(saved_directory / f"{name}.json")
        result.save(saved_directory / f"{name}.parquet")
    results["run"].save(saved_directory / "run.ledger.parquet", "ledger")
    sim.sweep(BATTLE_PATH, SWEEP_AXES, 30, out=saved_directory / "sweep")
    printed_json = api_snapshot.run_command("run BATTLE -n 30 --json")
    (saved_directory / "printed.json").write_text(printed_json, encoding="utf-8")

    documented_code = read_documented_code()
    attribute_names = {*re.findall(r"\w+", documented_code), *iter_result_fields(results)}
    values = {
        name: {"contents": extract_values(result, attribute_names), "json": result.to_json()}
        for name, result in results.items()
    }
    (saved_directory / VALUES_FILE_NAME).write_bytes(gzip.compress(json.dumps(values).encode(), mtime=0))
    api = api_snapshot.collect_api(attribute_names)
    api_snapshot.write_snapshot(remove_undocumented_methods(api, documented_code))

    shutil.copytree(RELEASE_ROOT / "scenarios" / "packs", fixtures_directory, dirs_exist_ok=True)
    for file_name, language in WORKBOOK_LANGUAGES.items():
        sim.set_language(language)
        sim.export("starter", saved_directory / file_name)


if __name__ == "__main__":
    if RELEASE_ROOT == PROJECT_ROOT:
        sys.exit("`sim` was imported from this checkout. Run the script with the release's Python.")
    sys.path.insert(0, str(PROJECT_ROOT))  # for `tests`; `sim` is already imported from the release
    with TemporaryDirectory() as cache_directory:
        os.environ["MONSTROBOY_CACHE"] = cache_directory
        record_release(Path(sys.argv[1]).resolve())
