"""Scenario compiler: translates a validated `Scenario` into the integer records that the engine reads."""

from sim.compiler.compiled_scenario import CompiledScenario
from sim.compiler.driver import compile_scenario

__all__ = ["CompiledScenario", "compile_scenario"]
