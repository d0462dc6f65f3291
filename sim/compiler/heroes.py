"""Compile a hero's stat block: every ability that it may acquire, and its policy specialized to them."""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any

from sim.compiler.abilities import AbilitySource, AbilityWriter, CompiledAbility
from sim.compiler.bytecode import evaluate_constant
from sim.compiler.compiled_scenario import Owner
from sim.compiler.options import list_options
from sim.compiler.policy_rules import PolicyWriter
from sim.compiler.scenario_compiler import Record, ScenarioCompiler, build_record, make_bit_mask
from sim.compiler.stat_blocks import (
    MOVEMENT_ORIGINS,
    build_common_fields,
    get_policy_constants,
    resolve_policy,
)
from sim.content.models import effects as fx
from sim.content.models.abilities import Ability, Gear, Unarmed
from sim.content.models.creatures import Hero, Monster
from sim.content.models.fields import ONE
from sim.content.models.milestones import NEXT_UNLOCK
from sim.content.models.options import iter_ability_variants
from sim.layout import static_data
from sim.layout.enums import (
    NONE,
    AbilityRequirement,
    Archetype,
    ControllerType,
    GrowthStrategy,
    Origin,
    TargetType,
)

_DEFAULT_UNARMED = Unarmed.model_construct(damage=ONE)


def find_equipment(compiler: ScenarioCompiler, name: str) -> Gear | None:
    """Return the weapon or gear definition called `name`, or None if it is neither."""
    library = compiler.library
    return library.weapons[name] if name in library.weapons else library.gear.get(name)


def _iter_effects_in_play(compiler: ScenarioCompiler) -> Iterator[fx.Effect]:
    """Yield every effect of the abilities, auras and terrain that the scenario uses."""
    scenario, library = compiler.scenario, compiler.library
    kinds = ("weapons", "techniques", "mysteries", "items", "tricks")
    abilities: list[Ability | None] = [
        getattr(library, kind)[name] for kind in kinds for name in scenario.in_play[kind]
    ]
    foes = (foe for encounter in scenario.encounters.values() for foe in encounter.foes.values())
    monsters = (library.monsters[name] for name in scenario.in_play["monsters"])
    for creature in chain(scenario.party.values(), foes, monsters):
        abilities += (
            [creature.attack, *creature.actions.values()]
            if isinstance(creature, Monster)
            else [creature.unarmed]
        )
    for name in scenario.in_play["auras"]:
        abilities += library.auras[name].reactions.values()
        yield from fx.flatten_effects(library.auras[name].each_turn)
    for terrain in (library.terrain[name] for name in scenario.in_play["terrain"]):
        yield from fx.flatten_effects((*terrain.on_enter, *terrain.each_turn, *terrain.on_end))
    for ability in abilities:
        for variant in iter_ability_variants(ability):
            yield from variant.all_effects


def list_obtainable_items(compiler: ScenarioCompiler) -> list[str]:
    """Return the items that a hero may obtain through loot, `gain` effects or `give`/`take` policy lines."""
    scenario, library = compiler.scenario, compiler.library
    foes = (foe for encounter in scenario.encounters.values() for foe in encounter.foes.values())
    policies = [library.policies[name] for name in scenario.in_play["policies"]]
    policies += [
        creature.policy
        for creature in chain(scenario.party.values(), foes)
        if not isinstance(creature.policy, str | None)
    ]
    item_names = {line.item for policy in policies for line in policy.lines if line.do in ("give", "take")}
    item_names |= {effect.gain for effect in _iter_effects_in_play(compiler) if isinstance(effect, fx.Gain)}
    item_names |= {item for name in scenario.in_play["events"] for item in library.events[name].loot}
    return [name for name in compiler.item_ids.ids if name in item_names]


def list_hero_mysteries(compiler: ScenarioCompiler, owner: Owner, hero: Hero) -> tuple[str, ...]:
    """Return the Mysteries that `hero` has or may unlock, in the same order at every campaign stage."""
    if owner.side != "party":
        return tuple(dict.fromkeys((*hero.mysteries, *hero.unlocks)))
    scenario = compiler.scenario
    milestones = (compiler.library.milestones[name] for name in (*scenario.reached, *scenario.ahead))
    milestone_mysteries = (
        name for milestone in milestones for name in milestone.get_reward(owner.name).opens
    )
    base_hero = scenario.party[owner.name]
    return tuple(
        dict.fromkeys(
            (
                *base_hero.mysteries,
                *base_hero.unlocks,
                *(name for name in milestone_mysteries if name != NEXT_UNLOCK),
            )
        )
    )


def filter_summoning_mysteries(compiler: ScenarioCompiler, mysteries: Collection[str]) -> list[str]:
    """Return those of `mysteries` that have a `summon: learnt` effect."""

    def can_summon_learned(mystery: Ability) -> bool:
        effects = (effect for variant in iter_ability_variants(mystery) for effect in variant.all_effects)
        return any(isinstance(effect, fx.Summon) and effect.summon == "learnt" for effect in effects)

    return [name for name in mysteries if can_summon_learned(compiler.library.mysteries[name])]


class HeroWriter:
    """Compiles one hero's stat block.

    Attributes:
        item_names: Every item, weapon and piece of gear that the hero may hold.
        borrowed: Items and techniques that the hero can get only from an ally.
        abilities_by_name: Compiled abilities, keyed by the name that a policy line's `do` uses.
    """

    def __init__(
        self,
        compiler: ScenarioCompiler,
        owner: Owner,
        hero: Hero,
        obtainable_items: Collection[str],
        transferable_items: Collection[str],
    ) -> None:
        """Collect everything that `hero` may use.

        Args:
            obtainable_items: Result of `list_obtainable_items`.
            transferable_items: Further items that a trained or Python-driven ally may hand over.
        """
        self.compiler, self.owner, self.hero = compiler, owner, hero
        self.writer = AbilityWriter(compiler, owner, hero)
        self.mysteries = list_hero_mysteries(compiler, owner, hero)
        self.worn = [*filter(None, [hero.weapon]), *hero.gear]
        starting_items = (*self.worn, *hero.inventory)
        other_items = (
            name for name in compiler.item_ids.ids if name in obtainable_items or name in transferable_items
        )
        self.item_names = list(dict.fromkeys((*starting_items, *other_items)))
        self.techniques = self._collect_techniques(self.item_names)
        self.borrowed = {*self.item_names, *self.techniques} - {
            *starting_items,
            *obtainable_items,
            *self._collect_techniques((*starting_items, *obtainable_items)),
        }
        self.abilities_by_name: dict[str, list[CompiledAbility]] = {}

    def _collect_techniques(self, item_names: Collection[str]) -> tuple[str, ...]:
        """Return the hero's techniques followed by those that the equipment in `item_names` grants."""
        granted_techniques = (
            name
            for item_name in item_names
            if (gear := find_equipment(self.compiler, item_name))
            for name in gear.techniques
        )
        return tuple(dict.fromkeys((*self.hero.techniques, *granted_techniques)))

    def compile_stat_block(self, python_driven: bool, has_trained_heroes: bool) -> Record:
        """Write the hero's abilities and policy, and return its stat block record.

        With `has_trained_heroes`, policy lines are compiled even for a `python_driven` hero, so that IDs
        match those that the weights were trained with.
        """
        compiler, hero = self.compiler, self.hero
        start = len(compiler.rows["abilities"])
        weapons = self._write_abilities()
        self._write_builtin_actions()
        abilities = (start, len(compiler.rows["abilities"]))
        self._write_flexible_unarmed()
        resolved_policy = resolve_policy(compiler, self.owner, hero, hero.policy)
        summoning_mask = compiler.mystery_ids.build_mask(filter_summoning_mysteries(compiler, self.mysteries))
        time_costs = self._compute_time_costs()
        constants = get_policy_constants(compiler, hero)
        if not summoning_mask:
            constants["target", "learnable"] = 0
        if not any(time_costs):
            constants["self", "time_cost"] = 0
        lines, reactions, triggers = PolicyWriter(
            compiler,
            self.owner,
            resolved_policy,
            self.abilities_by_name,
            constants,
            reactions_only=python_driven and not has_trained_heroes,
        ).write()
        return build_record(
            static_data.StatBlock,
            **build_common_fields(compiler, self.owner, hero),
            **self._build_loadout_fields(),
            controller=ControllerType.HERO,
            archetype=Archetype[hero.archetype.upper()],
            python_driven=python_driven,
            rollouts=0 if python_driven else resolved_policy.policy.lookahead,
            uses_network=not python_driven and resolved_policy.policy.training > 0,
            attack=NONE,
            abilities=abilities,
            lines=(0, 0) if python_driven else lines,
            reactions=reactions,
            triggers=triggers,
            summoning_mysteries=summoning_mask,
            time_costs=compiler.extend("lists", time_costs),
            weapons=compiler.extend("lists", weapons),
        )

    def _add_ability(self, key: str, source: AbilitySource, ability: Ability) -> list[CompiledAbility]:
        compiled_abilities = self.writer.write(source, ability, self.techniques)
        names = self.compiler.names.abilities
        for compiled_ability in compiled_abilities:
            if source.name in self.borrowed or compiled_ability.technique in self.borrowed:
                names[compiled_ability.index] = names[compiled_ability.index]._replace(borrowed=True)
        self.abilities_by_name.setdefault(key, []).extend(compiled_abilities)
        return compiled_abilities

    def _write_abilities(self) -> list[int]:
        """Write every ability that the hero may acquire. Return the index of each weapon's basic attack."""
        compiler, library = self.compiler, self.compiler.library
        weapons = []
        for name in self.item_names:
            item_mask = make_bit_mask(compiler.item_ids(name))
            if name in library.weapons:
                weapons.append(
                    self._add_ability(
                        "attack",
                        AbilitySource(name, Origin.ATTACK, AbilityRequirement.WORN, item_mask),
                        library.weapons[name],
                    )[0].index
                )
            elif name in library.items:
                self._add_ability(
                    name,
                    AbilitySource(name, Origin.ITEM, AbilityRequirement.CARRIED, item_mask),
                    library.items[name],
                )
        for name in self.techniques:
            source = AbilitySource(
                name, Origin.TECHNIQUE, AbilityRequirement.KNOWN, make_bit_mask(compiler.technique_ids(name))
            )
            self._add_ability(name, source, library.techniques[name])
        for name in self.mysteries:
            source = AbilitySource(
                name, Origin.MYSTERY, AbilityRequirement.USABLE, make_bit_mask(compiler.mystery_ids(name))
            )
            self._add_ability(name, source, library.mysteries[name])
        for name in self.hero.tricks:
            self._add_ability(name, AbilitySource(name, Origin.TRICK), library.tricks[name])
        return weapons

    def _write_unarmed(self, **cost_fields: Any) -> list[CompiledAbility]:
        """Write the unarmed attack with `cost_fields`. By ruling R9 it costs either 3 AP or the CA."""
        attack = self.hero.unarmed or _DEFAULT_UNARMED
        if "cost" not in attack.model_fields_set:
            cost_fields.setdefault("cost", self.compiler.rules.unarmed_ap)
        return [self.writer.write_variant(AbilitySource("unarmed", Origin.UNARMED), attack, **cost_fields)]

    def _write_builtin_actions(self) -> None:
        """Write the unarmed attacks, movement and item actions, and add them to `abilities_by_name`."""
        rules, write_action = self.compiler.rules, self.writer.write_builtin_action
        payment = self.hero.unarmed.pay if self.hero.unarmed else None
        self.abilities_by_name["unarmed.ap"] = self._write_unarmed() if payment != "ca" else []
        self.abilities_by_name["unarmed.ca"] = (
            self._write_unarmed(cost=0, combat_action=True) if payment != "ap" else []
        )
        actions = [write_action(origin) for origin in MOVEMENT_ORIGINS]
        actions += [
            write_action(origin, rules.equip_ap, TargetType.SELF) for origin in (Origin.EQUIP, Origin.UNEQUIP)
        ]
        actions += [
            write_action(origin, rules.give_ap, TargetType.OTHER, self.hero.give_range)
            for origin in (Origin.GIVE, Origin.TAKE)
        ]
        self.abilities_by_name |= {compiled_ability.name: [compiled_ability] for compiled_ability in actions}

    def _write_flexible_unarmed(self) -> None:
        """Write the attack for `do: unarmed`, payable with AP or the CA.

        It duplicates the two fixed-cost attacks, so it is not listed as a legal action.
        """
        by_ap, by_ca = self.abilities_by_name["unarmed.ap"], self.abilities_by_name["unarmed.ca"]
        self.abilities_by_name["unarmed"] = (
            self._write_unarmed(ap_or_ca=True) if by_ap and by_ca else by_ap + by_ca
        )

    def _compute_time_costs(self) -> list[int]:
        """Return the maximum cost of each of the hero's Time techniques by technique ID; 0 for other IDs."""
        costs = [0] * len(self.compiler.technique_ids.ids)
        for name in self.techniques:
            technique = self.compiler.library.techniques[name]
            if technique.aspect == "time":
                option_costs = (option.cost for _, option in list_options(self.compiler, technique))
                costs[self.compiler.technique_ids(name)] = max(
                    evaluate_constant(self.compiler, cost, self.hero, name) for cost in option_costs
                )
        return costs

    def _build_loadout_fields(self) -> dict[str, Any]:
        """Return the stat block fields for the starting reserve, equipment, techniques and Mysteries."""
        compiler, hero, rules, mysteries = self.compiler, self.hero, self.compiler.rules, self.mysteries
        growth_priorities = () if isinstance(hero.growth, str) else hero.growth
        growth_order = dict.fromkeys((*(name for name in growth_priorities if name in mysteries), *mysteries))
        allowance = (
            (compiler.mystery_ids(name), min(uses, rules.mystery_cap))
            for name, uses in hero.mysteries.items()
        )
        carried = ((compiler.item_ids(name), count) for name, count in hero.inventory.items())
        return {
            "reserve": min(hero.reserve, rules.reserve_cap),
            "techniques": compiler.technique_ids.build_mask(hero.techniques),
            "summons": compiler.species_ids.build_mask(hero.summons),
            "growth": GrowthStrategy[hero.growth.upper()]
            if isinstance(hero.growth, str)
            else GrowthStrategy.FOCUS,
            "carried": compiler.extend("lists", chain.from_iterable(carried)),
            "worn": compiler.extend("lists", map(compiler.item_ids, self.worn)),
            "allowance": compiler.extend("lists", chain.from_iterable(allowance)),
            "mysteries": compiler.extend("lists", map(compiler.mystery_ids, mysteries)),
            "unlocks": compiler.extend("lists", map(compiler.mystery_ids, hero.unlocks)),
            "growth_order": compiler.extend("lists", map(compiler.mystery_ids, growth_order)),
        }
