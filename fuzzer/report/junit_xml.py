"""JUnit XML, which CI systems show as test results, and text that is fit for it and for HTML."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

# XML 1.0 cannot hold most of these at all, not even as character references. The others are invisible,
# or reorder the text around them.
_UNPRINTABLE = re.compile("[\0-\b\v\f\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """With control characters spelled out."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def mark(case: Element, tag: str, message: str) -> None:
    """`tag` is `failure`, `error` or `skipped`."""
    SubElement(case, tag, message=message).text = message


def document(suite: Element) -> str:
    """A file that holds this one suite, with its totals."""
    root = Element("testsuites")
    root.append(suite)
    for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped",) * 2):
        suite.set(count, str(sum(1 for _ in suite.iter(tag))))
        root.set(count, suite.attrib[count])
    ElementTree.indent(root)
    body = printable(ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'
