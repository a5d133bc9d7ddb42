"""Checking the shipped kernels: against the oracle, level against level, and against their laws."""

from fuzzer.campaign.kernels.examine import BROKEN, KernelResult
from fuzzer.campaign.kernels.run import KernelPlan, check_kernels, write_kernels

__all__ = ["BROKEN", "KernelPlan", "KernelResult", "check_kernels", "write_kernels"]
