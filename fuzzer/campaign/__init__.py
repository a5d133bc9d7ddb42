"""Campaigns: the search loop, the tasks that it gives to workers, and the folder that it fills."""

from fuzzer.campaign.loop import run_campaign
from fuzzer.campaign.plan import Plan
from fuzzer.campaign.summary import Summary

__all__ = ["Plan", "Summary", "run_campaign"]
