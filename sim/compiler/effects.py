"""Compile effects. Several YAML effect types map to the same `EffectKind`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import Any

from sim import limits
from sim.compiler.ability_power import EffectPower, estimate_ability_power
from sim.compiler.amounts import AmountEstimate, estimate_amounts
from sim.compiler.bytecode import ZERO_AMOUNT, compile_amount, compile_expression, evaluate_constant
from sim.compiler.compiled_scenario import Owner
from sim.compiler.conditions import compile_condition
from sim.compiler.dependency_analysis import is_order_dependent
from sim.compiler.roles import is_bane
from sim.compiler.scenario_compiler import Record, ScenarioCompiler, build_record
from sim.compiler.stats import STAT_NAMES
from sim.content.models import effects as fx
from sim.content.models.creatures import Creature
from sim.content.models.dice import AnyDice
from sim.content.models.expressions import Expression, Figure, Operation, iter_variables, walk_nodes
from sim.content.models.fields import ONE
from sim.i18n.message import Message
from sim.layout import static_data
from sim.layout.enums import NONE, AreaFilter, AreaShape, EffectKind, Resource, Stat

NO_CHECK: Record = (NONE, 0, False)
NO_AREA = build_record(static_data.Area, shape=AreaShape.NONE, max_targets=limits.CREATURES)

_DEFAULT_AREA = fx.Area.model_construct()
_KIND_BY_STRIKE_MODE = {
    "weapon": EffectKind.STRIKE,
    "itself": EffectKind.STRIKE_ITSELF,
    "command": EffectKind.COMMAND,
}
_AREA_HITS_BY_AIM = {"enemy": "enemies", "fallen": "fallen"}


def compile_check(check: fx.Check | None) -> Record:
    return NO_CHECK if check is None else (Stat[check.stat.upper()], check.difficulty, check.by == "target")


def build_aura_category_mask(compiler: ScenarioCompiler, category: str) -> int:
    """Return the mask of the auras in play that belong to `category`: "any", "boon" or "bane"."""
    names = compiler.scenario.in_play["auras"]
    return compiler.aura_ids.build_mask(
        name
        for name in names
        if category == "any" or is_bane(compiler.library.auras[name]) == (category == "bane")
    )


def list_record_offsets(effects: Sequence[fx.Effect]) -> list[int]:
    """Return the offset of each of the flattened `effects` among the records that `EffectWriter` writes."""
    skip_counts = [0] * (len(effects) + 1)  # SKIP records before each effect, one after each outcome
    for index, effect in enumerate(effects):
        for outcome_end in accumulate(map(len, effect.one_of)) if isinstance(effect, fx.OneOf) else ():
            skip_counts[index + 1 + outcome_end] += 1
    return [index + skip_count for index, skip_count in enumerate(accumulate(skip_counts[:-1]))]


def _is_situational(effect: fx.Effect) -> bool:
    """Return whether `effect` has an `if` that depends on neither the target nor earlier effects."""
    return effect.condition is not None and all(
        variable.subject not in ("target", "effect") for variable in iter_variables(effect.condition)
    )


def _is_random_amount(amount: Expression | None) -> bool:
    return amount is not None and any(
        isinstance(node, AnyDice)
        or node == Figure("effect", "rolled")
        or (isinstance(node, Operation) and node.operator == "pick")
        for node in walk_nodes(amount.tree)
    )


def _build_jump_record(kind: EffectKind, **fields: Any) -> Record:
    """Return a control-flow effect record, which only selects the next effect to run."""
    unused_fields = {
        "condition": NONE,
        "mean_table": NONE,
        "amount": ZERO_AMOUNT,
        "check": NO_CHECK,
        "area": NO_AREA,
        "power": build_record(static_data.EffectPower, mean_code=NONE, minimum_code=NONE),
    }
    return build_record(
        static_data.Effect,
        kind=kind,
        to_self=True,
        unconditional=True,
        affects_knocked_out=True,
        **unused_fields,
        **fields,
    )


@dataclass(frozen=True)
class EffectWriter:
    """Compiles the effects of one ability of one creature.

    Attributes:
        name: Ability name, for error messages.
        aim: Lower-case `TargetType` of the ability, such as "enemy" or "self".
    """

    compiler: ScenarioCompiler
    name: str
    creature: Creature | None
    aim: str
    is_terrain: bool = False

    def write(self, effects: Sequence[fx.Effect]) -> tuple[int, int]:
        """Write `effects`, each `one_of` followed by its outcomes, and return their (start, stop) span."""
        estimates = zip(
            estimate_amounts(effects, self.creature),
            estimate_ability_power(effects, self.creature).effects,
            strict=True,
        )
        estimated_effects = zip(fx.iter_effect_probabilities(effects), estimates, strict=True)
        rows: list[Record] = []
        amounts: list[Expression | None] = []
        for (effect, probability), estimate in estimated_effects:
            if isinstance(effect, fx.OneOf):
                outcomes = [
                    [
                        self._compile_effect(*inner, *inner_estimate, effects)
                        for inner, inner_estimate in islice(estimated_effects, len(outcome))
                    ]
                    for outcome in effect.one_of
                ]
                rows += self._compile_one_of(effect, outcomes)
                amounts.append(None)
                for outcome in effect.one_of:
                    amounts += [*(inner.amount for inner in outcome), None]
            else:
                rows.append(self._compile_effect(effect, probability, *estimate, effects))
                amounts.append(effect.amount)
        self.compiler.names.amounts += amounts
        return self.compiler.extend("effects", rows)

    def _compile_one_of(self, effect: fx.OneOf, outcomes: list[list[Record]]) -> list[Record]:
        """Return a jump to the rolled outcome, then each outcome with a jump past the remaining ones."""
        starts = list(accumulate((len(outcome) + 1 for outcome in outcomes), initial=0))
        jump_table = (
            number
            for pair in zip(accumulate(effect.face_counts), starts[:-1], strict=True)
            for number in pair
        )
        rows = [
            _build_jump_record(
                EffectKind.ONE_OF,
                operand=sum(effect.face_counts),
                outcomes=self.compiler.extend("lists", jump_table),
            )
        ]
        for outcome, end in zip(outcomes, starts[1:], strict=True):
            rows += [*outcome, _build_jump_record(EffectKind.SKIP, operand=starts[-1] - end)]
        return rows

    def is_always_effective(self, effects: Sequence[fx.Effect]) -> bool:
        """Return whether the engine may skip checking that `effects` would change the battle state."""
        primary_effects = [effect for effect in effects if self._is_primary_effect(effect, effects)]
        hits = (
            effect
            for effect in primary_effects
            if isinstance(effect, fx.Damage) or (isinstance(effect, fx.Strike) and effect.strike == "weapon")
        )
        return not primary_effects or any(hit.condition is None and self.aim != "self" for hit in hits)

    def has_untargeted_effect(self, effects: Sequence[fx.Effect]) -> bool:
        """Return whether a primary effect applies to an area or the user, and so is useful for any target."""
        return any(
            self._is_primary_effect(effect, effects) and (effect.area or effect.targets_user)
            for effect in effects
        )

    def compile_area(self, area: fx.Area | None, target_count: int = 1) -> Record:
        """Return the `Area` record for `area` and an ability with `target_count` targets."""
        if area is None and target_count == 1:
            return NO_AREA
        around = AreaShape.RANGE if area is None else AreaShape[area.around.upper()]
        area = area or _DEFAULT_AREA
        hits = area.hits or _AREA_HITS_BY_AIM.get(self.aim, "allies")
        return build_record(
            static_data.Area,
            shape=around,
            radius=self.evaluate_radius(area),
            filter=AreaFilter[hits.upper()],
            max_targets=min(
                area.most or limits.CREATURES, target_count if target_count > 1 else limits.CREATURES
            ),
            excludes_target=area.spares_target,
            ignores_sight=area.ignores_sight,
            excludes_user=self.aim == "other" or (hits == "all" and around == AreaShape.SELF),
        )

    def evaluate_radius(self, area: fx.Area) -> int:
        """Return the radius of `area`. The default is 0 for a line and 1 otherwise."""
        return int(area.around != "line") if area.radius is None else self.evaluate_constant(area.radius)

    def evaluate_constant(self, expression: Expression) -> int:
        return evaluate_constant(self.compiler, expression, self.creature, self.name)

    def _compile_amount(self, amount: Expression | None) -> Record:
        return compile_amount(self.compiler, amount, self.name)

    @staticmethod
    def _is_primary_effect(effect: fx.Effect, effects: Sequence[fx.Effect]) -> bool:
        """Return whether `effect` is a reason to use its ability. `to: self` on a targeted ability is not."""
        is_side_effect = effect.targets_user and effect.usual_role != "summon"
        return effect.counts_as_change and (
            not is_side_effect or all(other.targets_user or _is_situational(other) for other in effects)
        )

    def _compile_effect(
        self,
        effect: fx.Effect,
        probability: float,
        estimate: AmountEstimate,
        power: EffectPower,
        effects: Sequence[fx.Effect],
    ) -> Record:
        """Return the record of `effect`, one of `effects`. `probability` is below 1 inside a `one_of`."""
        kind_fields = self._build_kind_fields(effect)
        condition = effect.condition
        common_fields = {
            **estimate._asdict(),
            "mean_table": self.compiler.extend("lists", estimate.mean_table)[0]
            if estimate.mean_table
            else NONE,
            "amount": self._compile_amount(effect.amount),
            "condition": compile_condition(self.compiler, condition, self.name),
            "chance": effect.chance,
            "check": compile_check(effect.check),
            "area": self.compile_area(effect.area),
            "to_self": effect.targets_user,
            "unconditional": condition is None
            and effect.check is None
            and effect.chance == 100
            and probability == 1,
            "probability": probability,
            "uses_dice": _is_random_amount(effect.amount),
            "order_matters": is_order_dependent(effect, self.compiler.library.auras),
            "affects_knocked_out": effect.applies_when_out,
            "from_terrain": self.is_terrain,
            "predictable": self._is_primary_effect(effect, effects),
            "power": self._compile_power(power),
        }
        return build_record(static_data.Effect, **common_fields | kind_fields)

    def _compile_power(self, power: EffectPower) -> Record:
        mean_code, minimum_code = (
            (compile_expression(self.compiler, tree, self.name) for tree in power.variable_trees)
            if power.variable_trees
            else (NONE, NONE)
        )
        return (power.is_damage, power.is_benefit, power.mean, power.minimum, mean_code, minimum_code)

    def _build_kind_fields(self, effect: fx.Effect) -> dict[str, Any]:
        """Return the `kind` of `effect` and its kind-specific fields. The default kind is its YAML key."""
        compiler = self.compiler
        match effect:
            case fx.Damage():
                return {"kind": EffectKind.DAMAGE, "operand": compiler.elements[effect.element]}
            case fx.Heal():
                return {"kind": EffectKind.RESTORE, "operand": Resource.HP}
            case fx.TempHp():
                return {"kind": EffectKind.RESTORE, "operand": Resource.TEMP_HP}
            case fx.Restore() | fx.Drain():
                return {"kind": EffectKind[effect.key.upper()], "operand": Resource[effect.resource.upper()]}
            case fx.GiveAura():
                duration_fields = self._build_duration_fields(
                    effect.turns, compiler.library.auras[effect.aura].turns
                )
                return {"kind": EffectKind.AURA, "operand": compiler.aura_ids(effect.aura), **duration_fields}
            case fx.Transform():
                form_fields = {"operand": self._register_form(effect), "amount": self._compile_amount(ONE)}
                return {"kind": EffectKind.AURA, **form_fields, **self._build_duration_fields(effect.turns)}
            case fx.Dispel(dispel="any" | "boon" | "bane"):
                return {
                    "kind": EffectKind.DISPEL,
                    "operand": build_aura_category_mask(compiler, effect.dispel),
                }
            case fx.Dispel():
                return {"kind": EffectKind.DISPEL, "operand": compiler.build_aura_mask(effect.dispel)}
            case fx.Revert():
                return {"kind": EffectKind.DISPEL, "operand": ~build_aura_category_mask(compiler, "any")}
            case fx.Push():
                return {"kind": EffectKind.PULL if effect.toward else EffectKind.PUSH}
            case fx.Teleport():
                return {
                    "kind": EffectKind[effect.teleport.upper()],
                    "radius": self.evaluate_constant(effect.within),
                }
            case fx.Summon():
                placement_fields = {
                    "operand": self._register_summon(effect.summon),
                    "radius": self.evaluate_constant(effect.within),
                }
                return {
                    "kind": EffectKind.SUMMON,
                    **placement_fields,
                    "delayed": effect.waits,
                    "joins": effect.joins,
                    "as_part": effect.part,
                    **self._build_duration_fields(effect.turns),
                }
            case fx.Lay():
                terrain_fields = {"operand": compiler.scenario.in_play["terrain"].index(effect.terrain)}
                placement_fields = {"radius": self.evaluate_constant(effect.radius), "beside": effect.beside}
                duration_fields = self._build_duration_fields(
                    effect.phases, compiler.library.terrain[effect.terrain].phases
                )
                return {"kind": EffectKind.TERRAIN, **terrain_fields, **placement_fields, **duration_fields}
            case fx.Strike():
                return {
                    "kind": _KIND_BY_STRIKE_MODE[effect.strike],
                    "multiplier": effect.times,
                    "pierces": effect.pierce,
                }
            case fx.Gain():
                return {"kind": EffectKind.GAIN, "operand": compiler.item_ids(effect.gain)}
            case fx.ChangeStat():
                return {"kind": EffectKind.CHANGE, "operand": STAT_NAMES.index(effect.change)}
            case fx.SetStat():
                return {"kind": EffectKind.SET, "operand": STAT_NAMES.index(effect.stat)}
            case fx.Compel():
                ability_index = (
                    NONE if effect.compel == "own" else compiler.compelled_abilities[effect.compel]
                )
                return {"kind": EffectKind.COMPEL, "operand": ability_index}
            case fx.Copy():
                cause = Message(t"cannot copy a technique there: `copy` must be an action's only effect.")
                raise compiler.make_error(self.name, cause)
        return {"kind": EffectKind[effect.key.upper()]}

    def _build_duration_fields(
        self, turns: Expression | None, default_turns: int | None = None
    ) -> dict[str, Any]:
        """Return the record fields for a duration. It is unlimited if both arguments are None."""
        if turns is None:
            return {"turns": (default_turns or 0, 0, 0, NONE), "indefinite": default_turns is None}
        return {"turns": self._compile_amount(turns)}

    def _register_summon(self, monster: str) -> int:
        """Return the stat block index of `monster`, or `NONE` for "learnt", which is resolved at run time."""
        if monster == "learnt":
            return NONE
        return self.compiler.register_stat_block(
            Owner("summoned", monster), self.compiler.library.monsters[monster]
        )

    def _register_form(self, effect: fx.Transform) -> int:
        """Register the form that `effect` transforms into and return its aura ID."""
        name = effect.transform
        if self.compiler.forms.setdefault(name, effect.bonus) != effect.bonus:
            raise self.compiler.make_error(
                name, t"is a form with two different bonuses; base a second monster on it."
            )
        if name in self.compiler.scenario.in_play["auras"]:
            raise self.compiler.make_error(name, t"is both an aura and a form; rename one of them.")
        self.compiler.register_stat_block(Owner("form", name), self.compiler.library.monsters[name])
        return self.compiler.aura_ids(name)
