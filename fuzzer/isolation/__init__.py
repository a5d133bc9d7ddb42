"""Running code that may abort or hang, a compiler or a GPU's runtime, in processes that can be replaced."""

from fuzzer.isolation.process import Answer, Died, Hung, Isolated

__all__ = ["Answer", "Died", "Hung", "Isolated"]
