"""Options shared by commands. A dataclass groups options, and a command declares it as one parameter."""

import inspect
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, is_dataclass
from functools import wraps
from typing import Annotated, Any

from typer import Argument, Option

from sim.errors import InputError
lazy from sim.content import Scenario, load
lazy from sim.content.overrides.syntax import parse_axis, parse_override
lazy from sim.experiments.session import Options
lazy from sim.runner.cluster import cluster
lazy from sim.validation import validate_positive_training_budget

ScenarioArgument = Annotated[
    str, Argument(metavar="SCENARIO", help="A file, or a name from `monstroboy list`.")
]
TargetErrorOption = Annotated[
    float | None,
    Option(
        metavar="SHARE", help="Play until the win rate's margin of error is this small; 0.01 is one point."
    ),
]
VaryOption = Annotated[
    list[str], Option(metavar="PATH=VALUES", help="As in foes.goblin.hp=3..12 or =4,6,8. Repeatable.")
]
MonstersOption = Annotated[
    str | None, Option(metavar="A,B", help='Only these monsters or groups, as in "bear,3 goblin+serpent".')
]
BriefTrainingOption = Annotated[
    float,
    Option(metavar="N", help="The budget of each training, in millions of simulated actions; 0 for none."),
]
QuickOption = Annotated[bool, Option("--quick", help="Use scripted policies only, without training.")]
TrainingBudgetOption = Annotated[
    float | None, Option(metavar="N", help="The budget of a training, in millions of simulated actions (15).")
]
SourcePackOption = Annotated[
    str | None, Option("--from", metavar="PACK", help="A pack or a scenario (starter).")
]
DaysOption = Annotated[
    int | None, Option(metavar="N", help="Fight a single battle once a day for this many days (30).")
]


@dataclass(frozen=True)
class SimulationOptions:
    """Options of every command that simulates battles."""

    battles: Annotated[
        int | None,
        Option(
            "-n", "--battles", "--campaigns", metavar="N", help="Battles, or campaigns, for each estimate."
        ),
    ] = None
    seed: Annotated[int | None, Option(metavar="N", help="The same seed gives the same dice (1).")] = None
    policy: Annotated[str | None, Option(metavar="NAME", help="One policy for the whole party.")] = None
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="PATH=VALUE", help="Change a value, as in foes.goblin.hp=9. Repeatable."),
    ] = None
    encounter: Annotated[
        str | None,
        Option(metavar="NAME", help="One fight of a campaign: a fresh party, with the Milestones before it."),
    ] = None
    training: TrainingBudgetOption = None
    jobs: Annotated[int | None, Option(metavar="N", help="Workers (all cores).")] = None
    cluster: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Play on a dask cluster, given its scheduler."),
    ] = None
    progress: Annotated[
        bool | None, Option("--progress/--no-progress", help="A progress bar (in a terminal only).")
    ] = None

    def load_scenario(self, source: str, *, allow_unused: bool = False) -> Scenario:
        """Load `source` and apply the options.

        --set is last, so it affects the selected encounter and policy. `allow_unused` is for a study that
        brings further definitions into play.
        """
        scenario = load(source)
        if self.encounter is not None:
            scenario = scenario.encounter(self.encounter)
        if self.policy is not None:
            scenario = scenario.with_policy(self.policy)
        if self.training is not None:
            scenario = scenario.with_training(validate_positive_training_budget(self.training))
        return (
            scenario.set(
                collect_by_path("--set", map(parse_override, self.settings)), allow_unused=allow_unused
            )
            if self.settings
            else scenario
        )

    @property
    def study_options(self) -> Options:
        """The keyword arguments that every study function accepts."""
        options: Options = {"jobs": self.jobs, "progress": self.progress}
        return options if self.seed is None else options | {"seed": self.seed}


def collect_by_path(option: str, pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Convert (path, value) `pairs` to a dict; raise `InputError` naming `option` on a duplicate path."""
    values: dict[str, Any] = {}
    for path, value in pairs:
        if path in values:
            raise InputError(t"{option} names {path} twice. Remove one.")
        values[path] = value
    return values


def parse_axes(vary: list[str]) -> dict[str, Any]:
    """Parse the `--vary` arguments into values by path."""
    return collect_by_path("--vary", map(parse_axis, vary))


def expand_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap `command` with each dataclass parameter expanded into its fields, since typer reads the signature.

    The wrapper also runs `command` inside `sim.cluster` if --cluster is given.
    """
    declared = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: parameter.annotation
        for name, parameter in declared.items()
        if is_dataclass(parameter.annotation)
    }
    members = {  # a command's own parameter replaces the member of the same name
        name: {
            key: member for key, member in inspect.signature(group).parameters.items() if key not in declared
        }
        for name, group in groups.items()
    }

    @wraps(command)
    def invoke_command(**values: Any) -> None:
        address = values.get("cluster")
        for name, group in groups.items():
            values[name] = group(**{member: values.pop(member) for member in members[name]})
        with ExitStack() as stack:
            if address is not None:
                stack.enter_context(cluster(address))
            command(**values)

    parameters = [parameter for name, parameter in declared.items() if name not in groups]
    parameters += [parameter for group in members.values() for parameter in group.values()]
    keyword_parameters = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    vars(invoke_command)["__signature__"] = inspect.Signature(keyword_parameters)
    invoke_command.__annotations__ = {
        parameter.name: parameter.annotation for parameter in keyword_parameters
    }
    return invoke_command
