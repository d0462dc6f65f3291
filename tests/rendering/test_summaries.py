"""The text of each result's summary, in the terminal and in a notebook."""

import re
from dataclasses import replace
from html import unescape
from inspect import getmodule
from typing import get_args

import pytest
from matplotlib.figure import Figure

import sim
from sim.content.models import fields
from sim.content.models.fields import Definition
from sim.content.models.rules import Rules
from sim.i18n import LANGUAGES, use_language
from sim.rendering import terminal
from sim.rendering.display_names import format_field_names
from sim.rendering.number_format import format_proportion
from sim.rendering.rulings import format_ruling_value
from sim.rendering.summaries import summarize_result
from sim.results.result import Caution, Replacement, SharedCaution, Training, Unused
from sim.studies.bench.rows import TimingRow
from sim.studies.bench.study import BenchResult
from sim.studies.registry import STUDIES
from sim.studies.run import counter_summary
from tests.rendering.sample_results import (
    CASES_DIRECTORY,
    DUEL_PATH,
    STUDY_RUNNERS,
    get_study_result,
    make_battle_scenario,
    make_campaign_scenario,
)

pytestmark = pytest.mark.slow

INTERVAL_PATTERN = re.compile(r"\([-+\d.,]+(–| to |…)[-+\d.,]+%?\)")
LOCALIZED_CAMPAIGN = sim.load(make_campaign_scenario()).set({"encounters.easy.name_ru": "Разминка"})


def get_headline(result):
    return summarize_result(result).lead


def get_column(table, header):
    return [row[table.headers.index(header)] for row in table.rows]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("study", STUDY_RUNNERS)
def test_summary_starts_with_headline_and_contains_every_cell(study, language, monkeypatch):
    monkeypatch.setattr(terminal, "_PIPED_WIDTH", 300)  # so that no cell is wrapped
    result = get_study_result(study)
    with use_language(language):
        summary, text, html = summarize_result(result), str(result), unescape(result._repr_html_())
    assert INTERVAL_PATTERN.search(summary.lead)
    assert text.startswith(summary.lead)
    html = re.sub("</?code>", "`", re.sub("</?span.*?>|<wbr>", "", html))
    assert html.index(summary.lead) < html.index("<table")
    cells = [cell for table in summary.parts for row in getattr(table, "rows", ()) for cell in row]
    assert cells
    assert [cell for cell in cells if cell not in text or cell not in html] == []
    assert not re.search(r"\b(nan|None|inf)\b", text)
    assert result.provenance.scenario_digest in summary.footer


@pytest.mark.parametrize("study", STUDY_RUNNERS)
def test_russian_leaves_only_names_and_keys_in_latin(study):
    commands = r"monstroboy replay .*|`compare`|run\s+--by\s+line,band"
    with use_language("ru"):
        summary = summarize_result(get_study_result(study))
        text = re.sub(commands, "", terminal.render_text(replace(summary, footer="")))
    names = (
        "mira brute easy saver brawler mend sword foes party hp o table spread focus most_used Twisted Terra"
    )
    keys = {"base", "count", "encounters", "target", "tune", "attack", *Rules.model_fields}
    assert set(re.findall("[A-Za-z_]+", text)) - {*names.split(), *keys} == set()


def test_every_ruling_value_has_russian_translation():
    for key, field in Rules.model_fields.items():
        values = (True, False) if field.annotation is bool else get_args(field.annotation)
        values = (None,) if field.default is None else values
        with use_language("ru"):
            assert [value for value in values if format_ruling_value(key, value).isascii()] == []


def test_russian_output_uses_aliases():
    with use_language("ru"):
        assert "Громила" in get_headline(get_study_result("rank"))
        assert "Вспышка" in str(get_study_result("reserve"))
        assert "Громила" in get_column(
            counter_summary.build_creature_table(get_study_result("run")), "существо"
        )


@pytest.mark.parametrize("study", ["rank", "reserve", "run-feel", "audit"])
def test_a_saved_result_keeps_its_russian_names(study, tmp_path):
    result = sim.audit(LOCALIZED_CAMPAIGN, battles=50) if study == "audit" else get_study_result(study)
    loaded = sim.load_result(result.save(tmp_path / "once.json"))
    loaded = sim.load_result(loaded.save(tmp_path / "twice.parquet"))
    with use_language("ru"):
        assert re.search("Громила|Вспышка|Разминка", str(loaded))
        assert str(loaded) == str(result)


def test_glossary_terms_are_explained_only_when_used():
    assert "A script, or policy, is" in str(get_study_result("builds"))
    assert "Trained heroes have learnt" not in str(get_study_result("builds"))
    assert "Trained heroes have learnt" in get_study_result("review")._repr_html_()
    with use_language("ru"):
        assert "процентные пункты" in summarize_result(get_study_result("compare")).footnote
        assert summarize_result(get_study_result("sweep")).footnote == ""


def test_backtick_text_renders_as_html_code():
    assert "<code>target: 0.7..0.9</code>" in sim.audit(LOCALIZED_CAMPAIGN, battles=50)._repr_html_()


def test_sweep_headline_reports_tied_extremes():
    assert "with party.hero.hp=99 (and in 1 more)" in get_headline(
        sim.sweep(DUEL_PATH, {"party.hero.hp": [1, 98, 99]}, 20)
    )


def test_every_definition_field_has_russian_translation():
    def collect_subclasses(model):
        return [
            model,
            *(
                model_class
                for subclass in model.__subclasses__()
                for model_class in collect_subclasses(subclass)
            ),
        ]

    keys = {
        key for model_class in collect_subclasses(Definition) for key in fields.get_field_names(model_class)
    } - {"kind"}
    with use_language("ru"):
        assert [key for key in keys if format_field_names([key]).isascii()] == []


def test_feel_headline_omits_turn_proportions_if_party_had_no_turn():
    scenario = sim.load(DUEL_PATH).set({"foes.brute.initiative": 99, "foes.brute.attack.damage": 99})
    assert get_headline(sim.feel(scenario, 20)).endswith("the choice of actions.")


def test_sensitivity_headline_omits_insignificant_changes():
    result = get_study_result("sensitivity")
    marginal_table = result.table.assign(gain=0.05, gain_low=0.001, gain_high=0.099)
    assert "none moves it" in get_headline(replace(result, table=marginal_table))


def test_altered_fields_are_named_in_russian():
    with use_language("ru"):
        assert "Громила (ОЗ)" in summarize_result(get_study_result("campaign")).footer


def test_zero_losses_are_reported_with_upper_bound():
    headline = get_headline(sim.run(sim.load(DUEL_PATH).set({"party.hero.hp": 99}), 1000))
    assert "never lost" in headline
    assert "loses 0% (0–0.38%)" in headline


def test_stalemate_is_reported_as_never_won():
    headline = get_headline(sim.run(sim.load(DUEL_PATH).set({"map": "H#M"}), 20))
    assert "never won" in headline
    assert "Time runs out in 100%" in headline


def test_missed_target_error_is_reported_once():
    assert (
        str(sim.run(make_campaign_scenario(), 20, target_error=0.01)).count("too few for the target error")
        == 1
    )


def test_the_hardest_encounter_is_named_first():
    summary = summarize_result(get_study_result("encounters"))
    assert "as the campaign meets them, the party wins least often in brute" in summary.lead
    assert re.search("most in brute: .* in the campaign, and .* with a fresh party", summary.points[0])
    assert re.search("finds brute the hardest.*easy the easiest", summary.points[1])


def test_reserve_headline_names_policies_and_both_win_rates():
    result = sim.reserve(CASES_DIRECTORY / "reserve-value.yaml", [0, 12], ["saver", "brawler"], 5000)
    without_reserve, with_reserve = (
        format_proportion(sim.Estimate.at(row, "win")) for row in result.table.to_dict("records")
    )
    assert f"raises the win rate by {100 * result.gain.value:.1f} points" in get_headline(result)
    assert f"from {without_reserve} with no reserve to {with_reserve}" in get_headline(result)
    assert "(saver and brawler)" in get_headline(result)


@pytest.mark.parametrize(
    ("scenario", "caps", "policy", "expected_text"),
    [
        (make_battle_scenario(), [0, 12], "brawler", "its worth is unknown"),
        (DUEL_PATH, [0, 12], "naive", "Nobody in this party knows a Time technique"),
        (make_battle_scenario(), [12], "saver", "give a second cap"),
        (make_battle_scenario(), [11, 12], "saver", "no difference larger than"),
        (make_battle_scenario(), [12, 0], "saver", "up to 12 AP raises the win rate"),
    ],
)
def test_reserve_headline_matches_finding(scenario, caps, policy, expected_text):
    headline = get_headline(sim.reserve(scenario, caps, [policy], 200))
    assert expected_text in headline
    assert f"({policy})" in headline


@pytest.mark.parametrize(
    ("change", "expected_text"),
    [
        ({"foes.brute.hp": 14}, "play exactly alike"),
        ({"foes.brute.hp": 20}, "With foes.brute.hp=20 (was 14) the win rate is lower by"),
        ({"party.hero.hp": 20}, "is higher by"),
        ({"party.hero.mp": 1}, "no difference larger than 0.3 points"),
    ],
)
def test_compare_headline_states_verdict(change, expected_text):
    assert expected_text in get_headline(sim.compare(DUEL_PATH, vs=change, battles=1000))


@pytest.mark.parametrize(
    ("values", "target", "expected_text"),
    [
        ("12..16", 0.515, "With foes.brute.hp=14 the win rate is .* meets the target of 51.5%"),
        ("5,25", 0.5, "No value tried meets the target"),
        ("20..22", 0.9, "cannot reach the target of 90%; the nearest is foes.brute.hp=20"),
        ("12..16", None, "The best found is foes.brute.hp=12"),
    ],
)
def test_tune_headline_states_verdict(values, target, expected_text):
    assert re.search(
        expected_text, get_headline(sim.tune(DUEL_PATH, {"foes.brute.hp": values}, target, battles=2000))
    )


def test_campaign_headline_reports_undefeated_proportion():
    assert "share of campaigns with no defeat" in get_headline(
        sim.compare(make_campaign_scenario(), vs={"party.*.hp": 20}, battles=50)
    )


def test_campaign_headline_averages_allowance_over_all_campaigns():
    result = sim.campaign(
        sim.load(make_battle_scenario()).set({"foes.brute.hp": 19}), 100, days=12, full=False
    )
    last = result.heroes.iloc[-1]
    assert last["survivors_allowance"] > last["allowance"] + 1
    assert f"at the end of day 1 to {last['allowance']:.1f} " in get_headline(result)


def test_campaign_continuing_after_defeat_counts_as_running_but_not_undefeated():
    summary = summarize_result(sim.campaign(CASES_DIRECTORY / "growth.yaml", 100, full=False))
    assert "of which 0% (0–3.7%) have no defeat" in summary.lead
    assert get_column(summary.parts[0], "still running")[-1] == "100% (96.3–100%)"


def test_campaign_without_mysteries_reports_no_growth():
    assert "nothing grows" in str(sim.campaign(DUEL_PATH, 50, days=2))


def test_long_sweep_table_has_truncation_note():
    [table] = summarize_result(sim.sweep(DUEL_PATH, {"foes.brute.hp": "1..70"}, 10)).parts
    assert len(table.rows) == 60
    assert "60 of 70 rows" in table.note


CAUTIONS = [("run", kind) for kind in get_args(SharedCaution)] + [
    (study.key, kind)
    for study in STUDIES
    for kind in get_args(getattr(getmodule(study.get_function()), "OwnCaution", None))
]


def test_caution_list_includes_kinds_of_studies():
    assert ("compare", "unpaired") in CAUTIONS


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("study", "kind"), CAUTIONS)
def test_every_caution_is_shown_before_the_tables(study, kind, language):
    kinds_without_subject = (
        "no_time_technique reserve_unused no_mysteries unpaired other_engine rows_edited reserve_starts_full"
    )
    subject_by_kind = {"more_is_worse": "party.mira.mp", "better_without": "hero.mira"}
    subject_by_kind |= dict.fromkeys(
        ("too_easy", "too_hard", "few_lineups", "foes_scripted", "script_only"), ""
    )
    subject_by_kind |= dict.fromkeys(("one_training", "nothing_better", "gap_unseen"), "")
    subject_by_kind |= dict.fromkeys(("training_unfinished", "trained_once"), "")
    subject = subject_by_kind.get(kind, "" if kind in kinds_without_subject.split() else "mira.mp")
    result = get_study_result(study)
    validation_fields = {"trial_battles": 9, "win": 0.1, "script_win": 0.2, "played": False}
    failed_training = Training(
        variant=subject, side="party", run=0, battles=9, budget_spent=True, **validation_fields
    )
    fields_by_kind = {  # these cautions are derived from other fields
        "script_played": {"provenance": replace(result.provenance, trainings=(failed_training,))},
        "never_used": {"unused": (Unused("party", "mira", "mend", "mystery", "no_line"),)},
        "hidden_setting": {"provenance": replace(result.provenance, hidden=(subject,))},
        "warning": {"provenance": replace(result.provenance, warnings=(subject,))},
    }
    replacement = Replacement(
        milestone="gift", hero="mira", field="weapon", before_battles=kind == "replaced_at_start"
    )
    fields_by_kind |= {
        name: {"provenance": replace(result.provenance, replacements=(replacement,))}
        for name in ("replaced_at_start", "replaced_later")
    }
    result = replace(
        result, **{"cautions": (Caution(kind, subject),), "unused": ()} | fields_by_kind.get(kind, {})
    )
    with use_language(language):
        [caution], header = summarize_result(result).cautions, str(result).split("\n\n")[0]
    assert caution in header
    assert ("mira" in caution or "Мира" in caution) == bool(subject)


def test_the_loaders_warnings_and_changed_rulings_are_shown():
    text = str(sim.run(sim.load(make_battle_scenario()).set({"rules.reserve_cap": 2}), 20))
    assert re.search("Caution: .*nova", text)
    assert "rulings: reserve_cap=2" in text


def test_creature_table_shows_means_per_battle():
    run = get_study_result("run")
    for cell, total in zip(
        get_column(counter_summary.build_creature_table(run), "damage dealt"),
        run.creatures["damage"],
        strict=True,
    ):
        value, low, high = map(float, re.findall(r"[\d.]+", cell))
        assert low < value == pytest.approx(total / 200, abs=0.05)
        assert value < high


def test_bundled_policy_line_is_listed_only_if_it_fired_for_no_creature():
    scenario = make_battle_scenario()
    scenario["party"]["mira"]["policy"] = "casual"
    scenario["party"]["pacifist"] = {"hp": 9, "speed": 0, "weapon": "sword", "at": [3, 0], "policy": "casual"}
    run = sim.run(scenario | {"map": "HM#."}, 50)
    attacks = run.lines.query("text == 'attack'").set_index("creature")["fired"]
    assert attacks["pacifist"] == 0 < attacks["mira"]
    never_fired = counter_summary.build_never_fired_table(run)
    assert not any(text.startswith("attack") for text in get_column(never_fired, "text"))
    assert not any("never hold" in reason for reason in get_column(never_fired, "why not"))
    assert len(set(get_column(never_fired, "line"))) == len(never_fired.rows) > 0


def test_policy_line_table_shows_failure_reasons():
    lines, never_fired = (
        counter_summary.build_policy_line_table(get_study_result("run")),
        counter_summary.build_never_fired_table(get_study_result("encounters")),
    )
    assert "cannot pay" in get_column(lines, "why not")[1]
    assert get_column(never_fired, "line") == ["4"]
    assert "condition" in get_column(never_fired, "why not")[0]


def test_d20_band_table_shows_failure_reasons():
    bands = counter_summary.build_d20_band_table(sim.run(CASES_DIRECTORY / "d20-table.yaml", 200))
    assert (
        dict(zip(get_column(bands, "action"), get_column(bands, "why not"), strict=True))["whirl"]
        == "cannot pay 100%"
    )


@pytest.mark.parametrize("study", ["run", "encounters", "compare", "sensitivity"])
def test_table_fits_narrow_terminal_without_splitting_words(study, monkeypatch):
    result = get_study_result(study)
    wide = str(result)
    monkeypatch.setattr(terminal, "_is_stdout_tty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    narrow = str(result)
    assert max(map(len, narrow.splitlines())) < 80 < max(map(len, wide.splitlines()))
    assert sorted(re.sub("--+", "", narrow).split()) == sorted(re.sub("--+", "", wide).split())


def test_bench_shows_its_speed_its_signature_and_each_case():
    timings = [
        TimingRow(
            case="goblin-ambush",
            cores=1,
            battles=10,
            turns=5000,
            seconds=0.002,
            turns_per_second=2.5e6,
            signature="ab12",
        ),
        TimingRow(case="plain", cores=1, battles=5, turns=30, seconds=1, turns_per_second=30, signature="cd"),
    ]
    result = BenchResult(TimingRow.to_table(timings), "a laptop", cell_seconds=0.003)
    assert "2,500,000 creature turns a second on one core" in get_headline(result)
    assert all(expected_text in str(result) for expected_text in ("ab12", "plain", "3.0 ms", "a laptop"))
    assert [bar.get_width() for bar in result.plot(ax=Figure().subplots()).patches] == [2.5, 3e-5]
