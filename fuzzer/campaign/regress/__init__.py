"""What a toolchain bump breaks, fixes and changes."""

from fuzzer.campaign.regress.bump import Bump
from fuzzer.campaign.regress.junit import as_junit
from fuzzer.campaign.regress.report import Comparison, Entry, Gate
from fuzzer.campaign.regress.run import regress

__all__ = ["Bump", "Comparison", "Entry", "Gate", "as_junit", "regress"]
