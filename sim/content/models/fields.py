"""Field types, validators and base classes shared by the content models."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)

from sim import limits
from sim.content.models.expression_symbols import COUNT_FUNCTION, NAME_FUNCTIONS, ExpressionUsage
from sim.content.models.expressions import Expression, Figure, Node, Operation, parse_expression
from sim.content.models.range_validation import reject_range
from sim.content.parsing import scalars
from sim.content.parsing.diagnostics import format_value
from sim.content.parsing.quoting import has_unmatched_quote, strip_quotes
from sim.content.parsing.source_nodes import as_list
from sim.i18n.message import Message

_DATE_AS_DICE_MESSAGE = Message(
    t"looks like a date that a spreadsheet made of a range. Write dice, as in d6 for 1-6"
)
# Not a `type` alias: the spreadsheet columns and the JSON Schema are derived from the expanded annotation.
T = TypeVar("T")
OneOrMany = Annotated[tuple[T, ...], BeforeValidator(as_list)]


class Model(BaseModel):
    """Base of all content models: frozen, rejects unknown keys, and treats null as an omitted field."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, data: Any, info: ValidationInfo) -> Any:
        """Drop known keys whose value is None.

        Also record the valid keys in the context, for error messages.
        """
        if not isinstance(data, dict):
            return data
        valid_keys = get_field_names(cls)
        if info.context is not None:
            info.context.valid_keys_by_id[id(data)] = valid_keys
        return {key: value for key, value in data.items() if value is not None or key not in valid_keys}


@cache
def get_field_names(model: type[Model]) -> dict[str, str]:
    """Map each file key (alias or field name) of `model` to its attribute name."""
    return {field.alias or name: name for name, field in model.model_fields.items()}


class Definition(Model):
    """Fields common to all named definitions. `base` is already merged in when the model is created."""

    base: str | None = None
    aliases: OneOrMany[Annotated[str, AfterValidator(strip_quotes)]] = ()
    source: Literal["monsterslayer", "twisted-terra", "invented"] | None = None
    adapted: bool = False  # whether part of what it does is not from its `source`
    note: str | None = None
    name_en: str | None = None
    name_ru: str | None = None
    note_en: str | None = None
    note_ru: str | None = None


# Display-only fields: a name and a note per language, and a language-neutral note.
DISPLAY_NAME_FIELDS = ("name_en", "name_ru")
NOTE_FIELDS = ("note", "note_en", "note_ru")
DISPLAY_FIELDS = (*NOTE_FIELDS, *DISPLAY_NAME_FIELDS)


def make_reference_validator(
    kind: str, *, is_dependency: bool = True, keywords: tuple[str, ...] = ()
) -> AfterValidator:
    """Create a validator that resolves a name or alias to the definition's canonical name.

    Args:
        kind: Definition kind or symbol group in which to look the name up.
        is_dependency: Whether the reference brings the definition into play, rather than only testing for it.
        keywords: Literal values that are accepted unchanged.
    """

    def resolve(name: str, info: ValidationInfo) -> str:
        if info.context is None or name in keywords:
            return name
        return str(info.context.resolve(kind, name, is_dependency, keywords))

    return AfterValidator(resolve)


def _resolve_tag(tag: str, info: ValidationInfo) -> str:
    """Return the canonical name of a declared tag or its alias, or an undeclared `tag` without quotes."""
    if has_unmatched_quote(tag):
        raise ValueError(Message(t"{format_value(tag)} has an unmatched quote. Remove it"))
    declared_key = info.context and info.context.find("tags", tag)
    return str(declared_key[1]) if declared_key else strip_quotes(tag)


def _make_element_validator(is_dependency: bool) -> WrapValidator:
    """Create a validator that accepts a built-in element or one defined by a pack."""

    def resolve(name: Any, validate_builtin: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        context = info.context
        if (
            context
            and context.names.canonical_names["elements"]
            and isinstance(name, str)
            and name not in GAME_ELEMENTS
        ):
            return context.resolve("elements", name, is_dependency, GAME_ELEMENTS)
        return validate_builtin(name)

    return WrapValidator(resolve)


def _resolve_quoted_names(node: Node, context: Any) -> Node:
    """Return the tree `node` with each quoted alias replaced by its canonical name."""
    if isinstance(node, Operation):
        return Operation(
            node.operator, tuple(_resolve_quoted_names(operand, context) for operand in node.operands)
        )
    if isinstance(node, Figure) and node.radius is not None:
        node = replace(node, radius=_resolve_quoted_names(node.radius, context))
    if isinstance(node, Figure) and node.named is not None:
        kind = NAME_FUNCTIONS["tagged" if node.name == COUNT_FUNCTION else node.name]
        node = replace(node, named=context.resolve(kind, node.named, False))
    return node


def _validate_expression(value: Any, usage: ExpressionUsage, info: ValidationInfo) -> Expression:
    """Parse `value` as an expression, rejecting dates and ranges and resolving quoted names."""
    if isinstance(value, Expression):
        return value
    if not isinstance(value, str | int | float):
        raise ValueError(Message(t"expected a number or an expression, not {format_value(value)}"))
    date_message = _DATE_AS_DICE_MESSAGE if usage is ExpressionUsage.AMOUNT else scalars.DATE_HINT
    expression = parse_expression(
        reject_range(scalars.reject_date(str(value).strip(), date_message), usage), usage
    )
    if info.context is None or "(" not in expression.text:
        return expression
    return Expression(expression.text, _resolve_quoted_names(expression.tree, info.context))


def _make_expression_validator(usage: ExpressionUsage) -> PlainValidator:
    return PlainValidator(lambda value, info: _validate_expression(value, usage, info), str | float)


class FaceRange(NamedTuple):
    """An inclusive range of d20 faces."""

    low: int
    high: int


class DistanceRange(NamedTuple):
    """The minimum (`least`) and maximum (`most`) distance at which an ability can be used."""

    least: Expression
    most: Expression


def _validate_range(value: Any, info: ValidationInfo) -> DistanceRange:
    ends = scalars.split_endpoints(value)
    minimum, maximum = (_validate_expression(end, ExpressionUsage.FIXED, info) for end in ["0", *ends][-2:])
    if minimum.text.isdecimal() and maximum.text.isdecimal() and int(minimum.text) > int(maximum.text):
        raise ValueError(Message(t"the minimum range must come first: write {maximum.text}-{minimum.text}"))
    if maximum.text.startswith("-") or minimum.text.startswith("-"):
        raise ValueError(Message(t"a range cannot be below 0"))
    return DistanceRange(minimum, maximum)


INTEGER_PARSER = BeforeValidator(scalars.parse_int)
Integer = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), INTEGER_PARSER]
NonNegativeInt = Annotated[int, Field(ge=0, le=limits.NUMBER), INTEGER_PARSER]
PositiveInt = Annotated[int, Field(ge=1, le=limits.NUMBER), INTEGER_PARSER]
Percent = Annotated[int, Field(ge=0, le=100), BeforeValidator(scalars.parse_percent)]
PERCENT_FIELDS = ("chance", "miss", "shares_wounds")
Decimal = Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER), BeforeValidator(scalars.parse_number)]
Flag = Annotated[bool, PlainValidator(scalars.parse_bool, bool | Literal["yes", "no", "да", "нет"])]
TrueFlag = Annotated[Literal[True], BeforeValidator(scalars.parse_bool)]
Stacking = Annotated[
    bool | int, PlainValidator(scalars.parse_stacking, bool | int | Literal["yes", "no", "да", "нет"])
]
Size = Annotated[tuple[int, int], PlainValidator(scalars.parse_size, int | str | list[int])]
Cell = Annotated[tuple[int, int], PlainValidator(scalars.parse_coordinates, list[int])]

StaticAmount = Annotated[Expression, _make_expression_validator(ExpressionUsage.FIXED)]
Amount = Annotated[Expression, _make_expression_validator(ExpressionUsage.AMOUNT)]
EffectCondition = Annotated[Expression, _make_expression_validator(ExpressionUsage.EFFECT_CONDITION)]
Filter = Annotated[Expression, _make_expression_validator(ExpressionUsage.FILTER)]
BonusCondition = Annotated[Expression, _make_expression_validator(ExpressionUsage.BONUS)]
PolicyExpression = Annotated[Expression, _make_expression_validator(ExpressionUsage.POLICY)]
FaceRangeField = Annotated[
    FaceRange, PlainValidator(lambda value: FaceRange(*scalars.parse_d20_range(value)), int | str | list[int])
]
RangeField = Annotated[DistanceRange, PlainValidator(_validate_range, int | str | list[int | str])]

AuraName = Annotated[str, make_reference_validator("auras")]
MonsterName = Annotated[str, make_reference_validator("monsters")]
WeaponName = Annotated[str, make_reference_validator("weapons")]
GearName = Annotated[str, make_reference_validator("gear")]
TechniqueName = Annotated[str, make_reference_validator("techniques")]
MysteryName = Annotated[str, make_reference_validator("mysteries")]
TrickName = Annotated[str, make_reference_validator("tricks")]
PolicyName = Annotated[str, make_reference_validator("policies")]
InventoryName = Annotated[str, make_reference_validator("inventory")]  # an item, a weapon or a piece of gear

Aspect = Literal["mana", "life", "time", "soul"]
Defence = Literal["physical", "mana", "life", "time", "soul"]
GameElement = Literal["physical", "fire", "air", "earth", "water", "light", "dark", "sound", "force", "pure"]
GAME_ELEMENTS: tuple[str, ...] = get_args(GameElement)
_ELEMENT_SCHEMA = WithJsonSchema({"anyOf": [{"enum": list(GAME_ELEMENTS)}, {"type": "string"}]})
Element = Annotated[GameElement, _make_element_validator(is_dependency=True), _ELEMENT_SCHEMA]
ResistedElement = Annotated[GameElement, _make_element_validator(is_dependency=False), _ELEMENT_SCHEMA]
ACTION_IMMUNITIES = ("compel", "targeting")
IMMUNITY_KEYWORDS = (*GAME_ELEMENTS, "damage", "auras", "push", *ACTION_IMMUNITIES)
Immunity = Annotated[
    str, make_reference_validator("immunities", is_dependency=False, keywords=IMMUNITY_KEYWORDS)
]
TagName = Annotated[str, AfterValidator(_resolve_tag)]
Characteristic = Literal["agility", "body", "mind", "intuition"]
Resource = Literal["hp", "mp", "sp", "ap", "reserve", "temp_hp"]
TargetOrder = Literal["nearest", "weakest", "strongest", "random"]
Role = Literal["damage", "area", "heal", "restore", "buff", "debuff", "summon", "transform", "revive", "copy"]

ZERO = parse_expression("0", ExpressionUsage.FIXED)
ONE = parse_expression("1", ExpressionUsage.FIXED)
