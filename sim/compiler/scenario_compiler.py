"""Mutable state of one compilation: the record sections under construction and the IDs assigned to names."""

from collections.abc import Iterable
from functools import cache
from string.templatelib import Template
from typing import Any

import numpy as np

from sim import limits
from sim.compiler.compiled_scenario import NameTables, Owner
from sim.content import Scenario
from sim.content.models.creatures import Creature
from sim.errors import InputError
from sim.i18n.message import Message
from sim.layout.dtypes import build_dtype
from sim.layout.enums import Element, IndexEnum
from sim.layout.static_data import StaticData

Record = tuple[Any, ...]


def _build_zero_value(dtype: np.dtype[Any]) -> Any:
    return tuple(_build_zero_value(dtype[name]) for name in dtype.names) if dtype.names else 0


@cache
def _get_zero_fields(layout: type) -> dict[str, Any]:
    dtype = build_dtype(layout)
    return {name: _build_zero_value(dtype[name]) for name in dtype.names or ()}


def build_record(layout: type, **fields: Any) -> Record:
    """Return a tuple with the fields of `layout` in order. Omitted fields are zero."""
    defaults = _get_zero_fields(layout)
    record = tuple((defaults | fields).values())
    assert len(record) == len(defaults), f"{layout.__name__} has no fields {fields.keys() - defaults.keys()}"
    return record


def get_field_index(section: str, field: str) -> int:
    """Return the index of `field` in the records of `section`."""
    return (build_dtype(StaticData)[section].base.names or ()).index(field)


def replace_field(section: str, record: Record, field: str, value: Any) -> Record:
    """Return `record`, a row of `section`, with `field` set to `value`."""
    index = get_field_index(section, field)
    return (*record[:index], value, *record[index + 1 :])


def make_bit_mask(index: int) -> int:
    """Return the mask with only bit `index` set, as a signed 64-bit integer."""
    return 1 << index if index < 63 else -(1 << 63)


def build_enum_mask(enum_type: type[IndexEnum], names: Iterable[str]) -> int:
    """Return the bit mask of the members of `enum_type` with the case-insensitive `names`."""
    return sum(1 << enum_type[name.upper()] for name in set(names))


class IdentityKey:
    """Hashable key that compares objects by identity. It keeps them alive so their IDs cannot be reused."""

    __slots__ = ("_addresses", "objects")

    def __init__(self, *objects: Any) -> None:
        self.objects = objects
        self._addresses = tuple(map(id, objects))

    def __hash__(self) -> int:
        return hash(self._addresses)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IdentityKey) and self._addresses == other._addresses


class IdAllocator:
    """Assigns consecutive IDs to names on first use, and raises `InputError` beyond `limit` names."""

    def __init__(self, description: str, limit: int, location: str) -> None:
        self._description, self._limit, self._location = description, limit, location
        self.ids: dict[Any, int] = {}

    def __call__(self, name: Any) -> int:
        assigned_id = self.ids.setdefault(name, len(self.ids))
        if assigned_id >= self._limit:
            raise InputError(
                t"{self._location}: more than {self._limit} {self._description} are in play; use fewer."
            )
        return assigned_id

    def build_mask(self, names: Iterable[Any]) -> int:
        """Return the bit mask of the IDs of `names`, allocating any that are new."""
        mask = 0
        for name in names:
            mask |= make_bit_mask(self(name))
        return mask


class ScenarioCompiler:
    """Accumulates the records of one scenario.

    Attributes:
        rows: Records written so far, by section of `StaticData`.
        names: Tables that map IDs back to names.
        elements: ID of each element name.
        once_per_battle_mask: Cooldown bits that are not reset at each Phase.
        forms: Bonus of each form that a `transform` effect has named.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.library = scenario.library
        self.rules = scenario.rules
        in_play = scenario.in_play.items()
        self.definitions = IdentityKey(
            *(getattr(self.library, kind)[name] for kind, names in in_play for name in names)
        )
        self.names = NameTables()
        self.rows: dict[str, list[Any]] = {name: [] for name in build_dtype(StaticData).names or ()}
        location = scenario.place_of()
        self.aura_ids = IdAllocator("auras and forms", limits.AURAS, location)
        self.item_ids = IdAllocator("items, weapons and pieces of gear", limits.ITEMS, location)
        self.technique_ids = IdAllocator("techniques", limits.TECHNIQUES, location)
        self.mystery_ids = IdAllocator("Mysteries", limits.MYSTERIES, location)
        self.tag_ids = IdAllocator("tags", limits.TAGS, location)
        self.species_ids = IdAllocator("kinds of foe", limits.SPECIES, location)
        self.cooldown_ids = IdAllocator(
            "abilities with `once` or a `cooldown`", limits.ONCE_ONLY_ABILITIES, location
        )
        self.bonus_ids = IdAllocator("conditional bonuses", limits.CONDITIONAL_BONUSES, location)
        self.names.elements = [*(element.name.lower() for element in Element), *scenario.in_play["elements"]]
        self.elements = {name: index for index, name in enumerate(self.names.elements)}
        self.compelled_abilities: dict[str, int] = {}  # ability index by technique name
        self.current_aura = ""  # the aura that `giver.*` variables refer to
        self.allocators = (
            self.aura_ids,
            self.item_ids,
            self.technique_ids,
            self.mystery_ids,
            self.tag_ids,
            self.species_ids,
            self.cooldown_ids,
            self.bonus_ids,
        )
        self.once_per_battle_mask = 0
        # Stat blocks and forms get an index on first reference and are written later, which allows cycles.
        self.stat_block_indices: dict[Any, int] = {}
        self.stat_block_models: list[Any] = self.names.creatures
        self.forms: dict[str, Any] = {}

    def add(self, section: str, row: Any) -> int:
        """Append `row` to `section` and return its index."""
        self.rows[section].append(row)
        return len(self.rows[section]) - 1

    def extend(self, section: str, rows: Iterable[Any]) -> tuple[int, int]:
        """Append `rows` to `section` and return their (start, stop) span."""
        start = len(self.rows[section])
        self.rows[section] += rows
        return start, len(self.rows[section])

    def get_column(self, section: str, field: str) -> list[Any]:
        """Return `field` of every record written to `section` so far."""
        field_index = get_field_index(section, field)
        return [row[field_index] for row in self.rows[section]]

    def register_stat_block(self, owner: Owner, model: Creature) -> int:
        """Return the stat block index of `model`, queuing it for compilation if it is new."""
        key = (owner, id(model))
        if key not in self.stat_block_indices:
            self.stat_block_indices[key] = len(self.stat_block_models)
            self.stat_block_models.append(model)
            self.names.stat_blocks.append(owner)
        return self.stat_block_indices[key]

    def build_aura_mask(self, name_or_tag: str) -> int:
        """Return the mask of the aura or form named `name_or_tag` and of the auras with that tag."""
        tagged_auras = [
            name for name in self.scenario.in_play["auras"] if name_or_tag in self.library.auras[name].tags
        ]
        is_named = name_or_tag in self.library.auras or name_or_tag in self.library.monsters
        return self.aura_ids.build_mask([name_or_tag] * is_named + tagged_auras)

    def build_gear_mask(self, name_or_tag: str) -> int:
        """Return the mask of the weapons and gear in play that have `name_or_tag` as their name or tag."""
        definitions_by_kind = {"weapons": self.library.weapons, "gear": self.library.gear}
        equipment = (
            (name, definitions_by_kind[kind][name])
            for kind in definitions_by_kind
            for name in self.scenario.in_play[kind]
        )
        return self.item_ids.build_mask(
            name for name, definition in equipment if name_or_tag in (name, *definition.tags)
        )

    def make_error(self, name: str, cause: Template | str) -> InputError:
        """Return an `InputError` about the definition `name`. `cause` completes the sentence."""
        statement = Message(t"'{name}' {cause}")
        return InputError(t"{self.scenario.place_of()}: {statement}")
