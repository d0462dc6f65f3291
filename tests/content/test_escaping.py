"""Tests that pack and result exports escape formula-like text identically."""

import csv

import pandas as pd
import pytest
from openpyxl import load_workbook

from sim.content.spreadsheets import csv_file, xlsx_file
from sim.results import spreadsheets

FORMULA_LIKE_TEXTS = ["=1+1", "+1", "-1+1", "@a", "\t=1", "#N/A", "'=1"]
SAFE_TEXTS = ["-3", "#1", "a=1", "'tis", "Мира"]
TEXTS = FORMULA_LIKE_TEXTS + SAFE_TEXTS


def write_pack(path):
    rows = [[text] for text in TEXTS]
    if path.suffix == ".csv":
        csv_file.write_csv(path, rows, ",")
    else:
        xlsx_file.write_xlsx(path, {"sheet": rows})


def write_result(path):
    table = pd.DataFrame({TEXTS[0]: TEXTS[1:]})
    if path.suffix == ".csv":
        spreadsheets.write_csv(path, table)
    else:
        spreadsheets.write_xlsx(path, {"sheet": table})


@pytest.mark.parametrize("write", [write_pack, write_result])
def test_csv_escapes_only_formula_like_text(tmp_path, write):
    write(tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row[0] for row in csv.reader(file)] == [
            f"'{text}" for text in FORMULA_LIKE_TEXTS
        ] + SAFE_TEXTS


@pytest.mark.parametrize("write", [write_pack, write_result])
def test_workbook_stores_text_as_string_cells(tmp_path, write):
    write(tmp_path / "a.xlsx")
    cells = load_workbook(tmp_path / "a.xlsx")["sheet"]["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in TEXTS]
