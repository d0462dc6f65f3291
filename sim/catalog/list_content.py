"""The `list` command: list the bundled scenarios and the definitions of a pack."""

from collections.abc import Sequence

from sim.catalog.command_result import CommandResult
from sim.content import Scenario, load_any
from sim.content.catalog import CatalogEntry, list_own_definitions, load_bundled_content
from sim.content.loading import STARTER_PACK_NAME
from sim.content.merging import Source
from sim.content.models.kinds import KINDS
from sim.content.models.serialization import to_builtins
from sim.errors import InputError, suggest_close_match
from sim.i18n import format_message, format_number
from sim.i18n.message import Message
from sim.rendering.display_names import get_display_title, get_note
from sim.rendering.summary import NumericCell, Summary, Table

SCENARIOS = "scenarios"
_LISTED_STATS = ("level", "hp", "speed")


def list(kind: str | None = None, source: Source | Scenario | None = None) -> CommandResult:
    """List the bundled scenarios and the names in a pack, or the details of one `kind`, such as "monsters".

    `source` is a pack or a scenario, by default the starter pack.
    """
    if kind not in (None, SCENARIOS, *KINDS):
        hint = suggest_close_match(str(kind), (SCENARIOS, *KINDS)) or Message(
            t" Choose from: {SCENARIOS}, {', '.join(KINDS)}."
        )
        raise InputError(t"There is no kind '{kind}' to list.{hint}")
    if kind == SCENARIOS and source is not None:
        raise InputError(t"Only the bundled scenarios can be listed, so name no pack.")
    scenarios = load_bundled_content() if source is None and kind in (None, SCENARIOS) else []
    rows = (
        {
            "name": entry.name,
            "kind": format_message(f"library.kind.{entry.kind}"),
            "title": get_display_title(entry.content),
        }
        for entry in scenarios
    )
    tables = [Table.from_rows(format_message("library.list.bundled"), rows)] if scenarios else []
    entries = []
    if kind != SCENARIOS:
        loaded = (
            source
            if isinstance(source, Scenario)
            else load_any(STARTER_PACK_NAME if source is None else source)
        )
        entries = list_own_definitions(loaded, kind)
        pack_title = get_display_title(loaded)
        tables.append(
            _build_overview_table(pack_title, entries)
            if kind is None
            else _build_kind_table(pack_title, kind, entries)
        )
    json_data = {
        SCENARIOS: [
            {"kind": entry.kind, "name": entry.name, "title": entry.title, "note": entry.note}
            for entry in scenarios
        ],
        "definitions": [
            {
                "kind": entry.kind,
                "name": entry.name,
                "aliases": [*entry.model.aliases],
                "source": entry.model.source,
            }
            for entry in entries
        ],
    }
    return CommandResult(
        Summary("", "", parts=tuple(tables), footer=format_message("library.list.next")), json_data
    )


def _build_overview_table(pack_title: str, entries: Sequence[CatalogEntry]) -> Table:
    names_by_kind = {kind: [entry.name for entry in entries if entry.kind == kind] for kind in KINDS}
    rows = (
        {"kind": kind, "count": NumericCell(format_number(len(names))), "names": ", ".join(names)}
        for kind, names in names_by_kind.items()
        if names
    )
    return Table.from_rows(format_message("library.list.overview", pack=pack_title), rows)


def _build_kind_table(pack_title: str, kind: str, entries: Sequence[CatalogEntry]) -> Table:
    """Build the table of a pack's definitions of `kind`, with their aliases, stats and source."""
    rows = (
        {
            "name": entry.name,
            "alias": ", ".join(
                filter(None, (*entry.model.aliases, entry.model.name_en, entry.model.name_ru))
            ),
            **{stat: NumericCell(to_builtins(getattr(entry.model, stat, ""))) for stat in _LISTED_STATS},
            "source": entry.model.source or "",
            "note": get_note(entry.model) if kind == "policies" else "",
        }
        for entry in entries
    )
    heading = format_message(
        "library.list.of_kind", pack=pack_title, kind=format_message(f"terms.kind.{kind}"), n=len(entries)
    )
    return Table.from_rows(heading, rows)
