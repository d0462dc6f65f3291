"""Test oracle: validates event logs against the game rules, without importing anything from `sim`."""

from tests.oracle.scenario_data import extract_scenario_data
from tests.oracle.validator import validate_log
from tests.oracle.violations import RuleViolation

__all__ = ["RuleViolation", "extract_scenario_data", "validate_log"]
