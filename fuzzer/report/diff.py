"""The results of `fuzz diff` as JUnit XML, and as one HTML page."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from fuzzer.compare.diff.result import NO_PAIR, BufferDiff, Differences, KernelDiff, Status
from fuzzer.report.junit_xml import document, mark
from fuzzer.report.page import render


def described(buffer: BufferDiff) -> list[str]:
    """A changed buffer, as lines of text."""
    lines = [f"{buffer.name} ({buffer.type}): {buffer.summary}"]
    if buffer.histogram:
        counts = ", ".join(f"{label}: {count:,}" for label, count in buffer.histogram.items())
        lines.append(f"  by {'ULP' if buffer.is_float else 'difference'}: {counts}")
    if not (worst := buffer.worst):
        return lines
    lines.append(f"  worst: element {worst.index:,} of run {worst.run}, from {worst.old} to {worst.new}")
    lines += [f"    {name} = {value}" for name, value in worst.inputs.items()]
    for side, instructions in (("old", worst.old_instructions), ("new", worst.new_instructions)):
        lines += [
            f"  {side}, line {each.line}: {each.text}  ; {each.result}".rstrip("; ") for each in instructions
        ]
    if worst.estimate:
        lines.append(f"  its emulated size is an estimate, since it passes through {worst.estimate}")
    return lines


def details(kernel: KernelDiff) -> list[str]:
    changed = [line for each in kernel.buffers if each.changed for line in described(each)]
    return changed if changed and kernel.status is Status.CHANGED else [kernel.message]


def files(kernel: KernelDiff) -> list[str]:
    return [f"{side}: {path}" for side, path in (("old", kernel.old_file), ("new", kernel.new_file)) if path]


def as_junit(differences: Differences, gap: str = "") -> str:
    """It has a failure or an error exactly when the exit status is not 0. `gap` says why it is incomplete."""
    suite, seen = Element("testsuite", name="fuzz diff"), Counter[str]()
    for each in differences:
        # CI follows a test by its name, and an entry's folder has another name in every release.
        seen[each.name] += 1
        name = each.name if seen[each.name] == 1 else f"{each.name} ({seen[each.name]})"
        case = SubElement(suite, "testcase", classname="diff", name=name)
        if each.fails or each.status is Status.NOT_COMPARED:
            mark(case, "failure" if each.fails else "error", each.message)
        elif each.status in (Status.ONLY_OLD, Status.ONLY_NEW):
            mark(case, "skipped", each.message)
        lines = each.setting, *details(each), *files(each), *each.notes
        SubElement(case, "system-out").text = "\n".join(filter(None, lines))
    if gap := gap or ("" if differences.has_pair else NO_PAIR):
        mark(SubElement(suite, "testcase", classname="diff", name="the builds are compared"), "error", gap)
    return document(suite)


def as_html(differences: Differences, title: str, gap: str = "") -> str:
    order = [Status.CHANGED, Status.NOT_COMPARED, Status.ONLY_OLD, Status.ONLY_NEW, Status.SAME]
    return render(
        "diff.html.jinja",
        title=title,
        kernels=sorted(differences, key=lambda each: (not each.fails, order.index(each.status))),
        counts=Counter(each.status for each in differences),
        failing=sum(each.fails for each in differences),
        settings=list(dict.fromkeys(each.setting for each in differences if each.setting)),
        gap=gap or ("" if differences.has_pair else NO_PAIR),
    )
