"""Compute the party's stats at the start and after each Milestone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sim import limits
from sim.content.models.abilities import SLOT_CAPACITY
from sim.content.models.creatures import Hero
from sim.content.models.expressions import Expression, Number, Operation
from sim.content.models.milestones import (
    NEXT_UNLOCK,
    NO_LADDER,
    Ladder,
    Milestone,
    Raises,
    Reward,
    add_counts,
)
from sim.content.models.rules import Rules
from sim.content.parsing.diagnostics import DiagnosticCollector, format_value
from sim.content.resolution.definition_registry import DefinitionRegistry, FrozenMapping
from sim.content.resolution.loadout_validation import check_ability_names, check_slots, get_equipment_slot
from sim.content.resolution.model_builder import ModelBuilder
from sim.errors import suggest_close_match
from sim.i18n.message import Message

Party = Mapping[str, Hero]


class _AdvancementError(Exception):
    """A stat would exceed its limit, or a hero would wield two weapons."""


@dataclass(frozen=True)
class Advancement:
    """Applies a scenario's ladder and Milestones to its heroes."""

    builder: ModelBuilder
    rules: Rules

    @property
    def ladder(self) -> Ladder | None:
        name = self.rules.ladder
        return None if name == NO_LADDER else DefinitionRegistry(self.builder).ladders[name]

    def compute_stages(
        self, party: Party, reached: Sequence[str], upcoming: Sequence[str], diagnostics: DiagnosticCollector
    ) -> tuple[Party, ...]:
        """Return the party after all the Milestones in `reached`, then after each Milestone in `upcoming`.

        Raises:
            InputError: A Milestone cannot be applied.
        """
        milestone_names = (*reached, *upcoming)
        if self.ladder is None and not milestone_names:
            return (party,)
        self._check_milestones(party, milestone_names, diagnostics)
        diagnostics.raise_if_any()
        stages_by_entry = {
            entry: self._compute_hero_stages(entry, hero, milestone_names, diagnostics)
            for entry, hero in party.items()
        }
        diagnostics.raise_if_any()
        return tuple(
            FrozenMapping({entry: hero_stages[stage] for entry, hero_stages in stages_by_entry.items()})
            for stage in range(len(reached), len(milestone_names) + 1)
        )

    def compute_ladder_gains(self, start_level: int, end_level: int) -> dict[str, int]:
        """Return the HP and SP that the ladder adds from `start_level` to `end_level`."""
        ladder = self.ladder
        if ladder is None:
            return {"hp": 0, "sp": 0}
        if end_level > ladder.max_level:
            raise _AdvancementError(
                Message(
                    t"level {end_level} exceeds the highest level of the ladder '{self.rules.ladder}', "
                    t"{ladder.max_level}."
                )
            )
        return {
            "hp": ladder.compute_gain("hp", start_level, end_level),
            "sp": ladder.compute_gain("sp", start_level, end_level),
        }

    def _check_milestones(
        self, party: Party, milestone_names: Sequence[str], diagnostics: DiagnosticCollector
    ) -> None:
        """Report unknown party entries, overfull slots and ability name conflicts in Milestone rewards."""
        milestones = [self.builder.get(("milestones", name)) for name in dict.fromkeys(milestone_names)]
        for resolved in milestones:
            milestone: Milestone = resolved.model
            for entry in (entry for entry in milestone.party if entry not in party):
                message = Message(
                    t"the party has no entry {format_value(entry)}.{suggest_close_match(entry, party)}"
                )
                diagnostics.extend([resolved.make_diagnostic(("party", entry), message)])
            for entry in party:
                reward = milestone.get_reward(entry)
                key_prefix = ("party", entry) if entry in milestone.party else ()
                violations = check_slots(reward.weapon, reward.gear, self.builder, "loot")
                diagnostics.extend(
                    resolved.make_diagnostic((*key_prefix, *keys), message) for keys, message in violations
                )
        for entry in party if milestones else ():
            hero = self.builder.get(("party", entry))
            granted_keys = [
                key
                for resolved in milestones
                for key in self.list_granted_definitions(resolved.model.get_reward(entry))
            ]
            violations = check_ability_names([*hero.dependencies, *granted_keys], self.builder)
            diagnostics.extend(hero.make_diagnostic(keys, message) for keys, message in violations)

    def list_granted_definitions(self, reward: Reward) -> list[tuple[str, ...]]:
        """Return the keys of the definitions that `reward` grants."""
        find = self.builder.names.find
        item_keys = [find("inventory", name) for name in (*reward.equipped_items, *reward.loot)]
        return [
            *filter(None, item_keys),
            *(("techniques", name) for name in reward.techniques),
            *(("tricks", name) for name in reward.tricks),
            *(("auras", name) for name in reward.auras),
            *(("mysteries", name) for name in reward.opens if name != NEXT_UNLOCK),
        ]

    def _compute_hero_stages(
        self, entry: str, hero: Hero, milestone_names: Sequence[str], diagnostics: DiagnosticCollector
    ) -> list[Hero]:
        """Return `hero` with the ladder applied, then after each Milestone.

        Stop and report at the first error.
        """
        hero_stages: list[Hero] = []
        resolved, keys = self.builder.get(("party", entry)), ("level",)
        try:
            hero_stages.append(_add_stat_increases(hero, self.compute_ladder_gains(1, hero.level)))
            for name in milestone_names:
                resolved, keys = self.builder.get(("milestones", name)), ("raises",)
                hero_stages.append(self._apply_reward(hero_stages[-1], resolved.model.get_reward(entry)))
        except _AdvancementError as error:
            diagnostics.extend(
                [
                    resolved.make_diagnostic(
                        keys, Message(t"for '{entry}', {error}") if hero_stages else str(error)
                    )
                ]
            )
        return hero_stages

    def _apply_reward(self, hero: Hero, reward: Reward) -> Hero:
        leveled_hero = _add_stat_increases(
            hero, self.compute_ladder_gains(hero.level, hero.level + reward.raises.level)
        )
        changes = {
            **self._equip_reward(hero, reward),
            "techniques": tuple(dict.fromkeys(hero.techniques + reward.techniques)),
            "tricks": tuple(dict.fromkeys(hero.tricks + reward.tricks)),
            "auras": tuple(dict.fromkeys(hero.auras + reward.auras)),
            "mysteries": self._unlock_mysteries(hero, reward.opens),
        }
        return _add_stat_increases(leveled_hero, dict(reward.raises)).model_copy(update=changes)

    def _equip_reward(self, hero: Hero, reward: Reward) -> dict[str, Any]:
        """Return the `weapon`, `gear` and `inventory` of `hero` after `reward`.

        An item for a full slot displaces the slot's earliest item into the inventory.
        """
        initially_equipped = [hero.weapon, *hero.gear] if hero.weapon else list(hero.gear)
        equipped, inventory = list(initially_equipped), add_counts(hero.inventory, reward.loot)
        for item in reward.equipped_items:
            slot = get_equipment_slot(item, self.builder)
            slot_items = [name for name in equipped if get_equipment_slot(name, self.builder) == slot]
            if len(slot_items) >= SLOT_CAPACITY.get(slot, 1):
                displaced = next(name for name in (*initially_equipped, *slot_items) if name in slot_items)
                equipped.remove(displaced)
                inventory = add_counts(inventory, {displaced: 1})
            equipped.append(item)
        weapons = [name for name in equipped if name in DefinitionRegistry(self.builder).weapons]
        if len(weapons) > 1:
            raise _AdvancementError(
                Message(t"{' and '.join(weapons)} would be wielded at once. Give them one `slot`.")
            )
        gear = tuple(name for name in equipped if name not in weapons)
        return {"weapon": next(iter(weapons), None), "gear": gear, "inventory": inventory}

    def _unlock_mysteries(self, hero: Hero, opens: Sequence[str]) -> dict[str, int]:
        """Return the hero's Mysteries after applying `opens`.

        There are at most `mysteries_max` (R12), and new ones have 1 use a day (R13).
        """
        mysteries = dict(hero.mysteries)
        for requested in opens:
            locked = [
                name
                for name in (hero.unlocks if requested == NEXT_UNLOCK else [requested])
                if name not in mysteries
            ]
            if locked and len(mysteries) < self.rules.mysteries_max:
                mysteries[locked[0]] = min(1, self.rules.mystery_cap)
        return mysteries


def _add_stat_increases(hero: Hero, increases: Mapping[str, Any]) -> Hero:
    """Return `hero` with `increases` (fields of `Raises`) added; the same object if all are zero."""
    changes: dict[str, Any] = {}
    for name, increase in increases.items():
        assert name in Raises.model_fields
        current = getattr(hero, name)
        if not increase:
            continue
        if isinstance(current, Expression):
            changes[name] = Expression(
                f"({current.text})+{increase}", Operation("+", (current.tree, Number(increase)))
            )
            continue
        changes[name] = add_counts(current, increase) if isinstance(current, dict) else current + increase
        highest = max(changes[name].values()) if isinstance(current, dict) else changes[name]
        if highest > (limit := limits.SPEED if name == "speed" else limits.NUMBER):
            raise _AdvancementError(
                Message(t"`{name}` would reach {highest:,}, above the limit of {limit:,}.")
            )
    return hero.model_copy(update=changes) if changes else hero
