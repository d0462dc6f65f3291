"""Every field and value of a definition has a description in both languages."""

from typing import get_args

import pytest
from pydantic import TypeAdapter

from sim.content import load
from sim.content.models import expression_symbols
from sim.content.models.abilities import Ability, Aura, ForbiddenAction, Trigger
from sim.content.models.effects import AnyEffect, Area, Copy, Effect, Strike, Teleport
from sim.content.models.expression_symbols import ExpressionUsage
from sim.content.models.expressions import parse_expression
from sim.content.models.fields import Definition, get_field_names
from sim.content.models.terrain import Terrain
from sim.i18n import LANGUAGES, use_language
from sim.rendering.display_names import DisplayNames
from sim.studies.replay.viewer.definitions import DefinitionDescriber
from sim.studies.replay.viewer.effects import describe_effect
from sim.studies.replay.viewer.formulas import ExpressionFormatter
from tests.html.scenarios import SKIRMISH

parse_effect = TypeAdapter(AnyEffect).validate_python
FORMULAS = ExpressionFormatter(DisplayNames())
DAMAGE_EFFECTS = [{"damage": 1}]
CHECK = {"stat": "body", "difficulty": 4}

# By effect kind: a minimal definition, and a different value for each kind-specific field.
EFFECTS = {
    "damage": ({"damage": 1}, {"damage": "d6", "element": "fire"}),
    "heal": ({"heal": 1}, {"heal": 2}),
    "temp_hp": ({"temp_hp": 1}, {"temp_hp": 2}),
    "restore": ({"restore": 1}, {"restore": 2, "resource": "sp"}),
    "drain": ({"drain": 1}, {"drain": 2, "resource": "reserve"}),
    "aura": ({"aura": "a"}, {"aura": "b", "stacks": 2, "turns": 2}),
    "dispel": ({"dispel": "bane"}, {"dispel": "poison"}),
    "push": ({"push": 1}, {"push": 2, "toward": True}),
    "teleport": ({"teleport": "away"}, {"teleport": "beside", "within": 3}),
    "summon": (
        {"summon": "rat"},
        {"summon": "learnt", "turns": 2, "within": 2, "waits": True, "joins": True, "part": True},
    ),
    "terrain": ({"terrain": "a"}, {"terrain": "b", "radius": 1, "phases": 2, "beside": True}),
    "revive": ({"revive": 1}, {"revive": 2}),
    "transform": ({"transform": "a"}, {"transform": "b", "turns": 2, "bonus": {"resist": {"fire": 1}}}),
    "revert": ({"revert": True}, {"revert": True}),
    "copy": ({"copy": "known"}, {"copy": "suffered"}),
    "strike": ({"strike": "weapon"}, {"strike": "command", "extra": 1, "times": 2, "pierce": True}),
    "gain": ({"gain": "a"}, {"gain": "b", "count": 2}),
    "roll": ({"roll": "d6"}, {"roll": "2d6kh1"}),
    "again": ({"again": True}, {"again": True}),
    "change": ({"change": "speed", "by": 1}, {"change": "max_hp", "by": -1}),
    "set": ({"set": "speed", "value": 1}, {"set": "mana_defence", "value": 0}),
    "compel": ({"compel": "own"}, {"compel": "nova"}),
    "one_of": ({"one_of": [DAMAGE_EFFECTS, []]}, {"one_of": [[], DAMAGE_EFFECTS], "weights": [1, 3]}),
}
COMMON_EFFECT_FIELDS = {
    "to": "self",
    "area": {"radius": 2},
    "if": "target.hp < 3",
    "chance": 50,
    "check": CHECK,
}
ABILITY = {
    **{"aspect": "mana", "cost": 2, "combat_action": True, "target": "other", "range": "2-4", "targets": 2},
    **{"only": "target.summoned", "area": {"around": "line"}, "check": CHECK, "chance": 50, "when": "hit"},
    **{"once": "battle", "cooldown": 1, "copyable": False, "otherwise": {"heal": 1}, "use": ["nova"]},
    **{
        "choose": {"a": {"heal": 1}},
        "ignores_sight": True,
        "damage": 2,
        "element": "fire",
        "heal": 1,
        "aura": "a",
        "effects": DAMAGE_EFFECTS,
    },
}
AURA = {
    **{
        "bonus": {"hp": 1},
        "bonuses": [{"if": "blow.basic", "all_damage": 1}],
        "each_turn": DAMAGE_EFFECTS,
        "turns": 2,
    },
    **{"charges": 2, "spent_on": "hit", "stacks": 3, "upkeep": 1, "shake_off": 2, "forbids": ["magic"]},
    **{"immune": ["push"], "miss": 30, "maximise": True, "shared": {"within": 1}},
    "reactions": {"sting": {"when": "hit", "damage": 1}},
}
TERRAIN = {
    **{
        "on_enter": [{"heal": 1}],
        "each_turn": DAMAGE_EFFECTS,
        "on_end": DAMAGE_EFFECTS,
        "phases": 2,
        "hits": "maker",
    },
    **{"only": "target.summoned", "single_use": True, "hidden": True, "lures": True},
}
ENUM_EFFECT_FIELDS = (
    ("teleport", Teleport, "teleport"),
    ("copy", Copy, "technique"),
    ("strike", Strike, "strike"),
)
# These fields affect only policies or drawing.
UNDESCRIBED_FIELDS = {*Definition.model_fields, "roles", "targeting", "harmful", "tags", "mark"}


@pytest.fixture(params=LANGUAGES, autouse=True)
def language(request):
    with use_language(request.param):
        yield request.param


def find_undescribed_fields(describe, base_fields, changes):
    """Return the keys of `changes` that do not alter the output of `describe` for `base_fields`."""
    changed = {key: value for key, value in changes.items() if base_fields.get(key) != value}
    return [
        key for key, value in changed.items() if describe(base_fields | {key: value}) == describe(base_fields)
    ]


def test_every_effect_field_affects_description():
    for kind in Effect.__subclasses__():
        base_fields, changes = EFFECTS[kind.key]
        assert {*changes, *COMMON_EFFECT_FIELDS} == set(get_field_names(kind))
        assert (
            find_undescribed_fields(
                lambda fields: describe_effect(parse_effect(fields), FORMULAS), base_fields, changes
            )
            == []
        )
    assert (
        find_undescribed_fields(
            lambda fields: describe_effect(parse_effect(fields), FORMULAS),
            DAMAGE_EFFECTS[0],
            COMMON_EFFECT_FIELDS,
        )
        == []
    )
    assert len(
        {describe_effect(parse_effect(base_fields), FORMULAS) for base_fields, _ in EFFECTS.values()}
    ) == len(EFFECTS)


@pytest.mark.parametrize(
    ("model", "base_fields", "changes"),
    [
        (Ability, DAMAGE_EFFECTS[0], ABILITY),
        (Aura, {"charges": 1}, AURA),
        (Terrain, {"on_enter": DAMAGE_EFFECTS}, TERRAIN),
    ],
)
def test_every_ability_aura_and_terrain_field_affects_description(model, base_fields, changes):
    def describe_fields(fields):
        describe = getattr(
            DefinitionDescriber(SKIRMISH, DisplayNames()), f"describe_{model.__name__.lower()}"
        )
        return list(describe(model.model_validate(fields), *["mystery"] * (model is Ability)))

    assert set(changes) == set(model.model_fields) - UNDESCRIBED_FIELDS
    assert find_undescribed_fields(describe_fields, base_fields, changes) == []


def test_enum_values_have_distinct_descriptions():
    def get_choices(model, field):
        return get_args(model.model_fields[field].annotation)

    describer = DefinitionDescriber(SKIRMISH, DisplayNames())
    definitions = [
        *({"area": {"around": value}} for value in get_choices(Area, "around")),
        *({"when": value} for value in get_args(Trigger)),
        *(
            {"effects": [{key: value}]}
            for key, kind, field in ENUM_EFFECT_FIELDS
            for value in get_choices(kind, field)
        ),
    ]
    descriptions = [
        tuple(describer.describe_ability(Ability.model_validate(fields), "item")) for fields in definitions
    ]
    descriptions += [tuple(describer.describe_aura(Aura(forbids=[ban]))) for ban in get_args(ForbiddenAction)]
    assert len(set(descriptions)) == len(descriptions)


def test_variables_have_distinct_amount_and_condition_descriptions():
    expressions_by_use = {
        ExpressionUsage.AMOUNT: [
            *expression_symbols.EFFECT_VARIABLES,
            expression_symbols.D20_FACE,
            "count('x')",
            "count('x', 2)",
        ],
        ExpressionUsage.BONUS: [
            *(f"blow.{name}" for name in expression_symbols.HIT_VARIABLES),
            "attacker.hp",
            "giver.hp",
        ],
        ExpressionUsage.POLICY: [
            *expression_symbols.BATTLE_VARIABLES,
            *(f"target.{name}" for name in expression_symbols.CREATURE_VARIABLES),
            *(f"target.{name}('mana')" for name in expression_symbols.NAME_FUNCTIONS),
            *(f"{name}(2)" for name in expression_symbols.RADIUS_FUNCTIONS),
            *(
                f"{subject}.{name}"
                for subject in ("ability", "weapon")
                for name in expression_symbols.ABILITY_VARIABLES
            ),
        ],
    }
    trees = [parse_expression(text, use).tree for use, texts in expressions_by_use.items() for text in texts]
    conditions = [FORMULAS.format_condition(tree, is_true) for tree in trees for is_true in (True, False)]
    assert len({*map(FORMULAS.format_amount, trees), *conditions}) == 3 * len(trees)


def test_starter_pack_descriptions_contain_no_none():
    scenario = load({"use": ["starter"], "party": {"hero": {"hp": 1}}, "foes": {"foe": {"hp": 1}}})
    library, describer = scenario.library, DefinitionDescriber(scenario, DisplayNames())
    descriptions = [
        *(
            describer.describe_ability(ability, "technique")
            for ability in (*library.techniques.values(), *library.mysteries.values())
        ),
        *map(describer.describe_creature, (*library.monsters.values(), *library.heroes.values())),
        *map(describer.describe_aura, library.auras.values()),
    ]
    assert [text for sentences in descriptions for text in sentences if "None" in text] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("not (ca or target.hp <= low)", "the user has spent the CA and not (the target's HP ≤ 7)"),
        ("hp - (mp - 1) > 2 * (level + 1)", "own HP − (own MP − 1) > 2 × (own level + 1)"),
        (
            "reserve and (ability.kills or not phase)",
            "own reserve ≠ 0 and (the ability is sure to fell the target or the Phase = 0)",
        ),
    ],
)
def test_condition_description_preserves_logic(text, expected):
    with use_language("en"):
        assert (
            ExpressionFormatter(DisplayNames(), params={"low": 7}).format_condition(
                parse_expression(text, ExpressionUsage.POLICY).tree
            )
            == expected
        )
