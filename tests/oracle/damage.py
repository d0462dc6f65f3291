"""Checks damage against defences, its side effects for each archetype, and all other pool changes."""

from math import inf

from tests.oracle.abilities import evaluate_condition
from tests.oracle.conditional_bonuses import iter_applicable_bonuses
from tests.oracle.damage_rolls import compute_damage_amounts
from tests.oracle.event_attribution import find_causes, require_cause
from tests.oracle.expressions import UndeterminedValueError
from tests.oracle.violations import require_equal, require_true

DEFENCE_BY_ELEMENT = {
    **{"physical": "physical", "fire": "mana", "air": "mana", "earth": "life", "water": "life"},
    **{"light": "time", "dark": "time", "sound": "soul", "force": "soul"},
}
MAGIC_SHOCK = {"trickster": ("sp", -2), "fighter": ("sp", -1), "medium": ("mp", 1)}


def get_blocking_defence(state, element):
    """Return the name of the defence that blocks `element`, or None if there is none."""
    defence = state.scenario_data["elements"].get(element, {}).get("defence") or DEFENCE_BY_ELEMENT.get(
        element
    )
    return None if defence == "none" else defence


def find_shared_auras(state, creature):
    """Return the shared auras that cover `creature`, or None if the oracle cannot determine them."""
    covering = {}  # If two creatures have the same aura, the one with more stacks counts.
    for aura_owner in state.standing:
        for name, aura in aura_owner.auras.items():
            sharing = aura.definition.get("shared")
            if sharing and aura_owner.side == creature.side:
                is_covered = evaluate_condition(state, sharing["only"], aura_owner, creature)
                if is_covered is None:
                    return None
                if is_covered and (
                    sharing["within"] is None
                    or state.measure_distance(aura_owner, creature) <= sharing["within"]
                ):
                    covering[name] = max(
                        aura, covering.get(name, aura), key=lambda candidate: candidate.stacks
                    )
    return list(covering.values())


def compute_mitigation(state, creature, kind, name):
    """Return a `defence` or `resist` value including shared auras, or None if it is undetermined."""
    shared = find_shared_auras(state, creature)
    if shared is None:
        return None
    shared_bonuses = [aura.definition["bonus"] for aura in shared for _ in range(aura.stacks)]
    own_value = creature.get_own_mitigation(kind, name)
    return (max(own_value, 0) if kind == "defence" else own_value) + sum(
        bonus[kind].get(name, 0) for bonus in filter(None, shared_bonuses)
    )


class DamageChecker:
    def __init__(self, state):
        self.state = state

    def on_damage(self, hit):
        target, pools = hit.target, hit.target.pools
        require_true(target.standing, "ending", f"{target.name} is out")
        logged = (hit.blocked, hit.absorbed, hit.lost)
        self.check_hit(hit, logged)
        require_true(min(*logged, hit.amount - hit.blocked) >= 0, "damage", "a figure is below 0")
        pools["temp_hp"] -= hit.absorbed
        self.set_pool(hit, "hp", pools["hp"] - hit.lost, hit.hp)
        self.expect_archetype_change(hit)

    def check_hit(self, hit, logged):
        """Require one effect in progress to explain both the amount and `logged`.

        `logged` is (blocked, absorbed, lost).
        """
        expected, outcomes = set(), set()
        for activation, effect in require_cause(self.state, hit, "damage", element=hit.element):
            try:
                possible_amounts = compute_damage_amounts(self.state, activation, effect, hit.target)
            except UndeterminedValueError:
                possible_amounts = {None}
            expected |= possible_amounts
            if possible_amounts & {hit.amount, None}:
                outcomes.add(self.try_compute_outcome(hit, activation, effect))
        require_true(outcomes, "damage", f"the dice make {expected}")
        require_true(outcomes & {logged, None}, "damage", f"blocked, absorbed, lost: {outcomes}")
        self.state.damage_check_counts[
            "waived" if None in expected | outcomes else "exact" if len(expected) == 1 else "several"
        ] += 1

    def try_compute_outcome(self, hit, activation, effect):
        state = self.state
        try:
            defensive_bonuses = list(
                iter_applicable_bonuses(
                    state, activation, effect, hit.target, activation.user, "defence", "resist", "immune"
                )
            )
            pierce_bonuses = list(
                iter_applicable_bonuses(
                    state,
                    activation,
                    effect,
                    activation.user,
                    hit.target,
                    *["pierce"] * activation.is_basic_attack,
                )
            )
        except UndeterminedValueError:
            return None
        pierce = (
            max(
                0,
                activation.user.get_attack_bonus("pierce") + sum(bonus["pierce"] for bonus in pierce_bonuses),
            )
            * activation.is_basic_attack
        )
        return self.compute_outcome(
            hit,
            inf if activation.strike_source and activation.strike_source[1]["pierce"] else pierce,
            defensive_bonuses,
        )

    def compute_outcome(self, hit, pierce, defensive_bonuses):
        """Return the expected (blocked, absorbed, lost), or None if it is undetermined.

        `defensive_bonuses` are the target's conditional bonuses that apply to `hit`.
        """
        state, target, remaining, blocked = self.state, hit.target, hit.amount, 0
        shared = find_shared_auras(state, target)
        if shared is None:
            return None
        own_auras = [aura for aura in target.auras.values() if not aura.definition.get("shared")]
        sources = [
            target.stat_block,
            *(aura.definition for aura in own_auras + shared),
            *target.list_static_bonuses(),
            *defensive_bonuses,
        ]
        if any(
            immunity_key in source.get("immune", [])
            for source in sources
            for immunity_key in (hit.element, "damage")
        ):
            return 0, 0, 0
        if name := get_blocking_defence(state, hit.element):
            defence = compute_mitigation(state, target, "defence", name) + sum(
                bonus["defence"].get(name, 0) for bonus in defensive_bonuses
            )
            blocked = min(remaining, max(0, defence - pierce))
            remaining -= blocked
        if hit.element == "pure":  # Only conditional bonuses resist it.
            resisted = sum(bonus["resist"].get("pure", 0) for bonus in target.list_static_bonuses())
        else:
            resisted = compute_mitigation(state, target, "resist", hit.element)
        resisted += sum(bonus["resist"].get(hit.element, 0) for bonus in defensive_bonuses)
        remaining = remaining and max(0, remaining - resisted)
        absorbed = min(remaining, target.pools["temp_hp"])
        return (
            blocked,
            absorbed,
            min(remaining - absorbed, target.pools["hp"], target.stat_block["max_loss"] or remaining),
        )

    def expect_archetype_change(self, hit):
        target, archetype = hit.target, hit.target.stat_block.get("archetype", "none")
        pool, delta = "sp", 0
        defence = get_blocking_defence(self.state, hit.element)
        if defence == "physical" and archetype != "none":
            delta = -min(hit.blocked, 2 if archetype == "fighter" else hit.blocked)
        elif defence not in ("physical", None) and hit.lost:
            pool, delta = MAGIC_SHOCK.get(archetype, (pool, delta))
        delta = min(max(delta, -target.pools[pool]), target.get_stat(pool) - target.pools[pool])
        if delta:
            self.state.expect_event("archetypes", "change", target=target.name, resource=pool, by=delta)

    def on_change(self, change):
        state, creature, pool = self.state, change.target, change.resource
        if state.grid and not change.is_expected:
            keys = {"hp": ["heal"], "temp_hp": ["temp_hp"]}.get(pool, []) * (change.by > 0)
            candidates = [cause for key in keys for cause in find_causes(state, change, key)]
            require_true(creature.standing, "ending", f"{creature.name} is out")
            if not candidates:
                require_cause(state, change, "restore" if change.by > 0 else "drain", resource=pool)
        if pool == "ap" and (creature not in state.acting or creature.mind != "hero"):
            creature.next_ap += change.by
            return
        require_true(
            pool != "reserve" or change.by < 0 or creature.banks, "R18", "only one who banks has a reserve"
        )
        self.set_pool(change, pool, creature.pools[pool] + change.by, change.now)

    def set_pool(self, event, pool, expected, logged):
        creature = event.target
        require_equal(logged, expected, "ledger", f"{creature.name}'s {pool}")
        maximum = creature.get_stat(pool) if pool in ("hp", "mp", "sp") else expected
        require_true(0 <= expected <= maximum, "ledger", f"{creature.name}'s {pool} is out of bounds")
        require_true(
            pool != "reserve" or expected <= self.state.rules["reserve_cap"],
            "R20",
            "the reserve is over its cap",
        )
        creature.pools[pool] = expected
        if pool == "hp" and not expected:
            self.state.expect_event("ending", "out", target=creature.name)

    def on_out(self, out):
        require_true(out.is_expected, "ending", f"{out.target.name} has HP left")
        out.target.standing, out.target.pools["temp_hp"] = False, 0

    def on_figures(self, event):
        creature = event.actor
        creature.pools |= {
            pool: min(creature.pools[pool], creature.get_stat(pool)) for pool in ("hp", "mp", "sp")
        }
        expected = [creature.get_stat(name) for name in ("hp", "mp", "sp", "speed")]
        require_equal(
            [event.max_hp, event.max_mp, event.max_sp, event.speed],
            expected,
            "ledger",
            f"{creature.name}'s figures",
        )
