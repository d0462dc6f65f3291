"""Every result can be plotted, the plots match its data, and matplotlib's global state is unchanged."""

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.text import Text

import sim
from sim.i18n import LANGUAGES, use_language
from sim.rendering import plots
from sim.rendering.plots.wrapping import wrap_label
from tests.rendering.sample_results import DUEL_PATH, LONG_NAMES, STUDY_RUNNERS, get_study_result

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]  # a missing glyph is a warning


@pytest.fixture(autouse=True)
def headless_backend():
    matplotlib.use("agg")
    yield
    pyplot.close("all")


def draw_plot(result, kind=None, **options):
    return result.plot(kind, ax=Figure().subplots(), **options)


def collect_texts(ax):
    ax.figure.draw_without_rendering()
    return [text.get_text() for text in ax.figure.findobj(Text)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("study", STUDY_RUNNERS)
def test_every_plot_kind_has_title_and_axis_labels(study, language):
    result = get_study_result(study)
    titles = set()
    for kind in plots.list_plot_kinds(result):
        with use_language(language):
            ax = draw_plot(result, kind)
        assert ax.get_title("left") not in titles
        titles.add(ax.get_title("left"))
        assert {ax.get_title("left"), ax.get_xlabel(), ax.get_ylabel()} <= set(collect_texts(ax)) - {""}
        assert ax.has_data()
        assert any("а" <= letter <= "я" for letter in "".join(collect_texts(ax))) == (language == "ru")
    assert titles


@pytest.mark.parametrize("study", ["compare", "plane", "sensitivity"])
def test_long_labels_fit_in_figure_and_stay_distinct(study):
    with use_language("ru"):
        figure = get_study_result(study, *LONG_NAMES).plot().figure
    figure.draw_without_rendering()
    for ax in figure.axes:
        box = ax.get_tightbbox()
        assert figure.bbox.contains(*box.min)
        assert figure.bbox.contains(*box.max)
        names = [tick.get_text() for tick in ax.get_yticklabels()]
        assert len(set(names)) == len(names)


def test_wrap_label_breaks_at_separators_and_keeps_both_ends():
    assert wrap_label("encounters.camp.foes.goblin_archer.hp=0.25", 20).split() == [
        "encounters.camp.",
        "foes.goblin_archer.",
        "hp=0.25",
    ]
    assert wrap_label("A" + "x" * 998 + "Z", 10).split()[::7] == ["Axxxxxxxxx", "xxxxxxxxxZ"]


def test_panels_of_one_kind_share_their_scale():
    vary = {"foes.brute.hp": [9, 14, 19], "party.hero.hp": [8, 12], "foes.brute.attack.damage": ["1", "d8"]}
    weak, strong = sim.sweep(DUEL_PATH, vary, 20).plot("line").figure.axes
    assert weak.get_ylim() == strong.get_ylim()


def test_heat_map_has_no_contour_without_target():
    assert draw_plot(get_study_result("plane")).findobj(ContourSet) == []


def test_a_plot_changes_no_global_setting_and_ignores_a_font_without_cyrillic():
    with (
        matplotlib.rc_context({"font.family": "cmr10", "axes.formatter.use_mathtext": True}),
        use_language("ru"),
    ):
        before = dict(matplotlib.rcParams)
        assert "Кто побеждает" in collect_texts(get_study_result("run").plot())
        assert dict(matplotlib.rcParams) == before


def test_overview_creates_figure_and_ax_argument_gets_one_panel():
    assert len(get_study_result("campaign").plot().figure.axes) == 2
    figure, (left, right) = pyplot.subplots(1, 2)
    assert get_study_result("campaign").plot(ax=right) is right
    assert figure.axes == [left, right]
    assert not left.has_data()


def test_render_image_leaves_no_figure_open():
    assert plots.render_image(get_study_result("reserve")).startswith(b"\x89PNG")
    assert pyplot.get_fignums() == []


def test_ticks_keep_the_language_in_which_the_plot_was_made():
    with use_language("ru"):
        ax = draw_plot(get_study_result("sweep"))
    assert ax.yaxis.get_major_formatter()(0.125, 0) == "12,5%"


def test_sweep_line_and_band_match_result_table():
    table, ax = get_study_result("sweep").table, draw_plot(get_study_result("sweep"))
    assert ax.lines[0].get_xydata().tolist() == table[["foes.brute.hp", "win"]].to_numpy().tolist()
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {*table["win_low"], *table["win_high"]}


def test_heat_map_matches_result_table_and_has_target_contour():
    result = get_study_result("plane")
    ax = draw_plot(result, target=0.7)
    assert np.array_equal(ax.images[0].get_array(), result.table["win"].to_numpy().reshape(3, 2).T)
    assert [list(contour.levels) for contour in ax.findobj(ContourSet)] == [[0.7]]
    assert "target 70%" in collect_texts(ax)


def test_heat_map_legend_reports_uncrossed_target():
    assert "target 99: not crossed here" in collect_texts(
        draw_plot(get_study_result("plane"), figure="phases", target=99)
    )


def test_three_axis_sweep_has_one_panel_per_value_of_third_axis():
    vary = {"foes.brute.hp": [9, 14, 19], "party.hero.hp": [8, 12], "rules.monster_ties": ["after", "before"]}
    titles = [ax.get_title("left") for ax in sim.sweep(DUEL_PATH, vary, 20).plot().figure.axes]
    slices = [title.split("\n")[-1] for title in titles if title]
    assert slices == ["rules.monster_ties=after", "rules.monster_ties=before"]


@pytest.mark.parametrize("values", [[14], ["d4", "d6"]])
def test_single_value_and_categorical_axes_are_drawn(values):
    vary = {"foes.brute.attack.damage": values}
    for result in (sim.sweep(DUEL_PATH, vary, 20), sim.tune(DUEL_PATH, vary, battles=20)):
        assert set(map(str, values)) <= set(collect_texts(draw_plot(result)))


def test_histogram_matches_battle_data():
    run = get_study_result("run")
    bars = {round(bar.get_center()[0]): bar.get_height() for bar in draw_plot(run, "phases").patches}
    assert bars == pytest.approx(run.battles["phases"].value_counts(normalize=True).to_dict())


def test_ledger_bar_length_equals_total_inflow():
    [ledger_row] = get_study_result("reserve").ledger.to_dict("records")
    widths = [bar.get_width() for bar in draw_plot(get_study_result("reserve"), "ledger").patches]
    assert sum(widths) == pytest.approx(ledger_row["start"] + ledger_row["banked"] + ledger_row["lost"])


def test_the_tornado_has_the_largest_change_on_top():
    ax = draw_plot(get_study_result("sensitivity"))
    widths = [bar.get_width() for bar in ax.patches]
    assert ax.yaxis_inverted()
    assert widths == pytest.approx(100 * get_study_result("sensitivity").table["gain"][: len(widths)])


@pytest.mark.parametrize(
    ("study", "plot_arguments", "expected_message"),
    [
        ("reserve", {"kind": "legder"}, "Did you mean 'ledger'"),
        ("sweep", {"kind": "heat"}, "Choose from: line"),
        ("run", {"target": 0.5}, "Unknown option of this plot 'target'"),
        ("plane", {"target": 85}, "Write 85% as 0.85"),
    ],
)
def test_invalid_plot_arguments_raise_and_open_no_figure(study, plot_arguments, expected_message):
    with pytest.raises(sim.InputError, match=expected_message):
        get_study_result(study).plot(**plot_arguments)
    assert pyplot.get_fignums() == []
