"""Control heroes with Python functions, for behavior that a priority list cannot express."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from sim import validation
from sim.compiler import CompiledScenario
from sim.content import Scenario
from sim.errors import InputError
from sim.runner.battle import Action, Battle
from sim.runner.chunk import Chunk, allocate_results
from sim.runner.counters import Counters
from sim.runner.engine_instance import EngineInstance

PythonPolicy = Callable[[Battle], Action | None]


def validate_python_policies(scenario: Scenario, compiled: CompiledScenario, policies: Any) -> None:
    """Raise `InputError` unless `policies` maps hero or party entry names to callables."""
    if not isinstance(policies, Mapping) or not all(callable(function) for function in policies.values()):
        raise InputError(t"`policies` takes {{'hero': function}}. For a policy by name, use `policy`.")
    for hero in policies:
        validation.validate_choice("hero", hero, dict.fromkeys((*compiled.heroes, *scenario.party)))


def get_function_labels(policies: Mapping[str, PythonPolicy] | None) -> dict[str, str]:
    """Return each hero's policy label for the provenance, such as "python:join_in"."""
    return {
        hero: f"python:{getattr(function, '__name__', 'function')}"
        for hero, function in (policies or {}).items()
    }


def get_policy_key(hero: str, policies: Mapping[str, PythonPolicy]) -> str:
    """Return the key of `policies` for `hero`: its own name, or else its entry name without `#N`."""
    return hero if hero in policies else hero.rpartition("#")[0]


def choose_action(battle: Battle, hero: str, policies: Mapping[str, PythonPolicy]) -> Action:
    """Call the policy function of `hero` and validate its result. None means `end`."""
    entry = get_policy_key(hero, policies)
    previous_action_count = battle.actions_taken
    action = policies[entry](battle)
    if battle.actions_taken != previous_action_count:
        raise InputError(
            t"The policy of '{entry}' applied an action. Return it, or apply it to battle.copy()."
        )
    if action is None:
        return battle.legal_actions("end")[0]
    if not isinstance(action, Action):
        raise InputError(t"The policy of '{entry}' returned {action!r}. Return one legal action, or None.")
    return action


def run_python_chunk(
    scenario: Scenario,
    compiled: CompiledScenario,
    policies: Mapping[str, PythonPolicy],
    seed: int,
    first_index: int,
    count: int,
    collect_logs: bool = False,
) -> Chunk:
    """Like `run_chunk`, with `policies` choosing actions.

    In a shared turn, each Python-controlled hero ends its turn before the next one is called.
    """
    engine = EngineInstance(compiled, seed)
    rows, day_rows = allocate_results(compiled, count)
    logs = []
    for row in range(count):
        engine.log_history = [] if collect_logs else None
        battle = Battle._start_on_engine(engine, scenario, first_index + row)
        while battle.hero is not None:
            battle.apply(choose_action(battle, battle.hero, policies))
        rows[row], day_rows[row] = engine.row, battle._days[0]
        if engine.log_history:
            logs.append(np.concatenate(engine.log_history))
    return Chunk(first_index, rows, day_rows, (Counters.drain(engine),), tuple(logs))
