"""Spreading the kernels, and the chunks of a sweep, over workers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from fuzzer.checking.laws import Examiner, KernelResult, not_judged, worst
from fuzzer.checking.sweep import PATTERNS, CompiledKernel, chunks, compile_once, sweep_chunk
from fuzzer.judge import Bench, Options, Verdict
from fuzzer.targets import DEFAULT_TARGET, Target
from fuzzer.topk.catalogue import KERNELS, find_kernels, print_kernel
from fuzzer.triage.cause.known import Known
from fuzzer.workers import Cell, Pool, PoolPlan, kept, open_pool

Progress = Callable[[str, int, int], None]
"""Takes the kernel being swept, the patterns done, and their number."""


@dataclass(frozen=True)
class KernelPlan:
    names: tuple[str, ...] = ()
    """Names, prefixes or globs. None means every kernel."""
    options: Options = Options()
    seed: int = 0
    jobs: int = 1
    known: tuple[Path, ...] = ()
    fail_on: Verdict = Verdict.DIVERGENCE
    exhaustive: bool = False
    patterns: range = PATTERNS
    """What `exhaustive` sweeps. Their number is a power of two."""
    scheduler: str = ""


def write_kernels(names: tuple[str, ...], folder: Path, target: Target = DEFAULT_TARGET) -> list[Path]:
    texts = {folder / f"{kernel.name}.ll": print_kernel(kernel, target) for kernel in find_kernels(names)}
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
    return list(texts)


def check_kernels(
    plan: KernelPlan,
    on_progress: Progress = lambda *_: None,
    on_notice: Callable[[str], None] = lambda _: None,
) -> Iterator[KernelResult]:
    """A result for each kernel, in the order of their names. Bad options raise."""
    kernels = find_kernels(plan.names)
    Known(plan.known)  # so that a bad folder is one error, and not one for each kernel
    sweeps = plan.exhaustive and any(kernel.sweep for kernel in kernels)
    jobs = plan.jobs if sweeps else min(plan.jobs, len(kernels))
    workers = PoolPlan(jobs, plan.scheduler, [plan.options], plan.options.gpu, on_notice=on_notice)
    with open_pool(workers) as pool:
        (cell,) = pool.ready()
        for name, outcome in pool.in_order(_examine, cell.options, [each.name for each in kernels], plan):
            result = _collected(name, outcome, cell)
            yield _sweep(plan, result, cell, pool, on_progress) if sweeps and KERNELS[name].sweep else result


def _is_legal(result: KernelResult) -> bool:
    return result.verdict in (Verdict.PASS, Verdict.DIVERGENCE) and not result.incomplete


def _sweep(plan: KernelPlan, result: KernelResult, cell: Cell, pool: Pool, report: Progress) -> KernelResult:
    """Stops at the first launch that is wrong, and leaves the result incomplete."""
    if not _is_legal(result):
        return replace(result, incomplete=True, remarks=(*result.remarks, "so the sweep was not run"))
    name, total = result.name, len(plan.patterns)
    report(name, 0, total)
    pieces = chunks(plan.patterns, cell.facts["emulated"])
    for _, outcome in pool.in_order(_sweep_chunk, cell.options, pieces, name, plan):
        latest = _collected(name, outcome, cell)
        result = worst([result, latest])
        if not _is_legal(latest):
            break
        if result.counts["swept"] < total:
            report(name, result.counts["swept"], total)
    return replace(result, incomplete=result.incomplete or result.counts["swept"] < total)


def _collected(name: str, outcome: KernelResult | Exception, cell: Cell) -> KernelResult:
    """A worker that dies or hangs, as a faulting GPU can make it, costs its task and no more."""
    return not_judged(name, str(outcome), cell.facts) if isinstance(outcome, Exception) else outcome


def _examiner(options: Options, plan: KernelPlan) -> Examiner:
    known = kept(Known, plan.known) if plan.known else None
    return Examiner(kept(Bench, options).setup(), known, plan.fail_on, options.case_timeout)


def _examine(options: Options, name: str, plan: KernelPlan) -> KernelResult:
    return _examiner(options, plan).examine(KERNELS[name], plan.seed)


def _compiled(options: Options, name: str) -> CompiledKernel:
    return compile_once(KERNELS[name], kept(Bench, options).setup())


def _sweep_chunk(options: Options, chunk: range, name: str, plan: KernelPlan) -> KernelResult:
    return sweep_chunk(_examiner(options, plan), KERNELS[name], kept(_compiled, options, name), chunk)
