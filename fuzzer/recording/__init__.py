"""`fuzz record`: run a program, and save its Triton launches beside their cache entries.

`startup/` and `hook/` run in the program's own Python, so they use the standard library of 3.9 and no more.
"""

from fuzzer.recording.session import Recording, record

__all__ = ["Recording", "record"]
