"""Valid input raises no Python warning, and the CLI prints none from a library."""

import io

import pytest
from matplotlib.figure import Figure

import sim
from sim import limits
from tests.rendering.sample_results import DUEL_PATH
from tests.studies.helpers import spawn_python

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]

LARGEST_PARTY = {
    "party": {"hero": {"hp": 9, "count": limits.HEROES, "policy": ["unarmed", "approach"]}},
    "foes": {"rat": {"hp": 30, "attack": {"damage": 1}}},
    "map": "HHHHHHHH\n" * (limits.HEROES // 8) + "M.......",
}
EMOJI_NAMES = {
    "name": "🐉 龍",
    "party": {"🧙 mira": {"hp": 9, "policy": ["unarmed", "approach"]}},
    "foes": {"龍": {"hp": 3, "attack": {"damage": 1}}},
}


@pytest.mark.parametrize("is_campaign", [False, True])
def test_largest_party_is_run_and_saved_without_warning(tmp_path, is_campaign):
    scenario = sim.load(LARGEST_PARTY)
    result = sim.run(scenario.as_campaign(2) if is_campaign else scenario, 5)
    for suffix in (".csv", ".xlsx", ".json", ".parquet"):
        result.save(tmp_path / f"r{suffix}", "battles")
    assert sim.load_result(tmp_path / "r.parquet").battles.shape == result.battles.shape
    assert result.battles.shape[1] > 3 * limits.HEROES


@pytest.mark.parametrize("image_format", ["png", "svg", "pdf"])
def test_characters_that_no_font_has_are_drawn_without_warning(image_format):
    figure = Figure()
    sim.sensitivity(EMOJI_NAMES, 5, rulings=False).plot(ax=figure.subplots())
    figure.savefig(io.BytesIO(), format=image_format)
    assert any("龍" in label.get_text() for label in figure.axes[0].get_yticklabels())


def test_unwritable_caches_print_only_our_notice_once(tmp_path):
    (tmp_path / "file").touch()
    arguments = f"--policy trained --set policies.trained.training=0.01 -n 2 -o {tmp_path}/r.png".split()
    unwritable = dict.fromkeys(("MONSTROBOY_CACHE", "MPLCONFIGDIR"), str(tmp_path / "file"))
    with spawn_python(
        "-m", "sim", "sweep", DUEL_PATH, "--vary", "foes.brute.hp=3,4", *arguments, **unwritable
    ) as process:
        notice, saved = process.communicate()[1].splitlines()
    assert notice.startswith("The training is not cached")
    assert saved.startswith("Saved")
