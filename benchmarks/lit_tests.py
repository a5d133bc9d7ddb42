"""How many functions of LLVM's floating-point tests for AMDGPU are judged.

    python -m benchmarks.lit_tests llvm/test/CodeGen/AMDGPU --target gfx942 --results gfx942.jsonl

Each function is loaded and judged as `fuzz check` does, but no bug is named. One that neither stores nor
returns a defined value is left out of the share.
"""

import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO

import click

from fuzzer.checking.files import Checker, Request
from fuzzer.judge import Options, Verdict
from fuzzer.workers import cores, kept

ARITHMETIC = re.compile(
    r"(?:^|[-._])(?:f(?:add|sub|mul|div|ma|neg|abs|cmp|min|med|rem|sqrt|copysign|canonicalize|ceil|floor|trunc"
    r"|rint|nearbyint|pext|ptrunc|pto|p_to|p16|p32|pow|ract|rexp|p-classify)|[su]itofp|[su]int_to_fp|b?f16|half"
    r"|rcp|rsq|sqrt|clamp|omod|mad-mix|mad[am]k|cvt|packed-fp32|strict_"
    r"|llvm\.(?:exp(?:2|10)?\.|log|sin|cos|pow|round|rint|floor|ldexp|is\.fpclass))"
)
OTHER_SUBJECTS = re.compile(r"atomic|buffer|image|interp|r600|simplify-libcall|wmma|mfma|msgpack|crash|^fail")
"""Of memory, graphics, matrix units, other GPUs or the library-call pass, or tests of an error."""
_NOTHING_DEFINED = re.compile("nothing is stored|every result is poison or undef")


class Row(NamedTuple):
    file: str
    function: str
    verdict: Verdict
    message: str


def _rows(options: Options, path: Path) -> list[Row]:
    results = kept(Checker, options, Request()).verdicts(path, options.case_timeout)
    rows = [Row(path.name, each.function or "", each.verdict, each.message) for each in results]
    # A fault of the file counts for each of its functions.
    functions = path.read_text(encoding="utf-8", errors="replace").count("\ndefine ")
    return rows if rows[0].function else rows * max(functions, 1)


def _reason(row: Row) -> str:
    return re.sub(r"line \d+: |%[\w.]+|\b\d[\d,.]*", "", row.message)[:100]


def _files(folder: Path, every: int) -> Iterator[Path]:
    for path in sorted(folder.glob("*.ll")):
        is_chosen = ARITHMETIC.search(path.name) and not OTHER_SUBJECTS.search(path.name)
        if is_chosen and zlib.crc32(path.name.encode()) % every == 0:
            yield path


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--target", default="gfx942")
@click.option("--toolchain", default="llvmlite")
@click.option("--every", default=1, help="Take about one file in this many.")
@click.option("--jobs", default=cores())
@click.option("--results", type=click.File("w"), help="Write a line of JSON for each function.")
def main(folder: Path, target: str, toolchain: str, every: int, jobs: int, results: TextIO | None) -> None:
    files, rows = list(_files(folder, every)), list[Row]()
    with ProcessPoolExecutor(jobs) as pool:
        for found in pool.map(partial(_rows, Options(target, toolchain, "emulator")), files):
            rows += found
            if results:
                print(*(json.dumps(row._asdict()) for row in found), sep="\n", file=results, flush=True)
    counted = [row for row in rows if not _NOTHING_DEFINED.search(row.message)]
    unjudged = [row for row in counted if not row.verdict.is_judged]
    print(f"{len(files)} files, {len(rows):,} functions, {len(counted):,} with a defined result")
    print(
        f"judged: {1 - len(unjudged) / len(counted):.1%}", dict(Counter(str(row.verdict) for row in counted))
    )
    for reason, count in Counter(map(_reason, unjudged)).most_common(15):
        print(f"{count:5} {reason}")


if __name__ == "__main__":
    main()
