"""Read from engine memory which action was chosen in a step, and why."""

from dataclasses import replace
from typing import Any

import numpy as np

from sim.layout.enums import NONE, ControllerType, Side
from sim.runner.creature_states import Roster, to_map_cell
from sim.runner.event_details import ActionOption, Decision, PolicyType

MAX_OPTIONS = 4


class DecisionReader:
    """Call `begin_step` before each step, and `read_decisions` after it but before draining the log."""

    def __init__(self, roster: Roster) -> None:
        self._roster, self._engine = roster, roster.engine
        self._state = self._engine.state
        self._forms: dict[int, int] = {}  # current stat block index by acting creature
        self._decision_count = 0

    def begin_step(self) -> None:
        """Record the acting creatures and clear the previous step's candidates."""
        battle_state, action_search = self._state["battle_state"], self._state["action_search"]
        creatures, acting_mask = battle_state["creatures"], int(battle_state["battle"]["acting"])
        self._forms = {
            index: int(creatures["form"][index])
            for index in self._roster.names
            if acting_mask >> index & 1 and creatures["controller"][index] != ControllerType.WILD
        }
        if not self._state["awaiting_choice"]:
            action_search["count"] = action_search["candidates"]["sample_count"][0] = 0

    def read_decisions(self, function_name: str = "", number: int | None = None) -> list[Decision]:
        """Return the step's decisions: none, one, or one per hero if all end a shared turn together.

        Args:
            function_name: Name of the Python policy that chose, if any.
            number: Decision number to report; by default a running count.
        """
        choice = self._state["choice"]
        actors = list(self._forms) if choice["actor"] == NONE else [int(choice["actor"])]
        if not self._forms or self._state["awaiting_choice"]:
            return []
        self._decision_count += 1
        first, *others = (
            self._build_decision(actor, function_name, number or self._decision_count) for actor in actors
        )
        return [first, *(replace(decision, options=(), alternative=None) for decision in others)]

    def _build_decision(self, actor: int, function_name: str, number: int) -> Decision:
        """Read the last decision of `actor`: the action taken, the scripted one and the alternatives."""
        names, action_search = self._engine.compiled.names, self._state["action_search"]
        candidates = action_search["candidates"][: action_search["count"]]
        policy_type = "python" if function_name else self._classify_policy(actor, candidates)
        choice = self._state["choice"]
        scripted_choice = (
            choice if policy_type in ("script", "untrained", "python") else candidates["choice"][0]
        )
        source_line_index = (
            None
            if NONE in (scripted_choice["actor"], scripted_choice["line"])
            else names.lines[scripted_choice["line"]]
        )
        decision = Decision(
            number=number,
            policy_type=policy_type,
            owner=names.stat_blocks[self._forms[actor]],
            taken=self._decode_choice(choice, actor),
            scripted=self._decode_choice(scripted_choice, actor),
            line=None if source_line_index is None else names.source_lines[source_line_index],
            candidate_count=len(candidates),
            function_name=function_name,
        )
        if policy_type == "lookahead" and len(candidates) > 1:
            return replace(decision, alternative=self._decode_choice(candidates["choice"][1], actor))
        return (
            self._add_win_probabilities(decision, candidates, actor)
            if policy_type in ("trained", "expert")
            else decision
        )

    def _classify_policy(self, actor: int, candidates: Any) -> PolicyType:
        """Return the type of policy that made the decision of `actor` among `candidates`."""
        stat_block = self._engine.compiled.sections["stat_blocks"][self._forms[actor]]
        side = int(self._state["battle_state"]["creatures"]["side"][actor])
        if stat_block["uses_network"] and not self._state["evaluation"]["sides"] >> side & 1:
            return "untrained"
        if not len(candidates):
            return "script"
        if not stat_block["uses_network"]:
            return "lookahead" if stat_block["rollouts"] else "script"
        if not candidates["sample_count"][0]:
            return "forced"
        return (
            "expert" if stat_block["rollouts"] and not self._state["evaluation"]["hidden_mask"] else "trained"
        )

    def _add_win_probabilities(self, decision: Decision, candidates: Any, actor: int) -> Decision:
        """Return `decision` with its best options and their win probabilities.

        Actions that differ only in destination are represented by the best of them.
        """
        probabilities = candidates["mean"]["win_probability"].tolist()
        unscored_options = [self._decode_choice(choice, actor) for choice in candidates["choice"]]
        scored_options = [
            option._replace(chance=probability)
            for option, probability in zip(unscored_options, probabilities, strict=True)
        ]
        taken, scripted = scored_options[unscored_options.index(decision.taken)], scored_options[0]
        best = scored_options[int(np.argmax(candidates["score"]))]
        both_end = best.origin == scripted.origin == "end"  # ending alone or together is equivalent
        is_party = self._state["battle_state"]["creatures"]["side"][actor] == Side.PARTY
        ranked = sorted(scored_options, key=lambda option: option.chance or 0, reverse=bool(is_party))
        best_by_action: dict[ActionOption, ActionOption] = {}
        for option in (taken, *ranked):
            best_by_action.setdefault(option._replace(to=None, chance=None), option)
        rival = best if self._state["reviewing"] and best != scripted and not both_end else None
        selected_options = {*list(best_by_action.values())[:MAX_OPTIONS], scripted, rival}
        options = tuple(option for option in dict.fromkeys(ranked) if option in selected_options)
        return replace(decision, taken=taken, scripted=scripted, alternative=rival, options=options)

    def _decode_choice(self, choice: Any, default_actor: int) -> ActionOption:
        """Decode the engine's `choice` record. An empty one means that `default_actor` ends its turn."""
        names, creature_names = self._engine.compiled.names, self._roster.names
        if choice["actor"] == NONE:
            return ActionOption(creature_names[default_actor], "end")
        actor, ability, walk = (
            creature_names[choice["actor"]],
            names.abilities[choice["ability"]],
            choice["walk"],
        )
        column, row = to_map_cell(walk["x"], walk["y"])
        destination = (column, row) if walk["steps"] else None
        if ability.origin in ("end", "retreat"):
            return ActionOption(actor, ability.origin, to=destination)
        if choice["target"] == NONE:
            return ActionOption(actor, "move", to=destination)
        item = None if choice["item"] == NONE else names.items[choice["item"]]
        return ActionOption(
            actor, ability.origin, ability, creature_names[choice["target"]], item, destination
        )
