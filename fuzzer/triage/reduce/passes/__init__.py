"""Reduction passes. Each is a function of the problem that proposes candidates to it."""
