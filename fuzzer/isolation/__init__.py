"""Running code that may abort or hang, a compiler or a GPU's runtime, in processes that can be replaced."""

from fuzzer.isolation.process import Answer, Caps, Died, Hung, Isolated, OverCap

__all__ = ["Answer", "Caps", "Died", "Hung", "Isolated", "OverCap"]
