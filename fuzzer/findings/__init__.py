"""Findings as they are stored: the record, its folder, and the ledger."""
