"""Two builds of the same kernels, run on the same inputs. No oracle takes part."""

from fuzzer.compare.diff.result import KernelDiff, Status, Tolerance
from fuzzer.compare.diff.run import DiffPlan, diff_each

__all__ = ["DiffPlan", "KernelDiff", "Status", "Tolerance", "diff_each"]
