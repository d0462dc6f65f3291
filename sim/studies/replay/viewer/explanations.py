"""Explain each step of a battle by its policy line, d20 roll, evaluated actions or game rule."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sim.compiler.compiled_scenario import Owner, SourceLine
from sim.content.models import policies
from sim.content.models.creatures import Hero, Monster
from sim.content.models.expressions import Operation
from sim.i18n import format_message, format_number, has_message, join_with_and
from sim.rendering.display_names import DisplayNames
from sim.runner.event_details import ActionOption, Decision, EventDetails
from sim.studies.replay.study import Replay
from sim.studies.replay.viewer.formulas import ExpressionFormatter
from sim.studies.replay.viewer.tooltips import TooltipRegistry, format_ability_name

Event = Mapping[str, Any]


@dataclass(frozen=True)
class Explanation:
    """The explanation of one event. The field names are JSON keys read by the viewer.

    Attributes:
        text: Main sentence.
        details: Supporting sentences.
        options: Evaluated actions, each with the party's estimated win probability after it.
    """

    text: str
    details: list[str] = field(default_factory=list)
    options: list[dict[str, Any]] = field(default_factory=list)


class Explainer:
    """Builds the explanations for one replay."""

    def __init__(self, replay: Replay, names: DisplayNames, tooltips: TooltipRegistry) -> None:
        self._replay, self._names, self._tooltips = replay, names, tooltips

    def explain_step(self, event_indices: range) -> list[Explanation]:
        """Explain the decisions and triggers in `event_indices`, or else the first applicable rule."""
        replay, explanations = self._replay, []
        for event_index in event_indices:
            event, event_details = replay.events[event_index], replay.workings[event_index]
            is_lured_move = event["event"] == "move" and not self._is_chosen_move(
                event_indices.start, event_index
            )
            explanation = (
                Explanation(format_message("why.lure"))
                if is_lured_move
                else self._explain_event(event, event_details)
            )
            if explanation and explanation not in explanations:
                explanations.append(explanation)
        keys = (f"why.rule.{replay.events[event_index]['event']}" for event_index in event_indices)
        return explanations or [Explanation(format_message(key)) for key in keys if has_message(key)][:1]

    def _is_chosen_move(self, step_start: int, move_index: int) -> bool:
        """Return whether the move results from a decision or a d20 roll, not from the start of a turn."""
        return all(event["event"] != "turn" for event in self._replay.events[step_start:move_index])

    def _explain_event(self, event: Event, event_details: EventDetails) -> Explanation | None:
        """Explain `event` by its decision, d20 roll, trigger or rule; None if it has no explanation."""
        kind, names = event["event"], self._names
        if event_details.decision and has_visible_decision(event, event_details):
            explanation = self._explain_decision(event_details.decision)
            return (
                replace(explanation, details=[*explanation.details, format_message("why.rule.bank")])
                if kind == "bank"
                else explanation
            )
        if kind == "intelligence":
            return self._explain_d20_roll(event, event_details)
        if kind == "act" and event["reaction"]:
            return self._explain_reaction(event, event_details)
        if (
            (breakdown := event_details.breakdown)
            and breakdown.source.origin == "aura"
            and not breakdown.source.reaction
        ):
            return Explanation(
                format_message("why.tick", aura=names.get_name(breakdown.source.name, "auras"))
            )
        if kind == "pay" and event["for"] != "action":
            return Explanation(format_message(f"why.{event['for']}"))
        if kind == "failed":
            falls_back = self._replay.scenario.rules.failed_roll == "attack" and event["ability"] != "attack"
            return Explanation(format_message("why.failed.attacks" if falls_back else "why.failed.walks"))
        if kind == "tread":
            return Explanation(
                format_message(
                    f"why.tread.{event['moment']}", terrain=names.get_name(event["terrain"], "terrain")
                )
            )
        if kind == "end":
            return Explanation(format_message(f"why.end.{event['outcome']}"))
        return (
            Explanation(format_message(f"why.{kind}"))
            if kind in ("leave", "arrive", "surprised", "start")
            else None
        )

    def _explain_d20_roll(self, event: Event, event_details: EventDetails) -> Explanation:
        message_values = {"actor": self._names.get_creature_name(event["actor"]), "face": event["face"]}
        if event_details.ability is None:
            return Explanation(format_message("why.d20.nothing", **message_values))
        if event_details.line is None:
            return Explanation(format_message("why.d20.instead", **message_values))
        ability, faces = (
            format_ability_name(event_details.ability, self._names),
            event_details.line.text.replace("-", "–"),
        )
        return Explanation(format_message("why.d20.band", ability=ability, faces=faces, **message_values))

    def _explain_reaction(self, event: Event, event_details: EventDetails) -> Explanation:
        """Explain a reaction by its trigger, and by the policy line that selected it, if any."""
        actor, ability = self._names.get_creature_name(event["actor"]), event_details.ability
        assert ability is not None
        trigger_text = format_message(
            f"describe.when.{self._tooltips.get_reaction_trigger(ability, event['actor'])}"
        )
        text = format_message(
            "why.reaction", actor=actor, ability=format_ability_name(ability, self._names), when=trigger_text
        )
        if event_details.line is None:
            return Explanation(text, [format_message("why.always")])
        headline, details = self._explain_policy_line(event_details.line, actor)
        return Explanation(text, [headline, *details])

    def _explain_decision(self, decision: Decision) -> Explanation:
        """Explain `decision` according to its policy type, with any evaluated alternatives."""
        actor, player = self._names.get_creature_name(decision.taken.actor), decision.policy_type
        message_values = {
            "actor": actor,
            "policy": self._resolve_policy(decision.owner)[0],
            "n": decision.candidate_count,
        }
        if player == "python":
            return Explanation(
                format_message("why.python", function=decision.function_name, **message_values)
            )
        if player == "forced":
            return Explanation(format_message("why.forced", **message_values))
        headline, details = self._explain_scripted_choice(decision, actor)
        options = [self._serialize_option(option, decision) for option in decision.options]
        if player in ("trained", "expert"):
            agrees_with_script = decision.taken == decision.scripted
            notes = [
                format_message("why.estimates"),
                format_message("why.kept" if agrees_with_script else "why.overruled", line=headline),
            ]
            return Explanation(
                format_message(f"why.{player}", **message_values), notes if options else [], options
            )
        if player == "lookahead":
            return self._explain_lookahead(decision, message_values, [headline, *details])
        notes = [format_message("why.untrained")] if player == "untrained" else []
        return Explanation(
            headline, [format_message("why.judged")] * bool(options) + details + notes, options
        )

    def _explain_lookahead(
        self, decision: Decision, message_values: Mapping[str, Any], script_details: list[str]
    ) -> Explanation:
        """Explain whether lookahead overruled the script, or kept its action with or without a rival."""
        rollout_count = self._resolve_policy(decision.owner)[1].lookahead
        if decision.taken != decision.scripted:
            scripted = self.format_action(decision.scripted, decision.taken.actor)
            return Explanation(
                format_message(
                    "why.lookahead.overruled", tries=rollout_count, scripted=scripted, **message_values
                )
            )
        if decision.alternative:
            rival = self.format_action(decision.alternative, decision.taken.actor)
            return Explanation(
                format_message("why.lookahead.contested", tries=rollout_count, rival=rival, **message_values),
                script_details,
            )
        return Explanation(format_message("why.lookahead.kept", **message_values), script_details)

    def _explain_scripted_choice(self, decision: Decision, actor: str) -> tuple[str, list[str]]:
        """Return the headline and details for the action that the policy's lines select."""
        scripted = decision.scripted
        hazard_notes = [format_message("why.hazard")] if scripted.origin == "end" and scripted.to else []
        if decision.line:
            headline, details = self._explain_policy_line(
                decision.line, self._names.get_creature_name(scripted.actor)
            )
            return headline, details + hazard_notes
        key = (
            "hero" if isinstance(self._tooltips.get_creature_definition(decision.owner), Hero) else "monster"
        )
        return format_message(
            f"why.no_line.{key}", actor=actor, policy=self._resolve_policy(decision.owner)[0]
        ), hazard_notes

    def _resolve_policy(self, owner: Owner) -> tuple[str, policies.Policy]:
        """Return the display name and the definition of the policy of `owner`."""
        creature = self._tooltips.get_creature_definition(owner)
        assert isinstance(creature, Hero | Monster) and creature.policy is not None
        if isinstance(creature.policy, str):
            display_name = format_message(
                "why.policy", name=self._names.get_name(creature.policy, "policies")
            )
            return display_name, self._replay.scenario.library.policies[creature.policy]
        return format_message("why.own_policy"), creature.policy

    def _explain_policy_line(self, line_ref: SourceLine, actor: str) -> tuple[str, list[str]]:
        """Return the headline and details for one policy line."""
        display_name, policy = self._resolve_policy(line_ref.owner)
        line = policy.lines[line_ref.number - 1]
        headline = format_message(
            "why.line",
            actor=actor,
            policy=display_name,
            n=line_ref.number,
            order=self._describe_instruction(line),
        )
        return headline, list(
            _describe_line_criteria(line, ExpressionFormatter(self._names, params=policy.params, user=actor))
        )

    def _describe_instruction(self, line: policies.Line) -> str:
        """Describe the action that `line` prescribes, with its qualifiers."""
        names = self._names
        if line.do in policies.VERBS:
            instruction = format_message(f"why.do.{line.do}", item=names.get_item_name(line.item or ""))
        elif line.do:
            instruction = format_message("why.do.ability", ability=names.get_ability_name(line.do))
        else:
            instruction = format_message(f"why.role.{line.role}")
        qualifiers = [
            format_message(
                "why.from",
                origins=join_with_and(format_message(f"why.origin.{origin}") for origin in line.origins),
            )
        ]
        qualifiers *= bool(line.origins)
        if chosen := line.technique or line.option:
            qualifiers.append(
                format_message("why.namely", name=names.get_name(chosen, "options", "techniques"))
            )
        qualifiers += [format_message(f"why.pay.{line.pay}")] if line.pay else []
        qualifiers += [format_message("why.keep_shot")] * line.keep_shot + [format_message("why.no_move")] * (
            not line.move
        )
        return ", ".join([instruction, *qualifiers])

    def _serialize_option(self, option: ActionOption, decision: Decision) -> dict[str, Any]:
        """Return the viewer's data for `option`: its text, win probability and role in `decision`."""
        special_options = {
            "taken": decision.taken,
            "scripted": decision.scripted,
            "better": decision.alternative,
        }
        mark = next(
            (name for name, special_option in special_options.items() if special_option == option), ""
        )
        return {
            "text": self.format_action(option, decision.taken.actor),
            "chance": round(option.chance or 0, 3),
            "shown": format_number(option.chance or 0, ".1%"),
            "mark": mark,
            "remark": format_message(f"why.mark.{mark}") if mark else "",
        }

    def format_action(self, option: ActionOption, active_creature: str) -> str:
        """Format `option` as an imperative: "attack goblin#2, from (3, 1)".

        The actor is named if it is not `active_creature`.
        """
        names, ability = self._names, option.ability
        cell = option.to and format_message("log.cell", column=option.to[0], row=option.to[1])
        key = f"review.act.{option.origin}"
        key = key if has_message(key) else f"review.act.{'alone' if option.target == option.actor else 'on'}"
        display_name = format_ability_name(ability, names) if ability else ""
        if ability and (chosen := ability.copied or ability.option):
            display_name = f"{display_name} ({names.get_name(chosen, 'options', 'techniques')})"
        item = names.get_item_name(option.item or "")
        text = format_message(
            key, ability=display_name, target=names.get_creature_name(option.target or ""), item=item
        )
        if cell:
            is_walk = option.origin in ("move", "approach", "retreat")
            text = format_message("why.walk_to" if is_walk else "why.walk_first", act=text, cell=cell)
        if option.actor != active_creature:
            return format_message("review.act.other", hero=names.get_creature_name(option.actor), act=text)
        return text


def has_visible_decision(event: Event, event_details: EventDetails) -> bool:
    """Return whether `event` has a decision to show.

    For `turn_end`, alternatives must have been evaluated.
    """
    decision = event_details.decision
    return bool(decision and (event["event"] != "turn_end" or decision.options))


def _describe_line_criteria(line: policies.Line, formatter: ExpressionFormatter) -> Iterator[str]:
    if line.prefer:
        yield format_message("why.prefer", value=formatter.format_amount(line.prefer.tree))
    elif line.target:
        yield format_message(f"why.target.{line.target}")
    if line.condition:
        tree = line.condition.tree
        conjuncts = tree.operands if isinstance(tree, Operation) and tree.operator == "and" else (tree,)
        yield format_message("why.held", tests="; ".join(map(formatter.format_condition, conjuncts)))
