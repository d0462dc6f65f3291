"""List a scenario's overrides, and detect those that do not affect the simulation."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from sim.compiler import compile_scenario
from sim.content import Scenario
from sim.content.models.fields import Definition
from sim.content.models.rules import Rules
from sim.content.models.serialization import to_builtins
from sim.content.models.targets import TargetWinRate
from sim.content.queries import get_foes_path
from sim.errors import InputError

BETWEEN_BATTLE_RULES = ("reserve_lasts", "mysteries_max", "uses_per_win", "new_use", "unlock_every")
MAX_CHECKED_OVERRIDES = 40  # the most recent ones; each check rebuilds the scenario

_ARITHMETIC_PATH = re.compile(r"(.*[^.])([-+*])")  # a path that ends in the operator of +=, -= or *=
_METADATA_FIELDS = ("name", *(key for key in Definition.model_fields if key != "base"))  # not simulated


class Override(NamedTuple):
    """One overridden value, with the index of its `set` call in the scenario's `steps`."""

    step_index: int
    path: str
    value: Any

    def __str__(self) -> str:
        value = to_builtins(self.value, defaults=False)
        text = (
            value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=_to_json_value)
        )
        return f"{self.path}={text}"


def list_overrides(scenario: Scenario) -> list[Override]:
    """Return the overrides of `scenario` in order, keeping only the last one for each path."""
    overrides = [
        Override(index, path, value)
        for index, step in enumerate(scenario.steps)
        if step.method in ("set", "with_training")
        for path, value in (step.argument if step.method == "set" else {"training": step.argument}).items()
    ]
    last_assignment = {
        override.path: index for index, override in enumerate(overrides) if not _is_arithmetic(override)
    }
    return [
        override for index, override in enumerate(overrides) if index >= last_assignment.get(override.path, 0)
    ]


@lru_cache(maxsize=16)  # each override of a variant is compared with the same variant
def compute_effective_digest(scenario: Scenario) -> str:
    """Return the digest of the compiled `scenario`, excluding content that no battle can use."""
    removals: dict[str, Any] = {}
    if scenario.campaign is None:
        defaults = Rules()
        unread = set(BETWEEN_BATTLE_RULES) - ({"mysteries_max"} if scenario.reached else set())
        changed = (key for key in sorted(unread) if getattr(scenario.rules, key) != getattr(defaults, key))
        removals |= {f"rules.{key}": None for key in changed}
    scheduled_steps = {step for day in scenario.campaign.days for step in day} if scenario.campaign else None
    removals |= {f"party.{name}": None for name, hero in scenario.party.items() if not hero.count}
    for name, encounter in scenario.encounters.items():
        foes_path = get_foes_path(scenario, name)
        if scheduled_steps is None or name in scheduled_steps:
            removals |= {
                f"{foes_path}.{entry}": None for entry, foe in encounter.foes.items() if not foe.count
            }
        else:
            removals[f"encounters.{name}"] = None
    with suppress(InputError):  # a removed entry is still referenced
        return compile_scenario(scenario.set(removals) if removals else scenario).digest
    return compile_scenario(scenario).digest


def find_ineffective_overrides(
    overrides: Iterable[Override], variants: Callable[[], Iterable[Scenario]]
) -> tuple[str, ...]:
    """Return, as text, the `overrides` whose removal changes none of `variants`, which all include them.

    An override that only repeats the value in force is not reported.
    """
    checked = list(overrides)[-MAX_CHECKED_OVERRIDES:]
    pending = [override for override in checked if override.path.rpartition(".")[2] not in _METADATA_FIELDS]
    shadowed: set[str] = set()
    for variant in variants() if pending else ():
        for override in list(pending):
            reverted = _revert_if_ineffective(variant, override.step_index, override.path)
            if reverted is None:
                pending.remove(override)
            elif str(override) not in shadowed and not _is_redundant(override, reverted):
                shadowed.add(str(override))
        if not pending:
            break
    return tuple(text for text in map(str, pending) if text in shadowed)


def find_ineffective_policy(scenario: Scenario, variants: Iterable[Scenario]) -> tuple[str, ...]:
    """Return ("policy=NAME",) if all `variants` replace the party policy of `scenario`, or else ()."""
    index = max((n for n, step in enumerate(scenario.steps) if step.method == "with_policy"), default=None)
    if index is None or not all(_revert_if_ineffective(variant, index) for variant in variants):
        return ()
    return () if _revert_if_ineffective(scenario, index) else (f"policy={scenario.steps[index].argument}",)


def _revert_if_ineffective(variant: Scenario, step_index: int, path: str = "") -> Scenario | None:
    """Rebuild `variant` without the step at `step_index`, or for a `set` step without its `path`.

    Returns:
        The rebuilt scenario if it has the same targets and plays the same battles; otherwise None.
    """
    reverted = variant.written
    try:
        for index, (method, argument) in enumerate(variant.steps):
            if method == "set":
                other_overrides = {
                    key: value for key, value in argument.items() if (index, key) != (step_index, path)
                }
                reverted = reverted.set(other_overrides, allow_unused=True)
            elif index != step_index:
                reverted = getattr(reverted, method)(argument)
        is_same = _list_targets(reverted) == _list_targets(variant) and (
            reverted.digest == variant.digest  # avoids compiling both
            or compute_effective_digest(reverted) == compute_effective_digest(variant)
        )
    except InputError:  # a later step depends on the removed one
        return None
    return reverted if is_same else None


def _list_targets(scenario: Scenario) -> list[TargetWinRate]:
    """Return the encounters' target win rates, which affect results although they are not simulated."""
    return [encounter.target for encounter in scenario.encounters.values() if encounter.target]


def _is_redundant(override: Override, reverted: Scenario) -> bool:
    """Return whether applying `override` last would leave the values at its path in `reverted` unchanged."""
    path = arithmetic[1] if (arithmetic := _ARITHMETIC_PATH.fullmatch(override.path)) else override.path
    try:
        return bool(reverted.set({override.path: override.value}).get(path) == reverted.get(path))
    except InputError:  # it adds or removes an entry that is not in play
        return False


def _is_arithmetic(override: Override) -> bool:
    return bool(_ARITHMETIC_PATH.fullmatch(override.path)) or str(override.value).startswith(
        ("+=", "-=", "*=")
    )


def _to_json_value(value: Any) -> Any:
    """Convert a range, a NumPy value or any other object to a JSON-serializable value."""
    return list(value) if isinstance(value, range) else getattr(value, "tolist", value.__str__)()
