"""A campaign's folder as one HTML page, and as JUnit XML. Both read stored files and nothing else."""

from fuzzer.report.junit import as_junit
from fuzzer.report.page import write_report
from fuzzer.report.stored import Campaign, read_campaign

__all__ = ["Campaign", "as_junit", "read_campaign", "write_report"]
