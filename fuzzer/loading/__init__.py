"""A user's file to cases: its directives, the launch and inputs inferred for the rest, and overrides."""

from fuzzer.loading.load import load_cases, read_cases
from fuzzer.loading.overrides import Overrides

__all__ = ["Overrides", "load_cases", "read_cases"]
