"""The `check` command: validate a scenario or a pack."""

from collections.abc import Mapping
from typing import Any

from sim.catalog.command_result import CommandResult
from sim.compiler import compile_scenario
from sim.content import Pack, Scenario, load_any
from sim.content.merging import Source
from sim.content.models.kinds import KINDS
from sim.i18n import format_message, translated
from sim.rendering.display_names import get_display_title
from sim.rendering.summary import Summary


def check(source: Source | Scenario) -> CommandResult:
    """Load and validate a scenario or a pack as a run would. Warnings are in the result's `.warnings`.

    Raises:
        InputError: If the content is invalid.
    """
    loaded = source if isinstance(source, Scenario) else load_any(source)
    if isinstance(loaded, Pack):
        details: dict[str, Any] = {
            "kind": "pack",
            "definitions": sum(len(loaded.tree.get(kind) or ()) for kind in KINDS),
        }
    else:
        compile_scenario(loaded)  # raises if an engine limit is exceeded
        details = _describe_scenario(loaded)
    headline = format_message(f"library.check.{details['kind']}", name=get_display_title(loaded), **details)
    json_data = {"name": loaded.name, **details, "warnings": list(loaded.warnings)}
    return CommandResult(
        Summary(get_display_title(loaded), headline, tuple(map(translated, loaded.warnings))), json_data
    )


def _describe_scenario(scenario: Scenario) -> dict[str, Any]:
    """Return the kind, sizes and digest of `scenario`, for the message and the JSON."""
    common_details = {"heroes": _count_creatures(scenario.party), "digest": scenario.digest}
    if campaign := scenario.campaign:
        days = len(campaign.days) * campaign.repeat
        return {"kind": "campaign", "days": days, "encounters": len(scenario.encounters), **common_details}
    [battle] = scenario.encounters.values()
    map_size = {"columns": len(battle.map[0]), "rows": len(battle.map)}
    return {"kind": "battle", "foes": _count_creatures(battle.foes), **map_size, **common_details}


def _count_creatures(side: Mapping[str, Any]) -> int:
    return sum(entry.count for entry in side.values())
