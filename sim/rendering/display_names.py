"""Display names and notes of content in the current language.

A definition's display name is its `name_en` or `name_ru`. Russian falls back to a Cyrillic alias.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sim.content.parsing.key_aliases import KEY_ALIASES
from sim.i18n import LANGUAGES, format_message, get_language, use_language
lazy from sim.content import Pack, Scenario
lazy from sim.content.models.fields import Definition

INVENTORY_KINDS = ("items", "weapons", "gear")
RESOURCE_BY_ASPECT = {"mana": "mp", "life": "hp", "time": "ap", "soul": "sp", None: "ap"}

_CYRILLIC_PATTERN = re.compile("[а-яё]", re.IGNORECASE)
_INSTANCE_NAME_PATTERN = re.compile(r"(.+?)('?(?:[#+]\d+)?'?)", re.DOTALL)
_KINDS_BY_ORIGIN = {
    "attack": ("weapons",),
    "technique": ("techniques",),
    "mystery": ("mysteries",),
    "item": ("items",),
    "trick": ("tricks",),
    "action": ("actions",),
    "aura": ("actions", "auras"),
    "terrain": ("terrain",),
}
_ABILITY_KINDS = ("techniques", "mysteries", "items", "tricks", "actions", "weapons")


@dataclass(frozen=True)
class DisplayNames:
    """Display names of content. `DisplayNames()` maps every key to itself.

    Attributes:
        russian: Russian names, by kind and then by definition key.
        english: English names, by kind and then by definition key.
    """

    russian: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    english: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    @classmethod
    def from_scenario(cls, scenario: Scenario, include_library: bool = False) -> DisplayNames:
        """Collect the names of the content in play, or with `include_library` of every definition."""
        definitions_by_kind: dict[str, Mapping[str, Any]] = {
            kind: {name: getattr(scenario.library, kind)[name] for name in scenario.definitions_used(kind)}
            for kind in scenario.in_play
        }
        definitions_by_kind["policies"] = (
            scenario.library.policies
        )  # a study may try policies that are not in play
        if include_library:
            definitions_by_kind = {kind: getattr(scenario.library, kind) for kind in definitions_by_kind}
        entries: dict[str, Any] = dict(scenario.party)
        for encounter in scenario.encounters.values():
            entries = {**encounter.foes, **entries}
        creatures = [*definitions_by_kind["monsters"].values(), *entries.values()]
        # An entry whose base has the same key inherits the aliases of that base.
        bases = {**definitions_by_kind["monsters"], **definitions_by_kind["heroes"]}
        unnamed_entry_bases = {
            key: bases[key]
            for key, definition in entries.items()
            if key in bases and _should_inherit_names(key, definition)
        }
        definitions_by_kind["creatures"] = {
            **definitions_by_kind["monsters"],
            **entries,
            **unnamed_entry_bases,
        }
        definitions_by_kind["actions"] = {
            **{
                name: definition
                for aura in definitions_by_kind["auras"].values()
                for name, definition in aura.reactions.items()
            },
            **{
                name: definition
                for creature in creatures
                for name, definition in getattr(creature, "actions", {}).items()
            },
        }
        abilities = (
            definition for kind in _ABILITY_KINDS for definition in definitions_by_kind[kind].values()
        )
        definitions_by_kind["options"] = {
            name: option for definition in abilities for name, option in (definition.choose or {}).items()
        }
        name_tables = []
        for language in ("ru", "en"):
            with use_language(language):
                by_kind = {
                    kind: _build_name_table(definitions) for kind, definitions in definitions_by_kind.items()
                }
                name_tables.append(
                    by_kind | {"encounters": filter_unique_names(get_encounter_names(scenario))}
                )
        return cls(*name_tables)

    def get_name(self, name: str, *kinds: str) -> str:
        """Return the display name of `name` under the first of `kinds` that has one, else `name`."""
        name_table = self.russian if get_language() == "ru" else self.english
        return next((name_table[kind][name] for kind in kinds if name in name_table.get(kind, ())), name)

    def get_creature_name(self, name: str) -> str:
        """Return the display name of an entry, a copy (`goblin#2`) or a summon (`bat+1`).

        The suffix is kept.
        """
        name_match = _INSTANCE_NAME_PATTERN.fullmatch(name)
        return self.get_name(name_match[1], "creatures") + name_match[2] if name_match else name

    def get_owner_name(self, name: str, side: str) -> str:
        """Return the display name of an ability's owner.

        `side` tells whether the owner is a creature, an aura or a terrain.
        """
        kind_by_side = {"aura": "auras", "terrain": "terrain"}
        return (
            self.get_name(name, kind_by_side[side]) if side in kind_by_side else self.get_creature_name(name)
        )

    def get_ability_name(self, name: str, origin: str | None = None) -> str:
        """Return the display name of an ability. `origin` narrows the kinds that are searched."""
        if name in ("attack", "unarmed"):  # these two have no definition name
            return format_message(f"terms.origin.{name}")
        return self.get_name(name, *_KINDS_BY_ORIGIN.get(origin or "", (*_ABILITY_KINDS, "options")))

    def get_item_name(self, name: str) -> str:
        """Return the display name of an item, a weapon or a piece of gear."""
        return self.get_name(name, *INVENTORY_KINDS)


def get_display_title(source: Scenario | Pack) -> str:
    """Return the display name of a scenario or a pack.

    An overridden `name` takes precedence over the file's.
    """
    original = getattr(source, "written", source)
    localized_name = _get_localized_field(source.tree, "name")
    is_stale = source.name != original.name and localized_name == _get_localized_field(original.tree, "name")
    return source.name if is_stale or not localized_name else localized_name


def get_encounter_names(scenario: Scenario) -> dict[str, str]:
    """Map each encounter key to its display name.

    The encounters of the campaign that `scenario` was taken from are included.
    """
    encounter_trees = {
        **(scenario.written.tree.get("encounters") or {}),
        **(scenario.tree.get("encounters") or {}),
    }
    return {key: _get_localized_field(tree or {}, "name") or key for key, tree in encounter_trees.items()}


def get_note(content: Scenario | Pack | Definition) -> str:
    """Return the note of `content`, preferring the current language; "" if it has none."""
    raw_fields = content.tree if hasattr(content, "tree") else vars(content)
    notes = [raw_fields.get(key) for key in ("note", *(f"note_{language}" for language in LANGUAGES))]
    return _get_localized_field(raw_fields, "note") or next(filter(None, notes), "")


def format_field_names(keys: Iterable[str]) -> str:
    """Join definition field `keys` with commas. Russian uses the spreadsheet headings."""
    return ", ".join(KEY_ALIASES.get(key, [key])[0] if get_language() == "ru" else key for key in keys)


def _get_localized_field(raw_fields: Mapping[str, Any], key: str) -> str:
    return str(raw_fields.get(f"{key}_{get_language()}") or "")


def _should_inherit_names(key: str, entry: Definition) -> bool:
    """Return whether `entry` is based on the definition named `key` and has no display name or alias."""
    return entry.base == key and not (entry.aliases or entry.name_en or entry.name_ru)


def _build_name_table(definitions: Mapping[str, Definition]) -> dict[str, str]:
    def choose_display_name(name: str, definition: Definition) -> str:
        if get_language() == "en":
            return definition.name_en or name
        return definition.name_ru or next(filter(_CYRILLIC_PATTERN.search, (name, *definition.aliases)), name)

    return filter_unique_names(
        {name: choose_display_name(name, definition) for name, definition in definitions.items()}
    )


def filter_unique_names(candidates: Mapping[str, str]) -> dict[str, str]:
    """Keep the display names that differ from their key and are unique, so that no name is ambiguous."""
    use_counts = Counter(candidates.values())
    return {
        name: display_name
        for name, display_name in candidates.items()
        if display_name != name and use_counts[display_name] == 1
    }
