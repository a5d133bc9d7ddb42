"""The fields that the report reads from each stored file, and what stands in for a damaged one."""

from typing import Any

from fuzzer.report.junit_xml import printable

_SETUP = {
    **dict.fromkeys(
        ("target", "toolchain", "toolchain_version", "device", "device_description", "mattr"), ""
    ),
    "emulated": None,
    "llc_args": [""],
    "opt_args": [""],
    "levels": [""],
}
_HEADING = dict.fromkeys(("id", "verdict", "kind", "title"), "")
_RESULT = {"bits": "", "text": ""}

UNREDUCED = dict.fromkeys(("file", "verdict", "kind", "cell", "replay"), "")
SUMMARY = {
    **_SETUP,
    **dict.fromkeys(("seed", "jobs", "seconds", "cases", "expressions", "features"), 0),
    **dict.fromkeys(("untriaged_divergences", "unrepeatable", "crowded_out", "known_unreplayed"), 0),
    **{name: {str: 0} for name in ("verdicts", "unsupported", "undefined", "cpu_seconds", "triage_errors")},
    "started": "",
    "interrupted": False,
    "finished": True,
    "cells": [{**_SETUP, "name": "", "cases": 0, "verdicts": {str: 0}, "hits": {str: 0}}],
    "all_runs": {"runs": 0, "seconds": 0, "cases": 0},
    "unreduced": [UNREDUCED],
    "results": {"judged": 0, "unjudged": 0},
    "coverage": {str: {str: 0}},
    "timeline": [{"seconds": 0, "cases": 0, "features": 0, "rss_mb": 0}],
    "findings": [{**_HEADING, "hits": 0, "new": False, "earlier": False, "first_seen_seconds": 0}],
    "flaky": [dict.fromkeys(("file", "verdict", "kind", "message", "origin"), "")],
}
RECORD = {
    **_SETUP,
    **_HEADING,
    **dict.fromkeys(("message", "origin", "summary", "emulator"), ""),
    "flaky": False,
    "blame": dict.fromkeys(("stage", "level", "pass", "instruction", "selector"), ""),
    "unverified": [""],
}
EVIDENCE = {
    **dict.fromkeys(("rule", "topk", "replay"), ""),
    "inputs": {str: ""},
    "inputs_left_out": 0,
    "results": {
        **dict.fromkeys(("place", "type", "allowed"), ""),
        "width": 0,
        "reference": _RESULT,
        "levels": {str: _RESULT},
        "wrong": [""],
    },
    "assembly": {str: [{"text": "", "role": "", "values": ""}]},
    "commands": [""],
}


def conformed(value: Any, shape: Any) -> Any:
    """JSON, cut to a shape: `[x]` is a list of x, `{str: x}` a table of x, any other dict a record, `None`
    a flag that may be unknown, and any other value is its own default. Numbers are counts or times."""
    if isinstance(shape, str):
        return printable(value) if isinstance(value, str) else shape
    if isinstance(shape, list):
        return [conformed(each, shape[0]) for each in value] if isinstance(value, list) else []
    if isinstance(shape, dict):
        fields = value if isinstance(value, dict) else {}
        if str in shape:
            return {printable(key): conformed(each, shape[str]) for key, each in fields.items()}
        return {key: conformed(fields.get(key), each) for key, each in shape.items()}
    if shape is None or isinstance(shape, bool):
        return value if isinstance(value, bool) else shape
    return value if type(value) in (int, float) and 0 <= value < 1e30 else shape
