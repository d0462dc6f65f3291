"""Compile terrain definitions."""

from sim.compiler.abilities import AbilitySource, AbilityWriter
from sim.compiler.compiled_scenario import Owner
from sim.compiler.conditions import compile_condition
from sim.compiler.roles import is_bane
from sim.compiler.scenario_compiler import Record, ScenarioCompiler, build_record
from sim.content.models import effects as fx
from sim.content.models.abilities import Ability
from sim.content.models.terrain import TERRAIN_TRIGGER_FIELDS, Terrain
from sim.layout import static_data
from sim.layout.enums import NONE, Origin, TerrainTrigger


def _is_harmful(compiler: ScenarioCompiler, terrain: Terrain) -> bool:
    """Return `terrain.harmful` if set, otherwise whether it damages or debuffs and is not a lure."""
    if terrain.harmful is not None:
        return terrain.harmful
    auras = compiler.library.auras
    effects = [
        effect for moment in TERRAIN_TRIGGER_FIELDS for effect in fx.flatten_effects(getattr(terrain, moment))
    ]
    roles = (
        effect.get_role(lambda name: name in auras and is_bane(auras[name]))
        for effect in effects
        if not effect.targets_user
    )
    return not terrain.lures and any(role in ("damage", "debuff") for role in roles)


def _compile_terrain(compiler: ScenarioCompiler, name: str, terrain: Terrain) -> Record:
    """Return the record of `terrain`, writing one ability for each trigger that has effects."""
    writer = AbilityWriter(compiler, Owner("terrain", name), None)
    abilities = [NONE] * len(TerrainTrigger)
    for moment in TerrainTrigger:
        if effects := getattr(terrain, moment.name.lower()):
            ability = Ability.model_construct(effects=effects)
            abilities[moment] = writer.write_variant(AbilitySource(name, Origin.TERRAIN), ability).index
    return build_record(
        static_data.Terrain,
        abilities=abilities,
        target_filter=compile_condition(compiler, terrain.only, name),
        ignores_allies=terrain.hits == "enemies",
        ignores_enemies=terrain.hits == "allies",
        only_creator=terrain.hits == "maker",
        harmful=_is_harmful(compiler, terrain),
        hidden=terrain.hidden,
        single_use=terrain.single_use,
        lures=terrain.lures,
    )


def write_terrains(compiler: ScenarioCompiler) -> None:
    for name in compiler.scenario.in_play["terrain"]:
        compiler.add("terrains", _compile_terrain(compiler, name, compiler.library.terrain[name]))
        compiler.names.terrains.append(name)
