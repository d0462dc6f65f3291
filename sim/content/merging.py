"""Merge a file with the packs it uses into one tree of raw data."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim import atomic_io, limits
from sim.content.bundled import (
    is_bundled_file,
    list_bundled_packs,
    list_bundled_policies,
    list_bundled_scenarios,
)
from sim.content.models.fields import DISPLAY_FIELDS
from sim.content.models.kinds import FORMAT_VERSION, KINDS, TOP_LEVEL_KEYS, DefinitionKey
from sim.content.parsing.diagnostics import DiagnosticCollector, format_value, make_input_error
from sim.content.parsing.source_nodes import (
    LocatedDict,
    LocatedList,
    find_location,
    get_mapping,
    merge_mappings,
    to_source_nodes,
)
from sim.content.parsing.text import decode_text, read_bytes
from sim.content.parsing.yaml_loader import read_yaml
from sim.content.resolution.field_errors import format_expected_text_error, format_unknown_key_error
from sim.content.resolution.model_builder import get_inherited_data
from sim.content.resolution.normalization import expand_shorthand, expand_tag_list
from sim.content.spreadsheets.column_mapping import ColumnMapping, parse_column_mapping
from sim.content.spreadsheets.reader import read_spreadsheet_pack
from sim.content.spreadsheets.value_spellings import normalize_spellings
from sim.errors import InputError, suggest_close_match
from sim.i18n.message import Message

Source = str | Path | Mapping[str, Any]
SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".csv", ".tsv", ".txt")
_UNSUPPORTED_SPREADSHEET_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers")
_SECTIONS = (*KINDS, "rules", "party", "foes", "encounters", "campaign")


def locate_file(name: str | Path, directory: Path) -> Path:
    """Return the path of the file `name` in `directory`, or else of the bundled file with that name.

    Raises:
        InputError: Neither exists, or `name` is a directory.
    """
    bundled_paths = list_bundled_scenarios() | list_bundled_packs() | list_bundled_policies()
    try:
        path = directory / atomic_io.expand_user_path(name)
        for candidate in (path, directory / str(name).replace("\\", "/")):
            if candidate.is_file():
                return candidate
        if str(name) in bundled_paths:
            return bundled_paths[str(name)]
        if path.is_dir():
            raise InputError(t"{format_value(str(name))} is a directory. Specify a file in it.")
        sibling_names = [str(Path(name).with_name(file.name)) for file in path.parent.glob("*.*")]
    except InputError:
        raise
    except OSError, ValueError, RuntimeError:
        sibling_names = []
    hint = suggest_close_match(str(name), [*bundled_paths, *sibling_names]) or Message(
        t" `monstroboy list` shows what is bundled."
    )
    raise InputError(t"there is no file or bundled name '{name}'.{hint}")


def merge_with_bundled(tree: LocatedDict, implicit_pack: LocatedDict | None) -> LocatedDict:
    """Merge the definitions of the bundled policies, `implicit_pack` and `tree`, in increasing precedence."""
    reader = SourceReader(DiagnosticCollector())
    policies = [reader.read_file(path, path.name) for path in list_bundled_policies().values()]
    reader.diagnostics.raise_if_any()
    return _merge_definitions(tree, [*policies, implicit_pack or LocatedDict(), tree])


class SourceReader:
    """Reads sources into trees merged with the packs they use. Each file is read only once."""

    def __init__(self, diagnostics: DiagnosticCollector) -> None:
        self.diagnostics = diagnostics
        self._user_files: list[
            LocatedDict
        ] = []  # the data of each file that is not bundled; the source is last
        self._open_files: dict[Path, str] = {}
        self._tree_cache: dict[tuple[Path, ColumnMapping], LocatedDict] = {}

    def read_source(self, source: Source) -> LocatedDict:
        """Read a path, bundled name or mapping. A file without a `name` is named after its stem."""
        if isinstance(source, Mapping):
            return self._merge_with_packs(to_source_nodes(source), "", Path())
        if not isinstance(source, str | Path):
            raise InputError(t"expected a path, a bundled name or a mapping, not {type(source).__name__}.")
        path = locate_file(source, Path())
        tree = self.read_file(path, path.name, ColumnMapping(str(source)))
        return tree if tree.get("name") else tree.with_item("name", path.stem, path.name)

    def read_text(self, text: str) -> LocatedDict:
        return self._merge_with_packs(read_yaml(text, Message(t"<text>"), self.diagnostics), "<text>", Path())

    def read_file(self, path: Path, label: str, column_mapping: ColumnMapping | None = None) -> LocatedDict:
        """Read `path`, or return its cached tree. `label` identifies the file in diagnostics."""
        resolved_path, column_mapping = path.resolve(), column_mapping or ColumnMapping(label)
        cache_key = resolved_path, replace(column_mapping, file="")
        if cache_key not in self._tree_cache:
            atomic_io.register_input_path(path)
            self._open_files[resolved_path] = label
            self._tree_cache[cache_key] = self._merge_with_packs(
                self._parse_file(path, label, column_mapping), label, path.parent, is_bundled_file(path)
            )
            del self._open_files[resolved_path]
        return self._tree_cache[cache_key]

    def get_own_keys(self) -> frozenset[DefinitionKey] | None:
        """Return the keys of the source's own definitions, or None if they are all bundled.

        A source that has no definition of a kind stands for the files that it uses, except bundled ones.
        """
        keys = frozenset(
            (kind, name)
            for kind in KINDS
            for file_data in (self._user_files[-1:] if self._is_defined_by_source(kind) else self._user_files)
            for name in get_mapping(file_data, kind)
        )
        return keys or None

    def _is_defined_by_source(self, kind: str) -> bool:
        return bool(self._user_files and self._user_files[-1].get(kind))

    def _parse_file(self, path: Path, label: str, column_mapping: ColumnMapping) -> Any:
        """Parse the spreadsheet or YAML file at `path` into raw data. `label` names it in errors."""
        if path.suffix.lower() in _UNSUPPORTED_SPREADSHEET_SUFFIXES:
            raise make_input_error(
                label, Message(t"this spreadsheet format is not supported. Save it as .xlsx or CSV.")
            )
        if path.suffix.lower() in SPREADSHEET_SUFFIXES:
            return read_spreadsheet_pack(path, label, self.diagnostics, column_mapping)
        if not column_mapping.is_empty:
            raise make_input_error(
                label,
                Message(t"`columns`, `ignore`, `sheets` and `hidden` are for a workbook or a CSV file."),
            )
        # Bundled files are UTF-8, which saves importing the detector.
        encoding = column_mapping.encoding or ("utf-8" if is_bundled_file(path) else "")
        text = decode_text(read_bytes(path, label, limits.YAML_BYTES), label, self.diagnostics, encoding)
        return read_yaml(text, label, self.diagnostics)

    def _merge_with_packs(
        self, data: Any, label: str, directory: Path, is_bundled: bool = False
    ) -> LocatedDict:
        """Merge `data` over the packs that it uses.

        Definitions accumulate, rules merge, and the last party wins, with the Milestones that it has
        `reached`.
        """
        file_data = self._normalize_file_data(data, label)
        if not is_bundled:  # Bundled files have plain spellings, and most loads read two dozen of them.
            file_data = normalize_spellings(file_data, self.diagnostics)
        layers = [*self._read_used_packs(file_data, directory), file_data]
        if not is_bundled:
            self._user_files.append(file_data)
        tree = _merge_definitions(file_data.drop_keys("use", "rules"), layers)
        for layer in layers:
            if layer.get("rules"):
                rules = merge_mappings(get_mapping(tree, "rules"), layer["rules"])
                tree.put("rules", rules, layer.locations["rules"])
            if layer.get("party"):
                tree = tree.drop_keys("reached").with_item("party", layer["party"], layer.locations["party"])
            if "reached" in layer:
                tree.put("reached", layer["reached"], layer.locations["reached"])
        return tree

    def _normalize_file_data(self, data: Any, label: str) -> LocatedDict:
        """Validate the format version and top-level keys of `data`, and expand its shorthand forms."""
        if not isinstance(data, LocatedDict):
            description = (
                Message(t"the file is empty")
                if data is None
                else Message(t"the file contains {format_value(data)}")
            )
            raise make_input_error(
                label, Message(t"{description}; expected keys such as `party:`, `foes:` or `monsters:`.")
            )
        version = data.get("format") or str(FORMAT_VERSION)
        if not isinstance(version, str) or version.removesuffix(".0").lstrip("0") != str(FORMAT_VERSION):
            message = Message(
                t"this program reads format {FORMAT_VERSION}, not {format_value(version)}. A newer file "
                t"needs an upgrade."
            )
            raise make_input_error(data.locations["format"], message, ("format",))
        return expand_shorthand(drop_invalid_top_level_keys(data, self.diagnostics))

    def _read_used_packs(self, file_data: LocatedDict, directory: Path) -> list[LocatedDict]:
        """Return the raw data of each pack in the `use` list of `file_data`, relative to `directory`."""
        names = file_data.get("use") or LocatedList()
        layers = []
        for index, entry in enumerate(names if isinstance(names, LocatedList) else [names]):
            location = find_location(file_data, ("use", index))
            column_mapping = (
                parse_column_mapping(entry, location, self.diagnostics)
                if isinstance(entry, LocatedDict)
                else ColumnMapping(entry)
            )
            name = column_mapping.file
            try:
                path = self._resolve_pack_path(name, directory)
            except InputError as error:
                self.diagnostics.add(location, ("use",), str(error))
                self.diagnostics.raise_if_any()  # or every reference into the pack is reported too
            layers.append(self.read_file(path, name if Path(name).suffix else path.name, column_mapping))
        return layers

    def _resolve_pack_path(self, name: Any, directory: Path) -> Path:
        """Locate the pack `name`. Raise InputError on a `use` cycle or if a pack limit is exceeded."""
        if not isinstance(name, str):
            raise InputError(t"expected a pack's name or path, not {format_value(name)}.")
        path = locate_file(name, directory)
        if path.resolve() in self._open_files:
            cycle = " → ".join([*self._open_files.values(), name])
            raise InputError(t"the files include each other in a cycle: {cycle}. Remove one `use`.")
        if len(self._open_files) > limits.USE_DEPTH or len(self._tree_cache) >= limits.PACKS:
            raise InputError(
                t"exceeds the limit of {limits.PACKS} packs, or of {limits.USE_DEPTH} levels of `use`."
            )
        return path


def drop_invalid_top_level_keys(data: LocatedDict, diagnostics: DiagnosticCollector) -> LocatedDict:
    """Return `data` without top-level keys that are unknown or of the wrong type.

    Each dropped key is reported in `diagnostics`.
    """
    data, violations = expand_tag_list(data), {}
    for key, value in data.items():
        if key not in TOP_LEVEL_KEYS:
            violations[key] = format_unknown_key_error(key, value, TOP_LEVEL_KEYS)
        elif key in _SECTIONS and not isinstance(value, LocatedDict | None):
            violations[key] = Message(
                t"expected a mapping (`name: …` on each line, with no dashes), not {format_value(value)}."
            )
        elif key in ("name", *DISPLAY_FIELDS) and not isinstance(value, str | None):
            violations[key] = format_expected_text_error(value)
    for key, message in violations.items():
        diagnostics.add(data.locations[key], (key,), message)
    return data.drop_keys(*violations)


def _merge_definitions(tree: LocatedDict, layers: list[LocatedDict]) -> LocatedDict:
    """Return `tree` with the definitions of all `layers`.

    A later definition replaces an earlier one entirely, unless it names itself as its `base`.
    """
    tree = tree.drop_keys(*KINDS)
    for kind in KINDS:
        section = LocatedDict()
        for layer in (layer for layer in layers if layer.get(kind)):
            tree.put(kind, section, layer.locations[kind])
            for name, definition in layer[kind].items():
                if get_mapping(definition).get("base") == name and isinstance(section.get(name), LocatedDict):
                    base_definition = get_inherited_data(section[name], definition)
                    definition = merge_mappings(
                        base_definition, definition.drop_keys("base"), keep_nulls=True
                    )
                section.put(name, definition, layer[kind].locations[name])
    return tree
