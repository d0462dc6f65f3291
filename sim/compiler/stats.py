"""Compile the stat vectors and immunities used by stat blocks, gear and auras."""

from collections.abc import Iterable

from sim.compiler.ability_power import estimate_hp
from sim.compiler.scenario_compiler import Record, ScenarioCompiler, build_record
from sim.content.models.bonuses import ConditionalBonus
from sim.content.models.creatures import Creature
from sim.content.models.effects import Bonus
from sim.content.models.expression_symbols import CHARACTERISTICS
from sim.content.models.fields import ACTION_IMMUNITIES, GAME_ELEMENTS
from sim.layout import static_data
from sim.layout.enums import DEFENCE_STATS, RESISTANCE_OFFSET, STAT_COUNT, Element, Stat

_SCALAR_STATS = {
    name: Stat[name.upper()]
    for name in ("hp", "mp", "sp", "speed", "damage", "range", "pierce", *CHARACTERISTICS)
}
STAT_NAMES = [
    f"max_{stat.name.lower()}" if stat.name in ("HP", "MP", "SP") else stat.name.lower() for stat in Stat
]
_ALL_BITS = -1
_ELEMENTS_BY_DEFENSE = {
    Stat.PHYSICAL_DEFENCE: (Element.PHYSICAL,),
    Stat.MANA_DEFENCE: (Element.FIRE, Element.AIR),
    Stat.LIFE_DEFENCE: (Element.EARTH, Element.WATER),
    Stat.TIME_DEFENCE: (Element.LIGHT, Element.DARK),
    Stat.SOUL_DEFENCE: (Element.SOUND, Element.FORCE),
}


def list_element_defenses(compiler: ScenarioCompiler) -> list[int]:
    """Return the defence stat that blocks each element in play, by element ID."""
    builtin_defenses = [
        next(
            (stat for stat in _ELEMENTS_BY_DEFENSE if element in _ELEMENTS_BY_DEFENSE[stat]), Stat.NO_DEFENCE
        )
        for element in Element
    ]
    custom_defenses = (
        compiler.library.elements[name].defence for name in compiler.scenario.in_play["elements"]
    )
    return [*builtin_defenses, *(DEFENCE_STATS.get(defence, Stat.NO_DEFENCE) for defence in custom_defenses)]


def compile_stats(compiler: ScenarioCompiler, model: Creature | Bonus | None) -> list[int]:
    """Return the stats of `model` as a vector indexed by `Stat`, followed by resistances; zeros for None."""
    stats = [0] * STAT_COUNT
    if model is not None:
        field_values = vars(model) | ({"hp": estimate_hp(model)} if isinstance(model, Creature) else {})
        for name, stat in _SCALAR_STATS.items():
            stats[stat] = field_values.get(name, 0)
        for defence, value in model.defence.items():
            stats[DEFENCE_STATS[defence]] = value
        for element, value in model.resist.items():
            is_resistible = element != "pure" or isinstance(model, ConditionalBonus)
            if is_resistible and element in compiler.elements:  # otherwise nothing in play deals it
                stats[RESISTANCE_OFFSET + compiler.elements[element]] = value
    return stats


def compile_immunity(compiler: ScenarioCompiler, immune: Iterable[str]) -> Record:
    """Return the `Immunity` record for the names in `immune`."""
    element_mask = aura_mask = 0
    is_push_immune = blocks_foreign_auras = False
    action_immunities = set()
    for name in immune:
        if name in compiler.elements:
            element_mask |= 1 << compiler.elements[name]
        if name == "damage" and name not in compiler.library.auras:
            element_mask = _ALL_BITS
        elif name == "push":
            is_push_immune = True
        elif name == "auras":
            blocks_foreign_auras = True
        elif name in ACTION_IMMUNITIES and not compiler.build_aura_mask(name):
            action_immunities.add(name)
        elif name not in GAME_ELEMENTS:  # a custom element may have the same name as an aura
            aura_mask |= compiler.build_aura_mask(name)
    return build_record(
        static_data.Immunity,
        elements=element_mask,
        auras=_ALL_BITS if blocks_foreign_auras else aura_mask,
        own_auras=aura_mask,
        push=is_push_immune,
        **dict.fromkeys(action_immunities, True),
    )


def compile_traits(compiler: ScenarioCompiler, traits: Iterable[str], immune: Iterable[str]) -> int:
    """Return the mask of the auras in `traits`, except those that `immune` lists by name or tag."""
    return compiler.aura_ids.build_mask(traits) & ~int(compile_immunity(compiler, immune)[2])


def write_boosts(compiler: ScenarioCompiler, bonus: list[int]) -> tuple[int, int]:
    """Write the non-zero entries of the stat vector `bonus` as (stat, amount) rows and return their span."""
    return compiler.extend("modifiers", ((stat, amount) for stat, amount in enumerate(bonus) if amount))
