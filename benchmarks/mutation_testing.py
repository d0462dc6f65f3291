"""Mutation testing: enable one incorrect rule at a time in a copy of the engine, and run the tests.

    python -m benchmarks.mutation_testing [NAME ...]

The copy is compiled once, with each mutation behind a run-time switch. Exits with 1 if a mutant survives.
"""

import ast
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.engine.project_copies import copy_project

SUITE = ["tests/engine/test_edge_cases.py", "tests/rules", "tests/effects"]

# name: (text that occurs exactly once in sim/engine, mutated text)
MUTATIONS = {
    "cap 13": ("reserve_cap - hero.reserve if", "reserve_cap + 1 - hero.reserve if"),
    "walks without the CA": ("creature.ca > 0 and creature.ap > 0", "creature.ap > 0"),
    "pays the last HP": ("creature.hp > ability.cost", "creature.hp >= ability.cost"),
    "magic at 0 SP": ("needs_sanity and creature.sp == 0", "needs_sanity and creature.sp < 0"),
    "a check must beat its difficulty": ("total >= check.difficulty", "total > check.difficulty"),
    "a second diagonal": ("took_diagonal |= walk.diagonal", "took_diagonal = walk.diagonal"),
    "sight past a corner": ("<= abs(dx) + abs(dy)", "< abs(dx) + abs(dy)"),
    "weakness through a block": ("if amount > blocked and", "if amount >= blocked and"),
    "blocked magic costs SP": ("NO_DEFENCE and hp_lost > 0", "NO_DEFENCE and hp_lost + blocked > 0"),
    "both out is a win": ("= is_defeated(ctx, Side.PARTY)", "= not is_defeated(ctx, Side.FOES)"),
    "a timeout is rewarded": (
        "    if battle.outcome == Outcome.WIN",
        "    if battle.outcome != Outcome.LOSS",
    ),
    "a twelfth Mystery": (">= ctx.static.rules.mysteries_max", "> ctx.static.rules.mysteries_max"),
    "learns a point late": ("<= earned_points[technique]", "< earned_points[technique]"),
    "summons earn points": ("battle.sides[Side.FOES] & ~battle.summoned", "battle.sides[Side.FOES]"),
    "upkeep needs a spare AP": ("aura_source.ap >= upkeep", "aura_source.ap > upkeep"),
    "a chance is 1% short": ("100) <= percent", "100) < percent"),
    "heroes roll as a group": ("is_foe and rules.group_initiative", "rules.group_initiative"),
    "temporary HP outlast a knockout": ("creature.temp_hp = creature.ap =", "creature.ap ="),
    "an unarmed attack prefers the CA": (
        "(ability.ap_or_ca and creature.ap < ability.cost)",
        "(ability.ap_or_ca and creature.ap <= ability.cost)",
    ),
    "yesterday's uses add up": (".uses[mystery] = progress", ".uses[mystery] += progress"),
}

SWITCH_MODULE_SOURCE = """
import ctypes, os
import llvmlite.binding, numba.extending

_mutation_index = ctypes.c_int64(int(os.environ["MUTATION_INDEX"]))
llvmlite.binding.add_symbol("mutation_index", ctypes.addressof(_mutation_index))

@numba.extending.intrinsic
def get_mutation_index(typing_context):
    def generate_load(context, builder, *_):
        integer_type = context.get_value_type(numba.int64)
        return builder.load(context.get_c_value(builder, integer_type, "mutation_index"))
    return numba.int64(), generate_load
"""
NO_MUTATION = -1


def locate_mutations(project: Path) -> dict[Path, list[int]]:
    """Return the indices in `MUTATIONS` by engine file. Exit unless each original text occurs once."""
    sources = {file: file.read_text(encoding="utf-8") for file in project.glob("sim/engine/**/*.py")}
    indices_by_file: dict[Path, list[int]] = {}
    for mutation_index, (name, (original_text, _)) in enumerate(MUTATIONS.items()):
        files = [file for file, source in sources.items() for _ in range(source.count(original_text))]
        if len(files) != 1:
            sys.exit(f"'{name}': `{original_text}` occurs {len(files)} times. Update MUTATIONS.")
        indices_by_file.setdefault(files[0], []).append(mutation_index)
    return indices_by_file


def apply_mutations(file: Path, mutation_indices: list[int]) -> None:
    """Rewrite each mutated function in `file` as `if get_mutation_index() == N: MUTANT else: ORIGINAL`."""
    source = file.read_text(encoding="utf-8")
    tree = ast.parse(source)
    for mutation_index in mutation_indices:
        original_text, mutated_text = list(MUTATIONS.values())[mutation_index]
        versions = zip(
            tree.body,
            ast.parse(source).body,
            ast.parse(source.replace(original_text, mutated_text)).body,
            strict=True,
        )
        [(function, mutant)] = [
            (node, mutated_node)
            for node, original_node, mutated_node in versions
            if ast.dump(original_node) != ast.dump(mutated_node)
        ]
        condition = ast.parse(f"get_mutation_index() == {mutation_index}", mode="eval").body
        function.body = [ast.If(condition, mutant.body, function.body)]
    file.write_text(
        f"from sim.engine.switch import get_mutation_index\n{ast.unparse(tree)}", encoding="utf-8"
    )


def find_first_failure(project: Path, mutation_index: int) -> str | None:
    """Run the suite with one mutation enabled. Return the first failing test ID, or None if all pass."""
    process = subprocess.run(
        [sys.executable, "-m", "pytest", "-xq", "--tb=line", *SUITE],
        cwd=project,
        env=os.environ | {"PYTHONPATH": str(project), "MUTATION_INDEX": str(mutation_index)},
        capture_output=True,
        text=True,
    )
    if process.returncode == 0:
        return None
    failure = re.search(r"^FAILED (\S+)", process.stdout, re.MULTILINE)
    return failure[1] if failure else sys.exit(process.stdout + process.stderr)


def main(names: list[str]) -> bool:
    mutation_indices = [list(MUTATIONS).index(name) for name in names]
    survivor_count = 0
    with tempfile.TemporaryDirectory() as directory:
        project = copy_project(Path(directory), "tests", "docs", "pyproject.toml")
        (project / "sim/engine/switch.py").write_text(SWITCH_MODULE_SOURCE, encoding="utf-8")
        for file, file_mutation_indices in locate_mutations(project).items():
            apply_mutations(file, file_mutation_indices)
        if failure := find_first_failure(project, NO_MUTATION):
            sys.exit(f"{failure} fails with no mutation enabled.")
        for name, mutation_index in zip(names, mutation_indices, strict=True):
            failure = find_first_failure(project, mutation_index)
            survivor_count += failure is None
            print(f"{name}: {failure or 'MISSED'}", flush=True)
    print(f"{len(names) - survivor_count} of {len(names)} caught")
    return not survivor_count


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:] or list(MUTATIONS)))
