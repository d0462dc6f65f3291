"""Training budget of a scenario, and allocation of value-network weight rows to creatures."""

from collections.abc import Collection
from itertools import chain

from sim.compiler.scenario_compiler import ScenarioCompiler, replace_field
from sim.content import Scenario
from sim.content.models.creatures import Hero
from sim.errors import InputError
from sim.i18n.message import Message
from sim.layout.network import (
    AURA_ROWS,
    CHANGE_ROWS,
    COOLDOWN_ROWS,
    ITEM_ROWS,
    MAX_WEIGHT_ROWS,
    MYSTERY_ROWS,
    BattleRow,
    CreatureRow,
)


def get_training_budget(scenario: Scenario, python_driven: Collection[str] = ()) -> float:
    """Return the largest `training` among the heroes' policies, or 0 if no hero is trained."""
    party = (hero for name, hero in scenario.party.items() if name not in python_driven)
    foes = (foe for encounter in scenario.encounters.values() for foe in encounter.foes.values())
    policies = (
        creature.policy for creature in chain(party, foes) if isinstance(creature, Hero) and creature.count
    )
    return max(
        (
            (scenario.library.policies[policy] if isinstance(policy, str) else policy).training
            for policy in policies
        ),
        default=0,
    )


def allocate_weight_rows(compiler: ScenarioCompiler, changeable_stat_mask: int) -> dict[str, int]:
    """Set each stat block's first weight row, and return the metadata fields of the weight layout.

    Stat blocks with the same side and name share their rows.
    """
    item_rows = CreatureRow.END + AURA_ROWS * len(compiler.aura_ids.ids)
    mystery_rows = item_rows + ITEM_ROWS * len(compiler.item_ids.ids)
    mark_rows = mystery_rows + MYSTERY_ROWS * len(compiler.mystery_ids.ids)
    cooldown_count = sum(map(bool, compiler.rows["cooldowns"]))
    rows_per_creature = (
        mark_rows + COOLDOWN_ROWS * cooldown_count + CHANGE_ROWS * changeable_stat_mask.bit_count()
    )
    starts = {
        owner: BattleRow.END + rows_per_creature * index
        for index, owner in enumerate(dict.fromkeys(compiler.names.stat_blocks))
    }
    row_count = BattleRow.END + rows_per_creature * len(starts)
    if row_count > MAX_WEIGHT_ROWS:
        cause = Message(
            t"{len(starts)} kinds of creature, with these auras and items, are too many to train for"
        )
        raise InputError(
            t"{compiler.scenario.place_of()}: {cause}. Split the scenario, or play it by a script."
        )
    compiler.rows["stat_blocks"] = [
        replace_field("stat_blocks", stat_block, "feature_offset", starts[owner])
        for stat_block, owner in zip(compiler.rows["stat_blocks"], compiler.names.stat_blocks, strict=True)
    ]
    return {
        "weight_row_count": row_count,
        "item_row_offset": item_rows,
        "mystery_row_offset": mystery_rows,
        "extended_row_offset": mark_rows,
    }
