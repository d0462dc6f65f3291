"""Generate descriptions of abilities, auras, terrain and creatures from their definitions."""

from collections.abc import Iterator

from sim.compiler.roles import infer_aim
from sim.content import Scenario
from sim.content.models import effects as fx
from sim.content.models.abilities import Ability, Action, Aura, Gear
from sim.content.models.creatures import Creature, Hero, Monster
from sim.content.models.terrain import TERRAIN_TRIGGER_FIELDS, Terrain
from sim.i18n import format_message, join_with_and
from sim.rendering.display_names import RESOURCE_BY_ASPECT, DisplayNames
from sim.studies.replay.viewer import effects
from sim.studies.replay.viewer.formulas import (
    AURA_OWNER_ROLES,
    AURA_TICK_ROLES,
    TERRAIN_ROLES,
    ExpressionFormatter,
)


class DefinitionDescriber:
    """Each `describe_*` method yields short sentences without a final period."""

    def __init__(self, scenario: Scenario, names: DisplayNames) -> None:
        self._library, self._names = scenario.library, names
        self._formatter = ExpressionFormatter(names)

    def describe_ability(self, ability: Ability, origin: str) -> Iterator[str]:
        if ability.when:
            yield format_message("describe.reaction", when=format_message(f"describe.when.{ability.when}"))
        yield ", ".join(self._describe_usage_terms(ability, origin))
        yield from self._describe_behavior(ability)
        if isinstance(ability, Gear):
            yield from self.describe_gear(ability)
        if ability.otherwise:
            yield format_message(
                "describe.otherwise",
                ability="; ".join(self._describe_nested_ability(ability.otherwise, origin)),
            )

    def describe_gear(self, gear: Gear) -> Iterator[str]:
        yield from self._describe_bonuses(gear)
        if gear.techniques:
            display_name = join_with_and(self._names.get_name(name, "techniques") for name in gear.techniques)
            yield format_message("describe.kit.technique", what=display_name)

    def describe_aura(self, aura: Aura) -> Iterator[str]:
        """Yield a sentence for each bonus, effect, restriction, reaction and limit of `aura`."""
        yield from self._describe_bonuses(aura)
        if aura.each_turn:
            effect_text = effects.describe_effects(
                aura.each_turn, ExpressionFormatter(self._names, AURA_TICK_ROLES)
            )
            yield format_message("describe.aura.each_turn", effects=effect_text)
        if aura.forbids:
            yield format_message(
                "describe.aura.forbids",
                what=join_with_and(format_message(f"describe.ban.{ban}") for ban in aura.forbids),
            )
        if aura.immune:
            yield effects.describe_immunities(aura.immune, self._names)
        if shared := aura.shared:
            sharing_clauses = [
                format_message(
                    "describe.aura.shared" + ("" if shared.within is None else "_within"), n=shared.within
                )
            ]
            if shared.only:
                condition_text = ExpressionFormatter(
                    self._names, AURA_OWNER_ROLES | {"target": "ally"}
                ).format_condition(shared.only.tree)
                sharing_clauses.append(format_message("describe.if", test=condition_text))
            yield ", ".join(sharing_clauses)
        for name, reaction in aura.reactions.items():
            yield self._format_named_ability(self._names.get_ability_name(name, "aura"), reaction, "aura")
        if aura.charges:
            spent_clauses = [format_message(f"describe.spent_on.{aura.spent_on}")] if aura.spent_on else []
            yield ", ".join([format_message("describe.aura.charges", n=aura.charges), *spent_clauses])
        if aura.stacks:
            yield format_message(
                "describe.aura.stacks" if aura.stacks is True else "describe.aura.most", n=aura.stacks
            )
        for name in ("miss", "maximise", "turns", "upkeep", "shake_off"):
            if value := getattr(aura, name):
                yield format_message(f"describe.aura.{name}", n=value)

    def describe_terrain(self, terrain: Terrain) -> Iterator[str]:
        """Yield a sentence for each trigger, target filter and property of `terrain`."""
        formatter = ExpressionFormatter(self._names, TERRAIN_ROLES)
        for trigger in TERRAIN_TRIGGER_FIELDS:
            if moment_effects := getattr(terrain, trigger):
                yield format_message(
                    f"describe.terrain.{trigger}", effects=effects.describe_effects(moment_effects, formatter)
                )
        if terrain.hits != "all":
            yield format_message(f"describe.terrain.hits.{terrain.hits}")
        if terrain.only:
            yield format_message("describe.only", test=formatter.format_condition(terrain.only.tree))
        for name in ("phases", "single_use", "hidden", "lures"):
            if value := getattr(terrain, name):
                yield format_message(f"describe.terrain.{name}", n=value)

    def describe_creature(self, creature: Creature) -> Iterator[str]:
        """Yield what the viewer's roster omits: defenses, immunities, bonuses and abilities."""
        names = self._names
        defenses = fx.Bonus.model_construct(defence=creature.defence, resist=creature.resist)
        yield ", ".join(
            filter(
                None,
                (
                    format_message("describe.creature", **vars(creature)),
                    effects.describe_bonus(defenses, names),
                ),
            )
        )
        if creature.immune:
            yield effects.describe_immunities(creature.immune, names)
        if creature.max_loss:
            yield format_message("describe.max_loss", n=creature.max_loss)
        yield from (effects.describe_bonus(bonus, names) for bonus in creature.bonuses)
        if isinstance(creature, Monster):
            yield from self.describe_actions(creature)
        elif isinstance(creature, Hero):
            abilities_by_origin = {
                "attack": [creature.weapon] * bool(creature.weapon),
                "technique": creature.techniques,
            }
            for origin, ability_names in (
                abilities_by_origin | {"mystery": list(creature.mysteries), "trick": creature.tricks}
            ).items():
                if ability_names:
                    display_name = join_with_and(
                        names.get_ability_name(str(name), origin) for name in ability_names
                    )
                    yield format_message(f"describe.kit.{origin}", what=display_name)

    def describe_actions(self, monster: Monster) -> Iterator[str]:
        if monster.attack:
            yield self._format_named_ability(format_message("terms.origin.attack"), monster.attack, "action")
        for name, action in monster.actions.items():
            display_name = self._names.get_ability_name(name, "action")
            if isinstance(action, Action) and action.roll and not monster.policy:
                display_name = format_message(
                    "describe.band", name=display_name, faces=effects.format_face_range(*action.roll)
                )
            yield self._format_named_ability(display_name, action, "action")

    def _format_named_ability(self, name: str, ability: Ability, origin: str) -> str:
        return format_message(
            "describe.named", name=name, text="; ".join(self._describe_nested_ability(ability, origin))
        )

    def _describe_nested_ability(self, ability: Ability, origin: str) -> Iterator[str]:
        return filter(None, self.describe_ability(ability, origin))

    def _describe_bonuses(self, holder: Aura | Gear) -> Iterator[str]:
        bonuses = [holder.bonus, *holder.bonuses] if holder.bonus else holder.bonuses
        return (effects.describe_bonus(bonus, self._names) for bonus in bonuses)

    def _describe_usage_terms(self, ability: Ability, origin: str) -> Iterator[str]:
        """Yield the cost, target, range and usage limits of `ability`."""
        formatter, resource = self._formatter, RESOURCE_BY_ASPECT[ability.aspect]
        if ability.aspect:
            yield format_message(f"terms.aspect.{ability.aspect}")
        if ability.cost.text != "0" and not (origin == "action" and resource == "ap"):
            price = {
                "n": formatter.format_operand(ability.cost.tree),
                "resource": format_message(f"terms.resource.{resource}"),
            }
            yield format_message("describe.cost", **price)
        is_combat_action_by_default = origin in ("attack", "technique")
        if (
            origin != "action"
            and not ability.when
            and (ability.combat_action or (is_combat_action_by_default and ability.combat_action is None))
        ):
            yield format_message("describe.combat_action")
        if ability.target or (ability.all_effects and not isinstance(ability.all_effects[0], fx.Copy)):
            yield format_message(f"describe.target.{infer_aim(ability, self._library.auras)}")
        if ability.range:
            min_range, max_range = (formatter.format_operand(end.tree) for end in ability.range)
            yield format_message(
                "describe.range", range=max_range if min_range == "0" else f"{min_range}–{max_range}"
            )
        if ability.ignores_sight:
            yield format_message("describe.ignores_sight")
        if ability.targets > 1:
            yield format_message("describe.targets", n=ability.targets)
        yield from effects.describe_area_and_rolls(ability.area, ability.chance, ability.check, formatter)
        if ability.once:
            yield format_message(f"describe.once.{ability.once}")
        if ability.cooldown:
            yield format_message("describe.cooldown", n=ability.cooldown)
        if not ability.copyable:
            yield format_message("describe.uncopyable")

    def _describe_behavior(self, ability: Ability) -> Iterator[str]:
        """Yield the precondition, options and effects of `ability`."""
        if ability.only:
            yield format_message("describe.only", test=self._formatter.format_condition(ability.only.tree))
        for name, option in (ability.choose or {}).items():
            yield format_message(
                "describe.option",
                text=self._format_named_ability(self._names.get_name(name, "options"), option, ""),
            )
        for name in ability.use:
            effect_text = "; ".join(self._describe_behavior(self._library.techniques[name]))
            display_name = self._names.get_name(name, "techniques")
            yield format_message(
                "describe.option", text=format_message("describe.named", name=display_name, text=effect_text)
            )
        flattened_count = len(list(fx.flatten_effects(ability.effects)))
        if top_level_effects := (
            *ability.all_effects[: len(ability.all_effects) - flattened_count],
            *ability.effects,
        ):
            yield effects.describe_effects(top_level_effects, self._formatter)
