"""Text summary of the `builds` study."""

import math
from collections.abc import Iterator

from sim.i18n import format_message, has_message, join_with_and
from sim.rendering import labels
from sim.rendering.number_format import (
    format_absolute_points,
    format_exact_points,
    format_point_difference,
    format_proportion,
    format_signed_points,
)
from sim.rendering.summaries.common import assemble_summary
from sim.rendering.summary import Heading, Summary, Table
from sim.rendering.verdicts import format_correction_note
from sim.statistics.confidence_intervals import Estimate
from sim.studies.builds.rows import ChoiceRow, FinalistRow, PairRow
from sim.studies.builds.search_space import DEFINITION_KIND_BY_FIELD
from sim.studies.builds.study import BuildsResult, classify_agreement

_MAX_LISTED_NAMES = 4
_MAX_TIED_BUILDS = 3


class BuildLabels:
    """Formats the choice kinds, choices, builds and pairs of one result."""

    def __init__(self, result: BuildsResult) -> None:
        self._kinds, self._names = result.kinds, labels.get_display_names(result)
        self.hero_name = self._names.get_creature_name(result.hero)

    def format_kind(self, kind: str) -> str:
        return format_message(f"builds.kind.{kind}") if has_message(f"builds.kind.{kind}") else kind

    def format_choice(self, kind: str, value: str) -> str:
        if kind == "archetype" and has_message(f"builds.archetype.{value}"):
            return format_message(f"builds.archetype.{value}")
        if kind in DEFINITION_KIND_BY_FIELD and value != "null":
            return self._names.get_name(value, DEFINITION_KIND_BY_FIELD[kind])
        return f"{kind}={value}"

    def format_build(self, row: FinalistRow) -> str:
        return " + ".join(
            self.format_choice(kind, row.build[slot]) for kind, slots in self._kinds.items() for slot in slots
        )

    def format_pair(self, row: PairRow) -> str:
        return " + ".join(self.format_choice(item.kind, item.choice) for item in (row.first, row.second))


def build_summary(result: BuildsResult) -> Summary:
    """Summarize the best and worst builds, the effect of each choice, and the strong pairs."""
    build_labels = BuildLabels(result)
    headline = [_describe_extreme_builds(result, build_labels)]
    findings = [
        *_describe_choices(result, build_labels),
        *_describe_pairs(result, build_labels),
        *_describe_ineffective_choices(result, build_labels),
    ]
    if result.gap is not None and result.trained_gap is not None:
        overall_verdict = classify_agreement(result.gap, result.trained_gap)
        headline.append(format_message(f"builds.trained.{overall_verdict}"))
        gaps = format_message(
            "builds.gaps",
            script=format_signed_points(result.gap),
            trained=format_signed_points(result.trained_gap),
        )
        findings = [
            " ".join([gaps, *_describe_disagreements(result, overall_verdict, build_labels)]),
            *findings,
        ]
    return assemble_summary(
        result, " ".join(headline), _build_tables(result, build_labels), findings=findings
    )


def get_strong_pairs(result: BuildsResult) -> list[PairRow]:
    return [row for row in PairRow.from_table(result.pairs) if row.strong]


def get_ranking_rate(row: FinalistRow) -> Estimate:
    """Return the win rate by which `row` is ranked. A result saved in format 1 or 2 has only `win`."""
    return row.overall or row.win


def rank_finalists(result: BuildsResult) -> list[FinalistRow]:
    return sorted(FinalistRow.from_table(result.ends), key=lambda row: -get_ranking_rate(row).value)


def _find_tied_finalists(rows: list[FinalistRow]) -> dict[str, list[FinalistRow]]:
    """Map "best" and "worst" to the ranked `rows` whose intervals overlap the first's or the last's."""
    top_rate, bottom_rate = get_ranking_rate(rows[0]), get_ranking_rate(rows[-1])
    return {
        "best": [row for row in rows if get_ranking_rate(row).high >= top_rate.low],
        "worst": [row for row in reversed(rows) if get_ranking_rate(row).low <= bottom_rate.high],
    }


def _describe_extreme_builds(result: BuildsResult, build_labels: BuildLabels) -> str:
    """Describe the win rates of the best, the worst and the current build."""
    rows = rank_finalists(result)
    tied_rows = _find_tied_finalists(rows)
    values = {
        "n": len(result.table),
        "hero": build_labels.hero_name,
        "rate": labels.get_win_rate_label(result),
    }

    def format_end(end: str) -> str:
        build_rates = [
            format_message(
                "builds.with_rate",
                build=build_labels.format_build(row),
                win=format_proportion(get_ranking_rate(row)),
            )
            for row in tied_rows[end]
        ]
        return format_message(
            f"builds.{'tied' if build_rates[1:] else 'single'}.{end}",
            builds=labels.join_truncated(build_rates, _MAX_TIED_BUILDS),
            **values,
        )

    own_text = format_message("builds.own", before=format_proportion(result.before), **values)
    if rows[-1] not in tied_rows["best"]:
        return f"{format_end('best')} {format_end('worst')} {own_text}"
    is_replaced = any(item.before_battles for item in result.provenance.replacements)
    level_text = format_message(
        "builds.level",
        most=format_proportion(get_ranking_rate(rows[0])),
        least=format_proportion(get_ranking_rate(rows[-1])),
        **values,
    )
    return " ".join([*([format_message("builds.replaced")] if is_replaced else []), level_text, own_text])


def _describe_disagreements(
    result: BuildsResult, overall_verdict: str, build_labels: BuildLabels
) -> Iterator[str]:
    """Yield the builds that trained play ranks differently from scripts.

    Yield nothing if all of them match `overall_verdict`.
    """
    if set(result.ends["verdict"]) <= {overall_verdict, ""}:
        return
    for verdict in ("reversed", "closed"):
        if rows := FinalistRow.from_table(result.ends[result.ends["verdict"] == verdict]):
            yield format_message(
                f"builds.disagree.{verdict}", builds="; ".join(map(build_labels.format_build, rows))
            )


def _describe_choices(result: BuildsResult, build_labels: BuildLabels) -> Iterator[str]:
    """Yield one finding for the strong choices and one for the weak, largest effect first."""
    for verdict in ("strong", "weak"):
        rows = result.choices[result.choices["verdict"] == verdict]
        choice_labels = [
            format_message(
                "builds.by",
                choice=build_labels.format_choice(row.kind, row.choice),
                size=format_absolute_points(row.worth),
            )
            for row in ChoiceRow.from_table(rows.sort_values("worth", ascending=verdict == "weak"))
        ]
        if choice_labels:
            yield format_message(
                f"builds.{verdict}",
                choices=labels.join_truncated(choice_labels, _MAX_LISTED_NAMES),
                rate=labels.get_win_rate_label(result),
            )


def _describe_pairs(result: BuildsResult, build_labels: BuildLabels) -> Iterator[str]:
    if pairs := get_strong_pairs(result):
        yield format_message(
            "builds.pairs",
            pairs=labels.join_truncated([build_labels.format_pair(row) for row in pairs], _MAX_LISTED_NAMES),
        )
    elif sum(map(len, result.kinds.values())) > 1:
        yield format_message("builds.no_pairs")


def _describe_ineffective_choices(result: BuildsResult, build_labels: BuildLabels) -> Iterator[str]:
    """Yield findings on choices that make no difference or are never used, and on uniform kinds."""
    threshold_text = format_exact_points(result.slight)
    for verdict in ("no_difference", "never_used"):
        rows = ChoiceRow.from_table(result.choices[result.choices["verdict"] == verdict])
        if choice_labels := [build_labels.format_choice(row.kind, row.choice) for row in rows]:
            yield format_message(
                f"builds.{verdict}",
                choices=join_with_and(choice_labels),
                slight=threshold_text,
                rate=labels.get_win_rate_label(result),
            )
    if result.alike:
        yield format_message(
            "builds.alike",
            kinds=join_with_and(map(build_labels.format_kind, result.alike)),
            slight=threshold_text,
            rate=labels.get_win_rate_label(result),
        )


def _build_finalist_table(result: BuildsResult, build_labels: BuildLabels) -> Table:
    rows = rank_finalists(result)
    tied_rows = _find_tied_finalists(rows)

    def format_rank(row: FinalistRow) -> str:
        ends = [end for end, end_rows in tied_rows.items() if row in end_rows]
        if len(ends) != 1:
            return format_message("builds.rank.tied") if ends else ""
        return format_message(f"builds.rank.{'tied_' if tied_rows[ends[0]][1:] else ''}{ends[0]}")

    def build_cells(rank: str, label: str, win: Estimate, row: FinalistRow | None = None) -> dict[str, str]:
        cells = {
            "end": rank,
            "build": label,
            "overall": format_proportion(row.overall) if row and row.overall else "",
            "held_out": format_proportion(win),
            "by_trained": format_proportion(row.trained) if row and row.trained and row.verdict else "",
            "confirmed": format_message(f"builds.agreement.{row.verdict}") if row and row.verdict else "",
        }
        return {Heading(format_message(f"builds.{key}")): cell for key, cell in cells.items()}

    notes = [format_message("builds.held_out_note", played=labels.format_sample_size(result))]
    notes += [format_message("builds.overall_note")] if rows[0].overall else []
    notes += [format_message("builds.uses", n=result.uses)] if result.uses else []
    notes += [format_message("builds.trained_note")] if result.training else []
    return Table.from_rows(
        format_message("builds.plot.ends"),
        [
            *(build_cells(format_rank(row), build_labels.format_build(row), row.win, row) for row in rows),
            build_cells("", format_message("builds.plot.before"), result.before),
        ],
        " ".join(notes),
    )


def _build_tables(result: BuildsResult, build_labels: BuildLabels) -> Iterator[Table]:
    """Yield the tables of the extreme builds, the choices, and any strong pairs."""
    yield _build_finalist_table(result, build_labels)
    if result.gap is not None and result.trained_gap is not None:
        gaps: dict[str, str] = {
            Heading(format_message("builds.scripted")): format_point_difference(result.gap),
            Heading(format_message("builds.by_trained")): format_point_difference(result.trained_gap),
        }
        yield Table.from_rows(format_message("builds.gaps_table"), [gaps])

    choices = (
        {
            "kind": build_labels.format_kind(row.kind),
            "choice": build_labels.format_choice(row.kind, row.choice),
            Heading(format_message("builds.mean")): format_proportion(row.win),
            Heading(format_message("builds.worth")): format_point_difference(row.worth),
            Heading(format_message("builds.adds")): ""
            if math.isnan(row.adds.value)
            else format_point_difference(row.adds),
            "note": row.verdict and format_message(f"builds.verdict.{row.verdict}"),
        }
        for row in ChoiceRow.from_table(result.choices)
    )
    sample_size = labels.format_sample_size(result, result.screened)
    note = format_message(
        "builds.choices_note",
        slight=format_exact_points(result.slight),
        played=sample_size,
        average=format_proportion(result.average),
    )
    yield Table.from_rows(
        format_message("builds.choices_table"), choices, f"{note} {format_correction_note()}"
    )

    if strong := get_strong_pairs(result):
        pairs: Iterator[dict[str, str]] = (
            {
                Heading(format_message("builds.pair")): build_labels.format_pair(row),
                Heading(format_message("builds.mean")): format_proportion(row.win),
                Heading(format_message("builds.expected")): format_proportion(row.expected),
                Heading(format_message("builds.synergy")): format_point_difference(row.synergy),
            }
            for row in strong
        )
        yield Table.from_rows(
            format_message("builds.pairs_table"), pairs, format_message("builds.pairs_note")
        )
