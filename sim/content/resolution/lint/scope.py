"""The set of definitions being linted, with cached cross-reference queries."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sim.content.models.abilities import Ability
from sim.content.models.bonuses import ConditionalBonus
from sim.content.models.bounds import compute_bounds
from sim.content.models.creatures import Creature, Hero, Monster
from sim.content.models.effects import Bonus, ChangeStat, GiveAura, Restore, SetStat, Summon, Transform
from sim.content.models.expression_symbols import CHARACTERISTICS
from sim.content.models.expressions import Expression
from sim.content.models.kinds import DEFAULT_ENCOUNTER_NAME, DefinitionKey
from sim.content.models.milestones import Milestone, Raises, Reward
from sim.content.models.rules import Rules
from sim.content.models.serialization import walk_model
from sim.content.resolution.advancement import Advancement
from sim.content.resolution.definition_registry import DefinitionRegistry
from sim.content.resolution.model_builder import ModelBuilder, ResolvedDefinition
from sim.content.resolution.resolved_scenario import ResolvedScenario


@dataclass(frozen=True)
class LintScope:
    """Everything reachable in a scenario (if `is_scenario`), or everything that a pack defines."""

    builder: ModelBuilder
    rules: Rules
    members: tuple[ResolvedDefinition, ...]
    is_scenario: bool
    is_campaign: bool = False
    is_extracted_encounter: bool = False  # one encounter of a campaign, so heroes may grow after it
    final_party: Mapping[str, Hero] = field(default_factory=dict)  # the party after its last Milestone

    @classmethod
    def from_scenario(cls, scenario: ResolvedScenario) -> LintScope:
        return cls(
            scenario.builder,
            scenario.rules,
            tuple(scenario.in_battle.values()),
            is_scenario=True,
            is_campaign=scenario.campaign is not None,
            is_extracted_encounter=scenario.picked != DEFAULT_ENCOUNTER_NAME,
            final_party=scenario.stages[-1],
        )

    @cached_property
    def library(self) -> DefinitionRegistry:
        return DefinitionRegistry(self.builder)

    @cached_property
    def _nested_models(self) -> list[Any]:
        return [part for resolved in self.members for _, part in walk_model(resolved.model)]

    def iter_models[T](self, model_type: type[T]) -> Iterator[T]:
        """Yield every instance of `model_type` in the members, at any nesting depth."""
        return (part for part in self._nested_models if isinstance(part, model_type))

    def get_final_model(self, resolved: ResolvedDefinition) -> Any:
        """Return the model of `resolved`; for a party entry, with its ladder and all Milestones applied."""
        return (
            self.final_party.get(resolved.key[1], resolved.model)
            if resolved.key[0] == "party"
            else resolved.model
        )

    def list_rewards(self, resolved: ResolvedDefinition) -> list[Reward]:
        """Return the Milestone rewards of `resolved`; empty unless it is a party entry of a scenario."""
        if resolved.key[0] != "party" or not self.is_scenario:
            return []
        return [milestone.get_reward(resolved.key[1]) for milestone in self.iter_models(Milestone)]

    def list_dependencies(self, resolved: ResolvedDefinition) -> list[DefinitionKey]:
        """Return the keys of the definitions that `resolved` has at the start or gains from a Milestone."""
        list_granted = Advancement(self.builder, self.rules).list_granted_definitions
        return [
            *resolved.dependencies,
            *(key for reward in self.list_rewards(resolved) for key in list_granted(reward)),
        ]

    @cached_property
    def form_names(self) -> set[str]:
        """Names of the monsters that a `transform` effect refers to."""
        return {effect.transform for effect in self.iter_models(Transform)}

    @cached_property
    def part_names(self) -> set[str]:
        """Names of the monsters that are parts of another creature."""
        summoned_parts = {effect.summon for effect in self.iter_models(Summon) if effect.part}
        return summoned_parts | {name for monster in self.iter_models(Monster) for name in monster.parts}

    @cached_property
    def base_keys(self) -> set[DefinitionKey]:
        return {resolved.base.key for resolved in self.members if resolved.base}

    @cached_property
    def trait_only_auras(self) -> set[str]:
        """Names of the auras that creatures start with and that no ability or effect applies."""
        applied_auras = {model.aura for model in self.iter_models(Ability)} | {
            model.aura for model in self.iter_models(GiveAura)
        }
        return {aura for creature in self.iter_models(Creature) for aura in creature.auras} - applied_auras

    @cached_property
    def queried_keys(self) -> set[DefinitionKey]:
        """Keys of the definitions that are referenced without being a dependency.

        Conditions and immunities make such references.
        """
        lookups = (lookup for resolved in self.members for lookup in resolved.lookups)
        return {lookup.resolved_key for lookup in lookups if lookup.resolved_key and not lookup.is_dependency}

    @cached_property
    def modified_stats(self) -> set[str]:
        """Names of the stats that some bonus, Milestone or effect changes."""
        gains = (*self.iter_models(Bonus), *self.iter_models(Raises))
        raised = {name for gain in gains for name in CHARACTERISTICS if getattr(gain, name)}
        return (
            raised
            | {model.change for model in self.iter_models(ChangeStat)}
            | {model.stat for model in self.iter_models(SetStat)}
        )

    @cached_property
    def stats_raised_in_battle(self) -> set[str]:
        """Those of hp, mp, sp and speed that an effect, an applied aura or a conditional bonus can raise."""
        applied = (
            aura
            for aura in self.members
            if aura.key[0] == "auras" and aura.key[1] not in self.trait_only_auras
        )
        bonuses = [
            *self.iter_models(ConditionalBonus),
            *(aura.model.bonus for aura in applied),
            *(effect.bonus for effect in self.iter_models(Transform)),
        ]
        stats = {
            name for name in ("hp", "mp", "sp", "speed") if any(getattr(b, name, 0) > 0 for b in bonuses)
        }
        changes: list[tuple[str, Expression]] = [
            (effect.change, effect.by) for effect in self.iter_models(ChangeStat)
        ]
        changes += [(effect.stat, effect.value) for effect in self.iter_models(SetStat)]
        changes += [
            ("speed", effect.restore) for effect in self.iter_models(Restore) if effect.resource == "ap"
        ]
        return stats | {
            name.removeprefix("max_") for name, amount in changes if compute_bounds(amount.tree, {})[1] > 0
        }

    @cached_property
    def max_characteristics(self) -> dict[str, int]:
        """The maximum of each characteristic over all creatures, excluding bonuses."""
        creatures = list(self.iter_models(Creature))
        return {
            name: max((getattr(creature, name) for creature in creatures), default=0)
            for name in CHARACTERISTICS
        }

    def get_constant_stats(self, resolved: ResolvedDefinition) -> dict[str, int]:
        """Return the level and characteristics of a creature in which nothing changes them.

        The result is empty for any other member.
        """
        if (
            not self.is_scenario
            or not isinstance(resolved.model, Creature)
            or resolved.key[-1] in self.form_names
        ):
            return {}
        names = ("level", *(name for name in CHARACTERISTICS if name not in self.modified_stats))
        stats, final_model = (
            {name: getattr(resolved.model, name) for name in names},
            self.get_final_model(resolved),
        )
        return {name: value for name, value in stats.items() if value == getattr(final_model, name)}
