"""The bug report of a reduced case."""
