"""Where a kernel's first launch is caught.

Triton's public `launch_enter_hook` is given neither the grid nor the arguments. But `kernel[grid](...)`, the
autotuner, `compiled[grid](...)` and Inductor all call the launcher that `CompiledKernel._init_handles` makes.
"""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from .saving import guarded, save_launch

_BEFORE_ARGUMENTS = 9
"""The grid's three sizes, the stream, the function, two kinds of metadata and two hooks."""


class _FirstLaunch:
    """Takes a launcher's place until it has been called."""

    def __init__(self, kernel: Any) -> None:
        self._launcher = kernel._run
        self._kernel: Callable[[], Any] = weakref.ref(kernel)  # a cycle would delay unloading its module
        self._is_due = True

    def __getattr__(self, name: str) -> Any:
        return getattr(self._launcher, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return next, (iter([self._launcher]),)  # a copy or a pickle is of the launcher itself

    def __call__(self, *given: Any, **named: Any) -> Any:
        # Inductor keeps the launcher that it was first given, and so comes here every time.
        if self._is_due:
            with guarded("a launch"):
                self._record(given[:3], given[_BEFORE_ARGUMENTS:])
        return self._launcher(*given, **named)

    def _record(self, grid: tuple[Any, ...], values: tuple[Any, ...]) -> None:
        if 0 in grid:
            return
        self._is_due = False
        if (kernel := self._kernel()) is None:
            return
        if kernel._run is self:
            kernel._run = self._launcher
        entry = next(path for name, path in kernel.metadata_group.items() if name.endswith(".json"))
        save_launch(Path(entry), grid, list(kernel.src.signature.items()), values)


def hook_triton(module: ModuleType) -> None:
    load = module.CompiledKernel._init_handles

    @functools.wraps(load)
    def load_and_watch(kernel: Any) -> Any:
        if getattr(kernel, "module", None) is not None:
            return load(kernel)
        result = load(kernel)
        with guarded("this Triton's launches"):
            kernel._run = _FirstLaunch(kernel)
        return result

    module.CompiledKernel._init_handles = load_and_watch


def hook_inductor(module: ModuleType) -> None:
    """Its static launcher loads the binary from Triton's cache, and leaves Triton out from then on."""
    kind = getattr(module, "StaticallyLaunchedTritonKernel", None) or module.StaticallyLaunchedCudaKernel
    load, run = kind.load_kernel, kind.run
    due: weakref.WeakKeyDictionary[Any, str] = weakref.WeakKeyDictionary()

    @functools.wraps(load)
    def load_and_watch(kernel: Any, *given: Any, **named: Any) -> Any:
        with guarded("Inductor's launches"):
            if kernel.function is None:
                due[kernel] = kernel.cubin_path  # loading forgets it
        return load(kernel, *given, **named)

    @functools.wraps(run)
    def record_and_run(kernel: Any, *given: Any, **named: Any) -> Any:
        if kernel in due and 0 not in given[:3]:
            with guarded("Inductor's launches"):
                entry = Path(due.pop(kernel))
                names = [name for at, name in enumerate(kernel.arg_names) if at not in kernel.full_constexprs]
                types = [{"O": "*", "f": "fp32", "d": "fp64"}.get(code, "int") for code in kernel.arg_tys]
                save_launch(entry, given[:3], list(zip(names, types)), given[4:])
        return run(kernel, *given, **named)

    kind.load_kernel, kind.run = load_and_watch, record_and_run
