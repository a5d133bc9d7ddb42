"""Campaigns: workers that explore and triage, the loop that feeds them, and the folder that they fill."""

from fuzzer.campaign.loop import run_campaign
from fuzzer.campaign.plan import Plan
from fuzzer.campaign.summary import Summary

__all__ = ["Plan", "Summary", "run_campaign"]
