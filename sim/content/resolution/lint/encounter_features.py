"""Warn about arrivals, parts and terrain that do not behave as their fields suggest."""

from sim.content.models.creatures import Creature, Monster
from sim.content.models.effects import Lay, Push, Summon, Teleport
from sim.content.models.kinds import KINDS
from sim.content.models.serialization import walk_model
from sim.content.models.terrain import Terrain
from sim.content.parsing.diagnostics import Violations
from sim.content.resolution.lint.scope import LintScope
from sim.content.resolution.model_builder import ResolvedDefinition
from sim.content.resolution.semantic_validation import flag_ineffective_fields
from sim.i18n.message import Message


def lint_encounter_features(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    for check in (
        _check_arrival,
        _check_part_only_fields,
        _check_entry_only_fields,
        _check_permanent_terrain,
        _check_terrain_without_creator,
    ):
        yield from check(scope, resolved)


def _check_arrival(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    creature, max_phases = scope.get_final_model(resolved), scope.rules.max_phases
    if resolved.key[0] in KINDS or not isinstance(creature, Creature):
        return
    if max_phases is not None and creature.arrives > max_phases:
        yield (
            ("arrives",),
            Message(t"is after `rules.max_phases`, {max_phases}, so it never arrives and is never defeated."),
        )
    if isinstance(creature.hp, int) and creature.missing_hp >= creature.hp:
        yield ("missing_hp",), Message(t"is all of its {creature.hp} HP or more, so it begins with 1 HP.")


def _check_entry_only_fields(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Warn about fields that apply only to a battle entry, set on a summon, a part or a form."""
    if not scope.is_scenario or resolved.key[0] != "monsters" or resolved.key in scope.base_keys:
        return
    fields = "count at arrives missing_hp surprised ambush"
    yield from flag_ineffective_fields(resolved.model, fields, Message(t"on a summon, a part or a form"))
    summoned_names = {effect.summon for effect in scope.iter_models(Summon) if not effect.part}
    if resolved.key[1] in scope.part_names - summoned_names and not resolved.model.detached:
        yield from flag_ineffective_fields(
            resolved.model,
            "size" * ("size" in resolved.raw_data),
            Message(t"on a part that is not `detached`"),
        )


def _check_part_only_fields(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    is_part = resolved.key[0] == "monsters" and resolved.key[1] in scope.part_names
    if scope.is_scenario and isinstance(resolved.model, Monster) and not is_part:
        reason = Message(t"on a creature that is not a part. Name it under another's `parts`")
        yield from flag_ineffective_fields(resolved.model, "detached vital shares_wounds", reason)


def _check_permanent_terrain(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    terrain = resolved.model
    if not isinstance(terrain, Terrain) or not terrain.on_end or terrain.phases:
        return
    if not any(
        terrain_effect.terrain == resolved.key[1] and terrain_effect.phases
        for terrain_effect in scope.iter_models(Lay)
    ):
        yield ("on_end",), Message(t"never happens, since the terrain has no `phases` and so never ends.")


def _check_terrain_without_creator(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Warn about features that require a creator, in terrain that is only drawn on a map."""
    terrain = resolved.model
    if not scope.is_scenario or not isinstance(terrain, Terrain):
        return
    if any(terrain_effect.terrain == resolved.key[1] for terrain_effect in scope.iter_models(Lay)):
        return
    if terrain.hits == "maker":
        yield ("hits",), Message(t"a map's terrain has no creator, so it affects no creature.")
    for keys, effect in walk_model(terrain):
        if isinstance(effect, Push | Teleport) and not effect.ignores_target:
            yield (
                keys,
                Message(
                    t"a map's terrain has no creator, so this moves no creature. `teleport: away` needs none."
                ),
            )
        elif isinstance(effect, Summon):
            yield (
                keys,
                Message(
                    t"a map's terrain has no creator, so '{effect.summon}' joins the side of the creature "
                    t"that triggers it."
                ),
            )
