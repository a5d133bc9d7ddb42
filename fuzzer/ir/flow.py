"""The control-flow graph of a function."""

from fuzzer.ir.model import Block, Function


def reverse_postorder(function: Function, mirrored: bool = False) -> list[Block]:
    """The reachable blocks, each before its successors except along a loop's back edge. If `mirrored`,
    the arms of each branch come in the other order."""
    step = -1 if mirrored else 1
    blocks = {block.label: block for block in function.blocks}
    entry = function.blocks[0]
    seen, order, stack = {entry.label}, [], [(entry, list(entry.successors[::step]))]
    while stack:
        rest = stack[-1][1]
        if not rest:
            order.append(stack.pop()[0])
        elif (label := rest.pop()) not in seen:
            seen.add(label)
            stack.append((blocks[label], list(blocks[label].successors[::step])))
    return order[::-1]


def predecessors(function: Function) -> dict[str, list[str]]:
    """One entry per edge, as a phi must have."""
    result: dict[str, list[str]] = {block.label: [] for block in function.blocks}
    for block in function.blocks:
        for label in block.successors:
            result[label].append(block.label)
    return result


def inescapable(function: Function) -> set[str]:
    """The blocks from which no path leads to the function's end."""
    before = predecessors(function)
    left, pending = set(before), [block.label for block in function.blocks if not block.successors]
    while pending:
        if (label := pending.pop()) in left:
            left.remove(label)
            pending += before[label]
    return left


class Convergence:
    """An order of edges in which lanes that parted meet again as soon as they can, which LLVM calls maximal
    convergence: a round of a loop ends before the next begins, and the loop before what follows it."""

    def __init__(self, function: Function, mirrored: bool = False) -> None:
        position = {block.label: at for at, block in enumerate(reverse_postorder(function, mirrored))}
        before = predecessors(function)
        self.reducible = True
        """Whether every loop has one entry. If not, where lanes meet is the compiler's choice."""
        self._loops: dict[str, set[str]] = {}
        for head, start in position.items():
            pending = [label for label in before[head] if position.get(label, -1) >= start]
            body = {head} if pending else set()
            while pending:
                if (label := pending.pop()) in position and label not in body:
                    self.reducible &= position[label] > start
                    if position[label] > start:
                        body.add(label)
                        pending += before[label]
            self._loops[head] = body
        heads: dict[str, list[int]] = {label: [] for label in position}
        for head, body in self._loops.items():
            for label in body:
                heads[label].append(position[head])
        self._ranks = {label: (*heads[label], at) for label, at in position.items()}

    def rank(self, source: str, target: str) -> tuple[int, ...]:
        """Of the edges that lanes wait on, the one of the lowest rank is taken first."""
        rank = self._ranks[target]
        return (*rank[:-1], len(self._ranks)) if source in self._loops[target] else rank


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
