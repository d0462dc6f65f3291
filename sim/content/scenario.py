"""The public `Scenario` class: validated, immutable, and cheap to copy with overrides."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from sim.content.merging import drop_invalid_top_level_keys
from sim.content.models.fields import DISPLAY_NAME_FIELDS, NOTE_FIELDS
from sim.content.models.kinds import DEFAULT_ENCOUNTER_NAME, KINDS, DefinitionKey
from sim.content.models.serialization import compute_fingerprint, to_builtins
from sim.content.overrides.apply import apply_override, can_affect_battle, parse_override_value
from sim.content.overrides.arithmetic import can_be_relative, parse_relative_override, resolve_sign
from sim.content.overrides.history import DerivationStep, record_derivation
from sim.content.overrides.parts import reject_shared_parts
from sim.content.overrides.paths import ResolvedPath, get_definition_depth, resolve_path
from sim.content.overrides.syntax import resolve_absolute_assignment
from sim.content.parsing.diagnostics import Diagnostic, DiagnosticCollector, format_value, make_input_error
from sim.content.parsing.key_aliases import find_section, matches_key
from sim.content.parsing.source_nodes import (
    OVERRIDE_LOCATION,
    LocatedDict,
    find_location,
    get_mapping,
    to_source_nodes,
)
from sim.content.resolution.lint import find_scenario_ambiguities, lint_scenario
from sim.content.resolution.model_builder import ModelBuilder
from sim.content.resolution.resolved_scenario import ResolvedScenario
from sim.content.resolution.symbol_table import SymbolTable, iter_entry_keys
from sim.errors import InputError, suggest_close_match
from sim.i18n.message import Message


class Scenario(ResolvedScenario):
    """A loaded scenario, with bases merged, aliases resolved and references validated."""

    advice: tuple[Diagnostic, ...] = ()  # about how its files were read; part of `warnings`

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}: {', '.join(self.party)} in {', '.join(self.encounters)}>"

    @cached_property
    def written(self) -> Scenario:
        """The scenario as originally loaded, before any of `steps`."""
        return self

    @cached_property
    def steps(self) -> tuple[DerivationStep, ...]:
        """The calls to `set`, `encounter` and the other deriving methods that produced this copy."""
        return ()

    @cached_property
    def digest(self) -> str:
        """Hash of everything that can affect a battle; excludes notes, spelling and unused definitions."""
        definitions = [(key, definitions.fingerprint) for key, definitions in self.in_battle.items()]
        maps = [
            (name, encounter.map, encounter.cells, *encounter.terrain)
            for name, encounter in self.encounters.items()
        ]
        return compute_fingerprint([self.rules, self.campaign, definitions, maps, *self.reached])

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """Messages about content that is played as written, but has no effect or less than it suggests."""
        return tuple(dict.fromkeys(map(str, (*self.advice, *lint_scenario(self)))))

    @record_derivation
    def set(self, changes: Mapping[str, Any], *, allow_unused: bool = False) -> Scenario:
        """Return a copy with `changes` applied in order.

        Args:
            changes: Maps a dotted path to a Python value, or to text that is parsed as in a file. A path
                ending in `+`, `-` or `*` modifies the current value: `{"foes.*.hp*": 1.2}`.
            allow_unused: Whether to accept a change to a definition that is not in play, for a study that
                brings it into play.

        Raises:
            InputError: A path or value is invalid or ambiguous, or a change affects nothing in play.
        """
        scenario, tree = self, self.tree
        applied_paths: list[tuple[str, list[ResolvedPath]]] = []
        pending_paths: list[DefinitionKey] = []
        for path, raw_value in changes.items():
            if isinstance(path, str):
                path, raw_value = resolve_absolute_assignment(path, raw_value)
            if any(
                can_be_relative(path, raw_value) or _is_dependent_path(keys, path) for keys in pending_paths
            ):
                scenario, pending_paths = scenario._rebuild_from_tree(tree, pending_paths), []
            if arithmetic := parse_relative_override(scenario, path, raw_value):
                results = arithmetic.evaluate(scenario)
                resolved_paths = [resolved for resolved, _ in results]
                writes = [
                    (match.keys, parse_override_value(new_value))
                    for match, new_value in results
                    if new_value != to_builtins(match.value)
                ]
            else:
                resolved_paths = resolve_path(scenario, path, allow_new_key=raw_value is not None)
                value = parse_override_value(resolve_sign(path, raw_value, resolved_paths))
                writes = [(resolved.keys, value) for resolved in resolved_paths]
            reject_shared_parts(scenario, path, [resolved.keys for resolved in resolved_paths])
            builder = (
                ModelBuilder(tree, scenario.builder.names, scenario.builder)
                if pending_paths
                else scenario.builder
            )
            for keys, value in reversed(
                writes
            ):  # reversed, so removing a list item does not shift later indices
                tree = apply_override(tree, builder, keys, value)
            pending_paths += [keys for keys, _ in writes]
            applied_paths.append((path, resolved_paths))
        result = self._reject_new_ambiguities(scenario._rebuild_from_tree(tree, pending_paths))
        in_battle = [*self.in_battle.values(), *result.in_battle.values()]
        for path, resolved_paths in () if allow_unused else applied_paths:
            if not any(can_affect_battle(resolved.keys, in_battle) for resolved in resolved_paths):
                message = Message(
                    t"this override has no effect: no creature here uses it, or each sets its own value."
                )
                raise make_input_error("", message, (path,))
        return result

    def get(self, path: str) -> Any:
        """Return the value at `path`, including defaults.

        If `path` contains `*`, return a dict keyed by path.
        """
        values = {
            ".".join(resolved.keys): self._to_builtins(resolved)
            for resolved in resolve_path(self, path, allow_new_key=False, include_absent=True)
        }
        return values if "*" in path.split(".") else next(iter(values.values()))

    @record_derivation
    def with_policy(self, name: str) -> Scenario:
        """Return a copy in which every hero follows the policy `name`."""
        policy_key = self.builder.names.find("policies", name)
        if policy_key is None:
            raise InputError(self.builder.names.format_unknown_name_error("policies", name))
        tree = self.tree
        for hero in self.party:
            tree = apply_override(tree, self.builder, ("party", hero, "policy"), policy_key[1])
        return self._reject_new_ambiguities(self._rebuild_from_tree(tree, []))

    @record_derivation
    def with_training(self, budget: float) -> Scenario:
        """Return a copy in which every policy that trains, in play or not, has the training `budget`."""
        paths: list[DefinitionKey] = [
            ("policies", name) for name, policy in self.library.policies.items() if policy.training
        ]
        for key, resolved in self.in_battle.items():
            if getattr(getattr(resolved.model, "policy", None), "training", 0):
                paths.append((*key, "policy"))
        tree = self.tree
        for keys in paths:
            tree = apply_override(tree, self.builder, (*keys, "training"), parse_override_value(budget))
        return self._rebuild_from_tree(tree, [])

    @record_derivation
    def encounter(self, name: str) -> Scenario:
        """Return the campaign encounter `name` as a single-battle scenario.

        The party starts fresh, with `reached` set to the Milestones that precede the encounter's first
        occurrence.
        """
        if name not in self.encounters:
            hint = suggest_close_match(name, self.encounters) or Message(
                t" There are: {', '.join(self.encounters)}."
            )
            raise InputError(t"'{self.name}' has no encounter {format_value(name)}.{hint}")
        tree, encounter_data = (
            self.tree.drop_keys("campaign", "encounters"),
            get_mapping(self.tree, "encounters", name),
        )
        if any(key in encounter_data for key in NOTE_FIELDS):
            tree = tree.drop_keys(*NOTE_FIELDS)
        for key, value in encounter_data.drop_keys(*DISPLAY_NAME_FIELDS).items():
            tree.put(key, value, encounter_data.locations[key])
        if prior_milestones := self.milestones_before(name):
            location = self.place_of("campaign")
            tree.put("reached", to_source_nodes(list(prior_milestones), location), location)
        builder = ModelBuilder(tree, self.builder.names, self.builder)
        return self._copy_advice_to(
            Scenario(builder, DiagnosticCollector(), name if encounter_data else self.picked)
        )

    @record_derivation
    def as_campaign(self, days: int) -> Scenario:
        """Return a campaign that repeats this single battle once a day for `days` days, or until a defeat."""
        if self.campaign is not None:
            raise InputError(t"'{self.name}' is a campaign with its own days. Set campaign.repeat instead.")
        campaign = to_source_nodes({"days": [[DEFAULT_ENCOUNTER_NAME]], "repeat": days}, OVERRIDE_LOCATION)
        return self._rebuild_from_tree(self.tree.with_item("campaign", campaign, OVERRIDE_LOCATION), [])

    def place_of(self, *keys: str | int) -> str:
        """Return the source location of the value at `keys`, such as "file.yaml:12".

        A value without a location has that of its nearest located parent.
        """
        path = tuple(map(str, keys))
        if path[:2] == ("encounters", DEFAULT_ENCOUNTER_NAME) and not self.tree.get("encounters"):
            path = path[2:]
        prefix_length = get_definition_depth(path) if path else 0
        if 0 < prefix_length <= len(path) and path[prefix_length - 1] in get_mapping(
            self.tree, *path[: prefix_length - 1]
        ):
            return self.builder.get(path[:prefix_length]).get_location(path[prefix_length:]) or self.name
        return find_location(self.tree, path) or self.tree.locations.get("name") or self.name

    def _to_builtins(self, resolved: ResolvedPath) -> Any:
        if isinstance(resolved.value, LocatedDict) and resolved.keys[0] not in ("rules", "campaign"):
            return {key: self.get(".".join((*resolved.keys, key))) for key in resolved.value}
        return to_builtins(resolved.value)

    def _rebuild_from_tree(self, tree: LocatedDict, changed_paths: list[DefinitionKey]) -> Scenario:
        """Build the scenario of an edited `tree`, reusing everything that `changed_paths` do not affect."""
        diagnostics, names = DiagnosticCollector(), self.builder.names
        if any(len(keys) == 1 for keys in changed_paths):
            tree = drop_invalid_top_level_keys(tree, diagnostics)
        if any(keys[0] in KINDS and (len(keys) <= 2 or keys[2] == "aliases") for keys in changed_paths):
            names = SymbolTable.from_tree(tree, diagnostics, names)
        elif any(
            (len(keys) <= 4 and keys[0] != "rules") or {"tags", "actions", "choose"}.intersection(keys)
            for keys in changed_paths
        ):
            names = names.with_nested_names(
                tree, [*iter_entry_keys(tree), *(keys[:2] for keys in changed_paths)]
            )
        return self._copy_advice_to(
            Scenario(ModelBuilder(tree, names, self.builder), diagnostics, self.picked)
        )

    def _reject_new_ambiguities(self, derived: Scenario) -> Scenario:
        """Return `derived`. Raise `InputError` if it has an ambiguous value that this scenario lacks."""
        if ambiguities := find_scenario_ambiguities(derived):
            accepted = {(item.keys, item.cause) for item in find_scenario_ambiguities(self)}
            diagnostics = DiagnosticCollector()
            diagnostics.extend(item for item in ambiguities if (item.keys, item.cause) not in accepted)
            diagnostics.raise_if_any()
        return derived

    def _copy_advice_to(self, derived: Scenario) -> Scenario:
        """Copy this scenario's `advice` to `derived` and return it."""
        vars(derived)["advice"] = self.advice
        return derived


def _is_dependent_path(pending_keys: DefinitionKey, path: str) -> bool:
    """Return whether `path` enters or names the value written at `pending_keys`.

    If so, the scenario must be rebuilt before `path` is resolved.
    """
    keys = str(path).split(".")
    if any("." in pending_key for pending_key in pending_keys) or (
        len(pending_keys) == 2 and pending_keys[0] in KINDS and pending_keys[1] in keys[2:]
    ):
        return True
    if pending_keys[-1] == "base":
        pending_keys = pending_keys[:-1]
    return len(keys) > len(pending_keys) and all(
        key.strip() in (pending_key, "*") or matches_key(key, pending_key) or find_section(key) == pending_key
        for pending_key, key in zip(pending_keys, keys, strict=False)
    )
