"""The pass for a case that is still its author's file, of which the model holds only part."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from fuzzer.errors import FuzzError
from fuzzer.ir.case import Case
from fuzzer.ir.lexer import without_comments
from fuzzer.ir.model import Function
from fuzzer.ir.parser import parse
from fuzzer.ir.parts import STRUCTURAL, Edit
from fuzzer.ir.source import Source
from fuzzer.judge import Verdict
from fuzzer.loading.linking import empty_case
from fuzzer.toolchains.respelling import without_debug_information
from fuzzer.triage.reduce.problem import Problem

Edits = Callable[[Source], list[Edit]]


def trim_source(problem: Problem) -> None:
    """Most bugs are still there in the model, on which the other passes work. One that needs more, such as
    a function that nothing calls, keeps its text and loses what it can of that."""
    if not (source := problem.best.case.source) or _in_the_model(problem):
        return
    problem.needs_source = True
    if problem.goal.verdict is Verdict.CRASH and not source.obstacle:
        # It needs no launch, and no kernel around a plain function.
        empty = empty_case(source.function, source.kernel.attributes)
        source = Source(source.text, source.function, source.function, empty.kernel, "it is only compiled")
        _attempt(problem, replace(empty, source=source), source.text)
    assert problem.best.case.source
    text = problem.best.case.source.text
    if (bare := without_debug_information(without_comments(text))) != text:
        _attempt(problem, problem.best.case, bare)
    for edits in (_functions, _lines, _parts):
        _remove(problem, edits)


def _in_the_model(problem: Problem) -> bool:
    problem.check_time()
    with suppress(FuzzError):
        return problem.restart(replace(problem.best.one_run(), source=None))
    return False


def _functions(source: Source) -> list[Edit]:
    others = (each for each in source.source_map.definitions.values() if each.name != source.symbol)
    return [each.span for each in others]


def _lines(source: Source) -> list[Edit]:
    """The last first, as nothing uses what those define."""
    edits, start = [], 0
    for line in source.text.splitlines(keepends=True):
        if line.strip() not in ("", "}") and not line.lstrip().startswith(("define", "ret ")):
            edits.append(Edit(start, start + len(line)))
        start += len(line)
    return edits[::-1]


def _parts(source: Source) -> list[Edit]:
    parts = (part for each in source.source_map.definitions.values() for part in each.parts)
    loose = (part for part in parts if part.name not in STRUCTURAL and not part.name.startswith('"target-'))
    return list(dict.fromkeys(part.removal for part in loose if not part.removal.text))


def _remove(problem: Problem, edits: Edits) -> None:
    """All at once, then by halves, and so on down to single ones."""

    def current() -> tuple[Source, Sequence[Edit]]:
        assert problem.best.case.source
        return problem.best.case.source, edits(problem.best.case.source)

    source, found = current()
    length = len(found)
    while length:
        position = 0
        while chunk := found[position : position + length]:
            if _attempt(problem, problem.best.one_run(), source.source_map.edited(chunk)):
                source, found = current()
            else:
                position += length
        length //= 2


def _attempt(problem: Problem, case: Case, text: str) -> bool:
    problem.check_time()
    source = case.source
    assert source
    with suppress(FuzzError):
        module = parse(text)
        kernel = source.kernel if source.obstacle else module.functions.get(source.symbol)
        if isinstance(kernel, Function) and source.symbol in module.functions:
            if not source.obstacle:
                processor = {
                    key: value for key, value in case.kernel.attributes.items() if key == "target-cpu"
                }
                kernel = replace(kernel, attributes={**processor, **kernel.attributes})
            function = source.function if source.function in module.functions else source.symbol
            source = replace(source, text=text, function=function, kernel=kernel)
            return problem.restart(replace(case, kernel=kernel, source=source))
    return False
