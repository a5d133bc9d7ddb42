"""A campaign's folder as one HTML page, and as JUnit XML. Both read stored files and nothing else."""

from fuzzer.campaign.report.junit import as_junit
from fuzzer.campaign.report.page import write_report
from fuzzer.campaign.report.stored import Campaign, read_campaign

__all__ = ["Campaign", "as_junit", "read_campaign", "write_report"]
