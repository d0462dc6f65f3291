"""The method calls that derived a scenario from its file, so that a result can report its overrides."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import wraps
from typing import Any, NamedTuple, cast


class DerivationStep(NamedTuple):
    """One call that returned a modified copy of a scenario: the method's name and its argument."""

    method: str
    argument: Any


def record_derivation[Method: Callable[..., Any]](method: Method) -> Method:
    """Decorate a `Scenario` method so that the copy it returns records the call and its first argument.

    The call is appended to the copy's `steps`, and the original scenario is retained as `written`.
    """

    parameter_name = method.__code__.co_varnames[1]

    @wraps(method)
    def call_and_record(scenario: Any, *args: Any, **kwargs: Any) -> Any:
        copy = method(scenario, *args, **kwargs)
        argument = args[0] if args else kwargs[parameter_name]
        step = DerivationStep(
            method.__name__, deepcopy(dict(argument)) if isinstance(argument, Mapping) else argument
        )
        vars(copy).update(written=scenario.written, steps=(*scenario.steps, step))
        return copy

    return cast(Method, call_and_record)
