"""Vectorized extraction of pacing metrics from event logs: initiative, midpoint lead and turn usage."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.experiments.metrics import get_column
from sim.layout import events
from sim.layout.enums import Outcome, Resource, Stat
from sim.runner.chunk import Chunk
from sim.runner.logs import select_events
from sim.statistics.clustered_proportions import compute_cross_products
from sim.statistics.histograms import Samples

IntArray = NDArray[np.int64]
ActionKey = tuple[str, str]  # an ability's name and origin

TURN_KINDS = ("idle", "walked", "out")  # "walked" (movement only) is a subset of "idle"


def list_party_actions(compiled: CompiledScenario) -> list[ActionKey]:
    """Return the distinct non-reaction abilities of the party, including those of transformed forms."""
    abilities = compiled.names.abilities
    party_abilities = (
        ability for ability in abilities if ability.owner.side in ("party", "form") and not ability.reaction
    )
    return list(dict.fromkeys((ability.name, ability.origin) for ability in party_abilities))


def extract_feel_samples(compiled: CompiledScenario, chunk: Chunk) -> Samples:
    """Return each metric's cross products for `ClusteredProportions`, summed over `chunk`.

    The shape is [1, subject, count, count].
    """
    logs = _BattleLogs(compiled, chunk)
    outcome = get_column(compiled, chunk, "outcome")[:, np.newaxis]
    won, lost = outcome == Outcome.WIN, outcome == Outcome.LOSS
    initiative, midpoint_lead = (
        logs.compute_initiative_balance()[:, np.newaxis],
        logs.compute_midpoint_lead()[:, np.newaxis],
    )
    scheduled_turns, turns = logs.count_turns()
    action_counts = logs.count_actions()
    hero_totals = np.broadcast_to(action_counts.sum(axis=2, keepdims=True), action_counts.shape)
    party_action_counts = action_counts.sum(axis=1)
    counts: dict[str, tuple[NDArray[Any], ...]] = {
        "win": (won, np.ones_like(won)),
        "initiative": (won & (initiative < 0), initiative < 0, won & (initiative > 0), initiative > 0),
        "comebacks": ((won & (midpoint_lead < 0)) | (lost & (midpoint_lead > 0)), won | lost),
        "rallies": (won & (midpoint_lead < 0), midpoint_lead < 0),
        **{kind: (turns[kind], scheduled_turns) for kind in TURN_KINDS},
        "hero_actions": (action_counts.reshape(len(won), -1), hero_totals.reshape(len(won), -1)),
        "actions": (
            party_action_counts,
            np.broadcast_to(party_action_counts.sum(axis=1, keepdims=True), party_action_counts.shape),
        ),
    }
    return {name: compute_cross_products(*arrays)[np.newaxis] for name, arrays in counts.items()}


class _BattleLogs:
    """Concatenated event logs of a chunk. Slots list heroes first, then foes; summons have no slot."""

    def __init__(self, compiled: CompiledScenario, chunk: Chunk) -> None:
        self.compiled, self.log = compiled, np.concatenate(chunk.logs)
        self.battle_count, self.hero_count, self.slot_count = (
            len(chunk.logs),
            len(compiled.heroes),
            len(compiled.sections["slots"]),
        )
        self.event_battles = np.repeat(np.arange(self.battle_count), [len(log) for log in chunk.logs])
        self.phase_counts = get_column(compiled, chunk, "phases")
        self.phase_offsets = (
            np.cumsum(self.phase_counts) - self.phase_counts
        )  # into the Phases of all battles
        event_index, slot, value = select_events(self.log, events.Initiative, "actor", "value").T
        wins_ties = (slot >= self.hero_count) == compiled.sections["rules"]["monsters_first"].item()
        self.precedence = np.zeros((self.battle_count, self.slot_count), np.int64)  # higher acts first
        self.precedence[self.event_battles[event_index], slot] = 2 * value + wins_ties

    def compute_initiative_balance(self) -> IntArray:
        """Count, per battle, the hero-foe pairs in which the hero acts first minus those led by the foe."""
        heroes, foes = self.precedence[:, : self.hero_count], self.precedence[:, self.hero_count :]
        balance: IntArray = np.sign(heroes[:, :, np.newaxis] - foes[:, np.newaxis, :]).sum(axis=(1, 2))
        return balance

    def compute_midpoint_lead(self) -> NDArray[np.float64]:
        """Return the party's remaining HP fraction minus the foes', after half of each battle's turns."""
        turn_starts = select_events(self.log, events.Turn)[:, 0]
        turn_counts = np.bincount(self.event_battles[turn_starts], minlength=self.battle_count)
        midpoints = np.append(turn_starts, len(self.log))[
            np.cumsum(turn_counts) - turn_counts + turn_counts // 2
        ]
        changes = self._read_hp_changes()
        event_index, slot, hp_after, hp_before = changes[changes[:, 1] < self.slot_count].T
        battle = self.event_battles[event_index]
        max_hp = self._get_base_max_hp()
        np.maximum.at(max_hp, (battle, slot), hp_before)  # gear and auras may raise max HP
        last_change = np.full(max_hp.shape, -1)
        early_changes = np.flatnonzero(event_index < midpoints[battle])
        np.maximum.at(last_change, (battle[early_changes], slot[early_changes]), early_changes)
        initial_hp = np.maximum(1, max_hp - self.compiled.sections["slots"]["missing_hp"])
        remaining_hp = np.where(last_change < 0, initial_hp, np.append(hp_after, 0)[last_change])
        sides = (slice(self.hero_count), slice(self.hero_count, None))
        hp = np.array([[values[:, side].sum(axis=1) for side in sides] for values in (remaining_hp, max_hp)])
        side_hp, side_max_hp = hp + self._sum_joined_summon_hp(midpoints, changes)
        lead: NDArray[np.float64] = side_hp[0] / side_max_hp[0] - side_hp[1] / side_max_hp[1]
        return lead

    def count_turns(self) -> tuple[IntArray, dict[str, IntArray]]:
        """Return each hero's scheduled turn count, and its counts by `TURN_KINDS`, shaped [battle, hero].

        A hero has one turn per Phase from its arrival, unless the battle ended before it could act.
        """
        began = self._mark_phases(
            np.concatenate([self._read_hero_events(events.Turn), self._read_hero_events(events.Surprised)])
        )
        acted = self._mark_phases(self._read_hero_actions()[:, :2])
        walked = self._mark_phases(self._read_hero_events(events.Move))
        last_phase = self.phase_offsets + self.phase_counts - 1
        scheduled = np.ones_like(acted)
        scheduled[last_phase] = acted[last_phase] | (
            self.precedence[:, : self.hero_count] > self._get_last_actor_precedence()
        )
        phase = np.arange(len(scheduled)) - np.repeat(self.phase_offsets, self.phase_counts) + 1
        scheduled &= (
            phase[:, np.newaxis] >= self.compiled.sections["slots"]["arrival_phase"][: self.hero_count]
        )
        standing = began & ~self._mark_knockouts_in_own_turn()
        idle = scheduled & standing & ~acted
        flags_by_kind = {"idle": idle, "walked": idle & walked, "out": scheduled & ~standing & ~acted}

        def sum_by_battle(flags: NDArray[np.bool_]) -> IntArray:
            return np.add.reduceat(flags.astype(np.int64), self.phase_offsets)

        return sum_by_battle(scheduled), {kind: sum_by_battle(flags) for kind, flags in flags_by_kind.items()}

    def count_actions(self) -> IntArray:
        """Count each hero's uses of each action in `list_party_actions`, shaped [battle, hero, action]."""
        event_index, hero, action = self._read_hero_actions().T
        counts = np.zeros(
            (self.battle_count, self.hero_count, len(list_party_actions(self.compiled))), np.int64
        )
        np.add.at(counts, (self.event_battles[event_index], hero, action), 1)
        return counts

    def _sum_joined_summon_hp(self, end_indices: IntArray, changes: IntArray) -> IntArray:
        """Sum the HP of the summons that joined a side before `end_indices`.

        The result is indexed by [remaining or initial, side, battle].
        """
        hp = np.zeros((2, 2, self.battle_count), np.int64)
        if not self.compiled.sections["effects"]["joins"].any():
            return hp
        is_foe: dict[tuple[int, int], bool] = {}
        for event_index, summoner, summon, joins, max_hp in select_events(
            self.log, events.Summon, "actor", "target", "joins", "hp"
        ).tolist():
            battle = self.event_battles[event_index]
            side = is_foe[battle, summon] = is_foe.get((battle, summoner), summoner >= self.hero_count)
            if joins and event_index < end_indices[battle]:
                later_changes = changes[
                    slice(*np.searchsorted(changes[:, 0], (event_index, end_indices[battle])))
                ]
                hp[:, int(side), battle] += (
                    [max_hp, *later_changes[later_changes[:, 1] == summon, 2]][-1],
                    max_hp,
                )
        return hp

    def _read_hero_events(self, event_type: Any, *fields: str) -> IntArray:
        """Return (event index, actor, *fields) for each `event_type` event whose actor is a hero."""
        rows = select_events(self.log, event_type, "actor", *fields)
        hero_rows: IntArray = rows[rows[:, 1] < self.hero_count]
        return hero_rows

    def _read_hero_actions(self) -> IntArray:
        """Return (event index, hero, action index) for each hero action that is not a reaction."""
        action_indices = {action: index for index, action in enumerate(list_party_actions(self.compiled))}
        abilities = self.compiled.names.abilities
        action_by_ability = np.array(
            [
                -1 if ability.reaction else action_indices.get((ability.name, ability.origin), -1)
                for ability in abilities
            ]
        )
        acts = self._read_hero_events(events.Act, "chosen")
        acts[:, 2] = action_by_ability[acts[:, 2]]
        hero_actions: IntArray = acts[acts[:, 2] >= 0]
        return hero_actions

    def _mark_phases(self, hero_events: IntArray) -> NDArray[np.bool_]:
        """Convert (event index, hero) rows to a mask shaped [Phase across all battles, hero]."""
        event_index, hero = hero_events.T
        flags = np.zeros((self.phase_counts.sum(), self.hero_count), bool)
        flags[
            self.phase_offsets[self.event_battles[event_index]] + self.log["phase"][event_index] - 1, hero
        ] = True
        return flags

    def _mark_knockouts_in_own_turn(self) -> NDArray[np.bool_]:
        """Return the [Phase, hero] mask of heroes who went out during their own turn, as by poison."""
        knockouts = select_events(self.log, events.Out, "target")
        knockouts = knockouts[knockouts[:, 1] < self.hero_count]
        began, ended = self._read_hero_events(events.Turn), self._read_hero_events(events.TurnEnd)
        in_turn = np.zeros(len(knockouts), bool)
        for hero in range(self.hero_count):
            is_hero = knockouts[:, 1] == hero
            starts, ends = (
                np.searchsorted(turn_events[turn_events[:, 1] == hero, 0], knockouts[is_hero, 0])
                for turn_events in (began, ended)
            )
            in_turn[is_hero] = starts > ends
        return self._mark_phases(knockouts[in_turn])

    def _get_last_actor_precedence(self) -> IntArray:
        """Return the precedence of the last non-summon to start a turn in each battle, shaped [battle, 1]."""
        event_index, slot = select_events(self.log, events.Turn, "actor").T
        event_index, slot = event_index[slot < self.slot_count], slot[slot < self.slot_count]
        last = (
            np.searchsorted(self.event_battles[event_index], np.arange(self.battle_count), side="right") - 1
        )
        return np.take_along_axis(self.precedence, np.append(slot, 0)[last, np.newaxis], axis=1)

    def _get_base_max_hp(self) -> IntArray:
        """Return maximum HP before bonuses, using rolled HP where logged, shaped [battle, slot]."""
        stat_blocks = self.compiled.sections["stat_blocks"][self.compiled.sections["slots"]["stat_block"]]
        max_hp = np.tile(stat_blocks["stats"][:, Stat.HP].astype(np.int64), (self.battle_count, 1))
        event_index, slot, hp = select_events(self.log, events.RolledHp, "actor", "hp").T
        max_hp[self.event_battles[event_index], slot] = hp
        return max_hp

    def _read_hp_changes(self) -> IntArray:
        """Return (event index, creature, HP after, HP before) for each HP change, in log order."""
        damaged = select_events(self.log, events.Damage, "target", "hp", "lost")
        paid = select_events(self.log, events.Pay, "actor", "left", "amount", "resource")
        changed = select_events(self.log, events.Change, "target", "now", "by", "resource")
        changed[:, 3] *= -1
        revived = select_events(self.log, events.Revive, "target", "hp", "hp")
        revived[:, 3] *= -1
        hp_rows = (rows[rows[:, 4] == Resource.HP, :4] for rows in (paid, changed))
        collapsed = np.pad(select_events(self.log, events.Collapse, "target"), ((0, 0), (0, 2)))
        changes = np.concatenate([damaged, revived, collapsed, *hp_rows])
        changes[:, 3] += changes[:, 2]  # HP lost + HP after = HP before
        ordered: IntArray = np.asfortranarray(changes[np.argsort(changes[:, 0])])  # for column searches
        return ordered
