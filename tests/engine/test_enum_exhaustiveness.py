"""The engine handles every enum member, faults on any other value, and does not depend on member order."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sim.compiler import compile_scenario
from sim.errors import InputError
from sim.layout import enums
from sim.layout.enums import Mode, Opcode, Origin, Resource, Trigger, Variable
from sim.runner.chunk import run_chunk
from sim.runner.engine_instance import EngineInstance
from sim.runner.engine_loader import load_engine
from tests.engine.project_copies import copy_project, start_script, wait_for_output
from tests.scenario_builder import build_scenario

INVALID_CODE = 62

# These enums are only labels or indices; the engine never dispatches on their members.
LABEL_ENUMS = {
    "Outcome",
    "Side",
    "Element",
    "Stat",
    "AbilityRequirement",
    "Restriction",
    "ChargeTrigger",
    "Reason",
    "RollPurpose",
    "PaymentPurpose",
}
LABEL_ENUMS |= {
    "HitAttribute",
    "TerrainTrigger",
    "Fault",
    "ResultColumn",
    "HeroColumn",
    "DayColumn",
    "MysteryColumn",
}
# CA and USE only label payments, and Trigger.NONE marks an ability that is not a reaction.
UNDISPATCHED_MEMBERS = {"Resource": {Resource.CA, Resource.USE}, "Trigger": {Trigger.NONE}}


def compile_trick_scenario(tricks="damage: 1", **sections_yaml):
    """Compile a scenario in which hero A has two foes and one Trick, whose effect is first in `effects`."""
    hero = "weapon: club, tricks: [test], mysteries: {gift: 1}, inventory: {potion: 1}, policy: [test]"
    return compile_scenario(
        build_scenario(
            "xAy",
            A=hero,
            tricks=f"test: {{once: phase, {tricks}}}",
            mysteries="gift: {aura: glow}",
            auras="glow: {bonus: {speed: 1}}",
            **sections_yaml,
        )
    )


def compile_campaign_scenario():
    sections_yaml = {"campaign": "days: [[fight, feast]], repeat: 2", "events": "feast: {rest: 1}"}
    return compile_trick_scenario("damage: 10, area: {around: self}", **sections_yaml)


def compile_reaction_scenario():
    return compile_trick_scenario(x="actions: {riposte: {when: hit, damage: 1}}")


def is_handled(compiled, **field_values):
    """Return whether a battle avoids UNKNOWN_CODE after setting fields such as `effects__kind`."""
    sections = {name: rows.copy() for name, rows in compiled.sections.items()}
    for path, value in field_values.items():
        section, *parent_fields, leaf_field = path.split("__")
        rows = sections[section]
        for field in parent_fields:
            rows = rows[field]
        rows[leaf_field] = value
    try:
        run_chunk(replace(compiled, sections=sections), 1, 0, 1)
    except RuntimeError as error:
        assert "UNKNOWN_CODE" in str(error)
        return False
    except InputError:
        pass  # the member makes the scenario invalid, but the engine has a branch for it
    return True


def make_field_probe(path, compile_base=compile_trick_scenario, **fixed_fields):
    """Return a function that tells whether the engine handles a given code in the field at `path`."""
    return lambda code: is_handled(compile_base(), **fixed_fields, **{path: code})


def is_instruction_handled(op, variable):
    """Return whether the engine handles an amount whose third instruction is `op`, after two constants."""
    compiled = compile_trick_scenario("damage: hits + hits + hits + hits")
    assert len(compiled.sections["code"]) == 8
    program = np.zeros(8, compiled.sections["code"].dtype)
    program["op"], program["number"], program["argument"] = Opcode.RETURN, 1, 3
    program["op"][:3], program["variable"][2] = (Opcode.NUMBER, Opcode.NUMBER, op), variable
    return is_handled(replace(compiled, sections={**compiled.sections, "code": program}))


def is_mode_handled(mode):
    ctx = EngineInstance(compile_trick_scenario(), 1)
    ctx.call(Mode.BEGIN)
    try:
        ctx.call(mode)
    except RuntimeError:
        return False
    return True


def is_trigger_handled(code):
    """Return whether the engine handles trigger `code`, which is injected directly into its queue."""
    compiled = compile_reaction_scenario()
    abilities = compiled.sections["abilities"].copy()
    abilities["trigger"][abilities["trigger"] == Trigger.HIT] = code
    ctx = EngineInstance(replace(compiled, sections={**compiled.sections, "abilities": abilities}), 1)
    ctx.call(Mode.BEGIN)
    ctx.call(Mode.STEP)
    ctx.call(Mode.STEP)
    trigger_event = ctx.state["scratch"]["trigger_queue"][0]
    trigger_event["trigger"], trigger_event["creature"], trigger_event["aura"] = code, 1, enums.NONE
    trigger_event["pending_lines"] = compiled.sections["stat_blocks"][1]["reactions"]
    ctx.state["scratch"]["trigger_count"] = 1
    try:
        ctx.call(Mode.STEP)
    except RuntimeError:
        return False
    return True


def make_resource_probe(effect_key):
    return make_field_probe(
        "effects__operand", lambda: compile_trick_scenario(f"target: self, effects: [{{{effect_key}: 1}}]")
    )


AREA = "damage: 1, area: {around: self}"
OPCODE_OPERANDS = dict.fromkeys((Opcode.KEEP_HIGHEST, Opcode.KEEP_LOWEST), 1)  # the number of dice kept
OPCODE_OPERANDS |= {
    Opcode.BATTLE: Variable.PHASE,
    Opcode.ABILITY: Variable.COST,
    Opcode.WEAPON: Variable.COST,
}
PROBES = {
    "EffectKind": [
        make_field_probe(
            "effects__kind",
            effects__operand=0,
            effects__indefinite=True,
            abilities__always_changes=always_changes,
        )
        for always_changes in (True, False)
    ],
    "Resource": [make_resource_probe("restore"), make_resource_probe("drain")],
    "Origin": [make_field_probe("abilities__origin", lines__item=0)],
    "Aspect": [make_field_probe("abilities__aspect")],
    "TargetType": [make_field_probe("abilities__target_type")],
    "TargetOrder": [make_field_probe("lines__order")],
    "AreaShape": [make_field_probe("abilities__area__shape", lambda: compile_trick_scenario(AREA))],
    "AreaFilter": [make_field_probe("abilities__area__filter", lambda: compile_trick_scenario(AREA))],
    "CopySource": [make_field_probe("abilities__copy_source")],
    "ControllerType": [make_field_probe("stat_blocks__controller")],
    "Archetype": [make_field_probe("stat_blocks__archetype")],
    "GrowthStrategy": [make_field_probe("stat_blocks__growth", compile_campaign_scenario)],
    "CellTieBreak": [
        make_field_probe("rules__cell_ties", lambda: compile_trick_scenario("effects: [{teleport: swap}]"))
    ],
    "ReserveLifetime": [make_field_probe("rules__reserve_lasts", compile_campaign_scenario)],
    "EventTarget": [make_field_probe("events__target", compile_campaign_scenario)],
    "StepKind": [
        lambda code: is_handled(
            compile_campaign_scenario(), steps__kind=[code, enums.StepKind.EVENT, enums.StepKind.NIGHT]
        )
    ],
    "Trigger": [is_trigger_handled],
    "Opcode": [lambda op: is_instruction_handled(op, OPCODE_OPERANDS.get(op, Variable.HP))],
    "Variable": [
        lambda variable: any(
            is_instruction_handled(op, variable) for op in (Opcode.SELF, Opcode.BATTLE, Opcode.WEAPON)
        )
    ],
    "Mode": [is_mode_handled],
}


def test_every_enum_has_dispatch_probes_or_is_label_only():
    assert {enum.__name__ for enum in enums.IndexEnum.__subclasses__()} == PROBES.keys() | LABEL_ENUMS


@pytest.mark.slow
@pytest.mark.parametrize("name", PROBES)
def test_dispatch_handles_every_member_and_faults_on_invalid_code(name):
    members = set(getattr(enums, name))
    assert PROBES[name]
    for probe in PROBES[name]:
        assert {
            code for code in (*members, INVALID_CODE) if probe(code)
        } == members - UNDISPATCHED_MEMBERS.get(name, set())


def test_origin_groups_partition_all_origins():
    groups = (enums.ABILITY_ORIGINS, enums.WALK_VERBS, enums.ITEM_VERBS)
    assert sum(groups) == enums.make_bitmask(*Origin)


COMPILE_SCRIPT = """
import json
from sim.runner.chunk import warm_up_engine
compiled = []
warm_up_engine(lambda: compiled.append(True))

from tests.engine.test_source_invariants import collect_jit_functions
functions = collect_jit_functions()
odd = sorted(jitted.__name__ for jitted in functions if len(jitted.signatures) != 1) if compiled else None
print(json.dumps({"compiled": bool(compiled), "not_one_signature": odd}))
"""


@pytest.mark.slow
@pytest.mark.compiles
def test_reversed_enums_recompile_and_give_same_results(tmp_path):
    project = copy_project(tmp_path, "tests", "docs", "pyproject.toml")
    (project / "sim/engine/__pycache__").mkdir()
    for file in Path(load_engine().stats.cache_path).glob("*.compiled"):
        shutil.copy(file, project / "sim/engine/__pycache__")
    assert json.loads(wait_for_output(start_script(project, COMPILE_SCRIPT))[0]) == {
        "compiled": False,
        "not_one_signature": None,
    }
    source = project / "sim/layout/enums.py"
    text, block_count = re.subn(
        r"(    \w+ = auto\(\).*\n)+",
        lambda block: "".join(reversed(block[0].splitlines(keepends=True))),
        source.read_text("utf-8"),
    )
    assert block_count > 20
    source.write_text(text, "utf-8")
    assert json.loads(wait_for_output(start_script(project, COMPILE_SCRIPT))[0]) == {
        "compiled": True,
        "not_one_signature": [],
    }
    pytest_arguments = ["-qx", "tests/compatibility/test_golden_results.py", "-k", "not hundred"]
    wait_for_output(
        start_script(project, f"import pytest; raise SystemExit(pytest.main({pytest_arguments}))")
    )
