"""Read-only access, by kind, to all the definitions that a scenario can reference."""

from collections.abc import Iterator, Mapping
from typing import Any

from sim.content.models.abilities import Ability, Aura, Gear, Technique, Weapon
from sim.content.models.campaigns import Event
from sim.content.models.creatures import Hero, Monster
from sim.content.models.custom_terms import DeclaredTag, OwnElement
from sim.content.models.milestones import Ladder, Milestone
from sim.content.models.policies import Policy
from sim.content.models.terrain import Terrain
from sim.content.parsing.source_nodes import get_mapping
from sim.content.resolution.model_builder import ModelBuilder


class FrozenMapping[K, V](Mapping[K, V]):
    """A read-only mapping that, unlike MappingProxyType, can be pickled."""

    def __init__(self, items: Mapping[K, V]) -> None:
        self._items = items

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, key: object) -> bool:
        return key in self._items

    def __repr__(self) -> str:
        return repr(dict(self))


class LazyModelMapping(FrozenMapping[str, Any]):
    """The models of one definition kind by canonical name, each built on first access."""

    def __init__(self, builder: ModelBuilder, kind: str) -> None:
        super().__init__(get_mapping(builder.tree, kind))
        self._builder, self._kind = builder, kind

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return self._builder.get_model((self._kind, name))


class DefinitionRegistry:
    """The definitions of a scenario or pack: for each kind, a mapping from canonical name to model."""

    def __init__(self, builder: ModelBuilder) -> None:
        self.heroes: Mapping[str, Hero] = LazyModelMapping(builder, "heroes")
        self.monsters: Mapping[str, Monster] = LazyModelMapping(builder, "monsters")
        self.weapons: Mapping[str, Weapon] = LazyModelMapping(builder, "weapons")
        self.gear: Mapping[str, Gear] = LazyModelMapping(builder, "gear")
        self.techniques: Mapping[str, Technique] = LazyModelMapping(builder, "techniques")
        self.mysteries: Mapping[str, Ability] = LazyModelMapping(builder, "mysteries")
        self.items: Mapping[str, Ability] = LazyModelMapping(builder, "items")
        self.tricks: Mapping[str, Ability] = LazyModelMapping(builder, "tricks")
        self.auras: Mapping[str, Aura] = LazyModelMapping(builder, "auras")
        self.policies: Mapping[str, Policy] = LazyModelMapping(builder, "policies")
        self.events: Mapping[str, Event] = LazyModelMapping(builder, "events")
        self.milestones: Mapping[str, Milestone] = LazyModelMapping(builder, "milestones")
        self.ladders: Mapping[str, Ladder] = LazyModelMapping(builder, "ladders")
        self.elements: Mapping[str, OwnElement] = LazyModelMapping(builder, "elements")
        self.tags: Mapping[str, DeclaredTag] = LazyModelMapping(builder, "tags")
        self.terrain: Mapping[str, Terrain] = LazyModelMapping(builder, "terrain")
