"""Browser tests of the replay viewer."""

import pytest

from sim.content import load
from sim.i18n import use_language
from sim.studies.bench.study import load_bench_scenario
from sim.studies.replay.study import replay
from sim.studies.replay.viewer import ReplayView
from tests.html.scenarios import CASES_DIRECTORY, MARKUP_NAMES, MARKUP_SCENARIO, SKIRMISH, get_reviewed_replay

pytestmark = pytest.mark.slow

# Returns the name, cell and size in cells of each drawn token.
READ_TOKENS_JS = """tokens => tokens.filter(token => token.firstChild).map(token => {
    const place = new DOMMatrix(token.style.transform), body = token.querySelector(".body").getBBox();
    return [token.querySelector("desc").textContent.split("\\n")[0],
            [place.e / 40, place.f / 40], [Math.round(body.width / 40), Math.round(body.height / 40)]];
})"""
READ_CARDS_JS = """cards => cards.filter(card => card.firstChild).map(card => {
    const texts = kind => [...card.querySelectorAll(kind)].map(part => part.textContent);
    return [texts(".name")[0], [...texts(".hp"), ...texts(".reserve"), ...texts(".aura")]];
})"""


def read_displayed_state(viewer):
    return sorted(viewer.locator(".token").evaluate_all(READ_TOKENS_JS)), dict(
        viewer.locator(".roster .creature").evaluate_all(READ_CARDS_JS)
    )


def build_expected_state(states):
    def build_card(state):
        extra_labels = [f"reserve {state['reserve']}"] * bool(state.get("banks")) + list(state["auras"])
        return [f"HP {state['hp']}/{state['max_hp']}", *(extra_labels if state["standing"] else [])]

    tokens = [
        [state["name"], list(state["at"]), list(state["size"])] for state in states if state["standing"]
    ]
    return sorted(tokens), {state["name"]: build_card(state) for state in states}


def get_current_step(viewer):
    return int(viewer.locator("input[type=range]").input_value())


@pytest.mark.parametrize("pick", ["typical-win", "typical-loss"])
def test_stepping_displays_engine_states_until_end(open_html, pick):
    result = replay(SKIRMISH, pick, battles=200)
    page = open_html(ReplayView().render_page(result))
    displayed_states = [read_displayed_state(page)]
    for _ in range(int(page.locator("input[type=range]").get_attribute("max"))):
        page.keyboard.press("ArrowRight")
        displayed_states.append(read_displayed_state(page))
    assert displayed_states[0] == build_expected_state(result.start["creatures"])
    assert displayed_states[-1] == build_expected_state(result.end["creatures"])
    engine_states = [build_expected_state(frame.creatures) for frame in result.frames]
    assert [state for state in displayed_states if state not in engine_states] == []
    assert len(displayed_states) > sum(event["event"] == "act" for event in result.events)
    assert page.locator(".log .ahead").count() == 0


def test_phase_navigation_works_in_both_directions(open_html):
    result = replay(SKIRMISH)
    page, phases = open_html(ReplayView().render_page(result)), []
    for _ in range(result.end["phase"]):
        page.locator("[data-go=phase_next]").click()
        phases.append(page.locator(".position b").text_content())
    assert phases == [f"Phase {n + 1}" for n in range(result.end["phase"])]
    assert read_displayed_state(page) == build_expected_state(result.end["creatures"])
    for _ in phases:
        page.keyboard.press("Shift+ArrowLeft")
    assert read_displayed_state(page) == build_expected_state(result.start["creatures"])


def test_slider_log_click_and_play_change_step(open_html):
    page = open_html(ReplayView().render_page(replay(CASES_DIRECTORY / "duel.yaml")))
    page.locator("input[type=range]").fill("5")
    assert page.locator(".position span").text_content().startswith("5 / ")
    page.keyboard.press("ArrowLeft")
    assert get_current_step(page) == 4
    page.locator(".log li").first.click()
    assert get_current_step(page) == 0
    page.clock.install()
    page.locator("[data-go=play]").click()
    page.clock.run_for(20_000)
    assert page.locator(".log .now.ending").count() == 1
    assert page.locator(".playing").count() == 0


def test_viewers_in_one_notebook_are_independent(open_html):
    first, second = replay(SKIRMISH, 1), replay(load(CASES_DIRECTORY / "duel.yaml"))
    page = open_html(f"<meta charset='utf-8'>{first._repr_html_()}{second._repr_html_()}")
    first_frame, second_frame = (page.frame_locator("iframe").nth(n) for n in (0, 1))
    second_frame.locator("[data-go=last]").click()
    assert (read_displayed_state(first_frame), read_displayed_state(second_frame)) == (
        build_expected_state(first.start["creatures"]),
        build_expected_state(second.end["creatures"]),
    )


def test_markup_in_names_is_escaped(open_html):
    page = open_html(ReplayView().render_page(replay(MARKUP_SCENARIO)))
    assert page.locator(".foes .name").all_text_contents() == list(MARKUP_NAMES)
    assert page.title().startswith(MARKUP_SCENARIO.name)
    assert "</script><b>" in page.locator(".log").text_content()


def test_replay_with_exhausted_dice_shows_partial_battle(open_html):
    page = open_html(ReplayView().render_page(replay(load(CASES_DIRECTORY / "duel.yaml"), dice=[6, 1, 4])))
    page.keyboard.press("End")
    assert read_displayed_state(page)[1]["brute"] == ["HP 9/14"]
    assert "Your dice ran out" in page.locator(".note").text_content()
    assert page.locator(".outcome").count() == 0


@pytest.mark.parametrize("width", [340, 1200])
@pytest.mark.parametrize(
    "map_text", ["HM", "\n".join(["." * 60] * 58 + ["." * 55 + "H...M"] * 2)], ids=["2x1", "60x60"]
)
def test_map_fits_window_with_tokens_visible(open_html, map_text, width):
    with use_language("ru"):
        page = open_html(
            ReplayView().render_page(replay(load(CASES_DIRECTORY / "duel.yaml").set({"map": map_text}))),
            width,
        )
    page.wait_for_function("document.querySelector('.board svg').hasAttribute('width')")
    board, token = page.locator(".board").bounding_box(), page.locator(".party .body").bounding_box()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert token["width"] >= 16
    assert board["x"] <= token["x"] <= board["x"] + board["width"] - token["width"]
    assert board["y"] <= token["y"] <= board["y"] + board["height"] - token["height"]


# Visits every Nth step and returns the layout checks that fail.
CHECK_STEPS_JS = """(every) => {
    const slider = document.querySelector("[type=range]"), faults = [];
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (node) => node.getBoundingClientRect(), one = (selector) => box(all(selector)[0]);
    const within = (own, room) => own.top >= room.top - 1 && own.bottom <= room.bottom + 1
        && own.left >= room.left - 1 && own.right <= room.right + 1;
    const screen = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
    for (let step = 0; step <= slider.max; step += every) {
        slider.value = step;
        slider.dispatchEvent(new Event("input"));
        const holds = {
            reason: all(".why .reason").some((reason) => reason.textContent),
            screen: all(".board, .controls, .log, .moment, .chances").every((it) => within(box(it), screen)),
            line: within(one(".log .now"), one(".log")),
            heading: step === 0 || !all(".log .now").some((line) => line.matches(".heading, .turn")),
            tokens: all(".token:is(.acting, .aimed) .body").every((body) => within(box(body), one(".board"))),
            cards: all(".pair .name").every((name) => within(box(name), one(".pair"))),
            rulers: ["top", "left"].every((at, n) => box(all(".ruler rect")[n])[at] >= one(".board")[at] - 2),
        };
        faults.push(...Object.keys(holds).filter((what) => !holds[what]).map((what) => `${what} at ${step}`));
    }
    return faults;
}"""
LONG_NAME = "a goblin with a very long name indeed, which goes on and on"


def replay_long_range_battle():
    map_text = "\n".join(["." * 60] * 30 + ["." * 30 + "H" + "." * 25 + "M..."] + ["." * 60] * 9)
    foes = {LONG_NAME: {"hp": 9, "attack": {"damage": 1, "range": 30}}}
    return replay(
        load(CASES_DIRECTORY / "duel.yaml").set({"map": map_text, "foes": foes, "rules.max_phases": 3})
    )


@pytest.mark.parametrize(
    ("make_replay", "stride"),
    [
        (lambda: replay(load_bench_scenario("horde").set({"rules.max_phases": 2})), 7),
        (replay_long_range_battle, 1),
        (get_reviewed_replay, 1),
    ],
)
def test_steps_have_explanations_and_fit_small_screens(open_html, make_replay, stride):
    with use_language("ru"):
        page = open_html(ReplayView().render_page(make_replay()), 1366, 650)
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(CHECK_STEPS_JS, stride) == []
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_tooltip_opens_on_hover_focus_and_tap(open_html):
    poison = {"turns": 2, "each_turn": [{"drain": 1}]}
    scenario = load(CASES_DIRECTORY / "duel.yaml").set(
        {"auras.poison": poison, "foes.brute.attack.aura": "poison"}
    )
    page = open_html(ReplayView().render_page(replay(scenario)))
    tip, line = page.locator(".tip"), page.locator(".log li", has_text="gets the aura poison").first
    assert tip.is_hidden()
    line.locator(".term").hover()
    assert "takes 1 HP, past any defence" in tip.text_content() and tip.is_visible()
    line.click(position={"x": 5, "y": 5})
    assert tip.is_hidden()
    page.locator(".roster .aura").first.focus()
    assert "lasts 2 turns" in tip.text_content() and tip.is_visible()
    page.keyboard.press("Escape")
    assert tip.is_hidden()
    page.locator(".token.foes").last.dispatch_event("click")
    assert tip.is_visible()


def test_space_key_starts_playback_after_button_click(open_html):
    page = open_html(ReplayView().render_page(replay(SKIRMISH)))
    page.clock.install()
    page.locator("[data-go=next]").click()
    page.keyboard.press("Space")
    assert (get_current_step(page), page.locator(".playing").count()) == (1, 1)


def test_clicking_log_line_does_not_scroll_log(open_html):
    page = open_html(ReplayView().render_page(replay(SKIRMISH)))
    line = page.locator(".log li").nth(14)
    line.scroll_into_view_if_needed()
    before = line.bounding_box()
    line.dblclick()
    assert line.bounding_box() == before and get_current_step(page) > 0


def test_crosses_label_fallen_creatures(open_html):
    result = replay(SKIRMISH)
    page = open_html(ReplayView().render_page(result))
    page.keyboard.press("End")
    fallen = [
        creature["name"]
        for creature in result.end["creatures"]
        if not creature["standing"] and not creature["summoned"]
    ]
    assert [mark.lower() for mark in page.locator(".cross text").all_text_contents()] == [
        name[:2] for name in fallen
    ]


def test_clicking_graph_marker_selects_its_step(open_html):
    page = open_html(ReplayView().render_page(get_reviewed_replay()))
    assert page.locator(".plot").bounding_box()["y"] > page.locator(".board").bounding_box()["y"]
    page.locator(".plot .mistake").first.click()
    assert page.locator(".why .verdict.mistake").text_content().startswith("Mistake by hero")
    assert page.locator(".options .better").count() == 1
