"""Names that look like markup or formulas are escaped in every output format."""

import csv
from html.parser import HTMLParser

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from openpyxl import load_workbook

import sim
from sim.rendering import notebook, plots, terminal
from sim.studies.run import counter_summary
from tests.rendering.sample_results import MARKUP_NAMES, STUDY_RUNNERS, get_study_result, make_battle_scenario

pytestmark = pytest.mark.slow


class ParsedPage(HTMLParser):
    """Collects the script text and the other text of an HTML document separately."""

    def __init__(self, html):
        super().__init__()
        self.text, self.scripts, self.tag = "", "", None
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        self.tag = tag

    def handle_data(self, data):
        if self.tag == "script":
            self.scripts += data
        else:
            self.text += data


def get_result_with_markup_names(study):
    """Return the result of `study` with two of `MARKUP_NAMES` in the hero's name and two in the monster's."""
    return get_study_result(study, " ".join(MARKUP_NAMES[:2]), " ".join(MARKUP_NAMES[2:]))


@pytest.mark.parametrize("study", STUDY_RUNNERS)
def test_markup_names_are_escaped_in_every_study(study):
    result = get_result_with_markup_names(study)
    text, cell = str(result), ParsedPage(result._repr_html_())
    for name, plain_name in zip(MARKUP_NAMES, ["mira", "mira", "brute", "brute"], strict=True):
        assert text.count(name) == cell.text.count(name)
        if result.provenance.trainings:  # dice are seeded by name, so the reported examples differ
            assert name in text
        else:
            assert text.count(name) == str(get_study_result(study)).count(plain_name)
    assert cell.scripts == ""
    for kind in plots.list_plot_kinds(result):
        figure = Figure()
        result.plot(kind, ax=figure.subplots())
        figure.draw_without_rendering()  # raises if $x^$ is parsed as mathtext
        assert [
            label for label in figure.findobj(Text) if "$" in label.get_text() and label.get_parse_math()
        ] == []


@pytest.mark.parametrize("name", MARKUP_NAMES)
def test_monster_name_is_escaped_in_tables_pages_plots_and_spreadsheets(name, tmp_path):
    scenario = sim.load(make_battle_scenario(foe=name))
    run, ranked = sim.run(scenario, 20), sim.rank(scenario, 20, most=2, worth=False)
    for table in (
        counter_summary.build_creature_table(run),
        counter_summary.build_ability_table(run),
        counter_summary.build_d20_band_table(run),
    ):
        assert name in terminal.render_table(table)
        assert name in ParsedPage(notebook.render_section(table)).text

    for html in (ranked._render_page(), sim.show(name, scenario)._repr_html_()):
        assert name in ParsedPage(html).text
        assert "alert" not in ParsedPage(html).scripts
    assert (
        f"<!-- {name.replace('<', '&lt;').replace('>', '&gt;')} -->"
        in plots.render_image(ranked, None, "svg").decode()
    )

    cells = [cell for row in load_workbook(ranked.save(tmp_path / "r.xlsx")).active for cell in row]
    assert {cell.data_type for cell in cells if cell.value == name} == {"s"}
    with ranked.save(tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        assert [row["monster"] for row in csv.DictReader(file)] == ["'=1+1" if name == "=1+1" else name]
