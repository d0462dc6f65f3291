"""Saving over an existing file keeps the user's content, the file's mode and its links."""

import os
import stat
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

import sim
from tests.rendering.sample_results import DUEL_PATH

pytestmark = pytest.mark.slow

RUN = "run {} -n 5"
RUN_SUFFIXES = (".csv", ".xlsx", ".json", ".parquet", ".html", ".htm", ".png", ".svg", ".pdf")
WRITERS = [
    *((RUN, suffix) for suffix in RUN_SUFFIXES),
    *(("replay {}", suffix) for suffix in (".html", ".txt", ".json", ".jsonl")),
    ("replay {} --dice 3 --lang ru", ".txt"),
    ("replay {} --days 2", ".jsonl"),
    ("replay {} --days 2 --lang ru", ".txt"),
    ("report {} -n 5 --days 1 --quick", ".json"),
]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")


def list_file_names():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize(("line", "suffix"), WRITERS)
def test_foreign_file_is_backed_up_and_earlier_result_is_replaced(command, line, suffix):
    Path(f"b{suffix}").write_text("name,hp\nrat,5\n")
    first, second = (command(f"{line} -o b{suffix} --seed {seed}", DUEL_PATH) for seed in (1, 2))
    assert (first.exit_code, second.exit_code) == (0, 0)
    assert (f"b.old{suffix}" in first.stderr, "b.old" in second.stderr) == (True, False)
    assert list_file_names() == sorted([f"b{suffix}", f"b.old{suffix}"])
    assert Path(f"b.old{suffix}").read_text() == "name,hp\nrat,5\n"


@pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".XLSX"])
def test_python_save_backs_up_exported_pack(tmp_path, suffix):
    pack_bytes = sim.export("starter", tmp_path / f"b{suffix}").read_bytes()
    sim.run(DUEL_PATH, 5).save(tmp_path / f"b{suffix}")
    assert (tmp_path / f"b.old{suffix}").read_bytes() == pack_bytes


def test_workbook_with_a_sheet_named_like_ours_is_backed_up(command):
    workbook = Workbook()
    workbook.create_sheet("provenance")
    workbook.save("b.xlsx")
    command(f"{RUN} -o b.xlsx", DUEL_PATH)
    assert load_workbook("b.old.xlsx").sheetnames == ["Sheet", "provenance"]


def test_result_that_the_user_extended_is_backed_up(command):
    result = sim.run(DUEL_PATH, 5)
    workbook = load_workbook(result.save("r.xlsx"))
    workbook.create_sheet("notes")
    workbook.save("r.xlsx")
    Path("r.csv").write_bytes(result.save("r.csv").read_bytes().replace(b",phases", b",notes,phases", 1))
    result.save("r.xlsx"), result.save("r.csv")
    assert "notes" in load_workbook("r.old.xlsx").sheetnames
    assert b"notes" in Path("r.old.csv").read_bytes()


def test_other_table_replaces_csv_result_without_backup(command):
    Path("r.csv").touch()  # an empty file holds nothing to keep
    for table in ("battles", "creatures", "abilities", "battles"):
        assert command(f"{RUN} -o r.csv --table {table}", DUEL_PATH).exit_code == 0
    assert list_file_names() == ["r.csv"]


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o400])
@pytest.mark.parametrize(("line", "suffix"), [(RUN, ".xlsx"), ("replay {}", ".txt"), ("export {}", ".csv")])
def test_mode_is_kept_on_the_file_and_its_backup(command, line, suffix, mode):
    Path(f"b{suffix}").write_text("private")
    Path(f"b{suffix}").chmod(mode)
    assert command(f"{line} -o b{suffix}", DUEL_PATH).exit_code == 0
    assert [stat.S_IMODE(path.stat().st_mode) for path in Path().iterdir()] == [mode, mode]


@posix_only
@pytest.mark.parametrize("create_link", [os.symlink, os.link])
@pytest.mark.parametrize("line", [RUN, "export {}"])
def test_link_is_kept_and_its_target_is_written(command, line, create_link):
    Path("shared").mkdir()
    Path("shared/data").write_text("private")
    create_link("shared/data", "b.csv")
    assert command(f"{line} -o b.csv", DUEL_PATH).exit_code == 0
    assert Path("b.csv").samefile("shared/data")
    assert Path("shared/data").read_bytes().startswith(b"\xef\xbb\xbf")
    assert Path("b.old.csv").read_text() == "private"
    assert [path.name for path in Path("shared").iterdir()] == ["data"]


@posix_only
def test_named_pipe_is_written_to_and_not_replaced(command):
    os.mkfifo("r.csv")
    with os.fdopen(os.open("r.csv", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert command(f"{RUN} -o r.csv", DUEL_PATH).exit_code == 0
        assert len(reader.read().splitlines()) == 1 + 5
    assert Path("r.csv").is_fifo()
