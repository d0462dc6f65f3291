"""Parse YAML to plain Python data, for tests that build scenarios from snippets or validate the schema."""

import re

import yaml

_BOOL_TAG = "tag:yaml.org,2002:bool"


class _Loader(yaml.CSafeLoader):
    """Treats only `true` and `false` as booleans, like YAML 1.2, which editors use for schema validation."""


_Loader.yaml_implicit_resolvers = {
    first_character: [
        (tag, re.compile("(?i)(true|false)$") if tag == _BOOL_TAG else pattern) for tag, pattern in resolvers
    ]
    for first_character, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
}


def parse_yaml(text):
    return yaml.load(text, _Loader)
