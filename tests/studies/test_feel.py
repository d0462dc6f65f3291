"""`feel` flags injected problems, and its counts match the replayed logs."""

from collections import Counter

import pytest

import sim
from sim.rendering.summaries import summarize_result
from sim.runner.recording import record_battle
from tests.studies.helpers import flatten_overrides, load_case

pytestmark = pytest.mark.slow

# A long, high-variance battle in which two heroes attack and punch each turn. It should raise no flag.
BASELINE = sim.loads("""
map: HMH
weapons: {sword: {damage: d12}}
party: {hero: {hp: 40, count: 2, weapon: sword, policy: [attack, unarmed]}}
foes: {brute: {hp: 115, speed: 0, targeting: random, attack: {damage: d20}}}
""")


def get_flags(scenario, battles=1000, **options):
    flag_table = sim.feel(scenario, battles, **options).flags
    return set(zip(flag_table["kind"], flag_table["hero"], strict=True))


def test_baseline_raises_no_flag():
    assert [get_flags(BASELINE, 300, seed=seed) for seed in range(5)] == [set()] * 5
    assert "nothing clearly stands out" in summarize_result(sim.feel(BASELINE, 300)).lead


def test_metrics_exactly_at_thresholds_are_rarely_flagged():
    """Rolled HP makes a hero idle in a third of the battles, and use its weapon in 3 of 4 of the others."""
    lines = [
        {"do": "end", "if": "self.max_hp <= 904"},
        {"do": "unarmed", "pay": "ca", "if": "self.max_hp > 910"},
        "attack",
    ]
    hero = {"count": 6, "hp": "900+d12", "weapon": "sword", "policy": lines}
    overrides = {"map": "HHH\nHMH\n.H.", "party.hero": hero, "foes.brute.hp": 999, "rules.max_phases": 3}
    scenario = flatten_overrides(load_case("duel", overrides))
    heroes = sim.feel(scenario, 1000).heroes
    assert [heroes["idle"].mean(), heroes["share"].mean()] == pytest.approx([1 / 3, 3 / 4], abs=0.02)
    assert sum(bool(get_flags(scenario, 200, seed=seed)) for seed in range(20)) <= 1


def test_joining_summons_count_toward_midpoint_lead():
    """The ooze dies at once. Its summoned blob leads at the midpoint and wins, which is not a comeback."""
    split = {"when": "out", "effects": [{"summon": "blob", "joins": True}]}
    ooze = {"hp": 1, "initiative": -9, "actions": {"split": split}}
    scenario = load_case(
        "duel", {"foes": {"ooze": ooze}, "monsters.blob": {"hp": 500, "attack": {"damage": 1}}}
    )
    [row] = sim.feel(scenario, 5).table.to_dict("records")
    assert (row["win"], row["comebacks"]) == (0, 0)
    summoner_overrides = {"tricks.call": {"once": "battle", "effects": [{"summon": "blob", "joins": True}]}}
    summoner_overrides |= {"party.hero.tricks": ["call"], "party.hero.policy": ["call"], "party.hero.hp": 1}
    brute = {"hp": 20, "initiative": -9, "targeting": "weakest", "attack": {"damage": 1}}
    [row] = sim.feel(
        scenario.set(summoner_overrides | {"map": ".HM\n...", "foes": {"brute": brute}}), 5
    ).table.to_dict("records")
    assert (row["win"], row["comebacks"]) == (1, 0)


def test_battle_decided_by_first_hit_flags_initiative():
    deadly = load_case("duel", {"foes.brute.hp": 1, "party.hero.hp": 1})
    [row] = sim.feel(deadly, 500).table.to_dict("records")
    assert (row["win_first"], row["win_second"], row["initiative"]) == (1, 0, 1)
    assert ("initiative", "") in get_flags(deadly)
    assert ("initiative", "") in get_flags(deadly.set({"rules.monster_ties": "before"}))


def test_predetermined_battle_flags_missing_comebacks():
    rolled = {"foes.brute.hp": "d2*300-290", "foes.brute.attack.damage": 1, "weapons.sword.damage": 2}
    assert ("comebacks", "") in get_flags(load_case("duel", rolled))
    assert ("comebacks", "") not in get_flags(
        load_case("duel", {"party.hero.hp": 99})
    )  # one-sided: none are expected


def test_idle_downed_and_repetitive_heroes_are_flagged():
    overrides = {
        "map": "HMH.H\n.H...",
        "party.hero.count": 1,
        "party.idler": {"hp": 40, "policy": ["end"]},
        "party.frail": {"hp": 1, "policy": ["unarmed"]},
        "party.plodder": {"hp": 40, "weapon": "sword", "policy": ["attack", "approach"]},
        "foes.brute.targeting": "weakest",
        "foes.brute.speed": 3,
        "foes.brute.hp": 50,
    }
    raised_flags = get_flags(BASELINE.set(overrides))
    assert {("idle", "idler"), ("out", "frail"), ("action", "plodder")} <= raised_flags
    assert not {("idle", "frail"), ("idle", "hero"), ("action", "hero"), ("action", "idler")} & raised_flags


def test_fixed_initiative_has_no_initiative_effect():
    result = sim.feel(load_case("duel", {"party.hero.initiative": 5, "foes.brute.initiative": 2}), 50)
    assert result.table["initiative"].isna().all()
    assert "nan" not in str(result)


def count_from_replays(scenario, battles):
    """Compute the counts of `feel` independently, from the event log and the engine state after each step."""
    counts = Counter()
    for index in range(battles):
        recording = record_battle(scenario, 1, index)
        events, states = recording.events, recording.events[0]["creatures"]
        heroes = [creature["name"] for creature in states if creature["side"] == "party"]
        turn_indices = [event_index for event_index, event in enumerate(events) if event["event"] == "turn"]
        midpoint_states = [
            frame for frame in recording.frames if frame.events <= turn_indices[len(turn_indices) // 2]
        ][-1].creatures
        party, foes = (
            sum(
                creature["hp"]
                for creature in midpoint_states
                if creature["side"] == side and not creature["summoned"]
            )
            / sum(creature["hp"] for creature in states if creature["side"] == side)
            for side in ("party", "foes")
        )
        counts["comebacks"] += events[-1]["outcome"] == ("win" if party < foes else "loss") and party != foes
        initiative = {event["actor"]: event["value"] for event in events if event["event"] == "initiative"}
        last_actor = [
            events[event_index]["actor"]
            for event_index in turn_indices
            if events[event_index]["actor"] in initiative
        ][-1]
        for hero in heroes:
            for phase in range(1, events[-1]["phase"] + 1):
                hero_events = [
                    event for event in events if event["phase"] == phase and event.get("actor") == hero
                ]
                acts = [
                    event["ability"]
                    for event in hero_events
                    if event["event"] == "act" and not event["reaction"]
                ]
                turn_was_reached = initiative[hero] > initiative[last_actor] or (
                    initiative[hero] == initiative[last_actor] and last_actor not in heroes
                )
                if acts or turn_was_reached or phase < events[-1]["phase"]:
                    turn_events = [
                        event["event"]
                        for event in events
                        if (event["phase"], event.get("target", event.get("actor"))) == (phase, hero)
                        and event["event"] in ("turn", "out", "turn_end")
                    ]
                    took_turn = "turn turn_end" in " ".join(turn_events)
                    counts.update(
                        [(hero, "due"), (hero, "acted" if acts else "idle" if took_turn else "out")]
                    )
                    counts.update(acts + ["actions"] * len(acts))
    return counts


@pytest.mark.parametrize("policy", ["balanced", "trained"])
def test_counts_match_replays(policy):
    scenario = sim.load("goblin-ambush").with_policy(policy)
    scenario = scenario.set({"policies.trained.training": 0.3}) if policy == "trained" else scenario
    result, counts = sim.feel(scenario, 12), count_from_replays(scenario, 12)
    assert result.table["comebacks"].item() == pytest.approx(counts["comebacks"] / 12)
    assert list(result.heroes["hero"]) == list(scenario.party)
    for row in result.heroes.to_dict("records"):
        turn_count = counts[row["hero"], "due"]
        assert [row["idle"], row["out"]] == pytest.approx(
            [counts[row["hero"], k] / turn_count for k in ("idle", "out")]
        )
    proportions = dict(zip(result.actions["action"], result.actions["share"], strict=True))
    assert proportions == pytest.approx({name: counts[name] / counts["actions"] for name in proportions})
    assert sum(proportions.values()) == pytest.approx(1)


def test_hero_downed_by_poison_at_turn_start_is_out_not_idle():
    poisoned = {"auras.venom": {"each_turn": [{"damage": 99}]}, "party.ill": {"hp": 1, "auras": ["venom"]}}
    heroes = sim.feel(BASELINE.set({"map": "HMHH", **poisoned}), 20).heroes.set_index("hero")
    assert list(heroes.loc["ill", ["idle", "out"]]) == [0, 1]


def test_hero_before_arrival_is_not_out():
    late = BASELINE.set({"map": "HMHH", "party.late": {"hp": 999, "arrives": 4}})
    assert sim.feel(late, 20).heroes.set_index("hero").loc["late", "out"] == 0


def test_battle_exceeding_log_capacity_is_read_incrementally():
    endless = load_case("duel", {"map": "H#M", "rules.max_phases": 10_000})
    assert sim.feel(endless, 1).heroes["idle"].item() == 1


def test_python_policy_gives_same_feel_as_single_worker_script():
    def choose_attack(battle):
        return next(iter(battle.legal_actions("attack")), None)

    by_function = sim.run(load_case("duel"), 40, policies={"hero": choose_attack}, feel=True)
    assert by_function.feel.table.equals(sim.feel(load_case("duel"), 40, jobs=1).table)
    assert by_function.feel.provenance.policies == {"hero": "python:choose_attack"}
    assert "is 100%" in summarize_result(by_function).lead
