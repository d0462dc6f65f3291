"""Compile auras, and forms (transformations), which the engine represents as auras."""

from sim import limits
from sim.compiler.abilities import AbilitySource, AbilityWriter
from sim.compiler.bonuses import register_bonuses
from sim.compiler.compiled_scenario import Owner
from sim.compiler.conditions import compile_condition
from sim.compiler.dependency_analysis import needs_specialization
from sim.compiler.policy_rules import write_reactions
from sim.compiler.scenario_compiler import Record, ScenarioCompiler, build_enum_mask, build_record
from sim.compiler.schedule import compute_stream_id
from sim.compiler.stat_blocks import compile_monster
from sim.compiler.stats import compile_immunity, compile_stats, write_boosts
from sim.content.models.abilities import Ability, Aura
from sim.content.models.bonuses import DEFENSIVE_BONUS_FIELDS
from sim.content.models.creatures import Creature
from sim.content.models.effects import Damage
from sim.content.models.expression_symbols import STATIC_VARIABLES
from sim.content.models.expressions import iter_variables
from sim.layout import static_data
from sim.layout.enums import (
    DEFENCE_STATS,
    NONE,
    RESISTANCE_OFFSET,
    ChargeTrigger,
    Opcode,
    Origin,
    Restriction,
    Variable,
)

_AURA_VARIABLES = (Variable.HAS, Variable.STACKS, Variable.GAVE, Variable.HAS_MINE)
_AURA_EFFECT_FIELDS = ("bonus", "shake_off", "forbids", "immune", "miss", "maximise")


def _strip_defenses(bonus: list[int]) -> list[int]:
    """Return the stat vector `bonus` with its defences and resistances set to 0."""
    return [
        0 if stat in DEFENCE_STATS.values() or stat >= RESISTANCE_OFFSET else value
        for stat, value in enumerate(bonus)
    ]


def _infer_charge_trigger(aura: Aura, bonus: list[int]) -> ChargeTrigger:
    """Return the event that spends a charge: `aura.spent_on`, or else one inferred from the aura's fields."""
    if aura.charges is None:
        return ChargeTrigger.NONE
    if aura.spent_on is not None:
        return ChargeTrigger[aura.spent_on.upper()]
    bonus_fields = [field for conditional in aura.bonuses for field in conditional.nonzero_fields]
    is_defensive = (
        not any(_strip_defenses(bonus))
        if any(bonus)
        else bonus_fields and set(bonus_fields) <= set(DEFENSIVE_BONUS_FIELDS)
    )
    candidates = {
        ChargeTrigger.MISS: aura.miss,
        ChargeTrigger.REFUSAL: aura.forbids,
        ChargeTrigger.REACTION: aura.reactions,
        ChargeTrigger.HIT: is_defensive,
    }
    return next((charge for charge, applies in candidates.items() if applies), ChargeTrigger.ATTACK)


def _compile_aura(
    compiler: ScenarioCompiler, name: str, aura: Aura, form: int = NONE, fitted_forms: int = NONE
) -> Record:
    """Return the `Aura` record of `aura`, writing its tick, reactions and bonuses.

    Args:
        form: Stat block index if the aura is a form, otherwise `NONE`.
        fitted_forms: Result of `_write_specialized_forms`, or `NONE` if one stat block serves every creature.
    """
    writer = AbilityWriter(compiler, Owner("aura", name), None)
    compiler.current_aura = name
    register_bonuses(compiler, "auras", name, aura.bonuses)
    tick_ability = NONE
    if aura.each_turn:
        each_turn = Ability.model_construct(effects=aura.each_turn)
        tick_ability = writer.write_variant(AbilitySource(name, Origin.AURA), each_turn).index
    chains = [
        writer.write(AbilitySource(reaction_name, Origin.AURA), reaction)
        for reaction_name, reaction in aura.reactions.items()
    ]
    reactions, triggers = write_reactions(compiler, chains)
    bonus = compile_stats(compiler, aura.bonus)
    shared = aura.shared
    return build_record(
        static_data.Aura,
        identity=compute_stream_id("aura", name),
        turns=aura.turns or 0,
        charges=aura.charges or 0,
        charge_trigger=_infer_charge_trigger(aura, bonus),
        max_stacks=limits.NUMBER if aura.stacks is True else aura.stacks or 1,
        upkeep=aura.upkeep,
        shake_off=aura.shake_off or 0,
        forbids=build_enum_mask(Restriction, aura.forbids),
        miss_percent=aura.miss,
        form=form,
        form_table=fitted_forms,
        tick_ability=tick_ability,
        reactions=reactions,
        triggers=triggers,
        shared_radius=NONE if shared is None else limits.NUMBER if shared.within is None else shared.within,
        shared_condition=compile_condition(compiler, shared.only if shared else None, name),
        maximises=aura.maximise,
        immunity=compile_immunity(compiler, aura.immune),
        modifiers=write_boosts(compiler, _strip_defenses(bonus) if shared else bonus),
        shared_bonus=bonus,
    )


def _write_specialized_forms(compiler: ScenarioCompiler, owner: Owner, creatures: list[Creature]) -> int:
    """Write a copy of the form `owner` for each distinct level and characteristics among `creatures`.

    Returns:
        Offset in the `lists` section of the stat block indices, one for each of `creatures`.
    """
    monster = compiler.library.monsters[owner.name]
    creature_stats = [
        tuple(getattr(creature, stat_name) for stat_name in STATIC_VARIABLES) for creature in creatures
    ]
    stat_block_indices = {}
    for stats in dict.fromkeys(creature_stats):
        specialized_form = monster.model_copy(update=dict(zip(STATIC_VARIABLES, stats, strict=True)))
        stat_block_indices[stats] = compiler.register_stat_block(owner, specialized_form)
        compiler.add("stat_blocks", compile_monster(compiler, owner, specialized_form))
    return compiler.extend("lists", (stat_block_indices[stats] for stats in creature_stats))[0]


def compile_forms(compiler: ScenarioCompiler) -> dict[str, Record]:
    """Return the aura record of each form.

    Call it after all other stat blocks exist: it specializes on them.
    """
    creatures = list(compiler.stat_block_models)
    forms = {}
    for name, bonus in compiler.forms.items():
        owner, monster = Owner("form", name), compiler.library.monsters[name]
        specialized_offset = (
            _write_specialized_forms(compiler, owner, creatures) if needs_specialization(monster) else NONE
        )
        aura = Aura.model_construct(bonus=bonus)
        forms[name] = _compile_aura(
            compiler, name, aura, compiler.register_stat_block(owner, monster), specialized_offset
        )
    return forms


def compile_auras(compiler: ScenarioCompiler) -> dict[str, Record]:
    return {
        name: _compile_aura(compiler, name, compiler.library.auras[name])
        for name in compiler.scenario.in_play["auras"]
    }


def compute_guarded_element_mask(compiler: ScenarioCompiler) -> int:
    """Return the mask of elements that a shared aura may reduce; -1 means all.

    The engine skips those lookups for hits of any other element.
    """
    element_mask = 0
    for aura in (compiler.library.auras[name] for name in compiler.scenario.in_play["auras"]):
        if aura.shared:
            element_mask |= (
                -1 if any(compile_stats(compiler, aura.bonus)) else compile_immunity(compiler, aura.immune)[0]
            )
    return element_mask


def compute_tick_only_mask(compiler: ScenarioCompiler) -> int:
    """Return the mask of the auras that satisfy `_is_tick_only` and that no expression reads."""
    instructions = (*compiler.rows["code"], *compiler.get_column("comparisons", "operand"))
    read_mask = 0
    for op, variable, argument, *_ in instructions:
        if op in (Opcode.SELF, Opcode.TARGET, Opcode.GIVER) and variable in _AURA_VARIABLES:
            read_mask |= argument
    return ~read_mask & compiler.aura_ids.build_mask(
        name for name in compiler.scenario.in_play["auras"] if _is_tick_only(compiler.library.auras[name])
    )


def _is_tick_only(aura: Aura) -> bool:
    """Return whether `aura` only damages its owner, apart from parts whose conditions a script can test."""
    bonus_variables = (variable for bonus in aura.bonuses for variable in iter_variables(bonus.condition))
    return (
        bool(aura.each_turn)
        and not any(variable.subject == "blow" for variable in bonus_variables)
        and not any(getattr(aura, field) for field in _AURA_EFFECT_FIELDS)
        and all(
            isinstance(effect, Damage) and not effect.targets_user and effect.area is None
            for effect in aura.each_turn
        )
    )
