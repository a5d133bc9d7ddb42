"""The interface to a vendor's GPU runtime, and the ways in which a call into it fails."""

from collections.abc import Sequence
from typing import Any, Protocol


class Failure(Exception):
    """A call into the runtime did not succeed."""

    kind = "error"


class Absent(Failure):
    """The runtime's library cannot be used. Its text, if it has one, says why and what to do."""

    kind = "absent"


class Refusal(Failure):
    """The runtime will not load this code, and is none the worse for it."""

    kind = "refusal"


class Invalid(Refusal):
    """The runtime's own compiler finds an error in the code."""

    kind = "invalid"


class Fault(Failure):
    """A kernel went wrong while it ran."""

    kind = "fault"


class Runtime(Protocol):
    """HIP or CUDA. Every method checks every return code, and raises `Failure`. Memory is an address."""

    def count(self, library: str) -> int:
        """Start the runtime in that library, and say how many GPUs it sees."""

    def select(self, gpu: int) -> tuple[str, str, tuple[int, int]]:
        """Use that GPU from now on. Gives its name, its architecture and the runtime's version."""

    def load(self, image: bytes, optimize: bool) -> Any:
        """`image` outlives the module. `optimize` is for a runtime that compiles what it loads."""

    def function(self, module: Any, name: str, lds_bytes: int) -> Any: ...

    def unload(self, module: Any) -> None: ...

    def allocate(self, size: int) -> int: ...

    def free(self, device: int) -> None: ...

    def upload(self, device: int, host: int, size: int) -> None: ...

    def download(self, host: int, device: int, size: int) -> None: ...

    def launch(self, function: Any, grid: Sequence[int], lds_bytes: int, values: Sequence[int]) -> None:
        """`grid` is the workgroups along each axis, then their work-items. `values` has the address of each
        argument's value. The runtime lays them out by the module's own metadata, which gets vectors right
        where a binding's packing does not."""

    def synchronize(self) -> None: ...
