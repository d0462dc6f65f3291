"""Resolution of override paths: expands aliases and `*`, and looks up the current values."""

import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from sim.content.models.abilities import Ability, Sharing, Unarmed
from sim.content.models.effects import Area, Bonus, Check, Strike
from sim.content.models.expression_symbols import DEFENCES
from sim.content.models.fields import GAME_ELEMENTS, Definition, Model, get_field_names
from sim.content.models.kinds import KINDS, MODEL_BY_KIND, SIDES, TOP_LEVEL_KEYS, DefinitionKey
from sim.content.models.policies import Policy
from sim.content.overrides.parts import list_parts
from sim.content.overrides.syntax import make_invalid_path_error, split_path
from sim.content.parsing.diagnostics import format_value, make_input_error
from sim.content.parsing.key_aliases import SECTION_ALIASES, matches_key, tokenize_text
from sim.content.parsing.source_nodes import get_mapping
from sim.content.resolution.model_builder import REFERENCE_KEYED_FIELDS
from sim.content.resolution.resolved_scenario import ResolvedScenario
from sim.content.resolution.scenario_resolver import ENCOUNTER_KEYS
from sim.content.spreadsheets.columns import ColumnOwner, find_column
from sim.errors import suggest_close_match
from sim.i18n.message import Message


class ResolvedPath(NamedTuple):
    """One match of an override path, and its current value."""

    keys: DefinitionKey  # canonical names, without wildcards
    value: Any  # a model, or the value of a field


class _PathNotFoundError(Exception):
    """A path that matches nothing.

    It holds the `cause`, the offending `word`, and the `valid_keys` in its position.
    """

    def __init__(self, cause: str, word: str = "", valid_keys: Collection[str] = ()) -> None:
        self.cause, self.word, self.valid_keys = cause, word, valid_keys


class _EmptyKeyError(_PathNotFoundError):
    """A path with two consecutive dots."""


_OPTIONAL_COMPONENTS = ("area", "attack", "otherwise", "shared", "check")
_WHOLE_FIELDS = (  # fields of a foe entry that do not apply to its parts
    *Definition.model_fields,
    *("kind", "count", "at", "arrives", "missing_hp", "surprised", "ambush"),
    *("initiative", "points", "parts", "size"),
)


def get_definition_depth(keys: DefinitionKey) -> int:
    """Return how many leading `keys` identify a definition or a party or foe entry; 0 for other paths."""
    if keys[0] in (*KINDS, *SIDES):
        return 2
    return 4 if keys[0] == "encounters" and keys[2:3] == ("foes",) else 0


def resolve_path(
    scenario: ResolvedScenario, path: str, *, allow_new_key: bool, include_absent: bool = False
) -> list[ResolvedPath]:
    """Return the matches of `path`: one, or several if it contains `*`.

    With `allow_new_key`, the last key may name a new definition, entry, action or policy line.
    With `include_absent`, a `*` also matches the entries that lack a Mystery, an item or an `area`.

    Raises:
        InputError: If `path` matches nothing.
    """
    keys = split_path(path)
    encounter_keys = split_path(scenario.picked)
    is_extracted_encounter = matches_key(keys[0], "encounters") and not scenario.tree.get("encounters")
    if (
        is_extracted_encounter
        and keys[1 : 1 + len(encounter_keys)] == encounter_keys
        and len(keys) > 1 + len(encounter_keys)
    ):
        keys = keys[1 + len(encounter_keys) :]
    try:
        matches = {
            match.keys: match
            for match in _PathWalker(scenario, allow_new_key, include_absent).walk((), None, keys)
        }
    except _EmptyKeyError:
        raise make_invalid_path_error(path) from None
    except _PathNotFoundError as failure:
        hint = suggest_close_match(failure.word, failure.valid_keys)
        if not hint and 0 < len(failure.valid_keys) <= 30:
            hint = Message(t" There are: {', '.join(failure.valid_keys)}.")
        raise make_input_error("", failure.cause + hint, (path,)) from None
    return list(matches.values())


class _PathWalker(NamedTuple):
    """Resolves a path one key at a time.

    In every method, `prefix` is the keys consumed so far and `value` is the value at `prefix`.
    """

    scenario: ResolvedScenario
    allow_new_key: bool
    include_absent: bool
    skips_absent: bool = False  # after a `*`, what an entry lacks is skipped instead of added

    def walk(
        self, prefix: DefinitionKey, value: Any, remaining_keys: DefinitionKey
    ) -> Iterator[ResolvedPath]:
        """Yield the matches of `remaining_keys` below `value`."""
        if not remaining_keys:
            yield ResolvedPath(prefix, value)
            return
        if self.skips_absent and value is None and prefix[-1] in _OPTIONAL_COMPONENTS:
            raise _PathNotFoundError(
                Message(t"{format_value('.'.join(prefix[:-1]))} has no {format_value(prefix[-1])}.")
            )
        value = self.resolve_container(prefix, value)
        remaining_keys = self.join_dotted_name(prefix, value, remaining_keys)
        if not remaining_keys[0]:
            raise _EmptyKeyError(Message(t"the path has an empty key"))
        if isinstance(value, Policy) and remaining_keys[0].isdecimal():
            remaining_keys = ("lines", *remaining_keys)
        if (
            prefix[-2:-1] == ("one_of",)
            and type(value) is tuple
            and len(value) == 1
            and remaining_keys[0].isidentifier()
        ):
            remaining_keys = ("0", *remaining_keys)  # A single-effect outcome may be written without a list.
        if isinstance(value, Model) and remaining_keys[0] not in self.get_valid_keys(prefix, value):
            remaining_keys = _expand_header_alias(value, remaining_keys)
        if remaining_keys[0] != "*":
            key = self.resolve_key(prefix, value, remaining_keys[0], len(remaining_keys) == 1)
            is_listed = (
                not isinstance(value, dict) or prefix[-1] not in REFERENCE_KEYED_FIELDS or key in value
            )
            if self.skips_absent and not is_listed:
                raise _PathNotFoundError(
                    Message(t"{format_value('.'.join(prefix))} has no {format_value(key)}.")
                )
            yield from self.walk((*prefix, key), self.get_child(prefix, value, key), remaining_keys[1:])
            return
        matches: list[ResolvedPath] = []
        failure = _PathNotFoundError(Message(t"'*' matches nothing in play under '{'.'.join(prefix)}'."))
        walker = _PathWalker(self.scenario, False, self.include_absent, skips_absent=not self.include_absent)
        starts = [(prefix, value, key) for key in self.expand_wildcard(prefix, value)]
        if prefix[-1] == "foes" and len(remaining_keys) > 1:
            parts = list_parts(self.scenario, [(*prefix, key) for _, _, key in starts])
            starts += [(("monsters",), None, name) for name in parts]
        for start, container, key in starts:
            try:
                path_matches = walker.walk(start, container, (key, *remaining_keys[1:]))
                matches += [
                    match for match in path_matches if start == prefix or match.keys[2] not in _WHOLE_FIELDS
                ]
            except _PathNotFoundError as error:
                failure = error
        if not matches:
            raise failure
        yield from matches

    def join_dotted_name(
        self, prefix: DefinitionKey, value: Any, remaining_keys: DefinitionKey
    ) -> DefinitionKey:
        """Return `remaining_keys` with the longest leading name that contains dots joined into one key."""
        if prefix and not isinstance(value, Model):
            for length in range(len(remaining_keys), 1, -1):
                name = ".".join(remaining_keys[:length]).strip()
                if quoted_match := re.fullmatch(r"""(["'])([^"']*\.[^"']*)\1""", name):
                    return (quoted_match[2], *remaining_keys[length:])
                if name in self.get_valid_keys(prefix, value) or self.resolve_alias(prefix, value, name):
                    return (name, *remaining_keys[length:])
        return (remaining_keys[0].strip(), *remaining_keys[1:])

    def resolve_container(self, prefix: DefinitionKey, value: Any) -> Any:
        """Return the value to descend into.

        This is a named policy's model, an omitted field's default, or `value` itself.
        """
        if len(prefix) <= (get_definition_depth(prefix) if prefix else 0) or prefix[-2:-1] in (
            ("actions",),
            ("reactions",),
        ):
            return value
        if prefix[-1] == "policy" and isinstance(value, str):
            return self.scenario.library.policies[value]
        return (
            _DEFAULT_FACTORIES[prefix[-1]]() if value is None and prefix[-1] in _DEFAULT_FACTORIES else value
        )

    def get_valid_keys(self, prefix: DefinitionKey, value: Any) -> Collection[str]:
        """Return the keys that may follow `prefix`."""
        if not prefix:
            return [key for key in TOP_LEVEL_KEYS if key not in ("format", "use")]
        if len(prefix) == 2 and prefix[0] == "encounters":
            return ENCOUNTER_KEYS
        if len(prefix) < get_definition_depth(prefix) or prefix == ("encounters",):
            return get_mapping(self.scenario.tree, *prefix)
        if isinstance(value, Model):
            return get_field_names(type(value))
        if isinstance(value, dict):
            return DEFENCES if prefix[-1] == "defence" else value
        return [str(index) for index in range(len(value))] if type(value) is tuple else ()

    def expand_wildcard(self, prefix: DefinitionKey, value: Any) -> Collection[str]:
        if len(prefix) == 1 and prefix[0] in KINDS:
            return self.scenario.definitions_used(prefix[0])
        if not prefix or isinstance(value, Model):
            raise _PathNotFoundError(
                Message(t"'*' stands for the entries of a list or a mapping, not for fields.")
            )
        return self.get_valid_keys(prefix, value)

    def resolve_key(self, prefix: DefinitionKey, value: Any, word: str, is_last: bool) -> str:
        """Return the canonical key for `word` after `prefix`; raise `_PathNotFoundError` if there is none."""
        valid_keys = self.get_valid_keys(prefix, value)
        if prefix == ("foes",) and self.scenario.tree.get("encounters"):
            raise _PathNotFoundError(
                Message(t"a campaign's foes are in its encounters: write encounters.*.foes.{word}.…")
            )
        if word in valid_keys:
            return word
        if canonical_key := self.resolve_alias(prefix, value, word):
            return canonical_key
        if isinstance(value, dict) and prefix[-1] in REFERENCE_KEYED_FIELDS:
            raise _PathNotFoundError(
                self.scenario.builder.names.format_unknown_name_error(
                    REFERENCE_KEYED_FIELDS[prefix[-1]], word
                )
            )
        if _has_user_defined_keys(prefix) or prefix == ("encounters",):
            if self.allow_new_key and is_last:
                return word
        elif key := _match_key_alias(
            word, GAME_ELEMENTS if isinstance(value, dict) and prefix[-1] == "resist" else valid_keys
        ):
            return key
        parent_label = f"'{'.'.join(prefix)}'" if prefix else "a scenario"
        raise _PathNotFoundError(Message(t"{parent_label} has no {format_value(word)}."), word, valid_keys)

    def resolve_alias(self, prefix: DefinitionKey, value: Any, word: str) -> str | None:
        """Return the key of the definition, element or action that `word` names after `prefix`, or None."""
        symbols, valid_keys = self.scenario.builder.names, self.get_valid_keys(prefix, value)
        if isinstance(value, dict) and prefix[-1] in REFERENCE_KEYED_FIELDS:
            symbol = symbols.find(REFERENCE_KEYED_FIELDS[prefix[-1]], word)
            return symbol[1] if symbol else None
        if isinstance(value, dict) and prefix[-1] == "resist":
            return symbols.canonical_names["elements"].get(word)
        if not _has_user_defined_keys(prefix):
            return None
        group = prefix[0] if len(prefix) == 1 and prefix[0] in KINDS else "creatures"
        group = "actions" if prefix[-1] == "actions" else group
        target = symbols.find(group, word)
        matching_keys = [key for key in valid_keys if symbols.find(group, key) == target] if target else []
        return target[1] if target and target[1] in matching_keys else next(iter(matching_keys), None)

    def get_child(self, prefix: DefinitionKey, value: Any, key: str) -> Any:
        """Return the value under `key`, including defaults."""
        keys, scenario = (*prefix, key), self.scenario
        if len(keys) == get_definition_depth(keys):
            if key not in get_mapping(scenario.tree, *prefix):
                return None
            return scenario.party[key] if prefix == ("party",) else scenario.builder.get_model(keys)
        if keys in (("rules",), ("campaign",), ("reached",)):
            return getattr(scenario, key)
        if isinstance(value, Unarmed) and key == "cost" and key not in value.model_fields_set:
            return scenario.rules.unarmed_ap
        if isinstance(value, Ability) and _is_set_by_options(value, key):
            return None
        if isinstance(value, Model):
            field_value = getattr(value, get_field_names(type(value))[key])
            return _get_implied_default(value, key) if field_value is None else field_value
        if isinstance(value, dict):
            return value.get(key, None if _has_user_defined_keys(prefix) else 0)
        if isinstance(value, tuple):
            return value[int(key)]
        return get_mapping(scenario.tree, *prefix).get(key)


def _has_user_defined_keys(prefix: DefinitionKey) -> bool:
    """Return whether the keys that follow `prefix` are user-defined names rather than fields."""
    if prefix[:1] == ("milestones",) and prefix[2:] == ("party",):
        return True
    return bool(prefix) and (
        len(prefix) == get_definition_depth(prefix) - 1 or prefix[-1] in ("actions", "reactions")
    )


def _match_key_alias(word: str, valid_keys: Collection[str]) -> str | None:
    """Return the valid key that `word` spells in Russian or as any other header alias, or None."""
    if not word[-1].isalnum():
        return None  # `hp+` is a relative override, although headers ignore punctuation.
    section_matches = (
        key for key in valid_keys if tokenize_text(word) in map(tokenize_text, SECTION_ALIASES.get(key, ()))
    )
    return next((key for key in valid_keys if matches_key(word, key)), None) or next(section_matches, None)


def _expand_header_alias(model: Model, remaining_keys: DefinitionKey) -> DefinitionKey:
    """Replace a leading spreadsheet header, such as «Урон атаки» or «Физ. защита», with its keys."""
    section = next((kind for kind, model_class in MODEL_BY_KIND.items() if type(model) is model_class), None)
    if section is None or _match_key_alias(remaining_keys[0], get_field_names(type(model))):
        return remaining_keys
    for length in (2, 1):
        header = ".".join(remaining_keys[:length])
        column = find_column(section, header) if header[-1].isalnum() else None
        if column and column.owner in (ColumnOwner.DEFINITION, ColumnOwner.PART_OR_ATTACK):
            return (
                *["attack"] * (column.owner is ColumnOwner.PART_OR_ATTACK),
                *column.keys,
                *remaining_keys[length:],
            )
    return remaining_keys


def _is_set_by_options(ability: Ability, key: str) -> bool:
    """Return whether the options of `ability` set `key`, so that the ability's default does not apply."""
    is_unset = key in ("range", "chance", "targets") and key not in ability.model_fields_set
    options = (ability.choose or {}).values()
    return is_unset and (bool(ability.use) or any(key in option.model_fields_set for option in options))


def _get_implied_default(model: Model, key: str) -> Any:
    """Return the effective value of a field that is None in `model`; None if it is not a constant."""
    if key == "points":
        return getattr(model, "level", None)
    if key == "radius" and isinstance(model, Area):
        return int(model.around != "line")
    if key == "range" and isinstance(model, Ability):
        areas = [model.area, *(effect.area for effect in model.effects)]
        is_self_centered = any(area and area.around == "self" for area in areas)
        return None if is_self_centered or any(isinstance(effect, Strike) for effect in model.effects) else 1
    return None


_DEFAULT_FACTORIES: dict[str, Any] = {
    "bonus": Bonus,
    "area": Area,
    "unarmed": lambda: Unarmed.model_validate({}),
    "attack": Ability,
    "otherwise": Ability,
    "shared": Sharing,
    "check": lambda: Check.model_construct(stat=None, difficulty=None),  # type: ignore[arg-type]
}
