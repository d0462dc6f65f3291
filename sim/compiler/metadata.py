"""Compile the scenario-wide records: rules, cooldowns and metadata on the features in use."""

from itertools import chain
from typing import Any

from sim.compiler.auras import compute_guarded_element_mask, compute_tick_only_mask
from sim.compiler.dependency_analysis import is_source_dependent
from sim.compiler.effects import build_aura_category_mask
from sim.compiler.scenario_compiler import Record, ScenarioCompiler, build_record, make_bit_mask
from sim.content.models.fields import ACTION_IMMUNITIES
from sim.layout import static_data
from sim.layout.enums import CellTieBreak, Diagonals, EffectKind, ReserveLifetime, Trigger

_NUMERIC_RULES = (
    *("reserve_cap", "equip_sp", "mystery_cap", "mysteries_max"),
    *("uses_per_win", "unlock_every"),
)


def write_cooldowns(compiler: ScenarioCompiler) -> None:
    """Write the cooldown in Phases of each limited-use ability; 0 for one with `once`."""
    usage_limits = compiler.cooldown_ids.ids
    compiler.extend(
        "cooldowns", (usage_limit if isinstance(usage_limit, int) else 0 for *_, usage_limit in usage_limits)
    )
    compiler.names.cooldowns = [option or name for name, option, _ in usage_limits]


def build_status_fields(compiler: ScenarioCompiler) -> dict[str, Any]:
    """Return the metadata fields for the cooldowns, stat changes and bonuses in `ExtendedState`."""
    cooldown_mask = sum(
        make_bit_mask(index) for index, cooldown in enumerate(compiler.rows["cooldowns"]) if cooldown
    )
    effects = zip(
        compiler.get_column("effects", "kind"), compiler.get_column("effects", "operand"), strict=True
    )
    changeable_stat_mask = sum(
        {1 << stat for kind, stat in effects if kind in (EffectKind.CHANGE, EffectKind.SET)}
    )
    bonus_count = len(compiler.rows["bonuses"])
    has_status_data = bool(
        cooldown_mask or changeable_stat_mask or bonus_count or compiler.scenario.in_play["elements"]
    )
    return {
        "cooldown_mask": cooldown_mask,
        "changeable_stats": changeable_stat_mask,
        "bonus_count": bonus_count,
        "uses_extended_state": has_status_data,
    }


def compile_rules(compiler: ScenarioCompiler) -> Record:
    """Return the engine's `Rules` record, with the scenario's keywords converted to enums and flags."""
    rules = compiler.rules
    return build_record(
        static_data.Rules,
        **{name: getattr(rules, name) for name in _NUMERIC_RULES},
        max_phases=rules.max_phases or 0,
        reserve_lasts=ReserveLifetime[rules.reserve_lasts.upper()],
        diagonals=Diagonals[rules.diagonals.upper()],
        cell_ties=CellTieBreak[rules.cell_ties.upper()],
        pushes_along_column=rules.push_ties == "column",
        monsters_first=rules.monster_ties == "before",
        group_initiative=rules.monster_initiative == "group",
        failed_roll_attacks=rules.failed_roll == "attack",
        ties_by_index=rules.target_ties == "first",
        hidden_stats=rules.hidden_stats,
        new_use_today=rules.new_use == "today",
        move_after_acting=rules.move_after_acting,
    )


def _has_encounter_features(compiler: ScenarioCompiler) -> bool:
    """Return whether there is terrain, a part, a late, wounded or surprised start, or a `leave` reaction."""
    return (
        bool(compiler.rows["terrains"])
        or any(phase > 1 for phase in compiler.get_column("slots", "arrival_phase"))
        or any(chain(compiler.get_column("slots", "missing_hp"), compiler.get_column("slots", "surprised")))
        or any(start < stop for start, stop in compiler.get_column("stat_blocks", "parts"))
        or any(compiler.get_column("effects", "as_part"))
        or Trigger.LEAVE in compiler.get_column("abilities", "trigger")
    )


def _build_action_immunity_fields(compiler: ScenarioCompiler) -> dict[str, Any]:
    """Return the metadata fields that let the engine skip the checks for `ACTION_IMMUNITIES`."""
    bonuses = [key.bonus for key in compiler.bonus_ids.ids]
    auras = (compiler.library.auras[name] for name in compiler.scenario.in_play["auras"])
    return {
        "has_targeting_immunity": any(
            "targeting" in model.immune for model in chain(bonuses, auras, compiler.stat_block_models)
        ),
        "action_immunity_bonuses": sum(
            make_bit_mask(index)
            for index, bonus in enumerate(bonuses)
            if not bonus.is_passive and not set(bonus.immune).isdisjoint(ACTION_IMMUNITIES)
        ),
    }


def compile_metadata(compiler: ScenarioCompiler, **fields: int) -> Record:
    """Return the metadata record: section sizes and feature masks, plus the precomputed `fields`."""
    campaign, library = compiler.scenario.campaign, compiler.library
    auras = compiler.scenario.in_play["auras"]
    techniques = compiler.technique_ids.ids

    def build_mask_for_field(field: str) -> int:
        return compiler.aura_ids.build_mask(name for name in auras if getattr(library.auras[name], field))

    return build_record(
        static_data.Metadata,
        **fields,
        has_encounter_features=_has_encounter_features(compiler),
        item_count=len(compiler.item_ids.ids),
        technique_count=len(techniques),
        mystery_count=len(compiler.mystery_ids.ids),
        stat_block_count=len(compiler.rows["stat_blocks"]),
        ability_count=len(compiler.rows["abilities"]),
        line_count=len(compiler.rows["lines"]),
        step_count=len(compiler.rows["steps"]),
        ends_on_defeat=campaign is not None and campaign.on_defeat == "end",
        time_techniques=compiler.technique_ids.build_mask(
            name for name in techniques if library.techniques[name].aspect == "time"
        ),
        boons=build_aura_category_mask(compiler, "boon"),
        banes=build_aura_category_mask(compiler, "bane"),
        forms=compiler.aura_ids.build_mask(compiler.forms),
        shared_auras=build_mask_for_field("shared"),
        tick_only_auras=compute_tick_only_mask(compiler),
        **_build_action_immunity_fields(compiler),
        mitigated_elements=compute_guarded_element_mask(compiler),
        upkeep_auras=build_mask_for_field("upkeep"),
        ticking_auras=build_mask_for_field("each_turn"),
        per_source_auras=compiler.aura_ids.build_mask(
            name for name in auras if is_source_dependent(library.auras[name])
        ),
        miss_auras=build_mask_for_field("miss"),
        shake_off_auras=build_mask_for_field("shake_off"),
        charged_auras=build_mask_for_field("charges"),
        maximising_auras=build_mask_for_field("maximise"),
        once_per_battle_mask=compiler.once_per_battle_mask,
    )
