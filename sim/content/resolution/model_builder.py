"""Build the model of each definition and entry, cached until one of its dependencies changes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from sim import limits
from sim.content.models.creatures import Monster
from sim.content.models.effects import Compel
from sim.content.models.fields import DISPLAY_NAME_FIELDS, NOTE_FIELDS, Model
from sim.content.models.kinds import KINDS, MODEL_BY_KIND, DefinitionKey
from sim.content.models.serialization import compute_fingerprint, walk_model
from sim.content.parsing.diagnostics import Diagnostic, DiagnosticCollector, format_value
from sim.content.parsing.source_nodes import KeyPath, LocatedDict, find_location, get_mapping, merge_mappings
from sim.content.resolution.field_errors import convert_validation_error
from sim.content.resolution.semantic_validation import find_violations
from sim.content.resolution.symbol_table import NameLookup, SymbolTable, ValidationContext, check_name
from sim.errors import InputError
from sim.i18n.message import Message

REFERENCE_KEYED_FIELDS = {
    "mysteries": "mysteries",
    "inventory": "inventory",
    "loot": "inventory",
    "parts": "monsters",
}
ALIAS_KEYED_FIELDS = REFERENCE_KEYED_FIELDS | {"resist": "elements"}  # `resist` also has built-in keys


@dataclass(eq=False)
class ResolvedDefinition:
    """A definition or entry: its raw data, that data merged with its bases, and its model or diagnostics."""

    key: DefinitionKey
    raw_data: Any  # as in the source
    location: str
    base: ResolvedDefinition | None = None
    policy_base: ResolvedDefinition | None = None  # base of an inline policy
    merged_data: LocatedDict | None = None  # `raw_data` with the bases merged in
    model: Any = None  # None if there are diagnostics
    lookups: list[NameLookup] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def get_location(self, keys: KeyPath) -> str:
        return find_location(self.merged_data or self.raw_data, keys, self.location)

    def make_diagnostic(self, keys: KeyPath, message: str) -> Diagnostic:
        """Return the diagnostic at `keys`, or that of the base if the invalid value is inherited from it."""
        diagnostic = Diagnostic(self.get_location(keys), (*self.key, *keys), message)
        inherited = (
            other
            for other in (self.base.diagnostics if self.base else ())
            if (other.location, other.keys[-len(keys) :], other.cause) == (diagnostic.location, keys, message)
        )
        return next(inherited, diagnostic)

    @cached_property
    def inheritance_depth(self) -> int:
        """Length of the `base` chain below this definition."""
        return 0 if self.base is None else self.base.inheritance_depth + 1

    @cached_property
    def fingerprint(self) -> str:
        return compute_fingerprint(self.model)

    @cached_property
    def compelled_techniques(self) -> list[str]:
        """Names of the techniques referenced by its `compel` effects."""
        names = (part.compel for _, part in walk_model(self.model) if isinstance(part, Compel))
        return [name for name in names if name != "own"]

    @cached_property
    def dependencies(self) -> list[DefinitionKey]:
        """Keys of the definitions that come into play with this one, such as a hero's weapon."""
        return [
            lookup.resolved_key for lookup in self.lookups if lookup.resolved_key and lookup.is_dependency
        ]


def validate_model[M: Model](
    model_type: type[M], data: LocatedDict, context: ValidationContext
) -> tuple[M | None, list[tuple[KeyPath, str]]]:
    """Return (model, []) if `data` is valid, otherwise (None, a list of (key path, message))."""
    try:
        model = model_type.model_validate(data, context=context)
    except ValidationError as error:
        return None, list(convert_validation_error(error, data, context.valid_keys_by_id))
    return model, []


class ModelBuilder:
    """Builds a tree's definitions and entries on demand.

    Unchanged ones are reused from the `previous` builder.
    """

    def __init__(self, tree: LocatedDict, names: SymbolTable, previous: ModelBuilder | None = None) -> None:
        self.tree, self.names = tree, names
        self._cache: dict[DefinitionKey, ResolvedDefinition] = {}
        self._previous_cache: dict[DefinitionKey, ResolvedDefinition] = (
            previous._previous_cache | previous._cache if previous else {}
        )
        if previous and any(
            names.canonical_names[kind] is not previous.names.canonical_names[kind] for kind in KINDS
        ):
            self._previous_cache = {
                key: resolved
                for key, resolved in self._previous_cache.items()
                if all(
                    names.find(lookup.group, lookup.reference) == lookup.resolved_key
                    for lookup in resolved.lookups
                )
            }

    def get_model(self, key: DefinitionKey) -> Any:
        """Return the model of the definition or entry at `key`. Raise InputError if it is invalid."""
        resolved = self.get(key)
        if resolved.diagnostics:
            diagnostics = DiagnosticCollector()
            diagnostics.extend(resolved.diagnostics)
            diagnostics.raise_if_any()
        return resolved.model

    def get(self, key: DefinitionKey, chain: tuple[DefinitionKey, ...] = ()) -> ResolvedDefinition:
        """Return the resolved definition or entry at `key`, building it if necessary.

        `chain` holds the keys being built that inherit from it, for cycle detection.
        """
        if key not in self._cache:
            self._cache[key] = self._find_reusable(key, (*chain, key)) or self._build(key, (*chain, key))
        return self._cache[key]

    def _get_raw_data(self, key: DefinitionKey) -> Any:
        return get_mapping(self.tree, *key[:-1]).get(key[-1])

    def _find_reusable(
        self, key: DefinitionKey, chain: tuple[DefinitionKey, ...]
    ) -> ResolvedDefinition | None:
        """Return the previous builder's result for `key`, or None if it or its bases have changed."""
        cached = self._previous_cache.get(key)
        if cached is None or cached.diagnostics or cached.raw_data is not self._get_raw_data(key):
            return None
        bases = (base for base in (cached.base, cached.policy_base) if base)
        are_bases_unchanged = all(
            base.key not in chain and self.get(base.key, chain) is base for base in bases
        )
        return cached if are_bases_unchanged else None

    def _build(self, key: DefinitionKey, chain: tuple[DefinitionKey, ...]) -> ResolvedDefinition:
        """Merge the bases of `key` and validate the result. On any error, its `model` is None.

        `chain` holds the keys being built, for the detection of cyclic bases.
        """
        resolved = ResolvedDefinition(key, self._get_raw_data(key), find_location(self.tree, key))
        if not isinstance(resolved.raw_data, LocatedDict):
            example = "[attack, approach]" if key[0] == "policies" else Message(t"{{key: value}}")
            example = "{count: 3}" if "foes" in key[:-1] else example
            resolved.diagnostics.append(
                resolved.make_diagnostic(
                    (), Message(t"expected something like {example}, not {format_value(resolved.raw_data)}.")
                )
            )
            return resolved
        context = ValidationContext(self.names, resolved.lookups)
        if violation := check_name(key[-1]):
            resolved.diagnostics.append(resolved.make_diagnostic((), violation))
        resolved.merged_data = self._merge_bases(resolved, context, chain)
        if resolved.merged_data is not None:
            model, violations = validate_model(_get_model_type(resolved), resolved.merged_data, context)
            violations = violations if model is None else list(find_violations(model))
            resolved.diagnostics += [
                resolved.make_diagnostic(keys, message)
                for keys, message in violations[: limits.ERRORS_LISTED]
            ]
            resolved.model = None if resolved.diagnostics else model
        del resolved.diagnostics[limits.ERRORS_LISTED :]
        return resolved

    def _merge_bases(
        self, resolved: ResolvedDefinition, context: ValidationContext, chain: tuple[DefinitionKey, ...]
    ) -> LocatedDict | None:
        """Merge the raw data, and any inline policy, over its base. Return None if a base is invalid."""
        raw_data = _resolve_alias_keys(resolved, context)
        group = _get_base_group(resolved)
        reference = raw_data.get("base")
        if (
            reference is None
            and resolved.key[0] not in KINDS
            and "hp" not in raw_data
            and "base" not in raw_data
        ):
            reference = resolved.key[-1]
        if reference is not None:
            resolved.base = self._find_base(resolved, ("base",), group, reference, context, chain)
            if resolved.base is None:
                return None
        merged_data = _merge_over_base(resolved.base, raw_data)
        if isinstance(get_mapping(raw_data, "policy").get("base"), str):
            reference = raw_data["policy"]["base"]
            resolved.policy_base = self._find_base(
                resolved, ("policy", "base"), "policies", reference, context, ()
            )
            if resolved.policy_base is None:
                return None
            merged_data["policy"] = _merge_over_base(resolved.policy_base, raw_data["policy"])
        return merged_data

    def _find_base(
        self,
        resolved: ResolvedDefinition,
        keys: KeyPath,
        group: str,
        reference: Any,
        context: ValidationContext,
        chain: tuple[DefinitionKey, ...],
    ) -> ResolvedDefinition | None:
        """Resolve the base `reference`.

        Add a diagnostic and return None if it is missing, cyclic or too deep.
        """
        base_key = context.find(group, reference) if isinstance(reference, str) else None
        if base_key is None:
            message = (
                self.names.format_unknown_name_error(group, reference)
                if isinstance(reference, str)
                else Message(t"expected one name.")
            )
            if keys == ("base",) and "base" not in resolved.raw_data:
                keys, message = (), Message(t"{message} To define the creature inline, give it `hp`.")
        elif base_key in chain:
            cycle = " → ".join(key[-1] for key in (*chain[chain.index(base_key) :], base_key))
            message = Message(t"the `base` references form a cycle: {cycle}. Remove one `base`.")
        elif (
            len(chain) > limits.BASE_DEPTH or self.get(base_key, chain).inheritance_depth >= limits.BASE_DEPTH
        ):
            message = Message(t"the chain of bases is longer than the limit of {limits.BASE_DEPTH}.")
            # Raised immediately, because the rest of the chain would report it again.
            raise InputError(str(resolved.make_diagnostic(keys, message)))
        else:
            base = self.get(base_key, chain)
            if base.merged_data is None:
                resolved.diagnostics += base.diagnostics
            return None if base.merged_data is None else base
        resolved.diagnostics.append(resolved.make_diagnostic(keys, message))
        return None


def _get_base_group(resolved: ResolvedDefinition) -> str:
    """Return the symbol group in which the `base` of `resolved` is looked up."""
    if resolved.key[0] in KINDS:
        return resolved.key[0]
    if resolved.key[0] == "party" or resolved.raw_data.get("kind") == "hero":
        return "heroes"
    return "monsters" if resolved.raw_data.get("kind") == "monster" else "creatures"


def _get_model_type(resolved: ResolvedDefinition) -> type[Model]:
    group = resolved.base.key[0] if resolved.base else _get_base_group(resolved)
    return MODEL_BY_KIND[group] if group in KINDS else Monster


def _merge_over_base(base: ResolvedDefinition | None, raw_data: LocatedDict) -> LocatedDict:
    if base is None or base.merged_data is None:
        return merge_mappings(LocatedDict(), raw_data)
    inherited_data = get_inherited_data(base.merged_data, raw_data).drop_keys(
        "aliases", "mark", *DISPLAY_NAME_FIELDS
    )
    return merge_mappings(inherited_data, raw_data).with_item("base", base.key[-1])


def get_inherited_data(base: LocatedDict, raw_data: LocatedDict) -> LocatedDict:
    """Return `base`, without its notes if `raw_data` has any.

    A new note thus never keeps a stale translation.
    """
    return base.drop_keys(*NOTE_FIELDS) if any(key in raw_data for key in NOTE_FIELDS) else base


def _resolve_alias_keys(resolved: ResolvedDefinition, context: ValidationContext) -> LocatedDict:
    """Return the raw data with each alias used as a key replaced by its canonical name.

    This must precede the merge with the base, or one Mystery could be listed under two keys.
    """
    raw_data: LocatedDict = resolved.raw_data
    for section, group in ALIAS_KEYED_FIELDS.items():
        if section_data := get_mapping(raw_data, section):
            renamed = section_data.drop_keys(*section_data)
            for reference, value in section_data.items():
                name = (context.find(group, reference) or (reference,))[-1]
                if name in renamed:
                    resolved.diagnostics.append(
                        resolved.make_diagnostic(
                            (section, reference), Message(t"'{name}' is listed twice. Keep one.")
                        )
                    )
                renamed.put(name, value, section_data.locations[reference])
            raw_data = raw_data.with_item(section, renamed)
    return raw_data
