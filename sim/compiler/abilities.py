"""Compile abilities to `Ability` records: cost, requirements, targeting and effects."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sim.compiler.ability_power import estimate_ability_power
from sim.compiler.amounts import build_zero_damage_condition
from sim.compiler.compiled_scenario import AbilityInfo, Owner
from sim.compiler.conditions import compile_condition
from sim.compiler.constant_folding import Constants
from sim.compiler.effects import NO_AREA, NO_CHECK, EffectWriter, compile_check, list_record_offsets
from sim.compiler.options import get_costless_technique, list_options
from sim.compiler.roles import infer_aim, infer_effect_roles
from sim.compiler.scenario_compiler import ScenarioCompiler, build_record, make_bit_mask
from sim.content.models import effects as fx
from sim.content.models.abilities import Ability
from sim.content.models.creatures import Creature, Hero
from sim.content.models.expressions import Node, iter_variables
from sim.content.models.options import iter_fallback_chain
from sim.layout import static_data
from sim.layout.enums import (
    NONE,
    AbilityRequirement,
    Aspect,
    CopySource,
    Origin,
    Restriction,
    TargetOrder,
    TargetType,
    Trigger,
)

_MAX_MASK_BIT = 62
_BAN_MASK_BY_ORIGIN = {
    **dict.fromkeys((Origin.ATTACK, Origin.UNARMED), 1 << Restriction.ATTACK),
    **dict.fromkeys((Origin.TECHNIQUE, Origin.ACTION), 1 << Restriction.TECHNIQUE),
    Origin.MYSTERY: 1 << Restriction.MYSTERY,
    Origin.ITEM: 1 << Restriction.ITEM,
    **dict.fromkeys((Origin.APPROACH, Origin.RETREAT), 1 << Restriction.MOVE),
}


class AbilitySource(NamedTuple):
    """Origin of an ability and the requirement that its user must meet.

    Attributes:
        requirement: Which of the user's bitsets is tested, such as worn items or known techniques.
        required_mask: Bit that must be set in that bitset.
    """

    name: str
    origin: Origin
    requirement: AbilityRequirement = AbilityRequirement.INNATE
    required_mask: int = 1
    cooldown_option: str | None = None  # option name, if its `once` or `cooldown` is not shared


@dataclass(frozen=True, slots=True)
class CompiledAbility:
    """A compiled ability, with the metadata that policy lines use to select it."""

    index: int
    name: str
    origins: frozenset[str]  # values of a policy line's `from` that match it
    roles: Mapping[str, int]  # the `PolicyLine.role_effects` of each of its roles
    power: float  # without the effects whose `if` reads the battle state
    constants: Constants  # values of the `ability.*` variables that are fixed at compile time
    targeting: str | None = None
    trigger: Trigger = Trigger.NONE
    technique: str | None = None  # name of the known technique that it copies
    option: str | None = None
    is_first_option: bool = False  # true only if the ability has several options
    has_variable_power: bool = False
    can_target_enemy: bool = False
    only_damages: bool = False  # whether `futile` accounts for all its effects
    is_free: bool = False  # whether it spends nothing but the CA
    zero_damage_condition: Node | None = None  # see `build_zero_damage_condition`


def get_copy_mode(ability: Ability) -> str | None:
    """Return the `copy` value of `ability`, such as "known", or None unless `copy` is its only effect."""
    effects = ability.all_effects
    return effects[0].technique if len(effects) == 1 and isinstance(effects[0], fx.Copy) else None


def _get_cooldown_option(ability: Ability, option: str | None) -> str | None:
    """Return `option`, or None if `ability` has a `once` or `cooldown` that all its options share."""
    return None if ability.once or ability.cooldown else option


@dataclass(frozen=True)
class AbilityWriter:
    """Compiles the abilities of one creature, aura or terrain."""

    compiler: ScenarioCompiler
    owner: Owner
    creature: Creature | None  # None for an aura, a terrain or a compelled technique

    def write(
        self, source: AbilitySource, ability: Ability, techniques: tuple[str, ...] = ()
    ) -> list[CompiledAbility]:
        """Write `ability` with all its options and `otherwise` fallbacks, and return them in order.

        A `copy: known` ability expands to one record for each copyable technique in `techniques`.
        """
        compiled_abilities: list[CompiledAbility] = []
        for alternative in iter_fallback_chain(ability):
            options = list_options(self.compiler, alternative)
            for option_index, (option, variant) in enumerate(options):
                source = source._replace(cooldown_option=_get_cooldown_option(alternative, option))
                if variant.when != ability.when:
                    variant = variant.model_copy(update={"when": ability.when})
                if get_copy_mode(variant) and variant.when:
                    raise self.compiler.make_error(
                        source.name, t"copies a technique, so it cannot be a reaction."
                    )
                if get_copy_mode(variant) == "known":
                    compiled_abilities += self._write_known_copies(source, variant, techniques)
                    continue
                option_fields: dict[str, Any] = (
                    {"later_option": True} if option_index else {"option_count": len(options)}
                )
                if alternative.use or get_copy_mode(variant):
                    option_fields["forbidden_by"] = 1 << Restriction.TECHNIQUE
                is_fallback = bool(compiled_abilities) and option_index == 0
                compiled_abilities.append(
                    self.write_variant(source, variant, None, option, fallback=is_fallback, **option_fields)
                )
        return compiled_abilities

    def write_variant(
        self,
        source: AbilitySource,
        ability: Ability,
        copied_technique: str | None = None,
        option: str | None = None,
        **field_overrides: Any,
    ) -> CompiledAbility:
        """Write one `Ability` record, ignoring the options and fallbacks of `ability`.

        Args:
            copied_technique: Name of the known technique that the record copies.
            option: Name of the `choose` or `use` option that the record represents.
            field_overrides: Record fields to replace. `forbidden_by` is OR-ed with the computed mask.
        """
        aim = infer_aim(ability, self.compiler.library.auras)
        fields = self._build_cost_fields(source, ability) | self._build_effect_fields(source, ability, aim)
        fields["forbidden_by"] |= field_overrides.pop("forbidden_by", 0)
        if fields["strikes"]:
            fields["forbidden_by"] |= 1 << Restriction.ATTACK
        fields |= field_overrides
        origin = source.origin.name.lower()
        is_reaction = ability.when is not None
        self.compiler.names.abilities.append(
            AbilityInfo(
                self.owner, source.name, origin, ability.aspect, is_reaction, copied_technique, option=option
            )
        )
        is_basic_attack = source.origin in (Origin.ATTACK, Origin.UNARMED)
        power = fields["power"] + static_data.ASSUMED_WEAPON_DAMAGE * fields["weapon_hits"]
        return CompiledAbility(
            index=self.compiler.add("abilities", build_record(static_data.Ability, **fields)),
            name=source.name,
            origins=frozenset(
                {origin, ability.aspect if origin == "technique" and ability.aspect else origin}
            ),
            roles={} if is_basic_attack else self._infer_roles(ability, aim),
            power=power,
            constants={} if get_copy_mode(ability) else _get_ability_constants(fields),
            targeting=ability.targeting,
            trigger=fields["trigger"],
            option=option,
            is_first_option=fields.get("option_count", 0) > 1,
            has_variable_power=fields["has_variable_power"],
            can_target_enemy=aim == "enemy",
            only_damages=bool(ability.all_effects) and all(map(_is_plain_damage, ability.all_effects)),
            is_free=(fields["cost"] == 0 or fields.get("ap_or_ca", False))
            and source.origin not in (Origin.MYSTERY, Origin.ITEM),
            zero_damage_condition=build_zero_damage_condition(ability.all_effects),
        )

    def _infer_roles(self, ability: Ability, aim: str) -> dict[str, int]:
        """Return `ability.roles` if set, otherwise the roles of its effects, as `CompiledAbility.roles`."""
        if ability.roles is not None:
            return dict.fromkeys(ability.roles, 0)
        conditional_roles: dict[str, int] = {}
        certain_roles: dict[str, int] = {}
        for effect, offset in zip(ability.all_effects, list_record_offsets(ability.all_effects), strict=True):
            for role in infer_effect_roles(ability, effect, aim, self.compiler.library.auras):
                if effect.condition is None or offset > _MAX_MASK_BIT:
                    certain_roles[role] = 0
                else:
                    conditional_roles[role] = conditional_roles.get(role, 0) | 1 << offset
        return conditional_roles | certain_roles

    def write_builtin_action(
        self, origin: Origin, cost: int = 0, aim: TargetType = TargetType.ENEMY, max_range: int = 0
    ) -> CompiledAbility:
        """Write a built-in action that has no effects, such as `approach`, `equip` or `end`."""
        name = origin.name.lower()
        self.compiler.names.abilities.append(AbilityInfo(self.owner, name, name))
        fields = {
            "origin": origin,
            "required_bit": 1,
            "cost": cost,
            "target_type": aim,
            "max_range": max_range,
            "target_filter": NONE,
        }
        fields["forbidden_by"] = _BAN_MASK_BY_ORIGIN.get(origin, 0)
        row = build_record(static_data.Ability, **fields, always_changes=True, check=NO_CHECK, area=NO_AREA)
        return CompiledAbility(self.compiler.add("abilities", row), name, frozenset(), {}, 0, {})

    def _write_known_copies(
        self, source: AbilitySource, ability: Ability, techniques: tuple[str, ...]
    ) -> list[CompiledAbility]:
        """Expand `copy: known` to one record per copyable variant of `techniques`, most powerful first."""
        cost_fields = self._build_cost_fields(source, ability)
        if cost_fields["cost"] or not isinstance(self.creature, Hero):
            raise self.compiler.make_error(
                source.name, t"copies a known technique: only a hero can, at that technique's cost."
            )
        field_overrides = {key: cost_fields[key] for key in ("combat_action", "once_bit")}
        copies = []
        for name in techniques:
            alternatives = iter_fallback_chain(self.compiler.library.techniques[name])
            for alternative, option, technique in (
                (candidate, *option_pair)
                for candidate in alternatives
                for option_pair in list_options(self.compiler, candidate)
            ):
                if not technique.copyable:
                    continue
                is_centered_on_user = technique.area is not None and technique.area.around == "self"
                has_no_range = (
                    is_centered_on_user or infer_aim(technique, self.compiler.library.auras) == "self"
                )
                if technique.when or get_copy_mode(technique) or (ability.range and has_no_range):
                    continue
                range_fields = {
                    key: value for key in ("range", "ignores_sight") if (value := getattr(ability, key))
                }
                ranged_technique = technique.model_copy(update=range_fields) if range_fields else technique
                requirement_fields = {
                    "technique": make_bit_mask(self.compiler.technique_ids(name)),
                    "forbidden_by": 1 << Restriction.TECHNIQUE,
                }
                field_overrides["once_bit"] = cost_fields["once_bit"] | self._allocate_cooldown_bit(
                    name, technique, _get_cooldown_option(alternative, option)
                )
                requirement_fields |= {"is_technique": True, "copyable": ability.copyable}
                compiled_ability = self.write_variant(
                    source, ranged_technique, name, option, **field_overrides, **requirement_fields
                )
                copies.append(replace(compiled_ability, technique=name))
        return sorted(copies, key=lambda compiled_ability: -compiled_ability.power)

    def _allocate_cooldown_bit(self, name: str, ability: Ability, option: str | None) -> int:
        """Return the bit that blocks reuse of `ability`, or 0 if it has no `once` or `cooldown`."""
        usage_limit = ability.once or ability.cooldown
        cooldown_bit = (
            make_bit_mask(self.compiler.cooldown_ids((name, option, usage_limit))) if usage_limit else 0
        )
        if usage_limit != "phase":
            self.compiler.once_per_battle_mask |= cooldown_bit
        return cooldown_bit

    def _build_cost_fields(self, source: AbilitySource, ability: Ability) -> dict[str, Any]:
        """Return the record fields that determine the cost of `ability` and when it is allowed."""
        origin = source.origin
        aspect = Aspect[(ability.aspect or "none").upper()]
        cost = EffectWriter(self.compiler, source.name, self.creature, "").evaluate_constant(ability.cost)
        combat_action = ability.combat_action
        if combat_action is None:
            combat_action = origin in (Origin.ATTACK, Origin.TECHNIQUE)
        if self.creature is not None and not isinstance(self.creature, Hero):
            combat_action = True
            cost = 0 if aspect in (Aspect.NONE, Aspect.TIME) else cost
        magic_ban_mask = 1 << Restriction.MAGIC if aspect == Aspect.MANA and cost > 0 else 0
        return {
            "origin": origin,
            "requirement": source.requirement,
            "required_bit": source.required_mask,
            "aspect": aspect,
            "cost": cost,
            "combat_action": combat_action and ability.when is None,
            "needs_sanity": origin in (Origin.TECHNIQUE, Origin.MYSTERY),
            "forbidden_by": _BAN_MASK_BY_ORIGIN.get(origin, 0) | magic_ban_mask,
            "once_bit": self._allocate_cooldown_bit(source.name, ability, source.cooldown_option),
            "trigger": Trigger[(ability.when or "none").upper()],
        }

    def _build_effect_fields(self, source: AbilitySource, ability: Ability, aim: str) -> dict[str, Any]:
        """Compile the targeting and effects of `ability`, and return the corresponding record fields."""
        writer = EffectWriter(self.compiler, source.name, self.creature, aim, source.origin == Origin.TERRAIN)
        copy_mode = get_copy_mode(ability)
        effects = () if copy_mode else ability.all_effects
        power = estimate_ability_power(ability.all_effects, self.creature)
        is_basic_attack = source.origin == Origin.ATTACK
        min_range, max_range = 0, 1
        if ability.range is not None:
            min_range, max_range = (
                writer.evaluate_constant(ability.range.least),
                writer.evaluate_constant(ability.range.most),
            )
        elif ability.area is not None and ability.area.around == "self":
            max_range = writer.evaluate_radius(ability.area)
        uses_weapon = power.weapon_hit_count > 0
        is_technique = source.origin in (Origin.TECHNIQUE, Origin.ACTION) and not (copy_mode or ability.when)
        return {
            "target_type": TargetType[aim.upper()],
            "min_range": 0 if aim == "self" else min_range,
            "max_range": max_range,
            "weapon_range": uses_weapon and ability.range is None,
            "target_filter": compile_condition(self.compiler, ability.only, source.name),
            "copy_source": CopySource[(copy_mode or "none").upper()],
            "order": TargetOrder[(ability.targeting or "nearest").upper()],
            "chance": ability.chance,
            "check": compile_check(ability.check),
            "area": writer.compile_area(ability.area, ability.targets),
            "effects": writer.write(effects),
            "always_changes": writer.is_always_effective(effects),
            "affects_others": writer.has_untargeted_effect(effects),
            "is_simple_hit": _is_simple_hit(ability),
            "ignores_sight": ability.ignores_sight,
            "has_variable_power": power.is_variable,
            "basic": is_basic_attack,
            "strikes": uses_weapon,
            "pierces": any(isinstance(effect, fx.Strike) and effect.pierce for effect in effects),
            "is_technique": is_technique,
            "copyable": is_technique and ability.copyable,
            "weapon_hits": 1 if is_basic_attack else power.weapon_hit_count,
            "element": self.compiler.elements[power.element],
            "mean_damage": power.mean_damage,
            "min_damage": power.min_damage,
            "power": power.mean_damage or power.mean_benefit,
        }


def write_compelled_techniques(compiler: ScenarioCompiler) -> None:
    """Write each technique that a `compel` effect names.

    Any creature may use it, so it has no owner stats.
    """
    for name in dict.fromkeys(
        name
        for definition in compiler.scenario.in_battle.values()
        for name in definition.compelled_techniques
    ):
        writer = AbilityWriter(compiler, Owner("aura", name), None)
        technique = get_costless_technique(compiler, name)
        compiler.compelled_abilities[name] = writer.write_variant(
            AbilitySource(name, Origin.TECHNIQUE), technique
        ).index
        # Its results are attributed to the compelling ability, so hide it from the ability counters.
        compiler.names.abilities[-1] = compiler.names.abilities[-1]._replace(borrowed=True)


def _is_plain_damage(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Damage | fx.Roll) or (
        isinstance(effect, fx.Strike) and effect.strike == "weapon"
    )


def _is_simple_hit(ability: Ability) -> bool:
    """Return whether `ability` only deals unconditional damage to one target and reads no variable."""
    first_effect, *other_effects = ability.all_effects or (None,)
    if (
        other_effects
        or not isinstance(first_effect, fx.Damage)
        or first_effect.targets_user
        or first_effect.condition
        or ability.only
    ):
        return False
    is_unconditional = all(
        part.chance == 100 and not part.check and not part.area for part in (ability, first_effect)
    )
    reads_variables = any(iter_variables(first_effect.damage))
    return is_unconditional and not reads_variables and ability.targets == 1 and ability.aspect != "life"


def _get_ability_constants(fields: dict[str, Any]) -> Constants:
    """Return the `ability.*` policy variables that are constant for the record `fields`."""
    constants = {("ability", "cost"): fields["cost"], ("ability", "ca"): fields["combat_action"]}
    constants["ability", "hp_cost"] = fields["cost"] if fields["aspect"] == Aspect.LIFE else 0
    if not fields["weapon_range"] and not fields["basic"]:
        constants |= {
            ("ability", "range"): fields["max_range"],
            ("ability", "min_range"): fields["min_range"],
        }
    if not fields["weapon_hits"] and not fields["has_variable_power"]:
        constants["ability", "power"] = fields["power"]
    if fields["area"] == NO_AREA:
        constants["ability", "hits"] = 1
    if fields["requirement"] not in (AbilityRequirement.USABLE, AbilityRequirement.CARRIED):
        constants["ability", "uses"] = 1
    return constants
