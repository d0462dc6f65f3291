"""Compile the stat block fields common to all creatures, and monster stat blocks."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from sim import limits
from sim.compiler.abilities import AbilitySource, AbilityWriter, CompiledAbility
from sim.compiler.bonuses import register_bonuses
from sim.compiler.bytecode import compile_amount, get_constant_stats
from sim.compiler.compiled_scenario import Owner, SourceLine
from sim.compiler.constant_folding import fold_constants
from sim.compiler.policy_rules import PolicyWriter, ResolvedPolicy, write_fallback_chain, write_reactions
from sim.compiler.scenario_compiler import Record, ScenarioCompiler, build_record, make_bit_mask
from sim.compiler.stats import compile_immunity, compile_stats, compile_traits
from sim.content.models.creatures import Creature, Monster
from sim.content.models.policies import Policy
from sim.layout import static_data
from sim.layout.enums import NONE, ControllerType, Origin

MOVEMENT_ORIGINS = (Origin.APPROACH, Origin.RETREAT, Origin.END)


def _build_hp_dice_fields(compiler: ScenarioCompiler, owner: Owner, creature: Creature) -> dict[str, Any]:
    if isinstance(creature.hp, int):
        return {}
    dice = replace(creature.hp, tree=fold_constants(creature.hp.tree, get_constant_stats(creature)))
    return {"rolls_hp": True, "hp_dice": compile_amount(compiler, dice, owner.name)}


def build_common_fields(compiler: ScenarioCompiler, owner: Owner, creature: Creature) -> dict[str, Any]:
    """Return the stat block fields that heroes and monsters share."""
    species = compiler.species_ids.ids.get(owner.name) if owner.side != "party" else None
    if species is None and owner.side == "summoned":
        species = compiler.species_ids(owner.name)
    return {
        "level": creature.level,
        "species": 0 if species is None else make_bit_mask(species),
        "tags": compiler.tag_ids.build_mask(creature.tags),
        "width": creature.size[0],
        "height": creature.size[1],
        "max_loss": creature.max_loss or limits.NUMBER,
        "points": creature.level if creature.points is None else creature.points,
        "initiative": creature.initiative or 0,
        "rolls_initiative": creature.initiative is None,
        "traits": compile_traits(compiler, creature.auras, creature.immune),
        "immunity": compile_immunity(compiler, creature.immune),
        "stats": compile_stats(compiler, creature),
        "bonuses": register_bonuses(compiler, "creatures", owner.name, creature.bonuses),
        **_build_hp_dice_fields(compiler, owner, creature),
    }


def get_source_path(compiler: ScenarioCompiler, owner: Owner, creature: Creature) -> tuple[str, ...]:
    """Return the key path of `creature` in the scenario file."""
    if owner.side != "foes":
        return ("party" if owner.side == "party" else "monsters", owner.name)
    if compiler.scenario.campaign is not None:
        for name, encounter in compiler.scenario.encounters.items():
            if encounter.foes.get(owner.name) is creature:
                return ("encounters", name, "foes", owner.name)
    return ("foes", owner.name)


def resolve_policy(
    compiler: ScenarioCompiler, owner: Owner, creature: Creature, policy: str | Policy
) -> ResolvedPolicy:
    """Resolve `policy`, which is a library name or an inline policy of `creature`."""
    if isinstance(policy, str):
        return ResolvedPolicy(compiler.library.policies[policy], policy, ("policies", policy))
    return ResolvedPolicy(policy, "inline", (*get_source_path(compiler, owner, creature), "policy"))


def get_policy_constants(compiler: ScenarioCompiler, creature: Creature) -> dict[tuple[str, str], float]:
    """Return the policy variables that are compile-time constants for `creature`."""
    constants: dict[tuple[str, str], float] = {
        ("battle", "reserve_cap"): compiler.rules.reserve_cap,
        ("self", "level"): creature.level,
    }
    if compiler.scenario.campaign is None:
        constants |= {("battle", "day"): 1, ("battle", "battles_left"): 0}
    return constants


def _format_face_ranges(faces: list[int]) -> str:
    """Format ascending `faces` as ranges, such as "1-3, 7"."""
    runs = [[face for _, face in run] for _, run in groupby(enumerate(faces), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _write_d20_table(
    compiler: ScenarioCompiler, owner: Owner, monster: Monster, chains: dict[str, list[CompiledAbility]]
) -> dict[str, Any]:
    """Write a wild monster's d20 table (ruling R21) and return its stat block fields.

    The attack that replaces a failed action has a separate line.
    """
    action_by_face = ["attack"] * static_data.D20
    for name, action in monster.actions.items():
        if action.roll is not None:
            action_by_face[action.roll.low - 1 : action.roll.high] = [name] * (
                action.roll.high - action.roll.low + 1
            )
    location = compiler.scenario.place_of(*get_source_path(compiler, owner, monster))
    line_by_action = {}
    for number, name in enumerate(dict.fromkeys(action_by_face), 1):
        text = _format_face_ranges(
            [face for face, action_name in enumerate(action_by_face, 1) if action_name == name]
        )
        line_by_action[name] = write_fallback_chain(
            compiler, chains[name], monster.targeting, len(compiler.names.source_lines)
        )
        if chains[name]:
            compiler.names.source_lines.append(SourceLine(owner, None, number, text, location, name))
    return {
        "controller": ControllerType.WILD,
        "d20_lines": [line_by_action[action_name] for action_name in action_by_face],
        "attack_line": write_fallback_chain(compiler, chains["attack"], monster.targeting, None),
    }


def _build_part_fields(compiler: ScenarioCompiler, owner: Owner, monster: Monster) -> dict[str, Any]:
    """Return the fields for the parts of `monster` and for its own role as a part. Parts run as summons."""
    part_stat_blocks = []
    for name, count in monster.parts.items():
        part = compiler.library.monsters[name]
        if part.parts:
            raise compiler.make_error(
                name, t"is a part of '{owner.name}', so it cannot have `parts` of its own."
            )
        part_stat_blocks += [compiler.register_stat_block(Owner("summoned", name), part)] * count
    return {
        "parts": compiler.extend("lists", part_stat_blocks),
        "detached": monster.detached,
        "vital": monster.vital,
        "shared_damage_percent": monster.shares_wounds,
    }


def compile_monster(compiler: ScenarioCompiler, owner: Owner, monster: Monster) -> Record:
    """Write the abilities and the d20 table or policy of `monster`, and return its stat block record."""
    writer = AbilityWriter(compiler, owner, monster)
    chains = {
        name: writer.write(AbilitySource(name, Origin.ACTION), action)
        for name, action in monster.actions.items()
    }
    chains["attack"] = (
        writer.write(AbilitySource("attack", Origin.ATTACK), monster.attack) if monster.attack else []
    )
    reactions, triggers = write_reactions(compiler, chains.values())
    if monster.policy is None:
        controller_fields = _write_d20_table(compiler, owner, monster, chains)
    else:
        resolved_policy = resolve_policy(compiler, owner, monster, monster.policy)
        if resolved_policy.policy.training:
            raise compiler.make_error(owner.name, t"is a monster: only one built like a hero can be trained.")
        if resolved_policy.policy.lookahead:
            raise compiler.make_error(owner.name, t"is a monster: only one built like a hero can look ahead.")
        chains |= {origin.name.lower(): [writer.write_builtin_action(origin)] for origin in MOVEMENT_ORIGINS}
        actions = {name: chain for name, chain in chains.items() if chain and not chain[0].trigger}
        constants = get_policy_constants(compiler, monster)
        lines, _, _ = PolicyWriter(
            compiler, owner, resolved_policy, actions, constants, monster.targeting
        ).write()
        controller_fields = {"controller": ControllerType.SMART, "lines": lines}
    attack = chains["attack"][0].index if monster.attack else NONE
    shared_fields = build_common_fields(compiler, owner, monster) | _build_part_fields(
        compiler, owner, monster
    )
    return build_record(
        static_data.StatBlock,
        **shared_fields,
        **controller_fields,
        attack=attack,
        reactions=reactions,
        triggers=triggers,
    )
