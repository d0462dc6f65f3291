"""Applies Milestones and the ladder to a hero's stat block, using only the scenario data."""

from collections import Counter

from tests.oracle.rolled_hp import recompute_rolled_hp
from tests.oracle.violations import require_equal, require_true

SLOT_CAPACITY = {"accessory": 2}
STAT_NAMES = ("level", "hp", "mp", "sp", "speed", "agility", "body", "mind", "intuition")


def list_rewards(scenario_data, name, entry):
    """Return the common reward, then that of `entry`. The entry's weapon replaces the common one."""
    common = scenario_data["milestones"][name]
    hero_reward = common["party"].get(entry)
    return (
        [common | {"weapon": hero_reward["weapon"] or common["weapon"]}, hero_reward | {"weapon": None}]
        if hero_reward
        else [common]
    )


def apply_ladder(hero, old_level, new_level):
    ladder = hero.scenario_data["ladders"].get(hero.scenario_data["rules"]["ladder"], {})
    for pool in ("hp", "sp"):
        if values := ladder.get(pool):
            add_to_stat(hero, pool, values[max(new_level, 1) - 1] - values[max(old_level, 1) - 1])


def add_to_stat(hero, stat, amount):
    if stat == "hp" and hero.rolls_hp:
        hero.stat_block = hero.stat_block | {"hp": f"({hero.stat_block['hp']})+{amount}"}
    else:
        hero.stat_block = hero.stat_block | {stat: hero.stat_block[stat] + amount}
    if stat == "hp":
        hero.base_hp += amount


def raise_stats(hero, raises):
    apply_ladder(hero, hero.stat_block["level"], hero.stat_block["level"] + raises["level"])
    for stat in STAT_NAMES:
        add_to_stat(hero, stat, raises[stat])
    for kind in ("defence", "resist"):
        total = Counter(hero.stat_block[kind])
        total.update(raises[kind])
        hero.stat_block = hero.stat_block | {kind: dict(total)}


def equip_item(hero, item, worn, carried, loadout):
    """Equip `item`, updating `worn` and `carried` in place. A full slot is freed in `loadout` order."""

    def get_slot(name):
        return hero.get_equipment(name)["slot"] or name

    occupants = [name for name in worn.elements() if get_slot(name) == get_slot(item)]
    if len(occupants) >= SLOT_CAPACITY.get(get_slot(item), 1):
        displaced = next(name for name in [*loadout, *occupants] if name in occupants)
        worn[displaced] -= 1
        carried[displaced] += 1
    worn[item] += 1


def apply_milestone(hero, name):
    """Give `hero` the stats, items and abilities of the Milestone `name`, and return its rewards."""
    applied_rewards = list_rewards(hero.scenario_data, name, hero.entry)
    old_loadout = hero.loadout
    planned = Counter(old_loadout)
    for reward in applied_rewards:
        raise_stats(hero, reward["raises"])
        for item in filter(None, [reward["weapon"], *reward["gear"]]):
            equip_item(hero, item, hero.worn, hero.carried, old_loadout)
            equip_item(hero, item, planned, Counter(), old_loadout)
            hero.loadout = [*(other for other in hero.loadout if planned[other]), item]
        hero.carried.update(reward["loot"])
        for key in ("techniques", "tricks", "auras"):
            hero.stat_block = hero.stat_block | {key: list(dict.fromkeys(hero.stat_block[key] + reward[key]))}
    hero.auras = hero.build_innate_auras()
    return applied_rewards


def find_unlockable_mystery(hero, requested):
    """Return the Mystery that `requested`, a name or `next`, unlocks; None if it unlocks nothing."""
    locked = [
        name
        for name in (hero.stat_block["unlocks"] if requested == "next" else [requested])
        if name not in hero.allowance
    ]
    return (
        locked[0] if locked and len(hero.allowance) < hero.scenario_data["rules"]["mysteries_max"] else None
    )


def initialize_hero(hero):
    """Apply the ladder and the already reached Milestones to a hero of the party."""
    rolled_hp = hero.base_hp
    apply_ladder(hero, 1, hero.stat_block["level"])
    for name in hero.scenario_data["reached"]:
        for requested in (
            requested for reward in apply_milestone(hero, name) for requested in reward["opens"]
        ):
            if mystery := find_unlockable_mystery(hero, requested):
                hero.allowance[mystery] = hero.uses[mystery] = min(
                    1, hero.scenario_data["rules"]["mystery_cap"]
                )
    if hero.rolls_hp:
        hero.base_hp = rolled_hp  # The logged roll already includes the increases.
    hero.refill_pools("hp", "mp", "sp")


def check_milestone(state, event):
    """Check a `milestone` event, register the events that must follow it, and return its `opens` entries."""
    hero = event.actor
    old_maximums = {pool: hero.get_stat(pool) for pool in ("hp", "mp", "sp")}
    known_techniques = {*hero.stat_block["techniques"], *hero.learnt}
    counts = {name: (hero.carried[name], hero.worn[name]) for name in hero.carried | hero.worn}
    applied_rewards = apply_milestone(hero, event.milestone)
    if hero.rolls_hp:
        hero.base_hp = recompute_rolled_hp(state, hero)
    for pool, old_maximum in old_maximums.items():
        require_equal(
            getattr(event, f"max_{pool}"), hero.get_stat(pool), "milestone", f"{hero.name}'s most {pool}"
        )
        hero.pools[pool] = min(
            hero.pools[pool] + max(0, hero.get_stat(pool) - old_maximum), hero.get_stat(pool)
        )
    require_equal(
        (event.level, event.speed),
        (hero.stat_block["level"], hero.get_stat("speed")),
        "milestone",
        "the figures",
    )
    for name in hero.carried | hero.worn:
        if (new_counts := (hero.carried[name], hero.worn[name])) != counts.get(name):
            state.expect_event(
                "milestone", "item", actor=hero.name, item=name, carried=new_counts[0], worn=new_counts[1]
            )
    for name in set(hero.stat_block["techniques"]) - known_techniques:
        hero.learnt.add(name)
        state.expect_event("milestone", "learn", actor=hero.name, technique=name)
    require_true(set(event.tricks) <= set(hero.stat_block["tricks"]), "milestone", "no such Trick is due")
    return [requested for reward in applied_rewards for requested in reward["opens"]]
