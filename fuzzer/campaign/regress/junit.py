"""A comparison as JUnit XML, which CI systems show as test results."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from fuzzer.campaign.regress.report import Comparison, Entry, Gate, Outcome

# XML 1.0 cannot hold these at all, not even as character references.
_FORBIDDEN = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def as_junit(comparison: Comparison) -> str:
    """It has a failure or an error exactly when the exit status is not 0."""
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="fuzz regress")
    properties = SubElement(suite, "properties")
    facts = [("old", comparison.old_version), ("new", comparison.new_version)]
    for name, value in (*facts, *(("note", note) for note in comparison.notes)):
        SubElement(properties, "property", name=name, value=_text(value))
    for entry in comparison.entries:
        _add_entry(
            _case(suite, "fresh" if entry.fresh else "replayed", entry.label), entry, comparison.fail_on
        )
    if fresh := comparison.fresh:
        counts = ", ".join(f"{fresh.outcomes[outcome]} {outcome}" for outcome in Outcome)
        SubElement(_case(suite, "fresh", "random cases"), "system-out").text = f"seed {fresh.seed}: {counts}"
    for gap in comparison.gaps():
        _mark(_case(suite, "run", gap.partition(":")[0]), "error", gap)
    for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped",) * 2):
        suite.set(count, str(sum(1 for _ in suite.iter(tag))))
        root.set(count, suite.attrib[count])
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _case(suite: Element, group: str, name: str) -> Element:
    return SubElement(suite, "testcase", classname=f"regress.{group}", name=_text(name))


def _add_entry(case: Element, entry: Entry, gate: Gate) -> None:
    if failure := entry.failure(gate):
        _mark(case, "failure", failure)
    elif entry.error:
        _mark(case, "error", entry.error)
    elif entry.outcome is Outcome.NOT_COMPARED:
        _mark(case, "skipped", entry.message)
    lines = [
        f"{entry.outcome or 'changed'}{', known' * entry.known}: {entry.old} -> {entry.new}",
        entry.message,
    ]
    lines += [f"changed: {entry.change}"] * bool(entry.change)
    SubElement(case, "system-out").text = _text("\n".join(lines))


def _mark(case: Element, tag: str, message: str) -> None:
    SubElement(case, tag, message=_text(message)).text = _text(message)


def _text(text: str) -> str:
    return _FORBIDDEN.sub(lambda match: ascii(match[0])[1:-1], text)
