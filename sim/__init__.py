"""A Monte-Carlo balance simulator for «Монстробой».

Public, and kept working from release to release: `list` and the names in `__all__`; the attributes and
methods, not led by an underscore, of what they return; the `monstroboy` command with its flags and JSON; and
the file formats in docs/. Everything else under `sim` is internal.

Names are imported when first used, so that `import sim` costs nothing.
"""

from sim.i18n.locale_files import install_locale_packages
from sim.results.study_lookup import install_registry
from sim.version import __version__
lazy from sim.catalog.check import check
lazy from sim.catalog.list_content import list as list
lazy from sim.catalog.project_files import export, new
lazy from sim.catalog.show import show
lazy from sim.content import Scenario, load, loads
lazy from sim.errors import InputError
lazy from sim.i18n import set_language, translated
lazy from sim.runner.battle import Action, Battle
lazy from sim.runner.cluster import cluster
lazy from sim.statistics.confidence_intervals import Estimate
lazy from sim.studies import registry
lazy from sim.studies.audit.study import audit
lazy from sim.studies.bench.study import bench
lazy from sim.studies.builds.study import builds
lazy from sim.studies.campaign.study import campaign
lazy from sim.studies.compare.study import compare
lazy from sim.studies.compose.study import compose
lazy from sim.studies.feel.study import feel
lazy from sim.studies.loading import load_result
lazy from sim.studies.price.study import price
lazy from sim.studies.rank.study import rank
lazy from sim.studies.replay.study import replay
lazy from sim.studies.report.study import report
lazy from sim.studies.reserve.study import reserve
lazy from sim.studies.review.study import review
lazy from sim.studies.run.study import run
lazy from sim.studies.sensitivity.study import sensitivity
lazy from sim.studies.sweep.study import sweep
lazy from sim.studies.tune.study import tune

# `list` is left out, so that `from sim import *` does not hide the built-in.
__all__ = [
    "Action",
    "Battle",
    "Estimate",
    "InputError",
    "Scenario",
    "__version__",
    "audit",
    "bench",
    "builds",
    "campaign",
    "check",
    "cluster",
    "compare",
    "compose",
    "export",
    "feel",
    "load",
    "load_result",
    "loads",
    "new",
    "price",
    "rank",
    "replay",
    "report",
    "reserve",
    "review",
    "run",
    "sensitivity",
    "set_language",
    "show",
    "sweep",
    "translated",
    "tune",
]

# The lower layers cannot import the registry, so it is injected here.
install_registry(lambda: registry.STUDIES)
install_locale_packages(lambda: [study.directory for study in registry.STUDIES])


def __dir__() -> tuple[str, ...]:
    return (*__all__, "list")
