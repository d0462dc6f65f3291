"""Invariants of the engine's source code, checked without compiling it."""

import ast
import dis
import re
from graphlib import TopologicalSorter
from importlib import import_module
from pkgutil import walk_packages

import pytest

import sim.engine
from sim.content.bundled import list_bundled_packs, list_bundled_policies, list_bundled_scenarios
from sim.content.catalog import list_definitions
from sim.engine.jit.decorators import JitFunction
from sim.layout.enums import Archetype
from tests.engine.project_copies import ROOT

SOURCES = sorted([*(ROOT / "sim/engine").rglob("*.py"), *(ROOT / "sim/layout").glob("*.py")])

# Content names that the engine's source also uses as ordinary words.
ALLOWED_WORDS = {"bear", "cache", "fear", "healing", "refresh", "slow", "stop", "summoning"}
ALLOWED_WORDS |= {"lookahead", "trained", "expert"}  # policies named after engine features


def collect_jit_functions():
    modules = (
        import_module(module_info.name) for module_info in walk_packages(sim.engine.__path__, "sim.engine.")
    )
    return {value for module in modules for value in vars(module).values() if isinstance(value, JitFunction)}


def find_callees(function):
    loads = (
        instruction
        for instruction in dis.get_instructions(function.py_func)
        if instruction.opname == "LOAD_GLOBAL"
    )
    referenced_values = [function.py_func.__globals__.get(instruction.argval) for instruction in loads]
    referenced_values += [cell.cell_contents for cell in function.py_func.__closure__ or ()]
    return {value for value in referenced_values if isinstance(value, JitFunction)}


def test_no_engine_function_recurses():
    """Recursion works after a fresh compile, but crashes a process that loads the engine from the cache."""
    call_graph = {function: find_callees(function) for function in collect_jit_functions()}
    assert sum(map(len, call_graph.values())) > len(call_graph) > 100
    TopologicalSorter(call_graph).prepare()


@pytest.mark.slow
def test_engine_source_contains_no_content_names():
    bundled_definitions = [
        definition
        for source in (*list_bundled_packs(), *list_bundled_scenarios())
        for definition in list_definitions(source)
    ]
    names = {
        name for definition in bundled_definitions for name in (definition.name, *definition.model.aliases)
    } | set(list_bundled_policies())
    text = " ".join(re.findall(r"[^\W_]+", " ".join(path.read_text("utf-8") for path in SOURCES).lower()))
    mentioned_names = {name for name in names if f" {re.sub('[-_]', ' ', name.lower())} " in text}
    assert "goblin" in names
    assert mentioned_names <= ALLOWED_WORDS | {archetype.name.lower() for archetype in Archetype}


def test_the_digest_covers_every_module_that_the_engine_imports():
    nodes = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_bytes()))]
    imported = {
        f"{node.module}.{name.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for name in node.names
    }
    imported |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {name.split(".")[1] for name in imported if name.startswith("sim.")} == {
        "engine",
        "layout",
        "limits",
    }
