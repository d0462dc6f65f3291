"""Entry points that load scenarios and packs."""

from dataclasses import dataclass, replace

from sim.content.bundled import list_bundled_packs
from sim.content.merging import Source, SourceReader, merge_with_bundled
from sim.content.models.kinds import BATTLE_KEYS, KINDS, DefinitionKey
from sim.content.models.rules import Rules
from sim.content.parsing.diagnostics import Diagnostic, DiagnosticCollector
from sim.content.parsing.source_nodes import LocatedDict, get_mapping
from sim.content.resolution.definition_registry import DefinitionRegistry
from sim.content.resolution.lint import reject_ambiguities, run_checks
from sim.content.resolution.lint.scope import LintScope
from sim.content.resolution.model_builder import ModelBuilder
from sim.content.resolution.scenario_resolver import ScenarioResolver
from sim.content.resolution.symbol_table import SymbolTable
from sim.content.scenario import Scenario
from sim.errors import InputError
from sim.i18n.message import Message

STARTER_PACK_NAME = "starter"


@dataclass(frozen=True)
class Pack:
    """Definitions without a battle. `tree` is the raw data, merged with the packs it uses."""

    name: str
    note: str | None
    library: DefinitionRegistry
    tree: LocatedDict
    builder: ModelBuilder
    rules: Rules
    required_packs: tuple[str, ...] = ()  # referenced packs that the scenario must list in `use`
    read_warnings: tuple[Diagnostic, ...] = ()  # about how its files were read
    own_keys: frozenset[DefinitionKey] | None = None  # what `--from` selects, set by `load_any`; None for all

    @property
    def lint_scope(self) -> LintScope:
        keys = [(kind, name) for kind in (*KINDS, "party") for name in get_mapping(self.tree, kind)]
        return LintScope(self.builder, self.rules, tuple(map(self.builder.get, keys)), is_scenario=False)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The distinct warnings from reading, from references to other packs, and from lint checks."""
        dependency_warnings = [
            Diagnostic(
                self.name,
                (),
                Message(
                    t"references definitions from '{pack}', so a scenario must have both, as in `use: "
                    t"[{pack}, …]`."
                ),
            )
            for pack in self.required_packs
        ]
        lint_warnings = run_checks(self.lint_scope)
        return tuple(dict.fromkeys(map(str, (*self.read_warnings, *dependency_warnings, *lint_warnings))))


def load(source: Source | Scenario) -> Scenario:
    """Load a scenario from a path, a bundled name, or a mapping with the structure of a scenario file."""
    return source if isinstance(source, Scenario) else build_scenario(*_read_source(source))


def loads(text: str) -> Scenario:
    """Load a scenario from YAML `text`. Pack paths are relative to the current directory."""
    return build_scenario(*_read_text(text))


def load_pack(source: Source) -> Pack:
    """Load the definitions, rules and party that `use` would import from a pack or a scenario."""
    return _build_pack(*_read_source(source))


def load_any(source: Source) -> Scenario | Pack:
    """Load `source` as a scenario if it defines a battle, and otherwise as a pack."""
    reader = SourceReader(DiagnosticCollector())
    content = _build_scenario_or_pack(reader.read_source(source), reader.diagnostics)
    return replace(content, own_keys=reader.get_own_keys()) if isinstance(content, Pack) else content


def loads_any(text: str) -> Scenario | Pack:
    """Load YAML `text` as a scenario if it defines a battle, and otherwise as a pack."""
    return _build_scenario_or_pack(*_read_text(text))


def _read_source(source: Source) -> tuple[LocatedDict, DiagnosticCollector]:
    reader = SourceReader(DiagnosticCollector())
    return reader.read_source(source), reader.diagnostics


def _read_text(text: str) -> tuple[LocatedDict, DiagnosticCollector]:
    reader = SourceReader(DiagnosticCollector())
    return reader.read_text(text), reader.diagnostics


def _has_battle(tree: LocatedDict) -> bool:
    return any(key in tree for key in (*BATTLE_KEYS, "encounters", "campaign"))


def _build_scenario_or_pack(tree: LocatedDict, diagnostics: DiagnosticCollector) -> Scenario | Pack:
    return build_scenario(tree, diagnostics) if _has_battle(tree) else _build_pack(tree, diagnostics)


def _create_builder(
    tree: LocatedDict, diagnostics: DiagnosticCollector, implicit_pack: LocatedDict | None = None
) -> ModelBuilder:
    """Create a builder and validate every definition in `tree`, whether reachable or not.

    The bundled policies are validated only when they are used.
    """
    merged_tree = merge_with_bundled(tree, implicit_pack)
    builder = ModelBuilder(merged_tree, SymbolTable.from_tree(merged_tree, diagnostics))
    for kind in KINDS:
        for name in get_mapping(tree, kind):
            diagnostics.extend(builder.get((kind, name)).diagnostics)
    return builder


def build_scenario(tree: LocatedDict, diagnostics: DiagnosticCollector) -> Scenario:
    """Build the scenario in `tree`. Raise `InputError` if a value in play is ambiguous."""
    scenario = resolve_scenario(tree, diagnostics)
    reject_ambiguities(LintScope.from_scenario(scenario))
    return scenario


def resolve_scenario(tree: LocatedDict, diagnostics: DiagnosticCollector) -> Scenario:
    """Build the scenario in `tree` like `build_scenario`, but take each ambiguous value literally."""
    if not _has_battle(tree):
        message = Message(
            t"there are no `foes` or `encounters`. If this is a pack, name it under `use` in a scenario."
        )
        diagnostics.add(tree.locations.get("name", ""), (), message)
        diagnostics.raise_if_any()
    scenario = Scenario(_create_builder(tree, diagnostics), diagnostics)
    vars(scenario)["advice"] = tuple(diagnostics.warnings)
    return scenario


def _build_pack(tree: LocatedDict, diagnostics: DiagnosticCollector) -> Pack:
    """Build the pack in `tree`, retrying over the starter pack on failure.

    The retry serves CSV files, which may have no `use`.
    """
    try:
        pack = _build_validated_pack(tree, diagnostics.copy(), None)
    except InputError:
        starter = SourceReader(diagnostics).read_file(
            list_bundled_packs()[STARTER_PACK_NAME], STARTER_PACK_NAME
        )
        pack = replace(_build_validated_pack(tree, diagnostics, starter), required_packs=(STARTER_PACK_NAME,))
    reject_ambiguities(pack.lint_scope)
    return pack


def _build_validated_pack(
    tree: LocatedDict, diagnostics: DiagnosticCollector, implicit_pack: LocatedDict | None
) -> Pack:
    """Resolve `tree` into a `Pack`; raise `InputError` if `diagnostics` then holds any error."""
    builder = _create_builder(tree, diagnostics, implicit_pack)
    resolver = ScenarioResolver(builder, diagnostics)
    resolver.resolve_side(("party",))
    resolver.resolve_reached_milestones()
    diagnostics.raise_if_any()
    return Pack(
        tree.get("name") or "pack",
        tree.get("note"),
        DefinitionRegistry(builder),
        tree,
        builder,
        resolver.rules,
        read_warnings=tuple(diagnostics.warnings),
    )
