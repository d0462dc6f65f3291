"""Compile Milestone rewards. A hero has a separate stat block for each stage of advancement."""

from itertools import chain

from sim.compiler.compiled_scenario import NameTables, Owner, SourceLine
from sim.compiler.scenario_compiler import ScenarioCompiler, build_record
from sim.content.models.milestones import NEXT_UNLOCK
from sim.layout import static_data
from sim.layout.enums import NONE


def write_advances(compiler: ScenarioCompiler) -> None:
    """Write one advancement record per hero for each Milestone that the campaign reaches."""
    scenario = compiler.scenario
    for name, after in zip(scenario.ahead, scenario.stages[1:], strict=True):
        for entry, hero in after.items():
            if not hero.count:
                continue
            reward = compiler.library.milestones[name].get_reward(entry)
            loot = ((compiler.item_ids(item), count) for item, count in reward.loot.items())
            unlocked_mysteries = (
                NONE if mystery == NEXT_UNLOCK else compiler.mystery_ids(mystery) for mystery in reward.opens
            )
            row = build_record(
                static_data.Advancement,
                stat_block=compiler.register_stat_block(Owner("party", entry), hero),
                techniques=compiler.technique_ids.build_mask(reward.techniques),
                equipment=compiler.extend("lists", map(compiler.item_ids, reward.equipped_items)),
                loot=compiler.extend("lists", chain.from_iterable(loot)),
                unlocks=compiler.extend("lists", unlocked_mysteries),
            )
            compiler.extend("advancements", [row] * hero.count)


def merge_stage_omissions(names: NameTables) -> None:
    """Give each policy line one omission reason across a hero's stages.

    A line is omitted only if every stage omits it.
    """

    def make_key(line: SourceLine) -> SourceLine:
        return line._replace(never="")

    reasons_by_line: dict[SourceLine, set[str]] = {}
    for line in names.source_lines:
        reasons_by_line.setdefault(make_key(line), set()).add(line.never)
    names.source_lines = [
        line._replace(
            never=next(
                reason for reason in ("", "condition", "lacks") if reason in reasons_by_line[make_key(line)]
            )
        )
        for line in names.source_lines
    ]
