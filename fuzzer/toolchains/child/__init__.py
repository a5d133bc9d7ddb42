"""Scripts that run in the compiler's processes.

They import the standard library and their compiler, and nothing of nanfuzz, so any Python that has the
compiler can run them.
"""
