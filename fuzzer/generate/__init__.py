"""Seed to case. Every case is valid IR and has no undefined behaviour on its inputs, and the same
version and seed give the same case on any machine."""

from fuzzer.generate.kernel import generate, mutate
from fuzzer.generate.snippets import Snippet, snippets_in
from fuzzer.generate.variants import vary

__all__ = ["Snippet", "generate", "mutate", "snippets_in", "vary"]
