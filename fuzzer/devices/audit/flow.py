"""The control flow of a kernel and of the functions that it may call."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count, repeat

from fuzzer.devices.audit.breach import Line
from fuzzer.devices.audit.effects import Effects, Unit, decoder
from fuzzer.devices.emulator.listing import END_OF_CODE, Listing
from fuzzer.targets import Target

CALLS = ("s_swappc_b64", "s_call_b64")
_ENDS = ("s_endpgm", "s_trap", END_OF_CODE)
_LEAVES = ("s_branch", "s_cbranch", "s_setpc", *CALLS, *_ENDS)
_SYMBOL = re.compile(r'([\w.$]+|"[^"]+")@(?:rel32|gotpcrel32|abs32)|\(([\w.$]+)-[\w.$]+\)')


@dataclass(slots=True, eq=False)
class Block:
    """Instructions that run in a row. A call leads into its callee, and a return to what follows it."""

    start: int
    end: int
    """One past the last."""
    successors: list["Block"] = field(default_factory=list, repr=False)
    predecessors: list["Block"] = field(default_factory=list, repr=False)
    returns: bool = False
    is_guess: bool = False
    """It ends in a call through a pointer, so its successors are all the functions that it may be."""
    calls_out: bool = False
    """It ends in a call to code that the listing lacks, and leads to what follows the call."""


class Program:
    """A kernel's code. An instruction is known by its index in `code`, its program counter."""

    def __init__(
        self, assembly: str, listing: Listing, kernel: str, target: Target, released: frozenset[str]
    ) -> None:
        self.assembly, self.listing, self.kernel, self.target = assembly, listing, kernel, target
        self.released = released
        """What the source has a fence release at every barrier: `lds`, `global`, both or neither."""
        self.descriptor = listing.descriptors.get(kernel, {})
        self.code: list[Effects] = list(map(decoder(target).__getitem__, listing.code))
        """That of the whole listing, of which only `blocks` can run."""
        after = list(compress(count(1), map(str.startswith, listing.code, repeat(_LEAVES))))
        leaving = [self.code[pc - 1] for pc in after]
        self._functions = {
            name: pc
            for name, pc in listing.labels.items()
            if not name.startswith((".LBB", ".Ltmp", ".Lfunc", ".Lpost", "BB"))
        }
        named = (listing.labels.get(each.operands[-1], 0) for each in leaving if each.operands)
        far = (pc for name, pc in listing.labels.items() if name.startswith(".LBB"))
        self._starts = sorted(
            {*after, *named, *far, *self._functions.values(), *listing.padded, len(self.code)}
        )
        self._blocks: dict[int, Block] = {}
        self._exits: dict[Block, list[Block]] = {}
        self.entries = [self._block(pc) for pc in self._entry_points()]
        self.functions: list[Block] = []
        """The first block of each function that it may call."""
        self._connect()
        self.blocks = sorted(self._blocks.values(), key=lambda each: each.start)
        """Those that can be reached, in the listing's order."""

    def line(self, pc: int) -> Line:
        return Line(self.listing.lines[pc], self.listing.code[pc])

    def block_at(self, pc: int) -> Block | None:
        """None if the instruction cannot be reached."""
        return self._blocks.get(self._starts[bisect_right(self._starts, pc) - 1])

    def function_at(self, pc: int) -> int:
        """Where the function starts that holds the instruction."""
        return max((start for start in self._functions.values() if start <= pc), default=0)

    @cached_property
    def distinct(self) -> set[Effects]:
        """The instructions that can be reached."""
        return set().union(*(self.code[each.start : each.end] for each in self.blocks))

    def places(self, wanted: set[Effects]) -> Iterator[int]:
        """Where some instructions can be reached, in order."""
        for block in self.blocks if wanted else ():
            yield from compress(
                count(block.start), map(wanted.__contains__, self.code[block.start : block.end])
            )

    def _entry_points(self) -> list[int]:
        """Firmware that preloads arguments skips the kernel's first 256 bytes."""
        first = self.listing.labels[self.kernel]
        preloads = self.descriptor.get("user_sgpr_kernarg_preload_length", "0") != "0"
        return [first, *[pc for pc in self.listing.padded if pc > first][: int(preloads)]]

    def _block(self, pc: int) -> Block:
        if pc not in self._blocks:
            self._blocks[pc] = Block(pc, self._starts[bisect_right(self._starts, pc)])
        return self._blocks[pc]

    def _connect(self) -> None:
        calls: list[Block] = []
        waiting, seen = list(self.entries), set(self.entries)
        while waiting:
            block = waiting.pop()
            following = self._exits[block] = [self._block(pc) for pc in self._next(block)]
            if self.code[block.end - 1].mnemonic in CALLS:
                calls.append(block)
                block.successors = [self._block(pc) for pc in self._callees(block)]
                block.calls_out = not block.successors
            waiting += (
                new := [each for each in dict.fromkeys(following + block.successors) if each not in seen]
            )
            seen.update(new)
            block.successors = block.successors or list(following)
        for call in calls:
            for callee in (each for each in call.successors if each not in self._exits[call]):
                if callee not in self.functions:
                    self.functions.append(callee)
                for block in self.body(callee):
                    if block.returns:
                        block.successors += (
                            each for each in self._exits[call] if each not in block.successors
                        )
        for block in self._blocks.values():
            for each in block.successors:
                each.predecessors.append(block)

    def body(self, first: Block) -> list[Block]:
        """A function's blocks, with those of its tail calls and without those of its other calls."""
        found, seen = [first], {first}
        for block in found:
            found += (new := [each for each in self._exits[block] if each not in seen])
            seen.update(new)
        return found

    def _next(self, block: Block) -> list[int]:
        """Where it goes on, taking a call for an instruction like any other."""
        last, labels = self.code[block.end - 1], self.listing.labels
        if last.text.startswith(_ENDS):
            return []
        if last.mnemonic == "s_setpc_b64":
            symbol = self._symbol_in(block)
            block.returns = symbol not in labels
            return [] if block.returns else [labels[symbol]]
        onward = [block.end] if last.mnemonic != "s_branch" and block.end < len(self.code) else []
        if "branch" in last.mnemonic and last.operands and last.operands[-1] in labels:
            return list(dict.fromkeys([*onward, labels[last.operands[-1]]]))
        return onward

    def _callees(self, block: Block) -> list[int]:
        """None if the listing lacks the function's code, and then the call leads to what follows it."""
        symbol, labels = self._symbol_in(block), self.listing.labels
        if symbol:
            return [labels[symbol]] if symbol in labels and not self._is_stand_in(labels[symbol]) else []
        block.is_guess = True
        code = self.listing.code
        first = self.function_at(block.start)
        own = self._mentioned(code[first : code.index(END_OF_CODE, block.start)])
        return own or self._address_taken

    def _is_stand_in(self, pc: int) -> bool:
        """The emulator adds library functions after the listing's end."""
        return pc > self.listing.lines.index(max(self.listing.lines))

    @cached_property
    def _address_taken(self) -> list[int]:
        tables = re.findall(r'\.quad\s+"?([^\s"+]+)', self.assembly)
        return self._mentioned(self.listing.code, tables)

    def _mentioned(self, code: list[str], others: Iterable[str] = ()) -> list[int]:
        """Where the functions start that some code names."""
        symbols = (_SYMBOL.search(text) for text in code if "@" in text)
        names = {found[1].strip('"') for found in symbols if found and found[1]}.union(others)
        places = map(
            self._functions.__getitem__, (names & self._functions.keys()) - self.listing.descriptors.keys()
        )
        return sorted(pc for pc in places if not self._is_stand_in(pc))

    def _symbol_in(self, block: Block) -> str:
        """The symbol that the block's last instruction jumps to, if scalar code in the block computes it."""
        last = self.code[block.end - 1]
        if not last.sources:
            return last.operands[-1] if last.operands else ""
        wanted = last.sources
        for each in reversed(self.code[block.start : block.end - 1]):
            if each.writes & wanted:
                if found := _SYMBOL.search(each.text):
                    symbol = (found[1] or found[2]).strip('"')
                    return "" if symbol in self.listing.data_labels else symbol
                if each.unit is not Unit.SMEM and not each.mnemonic.startswith("s_mov_b"):
                    break
                wanted = wanted & ~each.writes | each.sources
        return ""
