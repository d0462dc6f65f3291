"""Generate descriptions of effects and bonuses from their definitions."""

from collections.abc import Iterable, Iterator
from typing import Any

from sim.content.models import effects as fx
from sim.content.models.bonuses import ConditionalBonus
from sim.content.models.expressions import Expression
from sim.content.models.fields import GAME_ELEMENTS
from sim.i18n import format_message, has_message, join_with_and
from sim.rendering.display_names import INVENTORY_KINDS, DisplayNames
from sim.studies.replay.viewer.formulas import AURA_OWNER_ROLES, ExpressionFormatter

# Content kinds that each effect field may refer to.
_KINDS_BY_FIELD = {
    **dict.fromkeys(("aura", "dispel"), ("auras", "tags", "creatures")),
    **dict.fromkeys(("summon", "transform"), ("monsters", "creatures")),
    "terrain": ("terrain",),
    "gain": INVENTORY_KINDS,
    "compel": ("techniques",),
}
# Fields that add a clause, `describe.with.FIELD`, when they differ from their defaults.
_CLAUSE_FIELDS = ("stacks", "count", "turns", "phases", "radius", "beside", "waits", "joins", "part")
_CLAUSE_FIELDS_BY_TYPE = {
    fx.Strike: ("extra", "times", "pierce"),
    fx.Summon: ("within",),
    fx.Transform: ("bonus",),
}
_MAX_STAT_KEYS = {"hp": "max_hp", "mp": "max_mp", "sp": "max_sp"}


def describe_effects(effects: Iterable[fx.Effect], formatter: ExpressionFormatter) -> str:
    return format_message("describe.then").join(
        describe_effect(effect, formatter) for effect in effects
    ) or format_message("describe.nothing")


def describe_effect(effect: fx.Effect, formatter: ExpressionFormatter) -> str:
    """Format `describe.effect.KEY`, or `describe.effect.KEY.WORD` if the first field holds a keyword."""
    fields = type(effect).model_fields
    specific_fields = [name for name in fields if name not in fx.Effect.model_fields]
    message_values = {
        name: _format_field_value(name, getattr(effect, name), formatter) for name in specific_fields
    }
    key, primary_value = f"describe.effect.{effect.key}", getattr(effect, specific_fields[0])
    if isinstance(effect, fx.OneOf):
        message_values["outcomes"] = " | ".join(_describe_outcomes(effect, formatter))
        message_values["sides"] = sum(effect.face_counts)
    elif isinstance(effect, fx.Push):
        key += ".toward" if effect.toward else ".away"
    elif not has_message(key):
        key += f".{primary_value}" if has_message(f"{key}.{primary_value}") else ".named"
    clause_fields = (
        name
        for name in (*_CLAUSE_FIELDS, *_CLAUSE_FIELDS_BY_TYPE.get(type(effect), ()))
        if name in specific_fields
    )
    clauses = [
        format_message(f"describe.with.{name}", value=message_values[name])
        for name in clause_fields
        if getattr(effect, name) != fields[name].default
    ]
    return ", ".join(
        [format_message(key, **message_values), *clauses, *_describe_qualifiers(effect, formatter)]
    )


def _format_field_value(name: str, value: Any, formatter: ExpressionFormatter) -> Any:
    if isinstance(value, Expression):
        return formatter.format_amount(value.tree, 1)
    if isinstance(value, fx.Bonus):
        return describe_bonus(value, formatter.names)
    if name in _KINDS_BY_FIELD:
        return formatter.names.get_name(value, *_KINDS_BY_FIELD[name])
    if name in ("change", "stat"):
        return format_message(f"log.stats.{value}")
    if name == "element":
        return get_element_name(value, formatter.names)
    return format_message(f"terms.resource.{value}") if name == "resource" else value


def _describe_outcomes(choice: fx.OneOf, formatter: ExpressionFormatter) -> Iterator[str]:
    first_face = 1
    for outcome, face_count in zip(choice.one_of, choice.face_counts, strict=True):
        yield format_message(
            "describe.outcome",
            faces=format_face_range(first_face, first_face + face_count - 1),
            effects=describe_effects(outcome, formatter),
        )
        first_face += face_count


def _describe_qualifiers(effect: fx.Effect, formatter: ExpressionFormatter) -> Iterator[str]:
    if effect.to == "self" and not effect.ignores_target:
        yield format_message(f"describe.to.{formatter.get_role('self')}")
    yield from describe_area_and_rolls(effect.area, effect.chance, effect.check, formatter)
    if effect.condition:
        yield format_message("describe.if", test=formatter.format_condition(effect.condition.tree))


def describe_area_and_rolls(
    area: fx.Area | None, chance: int, check: fx.Check | None, formatter: ExpressionFormatter
) -> Iterator[str]:
    """Yield clauses for `area`, `chance` (a percentage) and `check`, which abilities and effects share."""
    if area:
        radius = formatter.format_operand(area.radius.tree) if area.radius else int(area.around != "line")
        affected = format_message(f"describe.area.hits.{area.hits or 'usual'}")
        around = "past" if area.around == "line" and area.radius else area.around
        yield format_message(f"describe.area.{around}", whom=affected, radius=radius)
        yield from [format_message("describe.area.most", n=area.most)] if area.most else []
        yield from [format_message("describe.area.spares_target")] if area.spares_target else []
        yield from [format_message("describe.area.ignores_sight")] if area.ignores_sight else []
    if chance != 100:
        yield format_message("describe.chance", n=chance)
    if check:
        stat = format_message(f"log.stats.{check.stat}")
        yield format_message(f"describe.check.{check.by}", stat=stat, difficulty=check.difficulty)


def describe_bonus(bonus: fx.Bonus, names: DisplayNames) -> str:
    """Describe the stat changes of `bonus`, and any immunities and condition, as one list."""
    parts = []
    for name in (*fx.Bonus.model_fields, "all_damage", "healing"):
        value: Any = getattr(bonus, name, 0)
        if name == "defence":
            parts += [
                _format_stat_change(format_message(f"log.stats.{kind}_defence"), delta)
                for kind, delta in value.items()
            ]
        elif name == "resist":
            parts += [
                _format_stat_change(
                    format_message("describe.resist", element=get_element_name(kind, names)), delta
                )
                for kind, delta in value.items()
            ]
        elif value:
            key = f"log.stats.{_MAX_STAT_KEYS.get(name, name)}"
            parts.append(
                _format_stat_change(format_message(key if has_message(key) else f"describe.{name}"), value)
            )
    if isinstance(bonus, ConditionalBonus):
        parts += [describe_immunities(bonus.immune, names)] if bonus.immune else []
        parts += [format_message("describe.per_level")] if bonus.per_level else []
        if bonus.condition:
            parts.append(
                format_message(
                    "describe.if",
                    test=ExpressionFormatter(names, AURA_OWNER_ROLES).format_condition(bonus.condition.tree),
                )
            )
    return ", ".join(parts)


def describe_immunities(immune: Iterable[str], names: DisplayNames) -> str:
    def format_immunity(name: str) -> str:
        if has_message(f"describe.immunity.{name}"):
            return format_message(f"describe.immunity.{name}")
        return (
            get_element_name(name, names)
            if name in GAME_ELEMENTS
            else names.get_name(name, "elements", "auras", "tags")
        )

    return format_message("describe.immune", what=join_with_and(map(format_immunity, immune)))


def get_element_name(name: str, names: DisplayNames) -> str:
    return (
        format_message(f"terms.element.{name}") if name in GAME_ELEMENTS else names.get_name(name, "elements")
    )


def format_face_range(low: int, high: int) -> str:
    return f"{low}–{high}" if high > low else str(low)


def _format_stat_change(stat: str, delta: int) -> str:
    return format_message("log.changed", stat=stat, by=delta)
