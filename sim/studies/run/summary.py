"""Text summary of the `run` study."""

from collections.abc import Iterator

from sim.i18n import format_message
from sim.rendering import labels, provenance_text
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import format_count, format_mean, format_proportion
from sim.rendering.summaries.common import assemble_summary, build_metrics_table
from sim.rendering.summary import Heading, Summary, Table
from sim.studies.feel import summary as feel_summary
from sim.studies.run import encounter_summary
from sim.studies.run.rows import SkillRow
from sim.studies.run.study import EncountersResult, RunResult

_MAX_TIED_NAMES = 4


def build_summary(result: RunResult | EncountersResult) -> Summary:
    """Summarize a run of one encounter or of several, with pacing metrics if they were measured."""
    names = labels.get_display_names(result)
    if isinstance(result, EncountersResult):
        skill_headline = (
            None if result.fights is None else encounter_summary.format_campaign_headline(result.fights)
        )
        base_headline, tables = _format_encounters_headline(result), _build_encounter_tables(result, names)
    else:
        skill_headline = (
            None if result.fights is None else encounter_summary.format_battle_headline(result.fights)
        )
        base_headline, tables = _format_headline(result), _build_tables(result, names)
    findings = (
        *filter(None, [encounter_summary.describe_fresh_party_gap(result), skill_headline and base_headline]),
        *encounter_summary.describe_empty_reserve(result),
    )
    headline, sections = skill_headline or base_headline, list(tables)
    if result.feel is not None:
        headline, sections = (
            f"{headline} {feel_summary.format_headline(result.feel)}",
            [*sections, *feel_summary.build_tables(result.feel)],
        )
    return assemble_summary(result, headline, sections, findings=findings)


def _format_headline(result: RunResult) -> str:
    key = "never_won" if result.win.value == 0 else "never_lost" if result.win.value == 1 else "lead"
    headline = format_message(
        f"run.{key}",
        played=labels.format_sample_size(result),
        win=format_proportion(result.win),
        loss=format_proportion(result.loss),
        phases=format_mean(result.phases),
        mean=result.phases.value,
    )
    timeouts = format_message("run.timeouts", timeout=format_proportion(result.timeout))
    return f"{headline} {timeouts}" if result.timeout.value else headline


def _build_tables(result: RunResult, names: DisplayNames) -> Iterator[Table]:
    yield build_metrics_table(format_message("run.figures"), result, result)
    yield from encounter_summary.build_battle_tables(result.fights)
    heroes = (
        {
            "hero": names.get_creature_name(hero),
            **{name: format_mean(getattr(hero_metrics, name)) for name in ("hp", "mp", "sp", "reserve")},
            "down": format_proportion(hero_metrics.down),
        }
        for hero, hero_metrics in result.heroes.items()
    )
    yield Table.from_rows(format_message("run.heroes"), heroes)
    yield from _build_skill_tables({"": result}, names)


def _format_encounters_headline(result: EncountersResult) -> str:
    """Name the hardest and easiest encounters by win rate, including statistical ties."""
    ranked = sorted(result.encounters.items(), key=lambda pair: pair[1].win.value)
    hardest_run, easiest_run = ranked[0][1], ranked[-1][1]
    if len(ranked) == 1:
        return _format_headline(hardest_run)
    if hardest_run.win == easiest_run.win:
        return format_message("run.alike", n=len(ranked), win=format_proportion(hardest_run.win))
    extremes = labels.find_tied_extremes(ranked, lambda pair: (pair[1].win.low, pair[1].win.high))
    hardest, easiest = (
        labels.join_truncated([name for name, _ in tied], _MAX_TIED_NAMES) for tied in extremes
    )
    values = {
        "hardest": hardest,
        "low": format_proportion(hardest_run.win),
        "easiest": easiest,
        "high": format_proportion(easiest_run.win),
    }
    if all(len(tied) == len(ranked) for tied in extremes):
        return format_message("run.close", n=len(ranked), **values)
    if any(len(tied) > 1 for tied in extremes):
        return format_message("run.tied", n=len(ranked), **values)
    return format_message("run.encounters", n=len(ranked), **values)


def _build_encounter_tables(result: EncountersResult, names: DisplayNames) -> Iterator[Table]:
    """Yield the tables of in-campaign win rates, fresh-party metrics and win rates by policy."""
    if result.fights is not None:
        yield encounter_summary.build_campaign_table(result.fights)
    has_timeouts = any(run.timeout.value for run in result.encounters.values())
    full_reserve_rates = encounter_summary.get_full_reserve_rates(result)
    rows = (
        {
            "encounter": name,
            Heading(format_message("run.last_milestone")): _get_last_milestone_name(run, names),
            "battles": format_count(run.provenance.count),
            "win": format_proportion(run.win),
            Heading(labels.get_metric_label("loss", run)): format_proportion(run.loss)
            if len(result.encounters) == 1
            else "",
            Heading(format_message("fights.with_full")): format_proportion(full_reserve_rates[name])
            if full_reserve_rates
            else "",
            "timeout": format_proportion(run.timeout) if has_timeouts else "",
            "phases": format_mean(run.phases),
            "any_down": format_proportion(run.any_down),
            "party_hp": format_mean(run.hp),
        }
        for name, run in result.encounters.items()
    )
    yield Table.from_rows(
        format_message("run.each"), rows, provenance_text.format_fresh_party_note(result.provenance)
    )
    yield from _build_skill_tables(result.encounters, names)


def _get_last_milestone_name(run: RunResult, names: DisplayNames) -> str:
    reached = run.provenance.reached
    return names.get_name(reached[-1], "milestones") if reached else ""


def _build_skill_tables(runs: dict[str, RunResult], names: DisplayNames) -> Iterator[Table]:
    """Yield the table of win rates by encounter and policy, if any of `runs` measured them."""
    rows = [
        {
            "encounter": name,
            "policy": labels.get_policy_label(row.policy, names),
            "battles": format_count(row.battles),
            "win": format_proportion(row.win),
        }
        for name, run in runs.items()
        if run.skill is not None
        for row in SkillRow.from_table(run.skill)
    ]
    if rows:
        yield Table.from_rows(format_message("run.skill"), rows)
