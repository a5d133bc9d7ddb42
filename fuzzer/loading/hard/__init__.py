"""Inferred inputs that are made to be hard for a function's own operations.

A quotient that is wrong only at an exact tie is wrong on one pair in a million, which neither special values
nor random bits will meet. `recipes` says what is hard for each operation, `routes` finds the inputs that
bring an operand such a value, and `rows` shares out a few more runs among the operations.
"""

from fuzzer.loading.hard.rows import HardRows

__all__ = ["HardRows"]
