"""Decoding of YAML and CSV files: detection, the cp1251 warning and the `encoding` of a `use` entry."""

import subprocess
import sys

import pytest

import sim
from sim.content import load, load_pack
from tests.content.helpers import add_default_sides, get_error_message

PACK_TEXTS = {"pack.csv": "name,hp\n{},7\n", "pack.yaml": "monsters:\n  {}: {{hp: 7}}\n"}
CP1251_WARNING = "read as cp1251. Save the file as UTF-8, or give its `encoding` in its entry under `use`."


def write_pack(directory, file_name, monster_name, encoding):
    path = directory / file_name
    path.write_bytes(PACK_TEXTS[file_name].format(monster_name).encode(encoding))
    return path


@pytest.mark.slow
@pytest.mark.parametrize("file_name", PACK_TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1251"])
@pytest.mark.parametrize("name", ["Я", "Пещерный паук"])
def test_encoding_is_detected_and_only_cp1251_warns(tmp_path, file_name, encoding, name):
    pack = load_pack(write_pack(tmp_path, file_name, name, encoding))
    assert list(pack.library.monsters) == [name]
    assert any(CP1251_WARNING in warning for warning in pack.warnings) == (encoding == "cp1251")


def test_cp1251_is_detected_after_a_long_ascii_prefix(tmp_path):
    (tmp_path / "a.yaml").write_bytes(("# comment\n" * 30_000 + "name: Засада\n").encode("cp1251"))
    assert load_pack(tmp_path / "a.yaml").name == "Засада"


def test_check_and_provenance_name_each_cp1251_file(tmp_path):
    write_pack(tmp_path, "pack.csv", "Волк", "cp1251")
    path = tmp_path / "a.yaml"
    path.write_bytes(add_default_sides("name: Засада\nuse: [pack.csv]").encode("cp1251"))
    expected = [f"a.yaml: {CP1251_WARNING}", f"pack.csv: {CP1251_WARNING}"]
    assert sim.check(path).to_json()["warnings"][:2] == expected
    assert list(sim.run(load(path).set({"foes.rat.hp": 4}), 2).provenance.warnings[:2]) == expected


@pytest.mark.parametrize("file_name", PACK_TEXTS)
@pytest.mark.parametrize(
    ("name", "encoding"), [("Волк", "cp866"), ("Волк", "koi8-r"), ("Géant", "cp1252"), ("Волк", "cp1251")]
)
def test_use_entry_gives_encoding(tmp_path, file_name, name, encoding):
    path = write_pack(tmp_path, file_name, name, encoding)
    pack = load_pack({"use": [{"file": str(path), "encoding": encoding}]})
    assert list(pack.library.monsters) == [name]
    assert not any("cp1251" in warning for warning in pack.warnings)


@pytest.mark.parametrize("data", ["имя;оз\nВолк;7".encode("cp866"), "имя;оз\nВолк;7".encode() + b"\xff\n"])
def test_errors_in_garbled_file_name_cp1251(tmp_path, data):
    (tmp_path / "monsters.csv").write_bytes(data)
    assert f"monsters.csv: {CP1251_WARNING}" in get_error_message(load_pack, tmp_path / "monsters.csv")


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("utf-8", "pack.csv:2: this is not text in utf-8. Save the file as UTF-8."),
        ("dos", "use.encoding: expected an encoding such as cp866 or cp1252, not 'dos'."),
        ("base64", "not 'base64'."),
        (["cp866"], "not a list."),
    ],
)
def test_wrong_encoding_is_rejected(tmp_path, encoding, expected):
    path = write_pack(tmp_path, "pack.csv", "Волк", "cp866")
    assert expected in get_error_message(load_pack, {"use": [{"file": str(path), "encoding": encoding}]})


def test_binary_file_is_rejected(tmp_path):
    (tmp_path / "a.yaml").write_bytes(bytes(range(256)))
    assert "a.yaml: this is not text in UTF-8, UTF-16 or cp1251" in get_error_message(
        load, tmp_path / "a.yaml"
    )


@pytest.mark.slow
def test_bundled_scenario_does_not_import_chardet():
    code = "import sys, sim.content; sim.content.load('goblin-ambush'); sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
