"""The search space of a hero's builds: its dimensions, their values and their combinations."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any, NamedTuple, get_args

from sim import validation
from sim.content import Scenario
from sim.content.models.creatures import Hero
from sim.content.models.kinds import TOP_LEVEL_KEYS
from sim.content.overrides.paths import resolve_path
from sim.content.parsing.key_aliases import matches_key
from sim.diagnostics.ability_diff import KIND_OF_ORIGIN
from sim.errors import InputError
from sim.experiments import grid, trained_validation
from sim.i18n.message import Message
from sim.results.result import AbilityKey, Caution, SharedCaution

MAX_BUILDS = 20_000
DEFAULT_DIMENSIONS = ("weapon", "mysteries", "archetype")
ARCHETYPES = tuple(name for name in get_args(Hero.model_fields["archetype"].annotation) if name != "none")
# Hero field -> the kind of definition that it references.
DEFINITION_KIND_BY_FIELD = {
    "weapon": "weapons",
    **{name: name for name in ("mysteries", "techniques", "gear", "tricks")},
}

Build = tuple[tuple[int, ...], ...]  # the selected value indices for each dimension


class BuildChoice(NamedTuple):
    """One value of one dimension, identified by their indices."""

    dimension_index: int
    value_index: int


@dataclass(frozen=True)
class Dimension:
    """One dimension of the search space, such as the weapon. A build selects `pick_count` of its `values`."""

    name: str
    path: str
    values: tuple[Any, ...]
    has_definitions: bool = False  # if so, a build can also be tested with a value removed
    pick_count: int = 1
    uses: int = 1  # per Mystery

    @property
    def column_names(self) -> tuple[str, ...]:
        """The dimension's columns in a table of builds."""
        return (
            (self.name,)
            if self.pick_count == 1
            else tuple(f"{self.name}_{n + 1}" for n in range(self.pick_count))
        )

    def build_override(self, value_indices: tuple[int, ...]) -> dict[str, Any]:
        """Return the override that selects the values at `value_indices`."""
        selected = [self.values[value_index] for value_index in value_indices]
        if not self.has_definitions or self.name == "weapon":
            return {self.path: selected[0] if selected else None}
        return {self.path: dict.fromkeys(selected, self.uses) if self.name == "mysteries" else selected}


@dataclass(frozen=True)
class BuildSpace:
    """The search space of builds for the party entry `hero`."""

    scenario: Scenario
    hero: str
    dimensions: tuple[Dimension, ...]

    def __iter__(self) -> Iterator[BuildChoice]:
        return (
            BuildChoice(i, value_index)
            for i, dimension in enumerate(self.dimensions)
            for value_index in range(len(dimension.values))
        )

    def list_builds(self) -> list[Build]:
        """Return every build. Raise `InputError` if there are more than `MAX_BUILDS`."""
        count = math.prod(
            math.comb(len(dimension.values), dimension.pick_count) for dimension in self.dimensions
        )
        if count > MAX_BUILDS:
            raise InputError(
                t"There are {count:,} builds; the limit is {MAX_BUILDS:,}. List fewer with --vary."
            )
        return list(
            product(
                *(
                    combinations(range(len(dimension.values)), dimension.pick_count)
                    for dimension in self.dimensions
                )
            )
        )

    def build_scenario(self, build: Build) -> Scenario:
        overrides = (
            dimension.build_override(value_indices)
            for dimension, value_indices in zip(self.dimensions, build, strict=True)
        )
        return self.scenario.set({path: value for override in overrides for path, value in override.items()})

    def iter_choice_scenarios(self, builds: Sequence[Build]) -> Iterator[Scenario]:
        """Yield, for each choice, the first of `builds` that has it and the first that lacks it."""
        examples = {
            (choice, choice.value_index in build[choice.dimension_index]): build
            for build in reversed(builds)
            for choice in self
        }
        yield from map(self.build_scenario, dict.fromkeys(examples.values()))

    def format_choice(self, choice: BuildChoice) -> str:
        return grid.format_value(self.dimensions[choice.dimension_index].values[choice.value_index])

    def format_cells(self, build: Build) -> dict[str, str]:
        """Return the leading cells of the table row for `build`, keyed by column name."""
        column_names = (
            column_name for dimension in self.dimensions for column_name in dimension.column_names
        )
        return dict(zip(column_names, map(self.format_choice, list_choices(build)), strict=True))

    def list_abilities(self, choice: BuildChoice) -> list[AbilityKey]:
        """Return the abilities that must be used to measure `choice`: itself, or the techniques it grants."""
        dimension = self.dimensions[choice.dimension_index]
        if not dimension.has_definitions:
            return []
        name, definition_kind = dimension.values[choice.value_index], DEFINITION_KIND_BY_FIELD[dimension.name]
        for origin, origin_kind in KIND_OF_ORIGIN.items():
            if origin_kind == definition_kind:
                return [AbilityKey("party", self.hero, name, origin)]
        granted_techniques = getattr(self.scenario.library, definition_kind)[name].techniques
        return [AbilityKey("party", self.hero, technique, "technique") for technique in granted_techniques]


def list_choices(build: Build) -> list[BuildChoice]:
    return [
        BuildChoice(dimension_index, value_index)
        for dimension_index, value_indices in enumerate(build)
        for value_index in value_indices
    ]


def remove_choice(build: Build, choice: BuildChoice) -> Build:
    """Return `build` without `choice`, leaving its slot empty."""
    remaining = tuple(
        value_index for value_index in build[choice.dimension_index] if value_index != choice.value_index
    )
    return (*build[: choice.dimension_index], remaining, *build[choice.dimension_index + 1 :])


def create_build_space(
    scenario: Scenario, hero: str | None, vary: Any, take: Any, cautions: list[Caution[SharedCaution]]
) -> BuildSpace:
    """Validate the arguments of `builds` and return the search space.

    Args:
        scenario: The scenario that contains the hero.
        hero: A party entry or its alias; may be None if there is only one entry.
        vary: The values for each field; None for all values of a field, or for `DEFAULT_DIMENSIONS`.
        take: How many values a build selects, for each list field.
        cautions: Receives a caution for each invalid value that the user did not list, which is skipped.

    Raises:
        InputError: An argument or a listed value is invalid, or there is nothing to vary.
    """
    entry = _resolve_party_entry(scenario, hero)
    if vary is not None and not (isinstance(vary, Mapping) and vary):
        raise InputError(t"Specify what to vary, as in {{'weapon': ['sword', 'axe'], 'mysteries': None}}.")
    dimensions: dict[str, Dimension] = {}
    for key, values in (vary or dict.fromkeys(DEFAULT_DIMENSIONS)).items():
        dimension = _create_dimension(scenario, entry, str(key), values)
        dimension = replace(
            dimension, values=tuple(_iter_valid_values(scenario, dimension, values is not None, cautions))
        )
        if dimension.name in dimensions:
            raise InputError(t"{dimension.name} is varied twice. Remove one.")
        if len(dimension.values) > 1:
            dimensions[dimension.name] = replace(
                dimension, pick_count=min(dimension.pick_count, len(dimension.values) - 1)
            )
        elif vary:
            raise InputError(t"{key}: there must be two choices or more. To fix a value, use --set.")
    if not dimensions:
        raise InputError(t"There is nothing to choose from. List the choices with --vary.")
    for key, count in validation.validate_overrides("take", take or {}).items():
        list_dimensions = [
            name for name, dimension in dimensions.items() if dimension.has_definitions and name != "weapon"
        ]
        if (name := _resolve_hero_field(key)) not in list_dimensions:
            raise InputError(t"take: {key} is not a varied list, as the Mysteries or techniques may be.")
        max_count = len(dimensions[name].values) - 1
        dimensions[name] = replace(
            dimensions[name], pick_count=validation.validate_int(f"take: {key}", count, 1, max_count)
        )
    return BuildSpace(scenario, entry, tuple(dimensions.values()))


def _resolve_party_entry(scenario: Scenario, hero: str | None) -> str:
    """Return the name of the single party entry that `hero` refers to, or raise `InputError`."""
    if hero is None and len(scenario.party) > 1:
        raise InputError(t"Select the hero with --hero: {', '.join(scenario.party)}.")
    if hero not in scenario.party:
        hero = next((name for name, candidate in scenario.party.items() if hero in candidate.aliases), hero)
    matches = [
        candidate.keys for candidate in resolve_path(scenario, f"party.{hero or '*'}", allow_new_key=False)
    ]
    if len(matches) > 1 or len(matches[0]) > 2:
        raise InputError(t"'{hero}' is not one hero. Choose from: {', '.join(scenario.party)}.")
    [(_, entry)] = matches
    if not scenario.party[entry].count:
        raise InputError(t"{entry} has a count of 0, and so never fights.")
    return entry


def _resolve_hero_field(key: str) -> str:
    """Return the `Hero` field that `key` names in English or Russian, or `key` itself if there is none."""
    return next((name for name in Hero.model_fields if matches_key(key, name)), key)


def _create_dimension(scenario: Scenario, entry: str, key: str, values: Any) -> Dimension:
    """Create the dimension for the field or path `key`. If `values` is None, use all possible values."""
    name, hero = _resolve_hero_field(key), scenario.party[entry]
    first_segment, dot, _ = name.partition(".")
    is_absolute_path = dot and first_segment in TOP_LEVEL_KEYS and first_segment not in Hero.model_fields
    path = name if is_absolute_path else f"party.{entry}.{name}"
    if values is not None:
        values = validation.parse_value_list(key, values)
    elif name in DEFINITION_KIND_BY_FIELD:
        values = tuple(getattr(scenario.library, DEFINITION_KIND_BY_FIELD[name]))
    elif name == "archetype":
        values = ARCHETYPES
    else:
        raise InputError(
            t"{key}: list its values. Only {', '.join(DEFINITION_KIND_BY_FIELD)} and archetype need no list."
        )
    if name not in DEFINITION_KIND_BY_FIELD or not all(isinstance(value, str) for value in values):
        return Dimension(name, path, values)
    uses = [use_count for use_count in hero.mysteries.values() if use_count]
    current_count = {"weapon": 1, "mysteries": len(uses)}.get(name) or len(getattr(hero, name))
    canonical_names = tuple(dict.fromkeys(_resolve_canonical_name(scenario, name, value) for value in values))
    return Dimension(
        name, path, canonical_names, True, max(1, current_count), round(sum(uses) / len(uses)) if uses else 1
    )


def _resolve_canonical_name(scenario: Scenario, field: str, alias: str) -> str:
    names = scenario.builder.names
    if definition_key := names.find(DEFINITION_KIND_BY_FIELD[field], alias):
        return definition_key[-1]
    raise InputError(t"{field}: {names.format_unknown_name_error(DEFINITION_KIND_BY_FIELD[field], alias)}")


def _iter_valid_values(
    scenario: Scenario, dimension: Dimension, is_explicit: bool, cautions: list[Caution[SharedCaution]]
) -> Iterator[Any]:
    """Yield the values that `scenario` accepts.

    An invalid one raises if `is_explicit`, or else adds a caution.
    """
    for value_index, value in enumerate(dimension.values):
        try:
            changed = scenario.set(dimension.build_override((value_index,)))
        except InputError as error:
            if is_explicit:
                raise InputError(t"With {dimension.name}={grid.format_value(value)}: {error}") from error
            cautions.append(Caution("skipped", Message(t"{value}: {error}")))
        else:
            trained_validation.reject_trained_policies(
                changed, "builds", Message(t"To evaluate a few builds, use `sweep`.")
            )
            yield value
