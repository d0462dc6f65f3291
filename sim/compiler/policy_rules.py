"""Compile policies and d20 tables to engine lines, specialized for one creature."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sim.compiler.abilities import CompiledAbility
from sim.compiler.bytecode import compile_expression
from sim.compiler.compiled_scenario import Owner, SourceLine
from sim.compiler.conditions import compile_test_chain
from sim.compiler.constant_folding import (
    DIVISION_OPERATORS,
    Constants,
    fold_condition,
    fold_constants,
    map_leaves,
)
from sim.compiler.scenario_compiler import Record, ScenarioCompiler, build_record, replace_field
from sim.content.models.expression_symbols import TARGET_DEPENDENT_VARIABLES
from sim.content.models.expressions import Figure, Node, Number, Operation, iter_variables, walk_nodes
from sim.content.models.policies import Line, Policy
from sim.i18n.message import Message
from sim.layout import static_data
from sim.layout.enums import NONE, TargetOrder, Trigger

# Keyed by the values of a line's `do`: an ability, a built-in action, `unarmed.ap` or `unarmed.ca`.
AbilitiesByName = Mapping[str, Sequence[CompiledAbility]]


class ResolvedPolicy(NamedTuple):
    """A creature's policy with its name and source location."""

    policy: Policy
    name: str
    path: tuple[str, ...]  # key path of the policy in the scenario file


def _resolve_target_order(ability: CompiledAbility, *preferences: str | None) -> TargetOrder:
    """Return the first of `preferences` that is set; by default weakest for reactions, else nearest."""
    fallback = "weakest" if ability.trigger != Trigger.NONE else "nearest"
    return TargetOrder[next(preference for preference in (*preferences, fallback) if preference).upper()]


def _build_line_record(ability: CompiledAbility, order: TargetOrder, **fields: int) -> Record:
    default_fields = dict.fromkeys(("item", "user_condition", "condition", "prefer", "otherwise"), NONE)
    return build_record(
        static_data.PolicyLine,
        **{**default_fields, "allows_move": True, **fields},
        ability=ability.index,
        order=order,
    )


def write_fallback_chain(
    compiler: ScenarioCompiler,
    chain: Sequence[CompiledAbility],
    targeting: str | None,
    source_line_index: int | None,
) -> int:
    """Write one unconditional line for each ability in `chain`, each falling back to the next.

    Args:
        targeting: The creature's default target order. Reactions ignore it.
        source_line_index: Index in `NameTables.source_lines` to attribute the lines to, if any.

    Returns:
        Index of the first line, or `NONE` if `chain` is empty.
    """
    start = len(compiler.rows["lines"])
    for position, ability in enumerate(chain, 1):
        owner_targeting = None if ability.trigger != Trigger.NONE else targeting
        next_line = start + position if position < len(chain) else NONE
        order = _resolve_target_order(ability, ability.targeting, owner_targeting)
        compiler.add(
            "lines",
            _build_line_record(ability, order, otherwise=next_line, rolls_for_option=ability.is_first_option),
        )
        compiler.names.lines.append(source_line_index)
    return start if chain else NONE


def write_reactions(
    compiler: ScenarioCompiler, chains: Iterable[Sequence[CompiledAbility]]
) -> tuple[tuple[int, int], int]:
    """Write the lines of those `chains` that are reactions. Return their span and trigger mask."""
    start, trigger_mask = len(compiler.rows["lines"]), 0
    for chain in chains:
        if chain and chain[0].trigger != Trigger.NONE:
            write_fallback_chain(compiler, chain, None, None)
            trigger_mask |= 1 << chain[0].trigger
    return (start, len(compiler.rows["lines"])), trigger_mask


def _needs_target(node: Node, ability: CompiledAbility) -> bool:
    """Return whether `node` must be evaluated per target.

    That is so if it reads the target, or if it divides, since a target test may guard the division.
    """
    for descendant in walk_nodes(node):
        if isinstance(descendant, Figure):
            if descendant.subject == "target" or descendant.name in TARGET_DEPENDENT_VARIABLES:
                return True
            if ability.has_variable_power and descendant == Figure("ability", "power"):
                return True
        elif isinstance(descendant, Operation) and descendant.operator in DIVISION_OPERATORS:
            return True
    return False


def _should_skip_immune(line: Line, ability: CompiledAbility) -> bool:
    """Return `PolicyLine.skips_immune`. A line that reads `futile` decides about damage itself."""
    variables = list(iter_variables(line.condition))
    if line.do == "approach":
        return Figure("weapon", "futile") not in variables
    return ability.can_target_enemy and not (
        ability.only_damages and Figure("ability", "futile") in variables
    )


def _format_line(line: Line) -> str:
    """Return `line` as the one-line text shown in result tables."""
    parts = [line.do or f"role: {line.role}"]
    parts += [f"from: {'/'.join(line.origins)}"] if line.origins else []
    for key in ("item", "technique", "option", "pay", "target"):
        parts += [f"{key}: {getattr(line, key)}"] if getattr(line, key) else []
    parts += [f"prefer: {line.prefer.text}"] if line.prefer else []
    parts += [f"if: {line.condition.text}"] if line.condition else []
    return ", ".join(parts + ["move: false"] * (not line.move))


@dataclass(frozen=True)
class PolicyWriter:
    """Compiles a policy, expanding each source line to one engine line per matching ability."""

    compiler: ScenarioCompiler
    owner: Owner
    resolved_policy: ResolvedPolicy
    abilities_by_name: AbilitiesByName
    constants: Constants
    targeting: str | None = None
    reactions_only: bool = False  # set for a hero whose actions Python code chooses

    def write(self) -> tuple[tuple[int, int], tuple[int, int], int]:
        """Write the lines; return the spans of action lines and reaction lines, and the trigger mask."""
        compiler = self.compiler
        params = {("param", name): value for name, value in self.resolved_policy.policy.params.items()}
        visibility_constants = (
            {} if compiler.rules.hidden_stats else {("ability", "failed"): 0, ("weapon", "failed"): 0}
        )
        by_power = sorted(
            (ability for chain in self.abilities_by_name.values() for ability in chain),
            key=lambda ability: -ability.power,
        )
        actions: list[tuple[int, Record]] = []
        reactions: list[tuple[int, Record]] = []
        trigger_mask = 0
        for rank, line in enumerate(self.resolved_policy.policy.lines):
            location = compiler.scenario.place_of(*self.resolved_policy.path, "lines", rank)
            matching_abilities = self._find_matching_abilities(line, by_power)
            if self.reactions_only and all(ability.trigger == Trigger.NONE for ability in matching_abilities):
                continue
            omission_reason = "condition" if matching_abilities else "lacks"
            first_action, has_variable_order = len(actions), False
            for ability in matching_abilities:
                row = self._compile_line(
                    line,
                    rank,
                    ability,
                    {**self.constants, **visibility_constants, **params, **ability.constants},
                    location,
                )
                if row is not None:
                    omission_reason = ""
                    has_variable_order |= line.role is not None and ability.has_variable_power
                    trigger_mask |= (ability.trigger != Trigger.NONE) << ability.trigger
                    (actions if ability.trigger == Trigger.NONE else reactions).append(
                        (len(compiler.names.source_lines), row)
                    )
            if has_variable_order and len(actions) - first_action > 1:
                source_index, row = actions[first_action]
                row = replace_field("lines", row, "variable_order_count", len(actions) - first_action)
                actions[first_action] = (source_index, row)
            source_line = SourceLine(
                self.owner,
                self.resolved_policy.name,
                rank + 1,
                _format_line(line),
                location,
                never=omission_reason,
            )
            compiler.names.source_lines.append(source_line)
        compiler.names.lines += [source_line for source_line, _ in (*actions, *reactions)]
        spans = [compiler.extend("lines", (row for _, row in rows)) for rows in (actions, reactions)]
        return spans[0], spans[1], trigger_mask

    def _find_matching_abilities(
        self, line: Line, by_power: Sequence[CompiledAbility]
    ) -> list[CompiledAbility]:
        """Return the abilities that `line` selects by name or by role. Role matches keep `by_power` order."""
        if line.do is not None:
            if line.item is not None and line.item not in self.compiler.item_ids.ids:
                return []
            candidates = self.abilities_by_name.get(f"{line.do}.{line.pay}" if line.pay else line.do, ())
            candidates = [ability for ability in candidates if line.option in (None, ability.option)]
            return [ability for ability in candidates if line.technique in (None, ability.technique)]
        return [
            ability
            for ability in by_power
            if (line.role == "reaction" if ability.trigger != Trigger.NONE else line.role in ability.roles)
            and (not line.origins or not ability.origins.isdisjoint(line.origins))
        ]

    def _compile_line(
        self, line: Line, rank: int, ability: CompiledAbility, constants: Constants, location: str
    ) -> Record | None:
        """Return the record of `line` for `ability`, or None if its condition folds to false."""
        condition = (
            fold_condition(self._fold_expression(line.condition.tree, ability, constants))
            if line.condition
            else Number(1)
        )
        if isinstance(condition, Number) and not condition.value:
            return None
        conjuncts = (
            condition.operands
            if isinstance(condition, Operation) and condition.operator == "and"
            else (condition,)
        )
        target_flags = [_needs_target(conjunct, ability) for conjunct in conjuncts]
        description = Message(t"'{line.condition.text}' at {location}") if line.condition else ""
        skips_immune = _should_skip_immune(line, ability)
        prefer = NONE
        if line.prefer is not None:
            prefer = compile_expression(
                self.compiler,
                self._fold_expression(line.prefer.tree, ability, constants),
                Message(t"'{line.prefer.text}' at {location}"),
                self.compiler.rules.hidden_stats,
            )
        return _build_line_record(
            ability,
            _resolve_target_order(ability, line.target, ability.targeting, self.targeting),
            rank=rank,
            item=NONE if line.item is None else self.compiler.item_ids(line.item),
            user_condition=self._compile_conjunction(
                [
                    conjunct
                    for conjunct, needs_target in zip(conjuncts, target_flags, strict=True)
                    if not needs_target
                ],
                description,
            ),
            condition=self._compile_conjunction(
                [
                    conjunct
                    for conjunct, needs_target in zip(conjuncts, target_flags, strict=True)
                    if needs_target
                ],
                description,
            ),
            prefer=prefer,
            allows_move=line.move,
            keeps_in_range=line.keep_shot,
            skips_immune=skips_immune,
            is_last_resort=skips_immune and ability.is_free and line.do is not None,
            role_effects=ability.roles.get(line.role or "", 0),
        )

    def _fold_expression(self, tree: Node, ability: CompiledAbility, constants: Constants) -> Node:
        """Fold `tree` for `ability`.

        The engine's `futile` cannot evaluate amounts, so it is OR-ed with the zero-damage condition.
        """
        weapons = self.abilities_by_name.get("attack", ())
        zero_damage_conditions = {
            "ability": ability.zero_damage_condition,
            "weapon": weapons[0].zero_damage_condition if len(weapons) == 1 else None,
        }

        def expand_futile(node: Node) -> Node:
            extra_condition = (
                zero_damage_conditions.get(node.subject)
                if isinstance(node, Figure) and node.name == "futile"
                else None
            )
            return node if extra_condition is None else Operation("or", (node, extra_condition))

        return fold_constants(
            map_leaves(tree, expand_futile) if any(zero_damage_conditions.values()) else tree, constants
        )

    def _compile_conjunction(self, conjuncts: Sequence[Node], description: str) -> int:
        return compile_test_chain(
            self.compiler, Operation("and", tuple(conjuncts)), description, self.compiler.rules.hidden_stats
        )
