"""Load scenario and pack files into validated models."""

from sim.content.loading import Pack, load, load_any, load_pack, loads, loads_any
from sim.content.resolution.scenario_resolver import Encounter
from sim.content.scenario import Scenario

__all__ = ["Encounter", "Pack", "Scenario", "load", "load_any", "load_pack", "loads", "loads_any"]
