"""Collect the API of the imported `sim`: names, parameters, attributes, columns, commands, flags, JSON keys.

The API is a mapping from an access path, such as `run().table columns`, to a list of names.
api_snapshot.json holds the documented API of the last release, as written by record_release.py.
"""

import inspect
import io
import json
import typing
from collections import defaultdict
from collections.abc import Mapping
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import typer

import sim
from sim.cli import app
from tests.compatibility.saved_values import is_project_object, read_attributes
from tests.compatibility.study_calls import BATTLE_PATH, CAMPAIGN_PATH, STUDY_CALLS

SNAPSHOT_PATH = Path(__file__).with_name("api_snapshot.json")
REQUIRED_SUFFIX = " requires"
COMMAND_LINES = (
    "report BATTLE -n 10 --days 2 --quick",
    "run BATTLE -n 30 --skill",
    "run CAMPAIGN -n 5",
    "reserve BATTLE -n 30 --caps 0,6 --policies careful,naive --full --lookahead",
    "campaign BATTLE -n 20 --days 3",
    "replay BATTLE",
    "replay CAMPAIGN --campaign 0 --battle 1",
    "review BATTLE -n 20 --training 0.3",
    "compare BATTLE -n 30 --vs foes.wolf.hp=20",
    "audit BATTLE -n 30",
    "sweep BATTLE -n 30 --vary foes.wolf.hp=10,14",
    "tune BATTLE -n 30 --vary foes.wolf.hp=8..19 --target 0.5",
    "sensitivity BATTLE -n 10",
    "price BATTLE -n 30 --quick",
    "rank BATTLE -n 30 --most 4",
    "compose BATTLE -n 100 --target 0.7 --lineups 1 --most 4 --tolerance 0.2 --training 0",
    "builds BATTLE -n 30 --hero guard --vary weapon=sword,club --training 0",
    "check BATTLE",
    "check CAMPAIGN",
    "check starter",
    "list",
    "list monsters --from BATTLE",
    "show wolf --from BATTLE",
    "show nova --from BATTLE",
    "show goblin-ambush",
    "bench --suite",
)


def collect_api(attribute_names):
    """Call every public function and command, and return the API, limited to `attribute_names`."""
    collector = ApiCollector(attribute_names)
    public_names = [name for name in dir(sim) if name in sim.__all__ or name == "list"]
    collector.add_names("sim", public_names)
    collector.add_names("from sim import *", sim.__all__)
    for name in set(public_names) - {"__version__"}:
        collector.add_signature(name, getattr(sim, name))
    collector.add_names("InputError bases", [base.__name__ for base in sim.InputError.__mro__])
    collector.add_command("monstroboy", typer.main.get_command(app.build_app()))
    with TemporaryDirectory() as working_directory, chdir(working_directory):
        for path, value in call_public_functions().items():
            collector.add_value(path, value)
        for command_line in COMMAND_LINES:
            for output_line in run_command(f"{command_line} --json").splitlines():
                collector.add_json(f"monstroboy {command_line} --json: ", json.loads(output_line))
    return {
        path: list(names)
        for path, names in collector.names_by_path.items()
        if names or path.endswith(REQUIRED_SUFFIX)
    }


def call_public_functions():
    """Return the value that each public function returns, by access path."""
    battle = sim.Battle(BATTLE_PATH)
    return {
        "Estimate()": sim.Estimate(0.5, 0.4, 0.6),
        "load(BATTLE)": sim.load(BATTLE_PATH),
        "load(CAMPAIGN)": sim.load(CAMPAIGN_PATH),
        "Battle()": battle,
        "Battle().view()": battle.view(),
        "Battle().legal_actions()": battle.legal_actions(),
        **{
            "{}({})".format(*name.partition("-")[::2]): run_study() for name, run_study in STUDY_CALLS.items()
        },
        "replay()": sim.replay(BATTLE_PATH),
        "replay(dice)": sim.replay(BATTLE_PATH, dice=[1, 2, 3, 4, 5]),
        "report()": sim.report(BATTLE_PATH, 10, days=2, quick=True),
        "bench()": sim.bench(),
        "check()": sim.check(BATTLE_PATH),
        "list()": sim.list(),
        "show()": sim.show("wolf", BATTLE_PATH),
        "new()": sim.new("project"),
        "export()": sim.export(BATTLE_PATH, "pack.csv"),
    }


def run_command(command_line):
    """Run `monstroboy` in this process, assert that it succeeds, and return its standard output."""
    paths = {"BATTLE": str(BATTLE_PATH), "CAMPAIGN": str(CAMPAIGN_PATH)}
    arguments = [paths.get(word, word) for word in command_line.split()]
    with redirect_stdout(io.StringIO()) as stdout, redirect_stderr(io.StringIO()) as stderr:
        exit_code = app.run_command_line(arguments)
    assert exit_code == 0, f"{command_line}: {stderr.getvalue()}"
    return stdout.getvalue()


def write_snapshot(api):
    lines = (json.dumps({path: names}, ensure_ascii=False)[1:-1] for path, names in sorted(api.items()))
    SNAPSHOT_PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def find_breaking_changes(released_api, current_api):
    """Return, by access path, the names that were removed and the parameters that became required."""
    changes = {}
    for path, released_names in released_api.items():
        current_names = current_api.get(path, [])
        if path.endswith(REQUIRED_SUFFIX):
            changes[path] = [name for name in current_names if name not in released_names]
        else:
            changes[path] = [name for name in released_names if name not in current_names]
    return {path: names for path, names in changes.items() if names}


class ApiCollector:
    """Accumulates names by access path. Paths start at a call, since result classes may be renamed."""

    def __init__(self, attribute_names=()):
        self.attribute_names = attribute_names
        self.names_by_path = defaultdict(dict)

    def add_names(self, path, names):
        self.names_by_path[path] |= dict.fromkeys(map(str, names))

    def add_signature(self, path, function):
        """Add the parameters of `function`: `0=scenario` is positional, and `scenario=` is a keyword."""
        if function is sim.InputError or function is sim.Scenario:  # users construct neither
            return
        accepted, required = [], []
        for position, parameter in enumerate(inspect.signature(function).parameters.values()):
            name, kind = parameter.name, parameter.kind
            if kind is parameter.VAR_KEYWORD:
                unpacked = typing.get_args(parameter.annotation)
                accepted += [f"{key}=" for key in unpacked[0].__annotations__] if unpacked else ["**"]
            elif not name.startswith("_"):
                if kind <= parameter.VAR_POSITIONAL:
                    accepted.append(f"{position}={name}")
                if kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                    accepted.append(f"{name}=")
                if parameter.default is parameter.empty and kind is not parameter.VAR_POSITIONAL:
                    required.append(name)
        self.add_names(f"{path} accepts", accepted)
        self.add_names(path + REQUIRED_SUFFIX, required)

    def add_command(self, path, command):
        """Add a command's parameters: `0` is its first argument, `=` marks a value and `…` repetition."""
        arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
        accepted, required = [], []
        for parameter in command.params:
            if parameter in arguments:
                names, is_repeatable = [str(arguments.index(parameter))], parameter.nargs < 0
            else:
                suffix = "" if parameter.is_flag else "="
                names = [name + suffix for name in (*parameter.opts, *parameter.secondary_opts)]
                is_repeatable = parameter.multiple
            accepted += [*names, *(f"{name}…" for name in names if is_repeatable)]
            if parameter.envvar:
                accepted.append(parameter.envvar)
            if parameter.required:
                required.append(names[0])
        self.add_names(f"{path} accepts", accepted)
        self.add_names(path + REQUIRED_SUFFIX, required)
        for name, subcommand in getattr(command, "commands", {}).items():
            self.add_names(path, [name])
            self.add_command(f"{path} {name}", subcommand)

    def add_value(self, path, value):
        """Add the attributes, columns or keys of `value`, recursively."""
        if isinstance(value, sim.Estimate | sim.Scenario) and "." in path:
            parent_path, _, name = path.rpartition(".")
            type_name = "Estimate" if isinstance(value, sim.Estimate) else "Scenario"
            self.add_names(parent_path, [f"{name}: {type_name}"])
        elif isinstance(value, pd.DataFrame):
            self.add_names(f"{path} columns", value.columns)
        elif is_project_object(value):
            self._add_attributes(path, value)
        elif isinstance(value, Mapping):
            self.add_names(f"{path} keys", value)
            if not path.endswith((".tables", ".kept")):
                for item in value.values():
                    self.add_value(f"{path}[{get_event_kind(item)}]", item)
        elif isinstance(value, list | tuple):
            for item in value:
                self.add_value(f"{path}[{get_event_kind(item)}]", item)
        elif isinstance(value, Path):
            self.add_names(path, ["Path"])

    def _add_attributes(self, path, value):
        attributes = read_attributes(value, self.attribute_names)
        self.add_names(path, attributes)
        for name, attribute in attributes.items():
            if inspect.ismethod(attribute):
                self.add_signature(f"{path}.{name}", attribute)
            else:
                self.add_value(f"{path}.{name}", attribute)
        if hasattr(value, "to_json") and "." not in path:
            self.add_json(f"{path}.to_json(): ", value.to_json())

    def add_json(self, path, value):
        """Add the keys of the JSON `value`, recursively. An estimate's optional keys depend on its data."""
        path += get_event_kind(value)
        if isinstance(value, dict):
            estimate_keys = [key for key, item in value.items() if is_estimate(item)]
            self.add_names(path, [*value, *(f"{key}: estimate" for key in estimate_keys)])
            for key in value.keys() - set(estimate_keys):
                self.add_json(f"{path}.{key}", value[key])
        elif isinstance(value, list | tuple):
            for item in value:
                self.add_json(f"{path}[]", item)


def is_estimate(item):
    return isinstance(item, dict) and item.keys() >= {"value", "low", "high"}


def get_event_kind(item):
    """Return the kind of a log event, since each kind has its own keys, or "" for any other `item`."""
    return item["event"] if isinstance(item, dict) and isinstance(item.get("event"), str) else ""
