"""What the command line or the API says about a launch, over what the file says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fuzzer.ir.directives import (
    Directives,
    Listed,
    check_shapes,
    read_assignment,
    read_count,
    read_lds,
    read_shape,
    read_table,
)
from fuzzer.launch import Shape
from fuzzer.loading.arrays import Exact, with_array
from fuzzer.loading.passed import Assignment


@dataclass(frozen=True)
class Overrides:
    """The flags that override a file's launch. What is left out stays as the file has it, or is inferred."""

    function: str = ""
    grid: int | str | Sequence[int] | None = None
    block: int | str | Sequence[int] | None = None
    lds: int | str | None = None
    sizes: Sequence[str] = ()
    """`NAME=ELEMENTS`."""
    pointers: Sequence[str] = ()
    """`TABLE=BUFFER`."""

    def __post_init__(self) -> None:
        """Raises `InputError` for what would be wrong with any file."""
        self.as_directives()

    def as_directives(self, arguments: Iterable[Assignment] = (), exact: bool = False) -> Directives:
        """If `exact`, the arrays in files are held to the same rules as those from Python."""
        grid, block = _shape(self.grid, "--grid"), _shape(self.block, "--block")
        check_shapes(grid, block, "--grid and --block")
        return Directives(
            arguments=dict(_listed(each, exact) for each in arguments),
            function=self.function,
            grid=grid,
            block=block,
            lds_bytes=None if self.lds is None else read_lds(str(self.lds), "--lds"),
            sizes=dict(read_count(each, "--size") for each in _several(self.sizes)),
            pointers=dict(read_table(each, "--pointers") for each in _several(self.pointers)),
        )


def _listed(argument: Assignment, exact: bool) -> tuple[str, Listed]:
    if not isinstance(argument, str):
        return argument.listed()
    name, listed = read_assignment(argument, "--arg")
    listed = with_array(listed, Path(), confined=False)
    return name, Exact(*listed) if exact and listed.array is not None else listed


def _several(given: Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def _shape(given: int | str | Sequence[int] | None, flag: str) -> Shape | None:
    if given is None:
        return None
    return read_shape(str(given) if isinstance(given, int | str) else ",".join(map(str, given)), flag)


def overridden(file: Directives, flags: Directives) -> Directives:
    """Values from a flag also replace the size that the file gave their buffer."""
    return replace(
        file,
        arguments=file.arguments | flags.arguments,
        function=flags.function or file.function,
        grid=flags.grid or file.grid,
        block=flags.block or file.block,
        lds_bytes=file.lds_bytes if flags.lds_bytes is None else flags.lds_bytes,
        sizes={name: size for name, size in file.sizes.items() if name not in flags.arguments} | flags.sizes,
        pointers=file.pointers | flags.pointers,
    )
