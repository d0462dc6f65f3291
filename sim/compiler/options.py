"""Expand the `choose` and `use` options of an ability."""

from sim.compiler.scenario_compiler import ScenarioCompiler
from sim.content.models import effects as fx
from sim.content.models.abilities import Ability
from sim.content.models.options import merge_option, strip_cost_fields


def get_costless_technique(compiler: ScenarioCompiler, name: str) -> Ability:
    """Return the technique `name` without its cost, as `use` and `compel` invoke it.

    Raises:
        InputError: It is a reaction, has options or a fallback, or itself copies or compels.
    """
    technique = compiler.library.techniques[name]
    is_delegating = any(isinstance(effect, fx.Copy | fx.Compel) for effect in technique.all_effects)
    if is_delegating or technique.when or technique.choose or technique.use or technique.otherwise:
        raise compiler.make_error(
            name,
            t"is named by `use` or `compel`, so it cannot be a reaction, have options or an `otherwise`, "
            t"copy or compel.",
        )
    return strip_cost_fields(technique)


def list_options(compiler: ScenarioCompiler, ability: Ability) -> list[tuple[str | None, Ability]]:
    """Return (option name, merged ability) pairs, or `[(None, ability)]` if there are no options."""
    options = ability.choose or {name: get_costless_technique(compiler, name) for name in ability.use}
    return [(name, merge_option(ability, option)) for name, option in options.items()] or [(None, ability)]
