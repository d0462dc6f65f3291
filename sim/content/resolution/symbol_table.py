"""Resolve names and aliases to definitions."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sim import limits
from sim.content.models.expression_symbols import DEFENCES
from sim.content.models.fields import IMMUNITY_KEYWORDS
from sim.content.models.kinds import ABILITY_KINDS, INVENTORY_KINDS, KINDS, SINGULAR_BY_KIND, DefinitionKey
from sim.content.parsing.diagnostics import DiagnosticCollector, format_value
from sim.content.parsing.key_aliases import find_canonical_word
from sim.content.parsing.quoting import strip_quotes
from sim.content.parsing.source_nodes import LocatedDict, extract_strings, find_location, get_mapping
from sim.errors import suggest_close_match
from sim.i18n.message import Message

# Symbol groups, for references that are not to a single definition kind: (noun for messages, kinds).
_SYMBOL_GROUPS = {
    "inventory": ("item, weapon or piece of gear", INVENTORY_KINDS),
    "states": ("aura or form", ("auras", "monsters", "tags", "aura_tags")),
    "auras_or_tags": ("aura", ("auras", "tags", "aura_tags")),
    "immunities": ("aura or element", ("auras", "elements", "tags", "aura_tags")),
    "gear_or_tags": ("weapon or piece of gear", ("weapons", "gear", "tags", "gear_tags")),
    "options": ("option", ("options", "techniques")),
    "creatures": ("monster or hero", ("monsters", "heroes")),
    "steps": ("event or Milestone", ("events", "milestones")),
    "abilities": ("ability or verb", (*ABILITY_KINDS, "actions", "namesakes")),
    "creature_tags": ("creature with the tag", ("tags", "creature_tags")),
    "defences": ("defence", ("defences",)),
}
# Kinds of names that are not definitions but occur inside them.
_NESTED_KINDS = ("creature_tags", "aura_tags", "gear_tags", "actions", "namesakes", "options")
_TAG_KIND_BY_OWNER = {"auras": "aura_tags", "weapons": "gear_tags", "gear": "gear_tags"}


def iter_entry_keys(tree: LocatedDict) -> Iterator[DefinitionKey]:
    """Yield the key of every party entry and of every foe entry, including those in encounters."""
    for side in ("party", "foes"):
        yield from ((side, name) for name in get_mapping(tree, side))
    for encounter in get_mapping(tree, "encounters"):
        foes = get_mapping(tree, "encounters", encounter, "foes")
        yield from (("encounters", encounter, "foes", name) for name in foes)


def check_name(name: str) -> str | None:
    """Return an error message if `name` is not a valid name, otherwise None."""
    if not name or name == "*" or len(name) > limits.NAME_LENGTH or not name.isprintable():
        return Message(t"a name is one line of 1 to {limits.NAME_LENGTH} characters, and is not '*'.")
    return None


@dataclass(frozen=True)
class SymbolTable:
    """Maps, for each kind, a name or alias to the canonical name."""

    canonical_names: dict[str, dict[str, str]]

    @classmethod
    def from_tree(
        cls, tree: LocatedDict, diagnostics: DiagnosticCollector, previous: SymbolTable | None = None
    ) -> SymbolTable:
        """Build the symbol table of `tree`, retaining the tags, actions and options known to `previous`."""
        definition_names = {kind: _build_name_index(tree, kind, diagnostics) for kind in KINDS}
        initial_names = {
            **{kind: {} for kind in _NESTED_KINDS},
            "defences": {name: name for name in DEFENCES},
        }
        names = cls((previous.canonical_names if previous else initial_names) | definition_names)
        kinds = ("heroes", "monsters", *_TAG_KIND_BY_OWNER, *ABILITY_KINDS)
        owner_keys = [(kind, name) for kind in kinds for name in get_mapping(tree, kind)]
        return names.with_nested_names(tree, [*owner_keys, *iter_entry_keys(tree)])

    def with_nested_names(self, tree: LocatedDict, owner_keys: Collection[DefinitionKey]) -> SymbolTable:
        """Return a copy that also contains the tags, actions and options of the definitions at `owner_keys`.

        No name is removed, so a reference to a tag stays valid when a study removes the last creature with
        it.
        """
        nested_names = {kind: dict(self.canonical_names[kind]) for kind in _NESTED_KINDS}
        actions, namesakes = nested_names["actions"], nested_names["namesakes"]
        for key in owner_keys:
            owner = get_mapping(tree, *key)
            nested_names[_TAG_KIND_BY_OWNER.get(key[0], "creature_tags")] |= {
                tag: tag for tag in _extract_names(owner, "tags")
            }
            nested_names["options"] |= {option: option for option in _iter_option_names(owner)}
            for name, action in get_mapping(owner, "actions").items():
                actions[name] = name
                for alias in _extract_names(action, "aliases"):
                    if actions.setdefault(alias, name) != name:
                        namesakes[alias] = name  # another monster's action has this alias too
        return replace(self, canonical_names=self.canonical_names | nested_names)

    def find(self, group: str, reference: str) -> DefinitionKey | None:
        """Return (kind, canonical name) for `reference` in `group`, or None.

        A canonical name wins over an alias.
        """
        candidates = self.find_all(group, reference)
        return next((key for key in candidates if key[1] == reference), candidates[0] if candidates else None)

    def find_all(self, group: str, reference: str) -> list[DefinitionKey]:
        """Return every (kind, canonical name) in `group` that `reference` matches, or else does unquoted."""
        kinds = [kind for kind in _get_group_kinds(group) if reference in self.canonical_names[kind]]
        if not kinds and (unquoted := strip_quotes(reference)) != reference:
            return self.find_all(group, unquoted)
        if "tags" in kinds:  # a declared tag wins over its alias used as an undeclared tag
            kinds = [kind for kind in kinds if kind not in _NESTED_KINDS]
        return [(kind, self.canonical_names[kind][reference]) for kind in kinds]

    def format_unknown_name_error(self, group: str, reference: str, keywords: Collection[str] = ()) -> str:
        """Return the error message, with a hint, for a `reference` that is not in `group` or `keywords`."""
        noun = _SYMBOL_GROUPS[group][0] if group in _SYMBOL_GROUPS else SINGULAR_BY_KIND[group]
        valid_names = [
            *keywords,
            *(name for kind in _get_group_kinds(group) for name in self.canonical_names[kind]),
        ]
        other_kind = next((kind for kind in KINDS if reference in self.canonical_names[kind]), None)
        hint = (
            Message(t" That name is defined under `{other_kind}`.")
            if other_kind
            else suggest_close_match(reference[:100], valid_names)
        )
        if not hint and group in KINDS:
            hint = Message(t" Define it under `{group}`, or add its pack to `use`.")
        return Message(t"there is no {noun} {format_value(reference)}.{hint}")


class NameLookup(NamedTuple):
    """A recorded reference, the key it resolved to, and whether it brings that definition into play."""

    group: str
    reference: str
    resolved_key: DefinitionKey | None
    is_dependency: bool


@dataclass
class ValidationContext:
    """Pydantic validation context of one definition. Resolves references and records them in `lookups`."""

    names: SymbolTable
    lookups: list[NameLookup] = field(default_factory=list)
    valid_keys_by_id: dict[int, Collection[str]] = field(default_factory=dict)
    unresolved_count: int = 0

    def find(self, group: str, reference: str, is_dependency: bool = False) -> DefinitionKey | None:
        resolved_key = self.names.find(group, reference)
        self.lookups.append(NameLookup(group, reference, resolved_key, is_dependency))
        return resolved_key

    def resolve(self, group: str, reference: str, is_dependency: bool, keywords: Collection[str] = ()) -> str:
        """Return the canonical name for `reference`. Raise ValueError if it is unknown or ambiguous."""
        resolved_key = self.find(group, reference.strip(), is_dependency)
        if (
            resolved_key is None
            and group == "immunities"
            and (keyword := find_canonical_word(reference, keywords))
        ):
            return keyword  # the spreadsheet reader cannot tell the element «Свет» from an aura of that name
        if resolved_key is None:
            self.unresolved_count += (
                1  # suggestions are slow, so skip them for errors that will not be listed
            )
            raise ValueError(
                self.names.format_unknown_name_error(group, reference, keywords)
                if self.unresolved_count <= limits.ERRORS_LISTED
                else reference
            )
        if group == "inventory" and len(matches := self.names.find_all(group, resolved_key[1])) > 1:
            raise ValueError(
                Message(
                    t"'{reference}' is defined under both `{matches[0][0]}` and `{matches[1][0]}`. Rename one"
                )
            )
        if group == "abilities" and resolved_key[1] != reference:
            candidates = sorted({key[1] for key in self.names.find_all(group, reference)})
            if len(candidates) > 1:
                raise ValueError(
                    Message(
                        t"'{reference}' is an alias of both {' and '.join(candidates)}. Use the canonical "
                        t"name"
                    )
                )
        return resolved_key[1]


def _extract_names(raw_data: Any, key: str) -> list[str]:
    """Return the names that the list at `key` declares, without quotes."""
    return [strip_quotes(name) for name in extract_strings(get_mapping(raw_data).get(key))]


def _iter_option_names(ability: LocatedDict) -> Iterator[str]:
    """Yield the names under `choose` in `ability`, its fallbacks or, for a creature, its actions."""
    yield from get_mapping(ability, "choose")
    for nested_ability in (ability.get("otherwise"), *get_mapping(ability, "actions").values()):
        if isinstance(nested_ability, LocatedDict):
            yield from _iter_option_names(nested_ability)


def _get_group_kinds(group: str) -> tuple[str, ...]:
    return _SYMBOL_GROUPS[group][1] if group in _SYMBOL_GROUPS else (group,)


def _build_name_index(tree: LocatedDict, kind: str, diagnostics: DiagnosticCollector) -> dict[str, str]:
    """Map each name and alias of `kind` to its canonical name.

    Invalid, duplicate and reserved names are reported.
    """
    section = get_mapping(tree, kind)
    aliases: dict[str, str] = {}
    for name, definition in section.items():
        declared_aliases = _extract_names(definition, "aliases")
        for reference in (name, *declared_aliases) if kind == "elements" else ():
            if find_canonical_word(reference, IMMUNITY_KEYWORDS):
                message = Message(t"'{reference}' is a reserved word. Give the element another name.")
                diagnostics.add(section.locations[name], (kind, name), message)
        for alias in declared_aliases:
            violation = check_name(alias)
            if aliases.setdefault(alias, name) != name:
                first_owner = aliases[alias]
                violation = Message(
                    t"'{alias}' is already an alias of '{first_owner}' ({section.locations[first_owner]}). "
                    t"Rename one."
                )
            if violation:
                diagnostics.add(find_location(section, (name, "aliases")), (kind, name, "aliases"), violation)
    return aliases | {name: name for name in section}
