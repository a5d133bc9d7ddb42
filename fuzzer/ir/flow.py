"""The control-flow graph of a function."""

from fuzzer.ir.model import Block, Function


def reverse_postorder(function: Function) -> list[Block]:
    """The reachable blocks, each before its successors except along a loop's back edge."""
    blocks = {block.label: block for block in function.blocks}
    entry = function.blocks[0]
    seen, order, stack = {entry.label}, [], [(entry, list(entry.successors))]
    while stack:
        rest = stack[-1][1]
        if not rest:
            order.append(stack.pop()[0])
        elif (label := rest.pop()) not in seen:
            seen.add(label)
            stack.append((blocks[label], list(blocks[label].successors)))
    return order[::-1]


def predecessors(function: Function) -> dict[str, list[str]]:
    """One entry per edge, as a phi must have."""
    result: dict[str, list[str]] = {block.label: [] for block in function.blocks}
    for block in function.blocks:
        for label in block.successors:
            result[label].append(block.label)
    return result


class Dominators:
    """Which reachable blocks lie on every path from the entry to which."""

    def __init__(self, function: Function) -> None:
        self._bit = {block.label: 1 << index for index, block in enumerate(reverse_postorder(function))}
        self._sets = dict.fromkeys(self._bit, -1) | {function.blocks[0].label: 1}
        before, changed = predecessors(function), True
        while changed:
            changed = False
            for label in list(self._bit)[1:]:
                common = -1
                for predecessor in before[label]:
                    common &= self._sets.get(predecessor, -1)
                changed |= self._sets[label] != common | self._bit[label]
                self._sets[label] = common | self._bit[label]

    def dominates(self, first: str, second: str) -> bool:
        """As in LLVM, every block dominates an unreachable one."""
        return second not in self._sets or bool(self._sets[second] & self._bit.get(first, 0))
