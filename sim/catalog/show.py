"""The `show` command: print a definition as YAML."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import yaml

from sim.catalog.command_result import CommandResult
from sim.content import Scenario
from sim.content.bundled import list_bundled_packs, list_bundled_scenarios
from sim.content.catalog import CatalogEntry, find_definitions, get_d20_faces
from sim.content.loading import STARTER_PACK_NAME
from sim.content.merging import Source
from sim.content.models.creatures import Monster
from sim.content.models.fields import NOTE_FIELDS, Definition
from sim.content.models.serialization import to_builtins
from sim.content.parsing.scalars import D20_SIDES
from sim.i18n import format_message, format_number
from sim.rendering.display_names import get_note
from sim.rendering.summary import CodeBlock, NumericCell, Summary, Table

_NON_EFFECT_FIELDS = (*Definition.model_fields, "roll")


def show(name: str, source: Source | Scenario | None = None) -> CommandResult:
    """Show a definition of any kind by name or alias, with a monster's d20 odds, or a bundled file.

    `source` is a pack or a scenario, by default the starter pack.
    """
    bundled_files = list_bundled_scenarios() | list_bundled_packs()
    if source is None and name in bundled_files:
        text = bundled_files[name].read_text(encoding="utf-8")
        return CommandResult(Summary(name, "", parts=(CodeBlock("", text),)), {"name": name, "text": text})
    entries = find_definitions(name, STARTER_PACK_NAME if source is None else source)
    parts = tuple(part for entry in entries for part in _build_sections(entry))
    return CommandResult(
        Summary(name, "", parts=parts), {"definitions": [_build_json_data(entry) for entry in entries]}
    )


def _build_sections(entry: CatalogEntry) -> Iterator[Table | CodeBlock]:
    """Yield the YAML of `entry` and, for a monster, its d20 table."""
    model = entry.model
    source_label = (
        format_message(f"terms.source.{model.source}")
        if model.source
        else format_message("library.show.no_source")
    )
    fields = {
        key: value for key, value in to_builtins(model, defaults=False).items() if key not in NOTE_FIELDS[1:]
    }
    yaml_text = _dump_yaml(
        {entry.kind: {entry.name: fields | ({"note": get_note(model)} if get_note(model) else {})}}
    )
    yield CodeBlock(
        format_message("library.show.title", name=entry.name, basis=source_label, place=entry.location),
        yaml_text,
    )
    if isinstance(model, Monster):
        rows = [
            {
                "band": _format_face_ranges(faces),
                "chance": NumericCell(format_number(len(faces) / D20_SIDES, ".0%")),
                "action": action,
                "effect": _format_action_effect(model, action),
            }
            for action, faces in sorted(get_d20_faces(model).items(), key=lambda pair: pair[1])
        ]
        yield Table.from_rows(
            format_message("library.show.odds"), rows, "" if rows else format_message("library.show.smart")
        )


def _build_json_data(entry: CatalogEntry) -> dict[str, Any]:
    json_data = {"kind": entry.kind, "name": entry.name, "place": entry.location}
    json_data["definition"] = to_builtins(entry.model, defaults=False)
    if not isinstance(entry.model, Monster):
        return json_data
    odds = get_d20_faces(entry.model).items()
    return json_data | {
        "d20": [{"action": name, "faces": faces, "chance": len(faces) / D20_SIDES} for name, faces in odds]
    }


def _format_face_ranges(faces: Sequence[int]) -> str:
    """Format sorted d20 `faces` as ranges: "1-5, 9"."""
    runs = ([face for _, face in run] for _, run in groupby(enumerate(faces), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _format_action_effect(monster: Monster, action: str) -> str:
    """Format the effect fields of `action` as one line of flow-style YAML, without the outer braces."""
    ability = monster.actions.get(action, monster.attack)
    if ability is None:
        return format_message("library.show.only_moves")
    fields = {
        key: value
        for key, value in to_builtins(ability, defaults=False).items()
        if key not in _NON_EFFECT_FIELDS
    }
    return " ".join(_dump_yaml(fields, flow_style=True).split())[1:-1]


class _BundledStyleDumper(yaml.SafeDumper):
    """YAML dumper in the style of the bundled files: indented lists, and no doubled apostrophes."""

    def choose_scalar_style(self) -> str:
        style: str = super().choose_scalar_style()
        return '"' if style == "'" and "'" in getattr(self.event, "value", "") else style

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _dump_yaml(value: Any, *, flow_style: bool | None = None) -> str:
    return yaml.dump(
        value,
        Dumper=_BundledStyleDumper,
        default_flow_style=flow_style,
        width=10_000,
        sort_keys=False,
        allow_unicode=True,
    )
