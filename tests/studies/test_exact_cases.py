import math
from functools import reduce

import pytest

import sim
from tests.studies.helpers import EXACT_RESULTS, load_case

pytestmark = pytest.mark.slow

BATTLE_COUNT = 200_000


def format_case_id(entry):
    return " ".join([entry["file"], *(f"{path}={value}" for path, value in entry["set"].items())])


@pytest.mark.parametrize("entry", EXACT_RESULTS, ids=format_case_id)
def test_simulated_metrics_match_exact_values(entry):
    scenario = load_case(entry["file"].removesuffix(".yaml"), entry["set"])
    extras = {"run": {"keep_battles": False}, "campaign": {"full": False}}[entry["command"]]
    result = getattr(sim, entry["command"])(scenario, battles=BATTLE_COUNT, **extras).to_json()

    for path, expected in entry["expect"].items():
        estimate = reduce(lambda node, key: node[int(key) if key.isdigit() else key], path.split("."), result)
        assert estimate["value"] == pytest.approx(
            expected["mean"], abs=4.5 * expected["sd"] / math.sqrt(BATTLE_COUNT) + 3 / BATTLE_COUNT
        ), path
        assert estimate["low"] <= estimate["value"] <= estimate["high"], path
