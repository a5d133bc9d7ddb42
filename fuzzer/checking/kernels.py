"""Spreading the kernels, and the chunks of a sweep, over worker processes."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

from pebble import ProcessPool

from fuzzer.checking.laws import Examiner, KernelResult, not_judged, worst
from fuzzer.checking.sweep import PATTERNS, Program, chunks, compile_once, sweep_chunk
from fuzzer.errors import FuzzError
from fuzzer.judge import Bench, Options, Setup, Verdict
from fuzzer.targets import DEFAULT_TARGET, Target
from fuzzer.topk.catalogue import KERNELS, find_kernels, print_kernel
from fuzzer.topk.kernel import Kernel
from fuzzer.triage.cause.known import Known
from fuzzer.workers.processes import start_pool

_TASK_SECONDS = 600.0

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


def write_kernels(names: tuple[str, ...], folder: Path, target: Target = DEFAULT_TARGET) -> list[Path]:
    texts = {folder / f"{kernel.name}.ll": print_kernel(kernel, target) for kernel in find_kernels(names)}
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
    return list(texts)


def check_kernels(plan: KernelPlan, on_progress: Progress = lambda *_: None) -> Iterator[KernelResult]:
    """A result for each kernel, in the order of their names. Bad options raise."""
    kernels = find_kernels(plan.names)
    with Bench(plan.options) as bench:
        setup = bench.setup()
        setup.toolchain.check(setup.target)
        Known(plan.known)  # so that a bad folder is one error, and not one for each kernel
        # Workers must not choose for themselves.
        plan = replace(
            plan, options=replace(plan.options, target=setup.target.name, device=setup.device.name)
        )
        sweeps = plan.exhaustive and any(kernel.sweep for kernel in kernels)
        pool = start_pool(plan.jobs if sweeps else min(plan.jobs, len(kernels)))
        try:
            tasks = [pool.schedule(_examine, [plan, each.name], timeout=_TASK_SECONDS) for each in kernels]
            for kernel, task in zip(kernels, tasks, strict=True):
                result = _collected(kernel, task, setup)
                if sweeps and kernel.sweep:
                    result = _sweep(plan, kernel, result, setup, pool, on_progress)
                yield result
        finally:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


def _is_legal(result: KernelResult) -> bool:
    return result.verdict in (Verdict.PASS, Verdict.DIVERGENCE) and not result.incomplete


def _sweep(
    plan: KernelPlan, kernel: Kernel, result: KernelResult, setup: Setup, pool: ProcessPool, report: Progress
) -> KernelResult:
    """Stops at the first launch that is wrong, and leaves the result incomplete."""
    if not _is_legal(result):
        return replace(result, incomplete=True, remarks=(*result.remarks, "so the sweep was not run"))
    program, total = compile_once(kernel, setup), len(plan.patterns)
    tasks = (
        pool.schedule(_sweep_chunk, [plan, kernel.name, program, chunk], timeout=_TASK_SECONDS)
        for chunk in chunks(plan.patterns, setup)
    )
    running = deque(islice(tasks, 2 * plan.jobs))
    while running:
        report(kernel.name, result.counts["swept"], total)
        latest = _collected(kernel, running.popleft(), setup)
        result = worst([result, latest])
        if not _is_legal(latest):
            break
        running.extend(islice(tasks, 1))
    return replace(result, incomplete=result.incomplete or result.counts["swept"] < total)


def _collected(kernel: Kernel, task: Future[KernelResult], setup: Setup) -> KernelResult:
    """A worker that dies or hangs, as a faulting GPU can make it, costs its task and no more."""
    if error := task.exception():
        reason = str(error) if isinstance(error, FuzzError) else f"a worker failed: {error!r}"
        return not_judged(kernel.name, reason, setup.as_json())
    return task.result()


@cache
def _examiner(plan: KernelPlan) -> Examiner:
    known = Known(plan.known) if plan.known else None
    return Examiner(Bench(plan.options).setup(), known, plan.fail_on, plan.options.case_timeout)


def _examine(plan: KernelPlan, name: str) -> KernelResult:
    return _examiner(plan).examine(KERNELS[name], plan.seed)


def _sweep_chunk(plan: KernelPlan, name: str, program: Program, chunk: range) -> KernelResult:
    return sweep_chunk(_examiner(plan), KERNELS[name], program, chunk)
