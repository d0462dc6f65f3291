"""Compile encounters, campaign events and the sequence of campaign steps."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain

from sim import limits
from sim.compiler.bytecode import compile_amount
from sim.compiler.compiled_scenario import Owner
from sim.compiler.milestones import write_advances
from sim.compiler.scenario_compiler import ScenarioCompiler, build_record
from sim.content.models.creatures import Creature
from sim.content.resolution.scenario_resolver import Encounter
from sim.layout import static_data
from sim.layout.enums import EventTarget, StepKind

_FLOOR_BITS = str.maketrans(".#", "10")


@lru_cache(maxsize=4096)
def compute_stream_id(*key_parts: object) -> int:
    """Return a signed 64-bit hash of `key_parts` that identifies a random stream.

    It derives from names, never list positions, so adding an entry does not change other entries' dice.
    """
    return int.from_bytes(
        hashlib.blake2b(repr(key_parts).encode(), digest_size=8).digest(), "little", signed=True
    )


def iter_creature_names(entries: Mapping[str, Creature]) -> Iterator[tuple[str, str]]:
    """Yield (entry name, creature name) for each creature. Copies are named like `goblin#2`."""
    for entry, creature in entries.items():
        for copy_number in range(1, creature.count + 1):
            yield entry, entry if creature.count == 1 else f"{entry}#{copy_number}"


def _write_initial_terrain(compiler: ScenarioCompiler, encounter: Encounter) -> tuple[int, int]:
    """Write the terrain that `encounter` starts with and return its span."""
    regions = []
    for name, cells in encounter.terrain:
        row_masks = [0] * len(encounter.map)
        for x, y in cells:
            row_masks[y] |= 1 << x
        phases = compiler.library.terrain[name].phases
        terrain_index = compiler.scenario.in_play["terrain"].index(name)
        regions.append((terrain_index, phases + 1 if phases else 0, compiler.extend("lists", row_masks)[0]))
    return compiler.extend("map_terrains", regions)


def _write_encounter(compiler: ScenarioCompiler, name: str) -> None:
    """Write the map, starting slots and terrain of the encounter `name`."""
    encounter = compiler.scenario.encounters[name]
    slots = []
    sides: dict[str, Mapping[str, Creature]] = {"party": compiler.scenario.stages[0], "foes": encounter.foes}
    ambushing_sides = {
        side for side in sides for creature in sides[side].values() if creature.ambush and creature.count
    }
    for side, entries in sides.items():
        for entry, creature in entries.items():
            surprised = creature.surprised or (creature.arrives == 1 and bool(ambushing_sides - {side}))
            start_conditions = (creature.arrives, creature.missing_hp, surprised)
            for copy_index, (x, y) in enumerate(encounter.cells.get((side, entry), ())):
                stat_block = compiler.register_stat_block(Owner(side, entry), creature)
                slots.append(
                    (
                        stat_block,
                        compute_stream_id(side, entry, copy_index),
                        x,
                        y + static_data.MAP_PADDING,
                        *start_conditions,
                    )
                )
    heroes = [creature_name for _, creature_name in iter_creature_names(compiler.scenario.party)]
    compiler.names.slots += heroes
    compiler.names.slots += [
        creature_name + "'" * (creature_name in heroes)
        for _, creature_name in iter_creature_names(encounter.foes)
    ]
    floor_masks = [0] * static_data.PADDED_ROW_COUNT
    for y, row in enumerate(encounter.map, static_data.MAP_PADDING):
        floor_masks[y] = int(row[::-1].translate(_FLOOR_BITS), 2)
    size = (len(encounter.map[0]), len(encounter.map))
    compiler.add(
        "encounters",
        (
            *size,
            compiler.extend("slots", slots),
            floor_masks,
            _is_connected(floor_masks),
            _write_initial_terrain(compiler, encounter),
        ),
    )
    compiler.names.encounters.append(name)


def _is_connected(floor_masks: list[int]) -> bool:
    """Return whether the cells in the row bitmasks `floor_masks` form one orthogonally connected region."""
    stride = limits.MAP_SIDE + 1  # the spare column separates the rows
    floor = sum(row << stride * y for y, row in enumerate(floor_masks))
    previous, region = 0, floor & -floor
    while region != previous:
        previous = region
        region |= (region << 1 | region >> 1 | region << stride | region >> stride) & floor
    return region == floor


def _write_event(compiler: ScenarioCompiler, name: str) -> None:
    """Append the record of the campaign event `name`, and its name, to `compiler`."""
    event = compiler.library.events[name]
    targets_named_hero = event.who in compiler.scenario.party
    entries = [entry for entry, _ in iter_creature_names(compiler.scenario.party)]
    loot = ((compiler.item_ids(item), count) for item, count in event.loot.items())
    row = build_record(
        static_data.CampaignEvent,
        target=EventTarget.ALL if targets_named_hero else EventTarget[event.who.upper()],
        heroes=sum(
            1 << index for index, entry in enumerate(entries) if not targets_named_hero or entry == event.who
        ),
        chance=event.chance,
        identity=compute_stream_id("event", name),
        loot=compiler.extend("lists", chain.from_iterable(loot)),
        wound=compile_amount(compiler, event.wound, name),
        rest=compile_amount(compiler, event.rest, name),
    )
    compiler.add("events", row)
    compiler.names.events.append(name)


def write_schedule(compiler: ScenarioCompiler) -> int:
    """Write the encounters, events and steps. Return the day count, or 0 for a single battle."""
    scenario, names = compiler.scenario, compiler.names
    campaign = scenario.campaign
    days = campaign.days if campaign else (tuple(scenario.encounters),)
    names.milestones = list(dict.fromkeys(scenario.ahead))
    for name in dict.fromkeys(chain.from_iterable(days)):
        if name in scenario.encounters:
            _write_encounter(compiler, name)
        elif name not in names.milestones:
            _write_event(compiler, name)
    write_advances(compiler)
    for day in days:
        battles_left = sum(name in scenario.encounters for name in day)
        for name in day:
            if name in scenario.encounters:
                battles_left -= 1
                compiler.add("steps", (StepKind.BATTLE, names.encounters.index(name), battles_left))
            elif name in names.milestones:
                compiler.add("steps", (StepKind.MILESTONE, names.milestones.index(name), battles_left))
            else:
                compiler.add("steps", (StepKind.EVENT, names.events.index(name), battles_left))
        compiler.add("steps", (StepKind.NIGHT, 0, 0))
    return len(days) * campaign.repeat if campaign else 0
