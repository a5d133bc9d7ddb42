"""Top-k selection as cooperative kernels. `docs/selection.md` describes them."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from fuzzer.floats import Bits
from fuzzer.ir.types import Type
from fuzzer.launch import Launch
from fuzzer.topk.kernel import Kernel
from fuzzer.topk.roundtrips import COMPACT_WIDTHS, SCALARS
from fuzzer.topk.selection import launches, laws, ordinal, sizes
from fuzzer.topk.selection.merge import merge
from fuzzer.topk.selection.threshold import threshold


def _ordinal(method: str, scalar: Type, largest: bool) -> Kernel:
    in_registers = method == "bitonic"
    k, direction = sizes.BITONIC_K if in_registers else sizes.RADIX_K, "largest" if largest else "smallest"
    many = partial(launches.many_ordinal_rows, scalar, largest, k)

    def launch(wave_size: int, rows: list[Bits]) -> Launch:
        return launches.ordinal_launch(scalar, k, wave_size if in_registers else sizes.LANES, rows)

    return Kernel(
        f"a-{method}-{scalar.mangled}-{direction}",
        f"PyTorch's {method} top-k: the {k} {direction} {scalar.mangled} of each row, in order",
        partial(ordinal.bitonic if in_registers else ordinal.radix, scalar, largest),
        lambda wave_size, seed: launch(wave_size, launches.few_ordinal_rows(scalar, largest, k, seed)),
        lambda wave_size, seed: [launch(wave_size, many(1000 if in_registers else 600, seed))],
        partial(laws.check_ordinal, scalar, largest, k),
    )


def _merge(score_bits: int, id_bits: int) -> Kernel:
    rows = partial(launches.merge_rows, score_bits, id_bits)
    return Kernel(
        f"c-merge-s{score_bits}-i{id_bits}",
        f"vLLM's 11-bit radix merge: the {sizes.MERGE_K} best by {score_bits} score and {id_bits} id bits",
        partial(merge, score_bits, id_bits),
        lambda _, seed: launches.merge_launch(rows(seed, many=False)),
        lambda _, seed: [launches.merge_launch(rows(seed, many=True))],
        partial(laws.check_merge, score_bits, id_bits),
        {"ids": sizes.MERGE_K},
    )


def _threshold(layout: sizes.SegmentLayout, repairs: bool) -> Kernel:
    return Kernel(
        f"d-{'repair' if repairs else 'filter'}-{layout.segments}-segments",
        f"FusedIndexTopK's sampled threshold, filter into {layout.segments} segments and radix select, "
        + ("then the repair" if repairs else "up to the flag"),
        partial(threshold, layout, repairs),
        lambda _, seed: launches.threshold_launch(launches.few_threshold_rows(seed)),
        lambda _, seed: [launches.threshold_launch(launches.many_threshold_rows(layout, seed))],
        partial(laws.check_threshold, layout, repairs),
        {"indices": sizes.THRESHOLD_K},
    )


def _kernels() -> Iterator[Kernel]:
    for variant in product(("bitonic", "radix"), SCALARS, (True, False)):
        yield _ordinal(*variant)
    for bits in COMPACT_WIDTHS:
        yield _merge(*bits)
    yield _threshold(sizes.EIGHT_SEGMENTS, repairs=False)
    yield _threshold(sizes.SIXTEEN_SEGMENTS, repairs=False)
    yield _threshold(sizes.EIGHT_SEGMENTS, repairs=True)


KERNELS = tuple(_kernels())
