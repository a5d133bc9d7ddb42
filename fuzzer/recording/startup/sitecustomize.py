"""Every Python under `fuzz record` imports this as it starts. It waits for Triton to be imported, and
gives way to the `sitecustomize` that it hides. Nothing more is loaded in a process that has no Triton."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

_HERE = os.path.dirname(__file__)
_PACKAGE = "_nanfuzz_hook"
_HOOKS = {
    "triton.compiler.compiler": "hook_triton",
    "torch._inductor.runtime.static_triton_launcher": "hook_inductor",
    "torch._inductor.runtime.static_cuda_launcher": "hook_inductor",
}


def _hook(module: "ModuleType") -> None:
    from importlib import import_module, util

    try:
        if _PACKAGE not in sys.modules:
            # By its path, since this environment may have no nanfuzz, or another release of it.
            source = os.path.join(os.path.dirname(_HERE), "hook", "__init__.py")
            spec = util.spec_from_file_location(_PACKAGE, source)
            assert spec
            sys.modules[_PACKAGE] = util.module_from_spec(spec)
        getattr(import_module(_PACKAGE + ".launchers"), _HOOKS[module.__name__])(module)
    except Exception as error:
        print(f"fuzz record: cannot hook {module.__name__}: {error!r}", file=sys.stderr)


class _Loader:
    """Runs a module with the loader that it would have had, and then hooks it."""

    def __init__(self, spec: "ModuleSpec") -> None:
        self._spec = spec
        self._loader: Any = spec.loader

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._loader, name)

    def exec_module(self, module: "ModuleType") -> None:
        module.__loader__ = self._spec.loader = self._loader
        self._loader.exec_module(module)
        _hook(module)


class _Finder:
    def __init__(self) -> None:
        self._sought: set[str] = set()

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "ModuleSpec | None":
        if name not in _HOOKS or name in self._sought:
            return None
        self._sought.add(name)
        try:
            for finder in sys.meta_path:
                spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
                if spec:
                    spec.loader = _Loader(spec)  # type: ignore[assignment]
                    return spec
        finally:
            self._sought.remove(name)
        return None


def _give_way() -> None:
    sys.path[:] = [each for each in sys.path if each != _HERE]
    own = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
        sys.modules[__name__] = own


sys.meta_path.insert(0, _Finder())
for _name in _HOOKS.keys() & sys.modules.keys():  # a `.pth` file runs earlier, and may import anything
    _hook(sys.modules[_name])
_give_way()
