"""The rules of the ISA that a case's code breaks, as symptoms, whatever the device and the values."""

import re
from collections.abc import Iterator

from fuzzer.devices.audit import Breach, audit, audit_launch, overrun_breach
from fuzzer.devices.audit.breach import MISSING_WAIT
from fuzzer.errors import InputError, Overrun, Unsupported
from fuzzer.judge.judgement import Judgement, Symptom, Verdict

_CALL = r"[ \t]*(?:\w+ )?call void @llvm\.amdgcn\.s\.barrier"
_FENCE = r'[ \t]*fence (?:syncscope\("(?:workgroup|agent)"\) )?(?:{}|acq_rel|seq_cst)\b.*\n'
_BARRIER = re.compile(r"call .*@llvm\.amdgcn\.s\.barrier(?!\.wait)")
_FENCED_BARRIER = re.compile(
    rf"^({_FENCE.format('release')}){_CALL}.*\n(?:{_CALL}\.wait.*\n)?(?={_FENCE.format('acquire')})",
    re.MULTILINE,
)


def with_breaches(result: Judgement, symptoms: list[Symptom]) -> list[Symptom]:
    """Adds, for each level, the first breach of each rule."""
    first = {(each.levels[0], each.breach.rule): each for each in symptoms if each.breach}
    for level in result.compiled:
        try:
            with result.setup.timed("execute"):
                for breach in _breaches(result, level):
                    if _is_the_authors(result, level, breach):
                        why = f"inline assembly breaks a rule of the ISA: in the {level} code, {breach}"
                        result.obstacle = result.obstacle or (Verdict.UNDEFINED, why)
                    else:
                        first.setdefault((level, breach.rule), _symptom(level, breach))
        except (InputError, Unsupported) as reason:
            result.unaudited = str(reason)
    return [*(each for each in symptoms if not each.breach), *first.values()]


def _is_the_authors(result: Judgement, level: str, breach: Breach) -> bool:
    """A compiler does not read inline assembly, so it owes that no waits. Code that ships must have them."""
    assembly = result.compiled[level].assembly
    if "#ASMSTART" not in assembly or result.case.build:
        return False
    lines = assembly.split("\n")
    ends = [breach.first] if breach.kind == MISSING_WAIT else [breach.first, breach.second]
    marks = ([line for line in lines[: each.number] if "#ASM" in line] for each in ends if each)
    return any("START" in above[-1] for above in marks if above)


def _breaches(result: Judgement, level: str) -> Iterator[Breach]:
    program = result.programs[level]
    code = result.compiled[level].assembly, program.symbol, result.setup.target
    yield from audit(*code, released_at_barriers(program.ir))
    if level in result.executions and (overrun := result.executions[level].overrun):
        yield overrun_breach(*code, overrun)
    # Addresses mean nothing unless the oracle has run the launch and found no undefined behaviour.
    if result.expectation:
        yield from audit_launch(*code, program.passing(result.case.launch))


def overrun_symptom(result: Judgement, level: str, overrun: Overrun) -> Symptom:
    code = result.compiled[level].assembly, result.programs[level].symbol, result.setup.target
    return _symptom(level, overrun_breach(*code, overrun))


def released_at_barriers(ir: str) -> frozenset[str]:
    """What the fences around every barrier of a module order. A bare barrier orders nothing, and in the
    assembly it looks the same, so one is enough to make this empty."""
    if "amdgcn.s.barrier" not in ir:
        return frozenset()
    fences = _FENCED_BARRIER.findall(ir)
    if len(fences) != len(_BARRIER.findall(ir)):
        return frozenset()
    if not any("!mmra" in each for each in fences):
        return frozenset(("lds", "global"))
    return frozenset(() if '!"global"' in ir else ("lds",))


def _symptom(level: str, breach: Breach) -> Symptom:
    message, line = f"in the {level} code, {breach}", breach.second.number
    return Symptom(Verdict.MISCOMPILE, breach.kind, (level,), message, assembly_line=line, breach=breach)
