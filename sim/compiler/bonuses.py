"""Compile conditional bonuses."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sim.compiler.conditions import compile_condition
from sim.compiler.scenario_compiler import ScenarioCompiler, build_record
from sim.compiler.stats import compile_immunity, compile_stats, write_boosts
from sim.content.models.bonuses import ConditionalBonus
from sim.content.models.expressions import Figure, iter_variables
from sim.content.models.fields import ACTION_IMMUNITIES
from sim.content.models.serialization import compute_fingerprint
from sim.i18n.message import Message
from sim.layout import static_data
from sim.layout.enums import NONE


@dataclass(frozen=True)
class _BonusKey:
    """Identity of an entry of `bonuses`. Creatures that list an identical entry share one ID."""

    kind: str  # "auras", "items" or "creatures"
    source_name: str  # name of the aura or item; empty for a creature
    digest: str
    duplicate_index: int  # count of identical entries earlier in the same list
    bonus: ConditionalBonus = field(compare=False)
    owner: str = field(compare=False)  # used only in error messages


def register_bonuses(
    compiler: ScenarioCompiler, kind: str, owner: str, bonuses: Iterable[ConditionalBonus]
) -> int:
    """Assign IDs to `bonuses` and return their bit mask. `write_bonuses` writes the records later."""
    keys: list[_BonusKey] = []
    for bonus in bonuses:
        digest = compute_fingerprint(bonus)
        duplicate_index = sum(other.digest == digest for other in keys)
        keys.append(
            _BonusKey(kind, "" if kind == "creatures" else owner, digest, duplicate_index, bonus, owner)
        )
    return compiler.bonus_ids.build_mask(keys)


def write_bonuses(compiler: ScenarioCompiler) -> None:
    """Write the record of every bonus that `register_bonuses` has seen."""
    for key in compiler.bonus_ids.ids:
        bonus = key.bonus
        immunity = compile_immunity(compiler, bonus.immune)
        per_hit_flags = (
            name in ("damage", *ACTION_IMMUNITIES)
            or name in compiler.elements
            or name in compiler.library.elements
            for name in bonus.immune
        )
        if not bonus.is_passive and not all(per_hit_flags):
            cause = Message(
                t"has an immunity to auras or pushes whose `if` reads more than wears, has and tagged."
            )
            raise compiler.make_error(key.owner, cause)
        compiler.current_aura = key.source_name
        row = build_record(
            static_data.ConditionalBonus,
            aura=compiler.aura_ids(key.source_name) if key.kind == "auras" else NONE,
            item=compiler.item_ids(key.source_name) if key.kind == "items" else NONE,
            condition=compile_condition(compiler, bonus.condition, key.owner),
            persistent=bonus.is_passive,
            per_element=Figure("blow", "pure") in iter_variables(bonus.condition),
            per_level=bonus.per_level,
            all_damage=bonus.all_damage,
            healing=bonus.healing,
            immunity=immunity,
            modifiers=write_boosts(compiler, compile_stats(compiler, bonus)),
        )
        compiler.add("bonuses", row)
