"""Text summary of the `bench` study."""

from sim.i18n import format_message, format_number
from sim.rendering.number_format import format_count
from sim.rendering.summary import NumericCell, Summary, Table
from sim.studies.bench.rows import TimingRow
from sim.studies.bench.study import BenchResult


def build_summary(result: BenchResult) -> Summary:
    """Summarize the throughput and the result signature of each benchmark case."""
    rows = (
        {
            "case": row.case,
            **{name: format_count(getattr(row, name)) for name in ("cores", "battles", "turns")},
            "seconds": NumericCell(format_number(row.seconds, ".2f")),
            "turns_per_second": format_count(round(row.turns_per_second)),
            "signature": row.signature,
        }
        for row in TimingRow.from_table(result.table)
    )
    headline = format_message("bench.lead", turns=round(result.turns_per_second), signature=result.signature)
    note = format_message("bench.cell", ms=1000 * result.cell_seconds) if result.cell_seconds else ""
    cases = Table.from_rows(format_message("bench.cases"), rows, note)
    return Summary("bench", headline, parts=(cases,), footer=result.machine)
