"""Generate the JSON Schema of the file format, for completion in editors."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from sim.content.models.campaigns import Campaign
from sim.content.models.effects import EFFECT_KEYS
from sim.content.models.fields import DISPLAY_FIELDS, Model
from sim.content.models.kinds import FORMAT_VERSION, MODEL_BY_KIND
from sim.content.models.policies import VERBS
from sim.content.models.rules import Rules

Schema = dict[str, Any]
_TEXT: Schema = {"type": "string"}
_NULL: Schema = {"type": "null"}


class _LenientSchema(GenerateJsonSchema):
    """Schema generator that also accepts a number or a list written as a string, and null to remove a key."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> Schema:
        field_schema = self.generate_inner(schema["schema"])
        default = schema.get("default")
        return {**field_schema, "default": default} if isinstance(default, bool | int | str) else field_schema

    def int_schema(self, schema: Any) -> Schema:
        return _make_any_of(super().int_schema(schema), {"type": "string", "pattern": "^[-+−–]?[0-9]+%?$"})

    def tuple_schema(self, schema: Any) -> Schema:
        array_schema = super().tuple_schema(schema)
        if array_schema["items"].get("type") == "array" and "oneOf" in array_schema["items"]["items"]:
            return array_schema | {
                "items": _make_any_of(array_schema["items"], array_schema["items"]["items"])
            }  # `one_of`
        return (
            array_schema
            if {"$ref", "oneOf"} & set(array_schema["items"])
            else _make_any_of(array_schema, _TEXT)
        )

    def dict_schema(self, schema: Any) -> Schema:
        mapping = super().dict_schema(schema)
        return mapping | {"additionalProperties": _make_any_of(mapping["additionalProperties"], _NULL)}

    def tagged_union_schema(self, schema: Any) -> Schema:
        choices = super().tagged_union_schema(schema)["oneOf"]
        return {"oneOf": choices} if len(choices) > 2 else _make_any_of(*choices)


def build_json_schema() -> Schema:
    """Build the schema of a scenario or pack.

    Names, expressions and cross-field rules are checked on load.
    """
    models: list[type[Model]] = [*dict.fromkeys(MODEL_BY_KIND.values()), Rules, Campaign]
    _, generated = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_LenientSchema
    )
    definitions = {
        name: _relax_object_schema(schema)
        for name, schema in generated["$defs"].items()
        if "properties" in schema
    }
    definitions["Line"] = _make_any_of({"enum": list(VERBS)}, _TEXT, definitions["Line"])
    definitions["Policy"] = _make_any_of({"type": "array", "items": _make_ref("Line")}, definitions["Policy"])
    battle_properties = {
        **dict.fromkeys(DISPLAY_FIELDS, _TEXT),
        "map": _make_any_of(_TEXT, {"type": "array", "items": _TEXT}),
        "foes": _make_mapping_schema(_make_any_of(_make_ref("Monster"), _make_ref("Hero"))),
        "target": _make_any_of(_TEXT, {"type": "array", "minItems": 2, "maxItems": 2}),
    }
    name_list = _make_any_of(_TEXT, {"type": "array", "items": _TEXT})
    column_mapping_properties = {
        "file": _TEXT,
        "columns": _make_mapping_schema(_TEXT),
        "ignore": name_list,
        "sheets": _make_mapping_schema(_TEXT),
        "hidden": {"enum": ["read", "skip"]},
        "encoding": _TEXT,
    }
    use_entry = _make_any_of(_TEXT, _relax_object_schema({"properties": column_mapping_properties}))
    top_level_properties = {
        "format": {"const": FORMAT_VERSION},
        "name": {"type": ["string", "number"]},
        "use": _make_any_of(use_entry, {"type": "array", "items": use_entry}),
        "rules": _make_ref("Rules"),
        **{kind: _make_mapping_schema(_make_ref(model.__name__)) for kind, model in MODEL_BY_KIND.items()},
        "tags": _make_any_of(_make_mapping_schema(_make_ref("DeclaredTag")), name_list),
        "party": _make_mapping_schema(_make_ref("Hero")),
        "reached": name_list,
        **battle_properties,
        "encounters": _make_mapping_schema(_relax_object_schema({"properties": battle_properties})),
        "campaign": _make_ref("Campaign"),
    }
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A scenario or a pack"}
    return header | _relax_object_schema({"properties": top_level_properties}) | {"$defs": definitions}


def _relax_object_schema(schema: Schema) -> Schema:
    """Make each property of `schema` optional and nullable, since a `base` may supply it.

    Only an effect's leading key stays required, because effects have no base.
    """
    return {
        "type": "object",
        "properties": {key: _make_any_of(field, _NULL) for key, field in schema["properties"].items()},
        "required": [key for key in schema.get("required", ()) if key in EFFECT_KEYS],
        "additionalProperties": False,
    }


def _make_any_of(*options: Schema) -> Schema:
    """Combine `options` into one flat, deduplicated `anyOf`, keeping the first option's default."""
    flat = [alternative for option in options for alternative in option.get("anyOf", [option])]
    unique = [option for index, option in enumerate(flat) if option not in flat[:index]]
    return {"anyOf": unique} | {key: options[0][key] for key in ("default",) if key in options[0]}


def _make_ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _make_mapping_schema(schema: Schema) -> Schema:
    return {"type": "object", "additionalProperties": _make_any_of(schema, _NULL)}
