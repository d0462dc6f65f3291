"""Golden digests of the result rows and event logs of the bundled scenarios.

After a deliberate change to a rule, a policy or a scenario, update them and name the cause in the commit:

    python -m tests.compatibility.golden_results

A digest covers only the columns and event keys in golden_schema.json, so adding one changes no digest.
"""

import hashlib
import json
import os
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import sim
from sim.compiler import compile_scenario
from sim.content.bundled import list_bundled_scenarios
from sim.runner.chunk import run_chunk

DIGESTS_PATH = Path(__file__).with_name("golden_digests.json")
SCHEMA = json.loads(DIGESTS_PATH.with_name("golden_schema.json").read_bytes())
SEED = 7
AS_WRITTEN = "as written"
SCRIPTED_POLICIES = ("naive", "casual", "archer", "brawler", "cunning", "saver", "support", "thrifty")
TRAINED_POLICIES = ("trained", "expert")
TRAINING_BUDGET = 0.2

load_scenario = cache(sim.load)


def list_cases():
    """Return the (scenario name, policy name) pairs. Each scenario takes the next three scripted policies."""
    scripted_policies = cycle(SCRIPTED_POLICIES)
    cases = [
        (name, policy)
        for name in sorted(list_bundled_scenarios())
        for policy in (AS_WRITTEN, *islice(scripted_policies, 3), "lookahead")
    ]
    return [*cases, *(("goblin-ambush", policy) for policy in TRAINED_POLICIES)]


def build_case(name, policy):
    """Return the scenario under `policy`, shortened where it is slow, and the number of rows to simulate."""
    scenario = load_scenario(name)
    if policy == AS_WRITTEN:
        return scenario, 20 if scenario.campaign else 100
    scenario = scenario.with_policy(policy)
    if policy in TRAINED_POLICIES:
        return scenario.set({"policies.trained.training": TRAINING_BUDGET}), 30 if policy == "trained" else 3
    uses_lookahead = policy == "lookahead"
    overrides = {}
    if scenario.campaign:
        days = scenario.get("campaign.days")[: 1 if uses_lookahead else 4]
        overrides = {"campaign.days": days, "campaign.repeat": 1}
    if uses_lookahead:
        is_large = len(scenario.party) > 4 or any(hero.count > 1 for hero in scenario.party.values())
        overrides |= {"policies.lookahead.lookahead": 4, "rules.max_phases": 2 if is_large else 6}
    return scenario.set(overrides), 2 if uses_lookahead else 30


def simulate_case(name, policy):
    """Return the result columns by name, the per-day columns by name, and the events of row 0."""
    scenario, row_count = build_case(name, policy)
    if policy in TRAINED_POLICIES:
        rows = sim.run(scenario, row_count, seed=SEED).battles
        return rows.to_dict("list"), {}, sim.replay(scenario, seed=SEED).events
    compiled = compile_scenario(scenario)  # faster than `sim.run`, and gives the rows of campaigns
    chunk = run_chunk(compiled, SEED, 0, row_count)
    return (
        dict(zip(compiled.columns, chunk.rows.T.tolist(), strict=True)),
        dict(zip(compiled.day_columns, chunk.day_rows.T.tolist(), strict=True)),
        sim.Battle(scenario, SEED, manual=[]).events,
    )


def select_keys(mapping, keys):
    return {key: mapping[key] for key in keys if key in mapping}


def select_columns(columns, metrics):
    """Return the `columns` whose name, after any `hero.mystery.` prefix, is in `metrics`."""
    return {name: values for name, values in columns.items() if name.rpartition(".")[2] in metrics}


def filter_event_keys(event):
    """Return `event` with only the keys in `SCHEMA`, also in its rules and creature states."""
    event = select_keys(event, SCHEMA["events"][event["event"]])
    if "rules" in event:
        event["rules"] = select_keys(event["rules"], SCHEMA["rules"])
    if "creature" in event:
        event["creature"] = select_keys(event["creature"], SCHEMA["state"])
    if "creatures" in event:
        event["creatures"] = [select_keys(state, SCHEMA["state"]) for state in event["creatures"]]
    return event


def hash_json(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def compute_digests(name, policy):
    columns, day_columns, events = simulate_case(name, policy)
    rows = [select_columns(columns, SCHEMA["columns"]), select_columns(day_columns, SCHEMA["day_columns"])]
    log = [filter_event_keys(event) for event in events if event["event"] in SCHEMA["events"]]
    return {"rows": hash_json(rows), "log": hash_json(log)}


def read_digests():
    return json.loads(DIGESTS_PATH.read_bytes())


def update_digests():
    """Rewrite golden_digests.json, one case per line, and print the cases that changed."""
    previous_digests = read_digests()
    digests = {f"{name}, {policy}": compute_digests(name, policy) for name, policy in list_cases()}
    lines = ",\n".join(f" {json.dumps(case)}: {json.dumps(digest)}" for case, digest in digests.items())
    DIGESTS_PATH.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    changed_cases = [case for case, digest in digests.items() if digest != previous_digests.get(case)]
    print(*changed_cases, f"{len(changed_cases)} of {len(digests)} cases changed", sep="\n")


if __name__ == "__main__":
    with TemporaryDirectory() as cache_directory:
        os.environ["MONSTROBOY_CACHE"] = cache_directory
        update_digests()
