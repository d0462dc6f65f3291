"""Run any registered study on a tiny scenario, and check its views."""

import json
from unittest.mock import patch

import openpyxl
from matplotlib import pyplot
from matplotlib.text import Text

import sim
from sim.results.study_lookup import get_study
from sim.studies.bench import study as bench_study
from tests.studies.helpers import load_case

BATTLE_COUNT = 10
OVERRIDE = "foes.brute.hp=13"
_VARY = {"party.hero.hp": [5, 9]}
# Only what a study requires, or needs to be quick. A study that is not listed runs with its defaults.
EXTRA_ARGUMENTS = {
    "builds": {"vary": {"hp": [8, 9], "mp": [0, 1]}, "training": 0},
    "campaign": {"days": 2},
    "compare": {"vs": {"party.hero.hp": 5}},
    "compose": {"most": 2, "training": 0},
    "price": {"quick": True},
    "rank": {"most": 2},
    "report": {"days": 2, "quick": True},
    "reserve": {"caps": [0, 12], "quick": True},
    "review": {"policy": "naive", "battles": 100, "training": 0.2},  # it needs mistakes to find
    "sweep": {"vary": _VARY},
    "tune": {"vary": _VARY},
}


def run_tiny_study(key, overrides=None):
    """Run the study `key` on a few battles of a duel with `OVERRIDE` and `overrides`."""
    study = get_study(key)
    function = study.get_function()
    if study.is_utility:
        battle_counts = dict.fromkeys(bench_study.BATTLE_COUNTS, BATTLE_COUNT)
        with patch.object(bench_study, "BATTLE_COUNTS", battle_counts):
            return function()
    scenario = load_case("reserve-value", {"foes.brute.hp": 13} | (overrides or {}))
    return function(scenario, **({"battles": BATTLE_COUNT} | EXTRA_ARGUMENTS.get(key, {})))


def extract_plot_text(axes):
    plot_text = " ".join(text.get_text() for text in axes.figure.findobj(Text))
    pyplot.close(axes.figure)
    return plot_text


def assert_views_show_provenance(result, directory, policy="saver"):
    """Assert that, once saved and loaded, each view of `result` names `OVERRIDE` and `policy`."""
    result = sim.load_result(result.save(directory / "result.parquet"))
    sheet = openpyxl.load_workbook(result.save(directory / "result.xlsx"))["provenance"]
    for view in (
        str(result),
        result._repr_html_(),
        json.dumps(result.to_json()),
        str(list(sheet.values)),
        extract_plot_text(result.plot()),
        extract_plot_text(result.plot(ax=pyplot.subplots()[1])),
    ):
        assert OVERRIDE in view
        assert policy in view
