"""The list of studies, which drives the command line, `load_result`, the views and the contract test."""

from sim.results.study_definition import Study
from sim.studies import (
    audit,
    bench,
    builds,
    campaign,
    compare,
    compose,
    feel,
    price,
    rank,
    replay,
    report,
    reserve,
    review,
    run,
    sensitivity,
    sweep,
    tune,
)

# In the order of `monstroboy --help`.
STUDIES: tuple[Study, ...] = (
    report.STUDY,
    run.STUDY,
    reserve.STUDY,
    campaign.STUDY,
    replay.STUDY,
    review.STUDY,
    compare.STUDY,
    audit.STUDY,
    sweep.STUDY,
    tune.STUDY,
    sensitivity.STUDY,
    price.STUDY,
    rank.STUDY,
    compose.STUDY,
    builds.STUDY,
    feel.STUDY,
    bench.STUDY,
)
