import pytest

from fuzzer.errors import CompilerCrash, InputError, Unsupported
from fuzzer.toolchains import diagnostics

BACKTRACE = "PLEASE submit a bug report\nStack dump:\n"


@pytest.mark.parametrize(
    ("log", "exit_code", "kind", "message"),
    [
        ("", -11, CompilerCrash, "the compiler was killed by SIGSEGV"),
        (
            "free(): bad pointer\n",
            -6,
            CompilerCrash,
            "the compiler was killed by SIGABRT: free(): bad pointer",
        ),
        (
            BACKTRACE + "1.\tRunning pass 'Manager' on module.\n2.\tRunning pass 'Selection' on function\n",
            -11,
            CompilerCrash,
            "the compiler was killed by SIGSEGV in Selection",
        ),
        ("error: f requires target feature 'g'\n", 1, Unsupported, "error: f requires target feature 'g'"),
        ("", 3, CompilerCrash, "the compiler exited with 3"),
        (
            "note\nLLVM ERROR: Cannot select: 0x55cd80a8b030: f64 = fpow 0x55cd80a8b1f0, 0x55cd80a8b1f0:1\n",
            -6,
            CompilerCrash,
            "LLVM ERROR: Cannot select: f64 = fpow",
        ),
        (
            'python: /build/llvm/lib/IR/Value.cpp:9: void f(): Assertion `N && "unsupported"\' failed.\n',
            -6,
            CompilerCrash,
            'Assertion `N && "unsupported"\' failed.',
        ),
        (
            "unsupported type\nUNREACHABLE executed at /build/llvm/lib/SIISelLowering.cpp:12!\n",
            -6,
            CompilerCrash,
            "unsupported type: UNREACHABLE executed at SIISelLowering.cpp:12!",
        ),
        (
            "error: <unknown>:0:0: in function unsupported void (i32): illegal VGPR to SGPR copy\n",
            1,
            CompilerCrash,
            "error: illegal VGPR to SGPR copy",
        ),
        (
            "error: <unknown>:0:0: in function k void (ptr): intrinsic not supported on subtarget\n",
            1,
            Unsupported,
            "error: intrinsic not supported on subtarget",
        ),
        (
            "LLVM ERROR: unsupported libcall legalization\n",
            -6,
            Unsupported,
            "LLVM ERROR: unsupported libcall legalization",
        ),
    ],
)
def test_failures_are_classified_and_named(log, exit_code, kind, message):
    error = diagnostics.failure(log + (BACKTRACE if log else ""), exit_code)
    assert (type(error), str(error)) == (kind, message)


def test_an_unknown_processor_is_an_error_and_another_warning_is_not():
    diagnostics.check_processor("warning: ignoring debug info\n")
    with pytest.raises(InputError, match="'gfx1'"):
        diagnostics.check_processor(
            "'gfx1' is not a recognized processor for this target (ignoring processor)\n"
        )


def test_only_passes_that_change_the_module_are_listed():
    dumps = {"APass": "zero\n", "BPass": "one\n", "CPass": "one\n", "DPass<x>": "two\n"}
    log = "warning: x\n" + "".join(f"; *** IR Dump After {name} on f ***\n{ir}" for name, ir in dumps.items())
    assert diagnostics.changed_modules("zero\n", log) == [("BPass", "one\n"), ("DPass<x>", "two\n")]
