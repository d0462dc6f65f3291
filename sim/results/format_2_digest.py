"""The scenario digest of formats 1 and 2, with which `migration` verifies the scenario of a saved audit."""

from typing import Any

from sim.content import Scenario
from sim.content.models.creatures import Creature
from sim.content.models.fields import Model
from sim.content.models.rules import Rules
from sim.content.models.serialization import compute_fingerprint, get_gameplay_defaults

# The fields that were hashed even at their defaults. The list describes stored files, so it never changes.
_ALWAYS_HASHED_FIELDS = frozenset(
    """
    actions agility all_damage archetype area around aspect at attack aura auras beside body bonus by chance
    charges check combat_action condition cost count damage defence diagonals do each_turn effects element
    equip_ap equip_sp extra failed_roll forbids gear give_ap give_range growth harmful heal healing hidden
    hidden_stats hits hp immune initiative intuition inventory item keep_shot kind learn level lookahead
    loot lures mark max_loss max_phases maximise mind miss monster_initiative monster_ties most move mp
    mysteries mysteries_max mystery_cap new_use on_defeat on_end on_enter once only opens origins otherwise
    params party pay per_level phases pierce points policy prefer radius raises range reactions repeat
    reserve reserve_cap reserve_lasts resist resource rest role roles roll shake_off shared single_use size
    slot sp spares_target speed spent_on stacks summon_level summonable summons target target_ties targeting
    targets technique techniques times to toward tricks turns unarmed unarmed_ap unlock_every unlocks upkeep
    uses_per_win waits weapon weights when who within wound
    """.split()  # noqa: SIM905
)


def compute_format_2_digest(scenario: Scenario) -> str:
    definitions = [
        (key, compute_fingerprint(definition.model, _encode_model))
        for key, definition in scenario.in_battle.items()
    ]
    maps = [
        (name, encounter.map, encounter.cells, *encounter.terrain)
        for name, encounter in scenario.encounters.items()
    ]
    parts = [scenario.rules, scenario.campaign, definitions, maps, *scenario.reached]
    return compute_fingerprint(parts, _encode_model)


def _encode_model(model: Model, fields: dict[str, Any]) -> Any:
    defaults = get_gameplay_defaults(type(model))
    if isinstance(model, Rules) and model.max_phases is None:
        # The default was 50. Both sides of an audit use the current one, so only edits change results.
        fields = fields | {"max_phases": 50}
    return [
        (name, item)
        for name, item in fields.items()
        if item != defaults[name]
        or name in _ALWAYS_HASHED_FIELDS
        or (name == "tags" and isinstance(model, Creature))
    ]
