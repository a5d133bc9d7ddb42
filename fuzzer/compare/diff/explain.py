"""Why an element moved: its inputs, and the instructions in which the builds part on the way to it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from fuzzer.compare.diff.element import Element
from fuzzer.compare.diff.result import DifferingInstruction
from fuzzer.devices.emulator import Step
from fuzzer.floats import Bits
from fuzzer.ir.data import from_bytes
from fuzzer.ir.literals import hex_bits
from fuzzer.launch import Launch

_MOST_INSTRUCTIONS, _FEW_LINES = 6, 2
_ESTIMATED = {"approximation", "matrix-rounding", "float-atomic"}
"""The emulator's rules whose low bits a GPU need not share."""


def _results(step: Step) -> set[int]:
    """By words, since one build may pack what the other keeps apart."""
    return {each.bits >> shift & 0xFFFFFFFF for each in step.outputs for shift in range(0, each.width, 32)}


def parting(own: Sequence[Step], other: Sequence[Step]) -> tuple[list[Step], list[Step]]:
    """The steps of `own` that lead to its store by values which `other` never has, and those among them
    that had only common values to work on. Registers and order do not matter to this."""
    common = {value for step in other for value in _results(step)}
    pending, reached = [len(own) - 1] if own else [], set[int]()
    is_first: dict[int, bool] = {}
    while pending:
        if (at := pending.pop()) not in reached:
            reached.add(at)
            apart = [each for each in own[at].sources if not _results(own[each]) <= common]
            is_first[at] = not any(not own[each].moves_only or own[each].sources for each in apart)
            pending += apart
    steps = [at for at in sorted(reached) if not own[at].moves_only]
    return [own[at] for at in steps], [own[at] for at in steps if is_first[at]]


def differing(traces: Sequence[Sequence[Step]], codes: Sequence[str]) -> list[list[DifferingInstruction]]:
    """For each side: its own lines if they are few, where it first departs, and what it does more often than
    the other from there on."""
    (old, new), (old_code, new_code) = traces, codes
    (old_apart, old_first), (new_apart, new_first) = parting(old, new), parting(new, old)
    # The step at fault may give a value that the other has too, as when a sum equals its larger addend.
    extras = (
        _more_often(old_apart, new_apart) or _more_often(old, new)[::-1],
        _more_often(new_apart, old_apart) or _more_often(new, old)[::-1],
    )
    shown = []
    firsts = _own_lines(old, old_code, new_code) + old_first, _own_lines(new, new_code, old_code) + new_first
    for trace, first, extra in zip((old, new), firsts, extras, strict=True):
        chosen = list({step.line: step for step in (*first, *extra)}.values())[:_MOST_INSTRUCTIONS]
        listed = sorted(chosen, key=lambda step: step.line) or _last_word(trace)
        shown.append([DifferingInstruction(s.line, " ".join(s.text.split()), _outputs(s)) for s in listed])
    return shown


def _own_lines(trace: Sequence[Step], code: str, other_code: str) -> list[Step]:
    """Where the builds are nearly the same text. An infinity or a NaN may hide these from `parting`."""
    lines, others = code.split("\n"), set(other_code.split("\n"))
    found = [step for step in trace if lines[step.line - 1] not in others]
    return found if len({step.line for step in found}) <= _FEW_LINES else []


def _more_often(own: Sequence[Step], other: Sequence[Step]) -> list[Step]:
    more = Counter(step.mnemonic for step in own) - Counter(step.mnemonic for step in other)
    return [step for step in own if step.mnemonic in more and not step.moves_only]


def _last_word(trace: Sequence[Step]) -> list[Step]:
    """Where no step has a value of its own, as when one picks a NaN or a zero: the last ones that compute."""
    return [step for step in trace if not step.moves_only][-2:] or list(trace[-1:])


def _outputs(step: Step) -> str:
    return ", ".join(hex_bits(each.bits, each.width) for each in step.outputs)


def estimated(*traces: Sequence[Step]) -> str:
    return ", ".join(
        sorted({step.mnemonic for trace in traces for step in trace if step.unverified & _ESTIMATED})
    )


def inputs_of(
    launch: Launch,
    elements: Mapping[str, Element],
    read: Mapping[str, int],
    run: int,
    index: int,
    length: int,
) -> dict[str, str]:
    """The scalars, and of each buffer that is read the part that lies as the element does among `length`.
    `read` has the bytes that are read of each."""
    found = {}
    # One that is far shorter than the longest is shared between the rows, as weights are.
    longest = max(
        (size // elements[name].type.size for name, size in read.items() if name in elements), default=0
    )
    for each in launch.arguments:
        element = elements[each.name]
        values = from_bytes(each.data[run], element.type)
        if not each.is_buffer:
            found[each.name] = ", ".join(element.describe(int(bits)) for bits in values[:4])
        elif read.get(each.name) and len(values):
            share = len(values) // length if max(length * 8, longest // 2) <= len(values) else 0
            if share:
                part = slice(index * share, (index + 1) * share)
                found[f"{each.name}[{part.start}:{part.stop}]"] = _range(values[part], element)
            elif length <= len(values) < length * 1.25:
                found[f"{each.name}[{index}]"] = element.describe(int(values[index]))
            else:
                found[each.name] = _range(values, element)
    return found


def _range(values: Bits, element: Element) -> str:
    if not (fmt := element.format):
        return f"{len(values):,} x {element}"
    numbers = fmt.to_double(values[~fmt.is_nan(values)])
    span = f", from {numbers.min():.3g} to {numbers.max():.3g}" if len(numbers) else ""
    nans = f", {len(values) - len(numbers):,} of them NaN" if len(numbers) < len(values) else ""
    return f"{len(values):,} x {element}{span}{nans}"
