"""The `campaign` study: growth of Mystery uses. Metrics cover all campaigns, including ended ones."""

from pathlib import Path

from sim.results.study_definition import Study
lazy from sim.rendering.display import SummaryView
lazy from sim.studies.campaign.command import run_command
lazy from sim.studies.campaign.plots import build_plots
lazy from sim.studies.campaign.study import CampaignResult, campaign
lazy from sim.studies.campaign.summary import build_summary

STUDY = Study(
    key="campaign",
    directory=Path(__file__).parent,
    get_function=lambda: campaign,
    get_view=lambda: SummaryView(build_summary, lambda: build_plots),
    get_command=lambda: run_command,
    get_result_types=lambda: {"main": CampaignResult},
)
