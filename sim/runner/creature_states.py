"""Decode creature states from engine memory into the dictionaries of docs/python.md."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sim.layout.enums import (
    DEFENCE_STATS,
    RESISTANCE_OFFSET,
    AbilityRequirement,
    Archetype,
    ControllerType,
    Origin,
    Side,
    Stat,
)
from sim.layout.static_data import MAP_PADDING
from sim.runner.engine_instance import EngineInstance

CreatureState = dict[str, Any]


def list_set_bits(mask: int) -> list[int]:
    """Return the indices of the set bits in the signed 64-bit `mask`."""
    return [index for index in range(64) if int(mask) >> index & 1]


def iter_named_bits(mask: int, names: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield (index, name) for each set bit of `mask`."""
    mask_value = int(mask)
    return (
        (index, name) for index, name in enumerate(names if mask_value else ()) if mask_value >> index & 1
    )


def to_map_cell(x: int, y: int) -> list[int]:
    """Convert engine coordinates, whose rows include `MAP_PADDING`, to a public [column, row]."""
    return [int(x), int(y) - MAP_PADDING]


def list_row_cells(row: int, column_mask: int) -> list[list[int]]:
    return [to_map_cell(x, row) for x in list_set_bits(column_mask)]


class Roster:
    """Tracks the name of the creature in each slot as encounters start and summons appear."""

    def __init__(self, engine: EngineInstance) -> None:
        self.engine = engine
        self.names = dict(enumerate(engine.compiled.heroes))
        self.summon_counts: Counter[str] = Counter()

    def start_encounter(self, encounter: int) -> None:
        compiled = self.engine.compiled
        start, stop = compiled.sections["encounters"][encounter]["slots"].item()
        self.names = dict(enumerate(compiled.names.slots[start:stop]))
        self.summon_counts = Counter()

    def add_summon(self, index: int, stat_block: int) -> None:
        monster = self.engine.compiled.names.stat_blocks[stat_block].name
        self.summon_counts[monster] += 1
        self.names[index] = f"{monster}+{self.summon_counts[monster]}"

    def read_states(self) -> list[CreatureState]:
        return [self.read_state(index) for index in self.names]

    def read_state(self, index: int) -> CreatureState:
        """Return the public state of the creature in slot `index`."""
        compiled, battle_state = self.engine.compiled, self.engine.state["battle_state"]
        creature = dict(
            zip(battle_state["creatures"].dtype.names, battle_state["creatures"][index].item(), strict=True)
        )
        stat_block = compiled.sections["stat_blocks"][creature["stat_block"]]
        entry = compiled.names.stat_blocks[creature["stat_block"]].name
        stats = creature["stats"].tolist()
        stacks = battle_state["auras"][index]["stacks"]
        controller_type = ControllerType(compiled.sections["stat_blocks"][creature["form"]]["controller"])

        def is_in_mask(mask_name: str) -> bool:
            return bool(battle_state["battle"][mask_name] & creature["bit"])

        state = {
            "name": self.names[index],
            "entry": entry,
            "species": entry if stat_block["species"] else None,
            "side": Side(creature["side"]).name.lower(),
            "mind": controller_type.name.lower(),
            "archetype": Archetype(stat_block["archetype"]).name.lower(),
            "level": int(stat_block["level"]),
            "summoned": is_in_mask("summoned"),
            "standing": creature["hp"] > 0 and not is_in_mask("absent"),
            **{
                "absent": is_in_mask("absent"),
                "joined": is_in_mask("joined"),
                "rides": is_in_mask("attached_parts"),
            },
            "part_of": self.names[creature["parent"]] if is_in_mask("parts") else None,
            "at": to_map_cell(creature["x"], creature["y"]),
            "size": [creature["width"], creature["height"]],
            **{
                resource: creature[resource]
                for resource in ("hp", "temp_hp", "mp", "sp", "ap", "ca", "reserve")
            },
            **{"max_hp": stats[Stat.HP], "max_mp": stats[Stat.MP], "max_sp": stats[Stat.SP]},
            "speed": stats[Stat.SPEED],
            "defence": {name: stats[stat] for name, stat in DEFENCE_STATS.items()},
            "resist": {
                name: value
                for name, value in zip(compiled.names.elements, stats[RESISTANCE_OFFSET:], strict=False)
                if value
            },
            **self._read_cooldowns_and_changes(index, creature["used_once_mask"]),
            "auras": {
                name: int(stacks[aura])
                for aura, name in iter_named_bits(creature["auras"], compiled.names.auras)
            },
        }
        return (
            state | self._read_hero_state(index, creature["possessions"], stat_block)
            if stat_block["controller"] == ControllerType.HERO
            else state
        )

    def _read_cooldowns_and_changes(self, index: int, used_mask: int) -> CreatureState:
        """Return the `cooldowns` and `changes` entries of the state of creature `index`."""
        names, marks = self.engine.compiled.names, self.engine.state["battle_state"]["extended"][index]
        active_cooldowns = iter_named_bits(
            used_mask & self.engine.compiled.sections["metadata"][0]["cooldown_mask"], names.cooldowns
        )
        changed_stats = iter_named_bits(marks["changed_stats"], names.stats)
        return {
            "cooldowns": {
                name: int(marks["ready_phases"][cooldown_id]) for cooldown_id, name in active_cooldowns
            },
            "changes": {
                name: int(marks["stat_deltas"][stat])
                for stat, name in changed_stats
                if marks["stat_deltas"][stat]
            },
        }

    def _read_hero_state(self, index: int, requirement_masks: Any, stat_block: Any) -> CreatureState:
        """Return the state keys that only heroes have."""
        compiled, ctx = self.engine.compiled, self.engine.state
        names, inventory_state = compiled.names, ctx["battle_state"]["inventories"][index]
        unlocked_mysteries = list(iter_named_bits(inventory_state["unlocked_mysteries"], names.mysteries))
        has_growth = compiled.day_count > 0 and index < len(compiled.heroes)
        allowance = (
            ctx["progress"][index]["allowance"]
            if has_growth
            else inventory_state["uses"] + inventory_state["spent_today"]
        )
        abilities = compiled.sections["abilities"][slice(*stat_block["abilities"].item())]
        return {
            "banks": bool(
                requirement_masks[AbilityRequirement.KNOWN]
                & compiled.sections["metadata"][0]["time_techniques"]
            ),
            "give_range": int(abilities[abilities["origin"] == Origin.GIVE][0]["max_range"]),
            "techniques": [
                name
                for _, name in iter_named_bits(requirement_masks[AbilityRequirement.KNOWN], names.techniques)
            ],
            "learnt": [
                name for _, name in iter_named_bits(inventory_state["learned_techniques"], names.techniques)
            ],
            "summons": [name for _, name in iter_named_bits(inventory_state["summons"], names.species)],
            "uses": {name: int(inventory_state["uses"][mystery]) for mystery, name in unlocked_mysteries},
            "allowance": {name: int(allowance[mystery]) for mystery, name in unlocked_mysteries},
            "carried": {
                name: int(inventory_state["carried"][item])
                for item, name in iter_named_bits(requirement_masks[AbilityRequirement.CARRIED], names.items)
            },
            "worn": {
                name: int(inventory_state["worn"][item])
                for item, name in iter_named_bits(requirement_masks[AbilityRequirement.WORN], names.items)
            },
        }
