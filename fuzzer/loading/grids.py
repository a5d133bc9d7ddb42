"""The grids and workgroups that a kernel may have been written for, the likeliest first."""

from collections.abc import Iterator, Mapping
from math import prod

import numpy as np

from fuzzer import limits
from fuzzer.ir.attributes import declared_lanes
from fuzzer.ir.data import buffer_behind
from fuzzer.ir.model import Function, Instruction, known_bits, name_of
from fuzzer.ir.ops import ACCESSES, GROUP_IDS, LANE_IDS
from fuzzer.launch import Shape
from fuzzer.loading import usage
from fuzzer.loading.sketch import Sketch

ONE: Shape = (1, 1, 1)
_GRIDS = {0: (), 1: (4,), 2: (4, 3), 3: (3, 2, 2)}
_BLOCKS = {
    1: ((256,), (128,), (64,), (512,), (1024,), (32,)),
    2: ((16, 16), (32, 8), (8, 8), (64, 4), (32, 32), (4, 4)),
    3: ((8, 8, 4), (4, 4, 4)),
}
"""By the number of axes in use."""


def _along(axes: list[int], sizes: tuple[int, ...]) -> Shape:
    x, y, z = (dict(zip(axes, sizes, strict=True)).get(axis, 1) for axis in range(3))
    return x, y, z


def usual_grid(kernel: Function) -> Shape:
    axes = [axis for axis, name in enumerate(GROUP_IDS) if kernel.calls(name)]
    return _along(axes, _GRIDS[len(axes)])


def covering_grid(sketch: Sketch, sizes: Mapping[str, tuple[int, int]], scalars: Mapping[str, int]) -> Shape:
    """Enough workgroups along x for the longest given buffer. `sizes` has each one's bytes, and those of
    its elements."""
    kernel, (x, y, z) = sketch.function, usual_grid(sketch.function)
    if (y, z) != (1, 1) or x == 1:
        return x, y, z
    first, second = (sketch.groups[:, 0] == group for group in (0, 1))
    lanes = int(first.sum())
    accesses = [
        each for each in kernel.instructions if each.op in ACCESSES and _buffer(kernel, each) in sizes
    ]
    steps: dict[str, int] = {}
    for each, at in zip(accesses, sketch.offsets(accesses, scalars), strict=True):
        moves = at[0, 0][second] - at[0, 0][first]
        if len(moves := moves[(moves > 0) & (moves < usage.FAR)]):
            steps.setdefault(_buffer(kernel, each), int(np.min(moves)))
    groups = max(-(-size // steps.get(name, element * lanes)) for name, (size, element) in sizes.items())
    return min(max(groups, 1), limits.LAUNCH_LANES // lanes), 1, 1


def _buffer(kernel: Function, access: Instruction) -> str:
    return buffer_behind(kernel, name_of(access.address))


def likely_blocks(kernel: Function) -> list[Shape]:
    """One lane if they could not tell each other apart, or would all store to one place. Never empty."""
    axes = [axis for axis, name in enumerate(LANE_IDS) if kernel.calls(name)]
    least, most = declared_lanes(kernel.attributes) or (1, limits.WORKGROUP_LANES)
    if not axes and not kernel.cooperates:
        return [(min(max(least, 1), limits.WORKGROUP_LANES), 1, 1)]
    most = min(most, limits.WORKGROUP_LANES) or limits.WORKGROUP_LANES
    if least <= 1 and not kernel.cooperates and _all_store_to_one_place(kernel):
        return [ONE]
    # Triton declares "1,N" and always launches N. HIP declares "1,1024" when it knows nothing.
    is_triton = usage.is_from_triton(kernel)
    declared: list[tuple[int, ...]] = [(most,)] if most < limits.WORKGROUP_LANES or is_triton else []
    if is_triton and len(axes) < 2:
        found = declared
    elif len(axes) > 1:
        found = [tuple(_tile(kernel, axis) for axis in axes), *_BLOCKS[len(axes)]]
    elif axes:
        tile = [(_tile(kernel, axes[0]),)]
        found = declared + tile if kernel.cooperates else tile + declared
        found += [*((size,) for size in _lds_rows(kernel)), *_BLOCKS[1]]
    else:
        found = [*declared, (usage.own_target(kernel).wave_size,)]
    blocks = [_along(axes or [0], sizes) for sizes in found if least <= prod(sizes) <= most]
    return list(dict.fromkeys(blocks)) or [(min(max(least, 1), most), 1, 1)]


def _all_store_to_one_place(kernel: Function) -> bool:
    """As in a bug report, which reads the work-item's id only to make a value differ between lanes."""
    stores = [each for each in kernel.instructions if each.op.name == "store"]
    addresses = kernel.slice(name_of(each.address) for each in stores)
    return bool(stores) and not addresses & usage.varying(kernel)


def _is_id(kernel: Function, name: str, intrinsic: str) -> bool:
    names = kernel.slice([name], lambda other: other.op.form == "cast")
    return any(each.op.name == intrinsic for each in kernel.defining(names))


def _tile(kernel: Function, axis: int) -> int:
    """What the workgroup's id is scaled by; 0 if it is not."""
    for each in kernel.instructions:
        factor = each.op.name in ("mul", "shl") and known_bits(each.operands[1])
        if factor and any(_is_id(kernel, name, GROUP_IDS[axis]) for name in each.uses):
            lanes = factor if each.op.name == "mul" else 1 << min(factor, 63)
            if 1 < lanes <= limits.WORKGROUP_LANES:
                return lanes
    return 0


def _lds_rows(kernel: Function) -> Iterator[int]:
    """The lengths of the arrays in LDS that have an element for each work-item."""
    sizes = {each.ref.name: each.type.size for each in kernel.used_globals if each.space == 3}
    for each in kernel.instructions if sizes else ():
        if each.op.name == "getelementptr" and _is_id(kernel, "".join(each.uses[-1:]), LANE_IDS[0]):
            element = each.pointee.members[0] if each.operands[2:] and each.pointee.members else each.pointee
            for name in kernel.slice(each.uses[:1], lambda other: other.op.form == "cast") & sizes.keys():
                yield sizes[name] // max(element.stride, 1)
