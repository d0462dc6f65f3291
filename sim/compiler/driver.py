"""Compiler driver: runs every compilation step for a scenario."""

from collections.abc import Collection
from functools import partial
from itertools import chain
from typing import Any

from numpy.typing import NDArray

from sim.compiler.abilities import write_compelled_techniques
from sim.compiler.ability_power import estimate_ability_power, estimate_hp
from sim.compiler.auras import compile_auras, compile_forms
from sim.compiler.bonuses import register_bonuses, write_bonuses
from sim.compiler.cache import convert_rows_to_array, run_memoized
from sim.compiler.compiled_scenario import CompiledScenario, Owner
from sim.compiler.feature_indices import allocate_weight_rows, get_training_budget
from sim.compiler.heroes import (
    HeroWriter,
    filter_summoning_mysteries,
    find_equipment,
    list_hero_mysteries,
    list_obtainable_items,
)
from sim.compiler.metadata import build_status_fields, compile_metadata, compile_rules, write_cooldowns
from sim.compiler.milestones import merge_stage_omissions
from sim.compiler.scenario_compiler import IdentityKey, ScenarioCompiler, build_record
from sim.compiler.schedule import iter_creature_names, write_schedule
from sim.compiler.stat_blocks import compile_monster, resolve_policy
from sim.compiler.stats import STAT_NAMES, compile_stats, list_element_defenses, write_boosts
from sim.compiler.terrain import write_terrains
from sim.content import Scenario
from sim.content.models.abilities import SLOT_CAPACITY
from sim.content.models.creatures import Hero, Monster
from sim.errors import InputError
from sim.i18n.message import Message
from sim.layout import static_data
from sim.layout.dtypes import build_dtype
from sim.layout.enums import NONE


def compile_scenario(scenario: Scenario, python_driven: Collection[str] = ()) -> CompiledScenario:
    """Compile `scenario` to engine records.

    Args:
        python_driven: Names of the party entries whose actions Python code will choose.

    Raises:
        InputError: The scenario exceeds an engine limit or uses an unsupported combination of features.
    """
    compiler = ScenarioCompiler(scenario)
    _write_techniques_and_items(compiler)
    day_count = write_schedule(compiler)
    _write_species(compiler)
    budget = get_training_budget(scenario, python_driven)
    has_search = _write_stat_blocks_and_auras(compiler, python_driven, budget > 0)
    heroes = list(iter_creature_names(scenario.party))
    compiler.extend("element_defences", list_element_defenses(compiler))
    write_bonuses(compiler)
    write_cooldowns(compiler)
    compiler.add("rules", compile_rules(compiler))
    metadata_fields = build_status_fields(compiler)
    metadata_fields |= allocate_weight_rows(compiler, metadata_fields["changeable_stats"]) if budget else {}
    compiler.add(
        "metadata",
        compile_metadata(
            compiler, hero_count=len(heroes), day_count=day_count, has_search=has_search, **metadata_fields
        ),
    )
    names = compiler.names
    names.auras, names.items = list(compiler.aura_ids.ids), list(compiler.item_ids.ids)
    names.techniques, names.mysteries = list(compiler.technique_ids.ids), list(compiler.mystery_ids.ids)
    names.species, names.stats = list(compiler.species_ids.ids), STAT_NAMES
    if scenario.ahead:
        merge_stage_omissions(names)
    return CompiledScenario(
        sections={name: _build_section_array(compiler, name) for name in compiler.rows},
        names=names,
        heroes=tuple(name for _, name in heroes),
        mysteries=tuple(
            (name, mystery)
            for entry, name in heroes
            for mystery in list_hero_mysteries(compiler, Owner("party", entry), scenario.party[entry])
        ),
        day_count=day_count,
        training_budget=budget,
    )


def _build_section_array(compiler: ScenarioCompiler, name: str) -> NDArray[Any]:
    """Return section `name` as an array, or raise `InputError` if it exceeds the engine's capacity."""
    layout = build_dtype(static_data.StaticData)[name]
    rows = compiler.rows[name]
    if layout.shape and len(rows) > layout.shape[0]:
        cause = Message(
            t"it needs {len(rows):,} entries of the engine's '{name}', whose capacity is {layout.shape[0]:,}"
        )
        raise InputError(t"{compiler.scenario.place_of()}: the scenario is too large: {cause}. Split it.")
    return convert_rows_to_array(name, rows, layout.base)


def _write_techniques_and_items(compiler: ScenarioCompiler) -> None:
    """Allocate IDs for the auras, techniques and items in play, and write technique and item records.

    This runs first: a name that only appears in a condition gets a later ID and no record.
    """
    in_play = compiler.scenario.in_play
    compiler.aura_ids.build_mask(in_play["auras"])
    compiler.technique_ids.build_mask(in_play["techniques"])
    compiler.extend(
        "learning_thresholds",
        (compiler.library.techniques[name].learn or 0 for name in compiler.technique_ids.ids),
    )
    compiler.item_ids.build_mask(chain(in_play["weapons"], in_play["gear"], in_play["items"]))
    equipment_by_name = {name: find_equipment(compiler, name) for name in compiler.item_ids.ids}
    for name, gear in equipment_by_name.items():
        if gear is None:
            compiler.add("items", build_record(static_data.Item))
            continue
        same_slot_items = [
            other
            for other, other_gear in equipment_by_name.items()
            if gear.slot and other_gear and other_gear.slot == gear.slot
        ]
        row = build_record(
            static_data.Item,
            same_slot_items=compiler.item_ids.build_mask([name, *same_slot_items]),
            slot_capacity=SLOT_CAPACITY.get(gear.slot or "", 1),
            techniques=compiler.technique_ids.build_mask(gear.techniques),
            modifiers=write_boosts(compiler, compile_stats(compiler, gear.bonus)),
        )
        register_bonuses(compiler, "items", name, gear.bonuses)
        compiler.add("items", row)


def _compute_strength_key(creature: Hero | Monster) -> tuple[float, ...]:
    """Return the sort key by which `summon: learnt` selects the strongest monster."""
    attack = creature.attack if isinstance(creature, Monster) else None
    damage = estimate_ability_power(attack.all_effects, creature).mean_damage if attack else 0
    hp = estimate_hp(creature)
    return creature.level, hp * damage, hp, sum(creature.defence.values()), creature.speed


def _write_species(compiler: ScenarioCompiler) -> None:
    """Write one record per species (foe entry name), strongest first.

    A species is summoned with the stats of its first encounter, or with its library definition if a hero
    starts with it in `summons`.
    """
    foes_by_name: dict[str, Hero | Monster] = {}
    for owner, creature in zip(compiler.names.stat_blocks, compiler.stat_block_models, strict=True):
        if owner.side == "foes":
            foes_by_name.setdefault(owner.name, creature)
    stat_blocks = zip(compiler.names.stat_blocks, compiler.stat_block_models, strict=True)
    heroes = [(owner, model) for owner, model in stat_blocks if isinstance(model, Hero)]
    known_summons = {name: compiler.library.monsters[name] for _, hero in heroes for name in hero.summons}
    can_learn = any(
        filter_summoning_mysteries(compiler, list_hero_mysteries(compiler, *hero)) for hero in heroes
    )
    for name, creature in sorted(
        (foes_by_name | known_summons).items(), key=lambda item: _compute_strength_key(item[1]), reverse=True
    ):
        compiler.species_ids(name)
        if isinstance(creature, Monster) and creature.summonable and (can_learn or name in known_summons):
            compiler.add(
                "species",
                (compiler.register_stat_block(Owner("summoned", name), creature), creature.summon_level),
            )
        else:
            compiler.add("species", (NONE, 0))


def _write_stat_blocks_and_auras(
    compiler: ScenarioCompiler, python_driven: Collection[str], has_trained_heroes: bool
) -> bool:
    """Write all stat blocks and auras. Return whether any hero uses lookahead, training or Python control."""
    obtainable_items = list_obtainable_items(compiler)
    transferable_items = (
        [name for name in compiler.item_ids.ids if name not in obtainable_items]
        if python_driven or has_trained_heroes
        else []
    )
    write_compelled_techniques(compiler)
    write_terrains(compiler)
    auras = dict(run_memoized(compiler, "auras", partial(compile_auras, compiler)))
    has_search = bool(python_driven) or has_trained_heroes
    for index, model in enumerate(compiler.stat_block_models):  # grows as summons and forms are found
        owner = compiler.names.stat_blocks[index]
        is_python_driven = owner.side == "party" and owner.name in python_driven
        mysteries: tuple[str, ...] = ()
        if isinstance(model, Hero):
            writer = HeroWriter(compiler, owner, model, obtainable_items, transferable_items)
            write, mysteries = (
                partial(writer.compile_stat_block, is_python_driven, has_trained_heroes),
                writer.mysteries,
            )
            has_search |= resolve_policy(compiler, owner, model, model.policy).policy.lookahead > 0
        else:
            write = partial(compile_monster, compiler, owner, model)
        key = (
            owner,
            IdentityKey(model),
            is_python_driven,
            has_trained_heroes,
            mysteries,
            len(obtainable_items),
            *obtainable_items,
            *transferable_items,
        )
        compiler.add("stat_blocks", run_memoized(compiler, key, write))
    auras |= compile_forms(compiler)
    compiler.extend(
        "auras", (auras.get(name, build_record(static_data.Aura)) for name in compiler.aura_ids.ids)
    )
    for name in list(compiler.species_ids.ids)[
        len(compiler.rows["species"]) :
    ]:  # species only summoned by foes
        monster = compiler.library.monsters[name]
        stat_block = (
            compiler.register_stat_block(Owner("summoned", name), monster) if monster.summonable else NONE
        )
        compiler.add("species", (stat_block, monster.summon_level))
    return has_search
