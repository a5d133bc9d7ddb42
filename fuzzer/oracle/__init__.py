"""The oracle: which results LangRef allows for a kernel on its inputs. It never calls LLVM.

`interpret` runs the kernel once over all lanes. That gives the reference result, and a graph of every
choice that another legal execution could have made differently. `assess` searches that graph for an
execution that explains what a device produced, in the lanes where it differs from the reference.
"""

from fuzzer.oracle.assess import Assessment, allowed_values, assess, assess_store, hold_to_enclosure
from fuzzer.oracle.expect import interpret
from fuzzer.oracle.expectation import Expectation
from fuzzer.oracle.interpreter import Endless
from fuzzer.oracle.memory import DYNAMIC_LDS, OutOfBounds, Store
from fuzzer.oracle.required_stores import must_write
from fuzzer.oracle.spaces import LaneUndefined

__all__ = [
    "DYNAMIC_LDS",
    "Assessment",
    "Endless",
    "Expectation",
    "LaneUndefined",
    "OutOfBounds",
    "Store",
    "allowed_values",
    "assess",
    "assess_store",
    "hold_to_enclosure",
    "interpret",
    "must_write",
]
