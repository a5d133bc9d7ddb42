"""Stored JSON files."""
