"""Checks late arrivals, wounded or surprised starts, and multi-part creatures."""

from tests.oracle.violations import require_true


def apply_start_conditions(state):
    ambushing_sides = {
        creature.side for creature in state.creatures.values() if creature.stat_block["ambush"]
    }
    for creature in state.creatures.values():
        stat_block, pools = creature.stat_block, creature.pools
        pools["hp"] = min(pools["hp"], max(1, creature.get_stat("hp") - stat_block["missing_hp"]))
        creature.absent = stat_block["arrives"] > 1
        creature.standing = not creature.absent
        if not creature.absent and (stat_block["surprised"] or ambushing_sides - {creature.side}):
            creature.surprised_in = 1


class ArrivalChecker:
    def __init__(self, state):
        self.state = state

    def on_arrive(self, arrive):
        state, newcomer = self.state, arrive.actor
        require_true(
            newcomer.absent and state.phase >= newcomer.stat_block["arrives"],
            "arrivals",
            f"{newcomer.name} is not due",
        )
        require_true(state.history[-1].event != "turn_end", "arrivals", "newcomers come as a Phase begins")
        nearest_cells = state.list_nearest_free_cells(newcomer)
        require_true(
            tuple(arrive.at) in nearest_cells, "arrivals", f"the nearest free cells are {nearest_cells}"
        )
        state.place_creature(newcomer, arrive.at)
        newcomer.absent, newcomer.standing = False, True
        newcomer.surprised_in = state.phase if newcomer.stat_block["surprised"] else None

    def on_phase(self, _):
        self.checked = False

    def on_turn(self, _):
        absent_creatures = [creature for creature in self.state.creatures.values() if creature.absent]
        for newcomer in (
            creature
            for creature in absent_creatures
            if creature.stat_block["arrives"] <= self.state.phase and not self.checked
        ):
            require_true(
                not self.state.list_nearest_free_cells(newcomer),
                "arrivals",
                f"{newcomer.name} should have arrived",
            )
        self.checked = True


class PartChecker:
    def __init__(self, state):
        self.state = state

    def on_start(self, _):
        self.state.pending_parts = {}  # for each parent that has just arrived, the parts still to appear
        self.lost_vital_part = set()  # the parents that lost a vital part in this action

    def expect_parts(self, parent):
        names = [name for name, count in parent.stat_block.get("parts", {}).items() for _ in range(count)]
        self.state.pending_parts[parent] = [] if parent.whole else names

    def on_phase(self, event):
        for parent in self.state.standing if event.phase == 1 else ():
            self.expect_parts(parent)

    def on_arrive(self, arrive):
        self.expect_parts(arrive.actor)

    def on_summon(self, summon):
        self.expect_parts(self.state.creatures[summon.target])

    def on_damage(self, hit):
        self.expect_shared_damage(hit.target, hit.lost + hit.absorbed)

    def on_change(self, change):
        if change.resource == "hp" and change.by < 0 and not change.is_expected:
            self.expect_shared_damage(change.target, -change.by)

    def expect_shared_damage(self, part, damage):
        shared_damage = part.whole and min(
            damage * part.stat_block["shares_wounds"] // 100, part.whole.pools["hp"]
        )
        if shared_damage:
            self.state.expect_event(
                "parts", "change", target=part.whole.name, resource="hp", by=-shared_damage
            )

    def on_out(self, out):
        self.expect_part_collapses(out.target)
        if out.target.whole and out.target.stat_block["vital"]:
            self.lost_vital_part.add(out.target.whole)

    def on_leave(self, leave):
        self.expect_part_collapses(leave.actor)

    def expect_part_collapses(self, parent):
        for part in self.state.list_parts(parent):
            self.state.expect_event("parts", "collapse", actor=parent.name, target=part.name, whole=False)

    def should_collapse(self, parent):
        vital_parts = [part for part in self.state.list_parts(parent) if part.stat_block["vital"]]
        return parent in self.lost_vital_part and parent.standing and not vital_parts

    def on_collapse(self, event):
        fallen = event.target
        require_true(
            self.should_collapse(fallen) if event.whole else event.is_expected,
            "parts",
            f"{fallen.name} should stand",
        )
        fallen.pools |= {"hp": 0, "temp_hp": 0}
        fallen.standing = event.whole
        if event.whole:
            self.lost_vital_part.discard(fallen)
            self.state.expect_event("parts", "out", target=fallen.name)

    def on_turn_end(self, _):
        for parent, missing_parts in self.state.pending_parts.items():
            require_true(not missing_parts, "parts", f"{parent.name} lacks {missing_parts}")
        for parent in self.lost_vital_part:
            require_true(
                not self.should_collapse(parent), "parts", f"{parent.name} outlives its last vital part"
            )
        self.lost_vital_part.clear()
