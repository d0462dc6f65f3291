"""Terrain, parts and late arrivals in the text log and the viewer."""

import random
from functools import cache
from pathlib import Path

import pytest

from sim.i18n import use_language
from sim.studies.replay import viewer as views
from sim.studies.replay.study import replay
from sim.studies.replay.viewer import ReplayView
from tests.oracle.terrain_generator import TerrainScenarioGenerator

pytestmark = pytest.mark.slow

EXPECTED_PHRASES = {
    "en": [
        *("~  flames", "yet to arrive", "head+1 grows as a part of hydra", "Олаф is caught by surprise"),
        *(
            "meteor covers 6 cells until Phase 2",
            "meteor runs out and catches",
            "wolf arrives on (10, 3)",
        ),
    ],
    "ru": [
        *("~  Пламя", "ещё в пути", "Голова+1 вырастает как часть существа «Гидра»", "застаёт врасплох"),
        *("«Метеор» занимает 6 клеток до Фазы 2", "на ней стоит", "Волк прибывает на (10, 3)"),
    ],
}


@cache
def get_hydra_replay():
    return replay(Path(__file__).with_name("staged.yaml"))


@pytest.mark.parametrize("language", EXPECTED_PHRASES)
def test_log_describes_terrain_parts_and_arrivals(language):
    with use_language(language):
        log = views.render_text(get_hydra_replay())
        generated_logs = [
            views.render_text(replay(TerrainScenarioGenerator(random.Random(seed)).generate_scenario()))
            for seed in range(6)
        ]
    assert [phrase for phrase in EXPECTED_PHRASES[language] if phrase not in log] == []
    assert "None" not in "".join([log, *generated_logs])


def test_viewer_draws_current_terrain_and_present_creatures(open_html):
    viewer = open_html(ReplayView().render_page(get_hydra_replay()))

    def get_drawn_names(selector):
        return [
            text.split("\n")[0] for text in viewer.locator(f".board {selector} > desc").all_text_contents()
        ]

    assert (sorted(get_drawn_names(".ground")), get_drawn_names(".token")) == (
        ["flames"] * 4 + ["spikes"],
        ["Мира", "Олаф", "hydra"],
    )
    viewer.locator(".log li", has_text="meteor covers").first.click()
    assert (get_drawn_names(".ground").count("meteor"), viewer.locator(".link").count()) == (6, 1)
    assert {"head+1", "head+2", "tail+1"} <= set(get_drawn_names(".token"))
    viewer.locator(".log li", has_text="wolf arrives").click()
    assert "wolf" in get_drawn_names(".token")
