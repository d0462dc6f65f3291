"""Text summary of the `toy` study."""

from sim.i18n import format_message
from sim.rendering.number_format import format_count, format_point_difference, format_proportion
from sim.rendering.summaries.common import assemble_summary
from sim.rendering.summary import Heading, Summary, Table
from tests.studies.toy.rows import BonusRow
from tests.studies.toy.study import ToyResult


def build_summary(result: ToyResult) -> Summary:
    rows = (
        {
            Heading(format_message("toy.bonus")): format_count(row.bonus),
            Heading(format_message("toy.win")): format_proportion(row.win),
        }
        for row in BonusRow.from_table(result.table)
    )
    headline = format_message("toy.lead", gain=format_point_difference(result.gain))
    return assemble_summary(result, headline, [Table.from_rows(format_message("toy.title"), rows)])
